#include "base/unaligned.h"

#include "photo/structure.h"

#include <gst/gst.h>
#include <string.h>

#define PNG_SIGNATURE "\211PNG\r\n\032\n"
#define PNG_CHUNK_OVERHEAD 12
#define WEBP_HEADER_SIZE 12

#define TIFF_HEADER_SIZE 8
#define TIFF_ENTRY_SIZE 12
#define TIFF_TYPE_SHORT 3

enum {
  TIFF_SUBFILE_TYPE = 254, /* odd for a reduced copy of another picture */
  TIFF_PHOTOMETRIC = 262,
  TIFF_ORIENTATION = 274,
  TIFF_DNG_VERSION = 50706,
};

#define PHOTOMETRIC_SENSOR_MOSAIC 32803

/* The content of the first whole chunk of that @type, or NULL. */
static const guint8 *
find_png_chunk (
    const guint8 *data, gsize size, const gchar *type, gsize *length)
{
  for (gsize at = strlen (PNG_SIGNATURE); at + PNG_CHUNK_OVERHEAD <= size;
       at += PNG_CHUNK_OVERHEAD + *length) {
    *length = GST_READ_UINT32_BE (data + at);
    if (*length > size - at - PNG_CHUNK_OVERHEAD)
      break;
    if (memcmp (data + at + 4, type, 4) == 0)
      return data + at + 8;
  }
  return NULL;
}

static const guint8 *
find_webp_chunk (
    const guint8 *data, gsize size, const gchar *type, gsize *length)
{
  for (gsize at = WEBP_HEADER_SIZE; at + 8 <= size;
       at += 8 + GST_ROUND_UP_2 (*length)) {
    *length = GST_READ_UINT32_LE (data + at + 4);
    if (*length > size - at - 8)
      break;
    if (memcmp (data + at, type, 4) == 0)
      return data + at + 8;
  }
  return NULL;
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
  for (gsize at = 0; at + 8 <= size; at += GST_READ_UINT32_BE (data + at)) {
    if (GST_READ_UINT32_BE (data + at) <= 1)
      break;
    if (GST_READ_UINT32_BE (data + at) > size - at)
      return memcmp (data + at + 4, "mdat", 4) != 0 &&
          memcmp (data + at + 4, "meta", 4) != 0;
  }
  return TRUE;
}

gboolean
srcirls_picture_is_truncated (const guint8 *data, gsize size)
{
  SrcirlsNetpbm netpbm;
  gsize length;

  if (starts_with (data, size, PNG_SIGNATURE))
    return !find_png_chunk (data, size, "IEND", &length);
  if (starts_with (data, size, "BM"))
    return size < 6 || GST_READ_UINT32_LE (data + 2) > size;
  if (starts_with (data, size, "RIFF"))
    return size < 8 || GST_READ_UINT32_LE (data + 4) > size - 8;
  if (size > 4 && starts_with (data + 4, size - 4, "ftyp"))
    return !boxes_are_whole (data, size);
  return srcirls_netpbm_parse (data, size, &netpbm) &&
      !netpbm_is_whole (data, size, &netpbm);
}

static guint32
read_tiff_number (const guint8 *tiff, gsize at, gboolean is_short)
{
  if (tiff[0] == 'I')
    return is_short ? GST_READ_UINT16_LE (tiff + at)
                    : GST_READ_UINT32_LE (tiff + at);
  return is_short ? GST_READ_UINT16_BE (tiff + at)
                  : GST_READ_UINT32_BE (tiff + at);
}

/* The number that @tag has for the first picture of a TIFF file or an EXIF
 * block, or 0. */
static guint32
read_tiff_tag (const guint8 *tiff, gsize size, guint tag)
{
  if (size < TIFF_HEADER_SIZE ||
      (memcmp (tiff, "II*\0", 4) != 0 && memcmp (tiff, "MM\0*", 4) != 0))
    return 0;

  guint64 at = read_tiff_number (tiff, 4, FALSE);
  guint n_entries = at + 2 <= size ? read_tiff_number (tiff, at, TRUE) : 0;

  for (at += 2; n_entries-- > 0 && at + TIFF_ENTRY_SIZE <= size;
       at += TIFF_ENTRY_SIZE)
    if (read_tiff_number (tiff, at, TRUE) == tag)
      return read_tiff_number (tiff, at + 8,
          read_tiff_number (tiff, at + 2, TRUE) == TIFF_TYPE_SHORT);
  return 0;
}

guint
srcirls_picture_orientation (const guint8 *data, gsize size)
{
  static const gchar jpeg_prefix[] = "Exif\0"; /* which some writers keep */
  const guint8 *exif = NULL;
  gsize length = 0;

  if (starts_with (data, size, PNG_SIGNATURE))
    exif = find_png_chunk (data, size, "eXIf", &length);
  else if (starts_with (data, size, "RIFF"))
    exif = find_webp_chunk (data, size, "EXIF", &length);
  if (!exif)
    return 0;

  gsize skip = length >= sizeof jpeg_prefix &&
          memcmp (exif, jpeg_prefix, sizeof jpeg_prefix) == 0
      ? sizeof jpeg_prefix
      : 0;

  return read_tiff_tag (exif + skip, length - skip, TIFF_ORIENTATION);
}

gboolean
srcirls_picture_is_raw (const guint8 *data, gsize size)
{
  /* Canon's CR3 and CR2. */
  if (size > 12 &&
      (memcmp (data + 4, "ftypcrx ", 8) == 0 ||
          (memcmp (data, "II*", 3) == 0 && memcmp (data + 8, "CR\2", 3) == 0)))
    return TRUE;
  return read_tiff_tag (data, size, TIFF_SUBFILE_TYPE) % 2 == 1 ||
      read_tiff_tag (data, size, TIFF_DNG_VERSION) != 0 ||
      read_tiff_tag (data, size, TIFF_PHOTOMETRIC) == PHOTOMETRIC_SENSOR_MOSAIC;
}
