#include "photo/structure.h"

#include <string.h>

enum {
  JPEG_FIRST_SEGMENT = 0xc0,
  JPEG_FIRST_RESTART = 0xd0,
  JPEG_START = 0xd8,
  JPEG_END = 0xd9,
  JPEG_MARKER = 0xff,
};

#define PNG_SIGNATURE "\211PNG\r\n\032\n"
#define PNG_CHUNK_OVERHEAD 12

static guint32
read_word (const guint8 *unaligned)
{
  guint32 word;

  memcpy (&word, unaligned, sizeof word);
  return word;
}

/* Segments are stepped over, as one may hold a thumbnail with its own end; and
 * the end need not be last, as phones append video. */
static gboolean
jpeg_has_end (const guint8 *data, gsize size)
{
  for (gsize at = 0; at + 1 < size;) {
    const guint8 *marker = memchr (data + at, JPEG_MARKER, size - at - 1);

    if (!marker)
      break;

    guint8 code = marker[1];
    if (code == JPEG_END)
      return TRUE;
    at = marker - data + 1;
    if (code >= JPEG_FIRST_SEGMENT && code != JPEG_MARKER &&
        (code < JPEG_FIRST_RESTART || code > JPEG_START) && at + 2 < size)
      at += 1 + (marker[2] << 8 | marker[3]);
  }
  return FALSE;
}

static gboolean
png_has_end (const guint8 *data, gsize size)
{
  for (guint64 at = strlen (PNG_SIGNATURE); at + PNG_CHUNK_OVERHEAD <= size;
       at +=
       PNG_CHUNK_OVERHEAD + (guint64) GUINT32_FROM_BE (read_word (data + at))) {
    if (memcmp (data + at + 4, "IEND", 4) == 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean
starts_with (const guint8 *data, gsize size, const gchar *magic)
{
  return size >= strlen (magic) && memcmp (data, magic, strlen (magic)) == 0;
}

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
  for (; *at < size && g_ascii_isdigit (data[*at]); ++*at)
    number = MIN (number * 10 + (data[*at] - '0'), G_MAXINT);
  return *at < size && g_ascii_isspace (data[(*at)++]) ? (gint) number : -1;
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
  return header->width > 0 && header->height > 0 && header->white > 0;
}

static gboolean
netpbm_is_whole (const guint8 *data, gsize size, const SrcirlsNetpbm *header)
{
  guint64 wanted = (guint64) header->width * header->height * header->channels;
  guint64 found = 0;

  if (!header->as_text)
    return (size - header->offset) / (header->white > G_MAXUINT8 ? 2 : 1) >=
        wanted;
  for (gsize at = header->offset; at < size; at++)
    found += g_ascii_isdigit (data[at]) && !g_ascii_isdigit (data[at - 1]);
  return found >= wanted;
}

/* HEIC and AVIF are rows of boxes that start with their sizes. The sizes 0 and
 * 1 mean "to the end" and "too large to say here". */
static gboolean
boxes_are_whole (const guint8 *data, gsize size)
{
  for (gsize at = 0; at + 8 <= size;
       at += GUINT32_FROM_BE (read_word (data + at))) {
    if (GUINT32_FROM_BE (read_word (data + at)) <= 1)
      break;
    if (GUINT32_FROM_BE (read_word (data + at)) > size - at)
      return memcmp (data + at + 4, "mdat", 4) != 0 &&
          memcmp (data + at + 4, "meta", 4) != 0;
  }
  return TRUE;
}

gboolean
srcirls_picture_is_truncated (const guint8 *data, gsize size)
{
  SrcirlsNetpbm netpbm;

  if (starts_with (data, size, "\377\330"))
    return !jpeg_has_end (data, size);
  if (starts_with (data, size, PNG_SIGNATURE))
    return !png_has_end (data, size);
  if (starts_with (data, size, "BM"))
    return size < 6 || GUINT32_FROM_LE (read_word (data + 2)) > size;
  if (starts_with (data, size, "RIFF"))
    return size < 8 || GUINT32_FROM_LE (read_word (data + 4)) > size - 8;
  if (size > 4 && starts_with (data + 4, size - 4, "ftyp"))
    return !boxes_are_whole (data, size);
  return srcirls_netpbm_parse (data, size, &netpbm) &&
      !netpbm_is_whole (data, size, &netpbm);
}
