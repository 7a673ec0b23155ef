#include "gallery-tools/photo/netpbm.h"

/* Reads a number and the one space after it. Returns -1 if there is none. */
static gint
next_number (const guint8 *data, gsize size, gsize *at)
{
  gint64 number = 0;

  for (gboolean in_comment = FALSE; *at < size; ++*at) {
    in_comment = data[*at] == '#' || (in_comment && data[*at] != '\n');
    if (!in_comment && !g_ascii_isspace (data[*at]))
      break;
  }
  if (*at == size)
    return -1;
  for (; *at < size && g_ascii_isdigit (data[*at]); ++*at)
    number = MIN (number * 10 + (data[*at] - '0'), G_MAXINT);
  return *at == size || g_ascii_isspace (data[(*at)++]) ? (gint) number : -1;
}

gboolean
srcirls_netpbm_parse (const guint8 *data, gsize size, SrcirlsNetpbm *header)
{
  if (size < 2 || data[0] != 'P' || data[1] < '2' || data[1] > '6' ||
      data[1] == '4')
    return FALSE;
  header->as_text = data[1] <= '3';
  header->channels = data[1] == '2' || data[1] == '5' ? 1 : 3;
  header->offset = 2;
  header->width = next_number (data, size, &header->offset);
  header->height = next_number (data, size, &header->offset);
  header->white = next_number (data, size, &header->offset);
  return header->width > 0 && header->height > 0 && header->white > 0 &&
      header->white <= G_MAXUINT16;
}

GBytes *
srcirls_netpbm_read (GBytes *file, const SrcirlsNetpbm *header)
{
  gsize size, at = header->offset;
  const guint8 *data = g_bytes_get_data (file, &size);
  gsize count = (gsize) header->width * header->height * header->channels;
  gboolean two_bytes = !header->as_text && header->white > G_MAXUINT8;

  if ((size - at) / (two_bytes ? 2 : 1) < count)
    return NULL;
  if (!header->as_text && header->white == G_MAXUINT8)
    return g_bytes_new_from_bytes (file, at, count);

  g_autofree guint8 *pixels = g_malloc (count);
  for (gsize i = 0; i < count; i++) {
    gint value = header->as_text ? next_number (data, size, &at) : data[at++];

    if (two_bytes)
      value = value << 8 | data[at++];
    if (value < 0)
      return NULL;
    pixels[i] =
        (guint8) (MIN (value, header->white) * G_MAXUINT8 / header->white);
  }
  return g_bytes_new_take (g_steal_pointer (&pixels), count);
}
