#include "base/unaligned.h"

#include "gallery-tools/photo/tags.h"

#include <gst/gst.h>
#include <string.h>

#define PNG_SIGNATURE_SIZE 8
#define PNG_CHUNK_OVERHEAD 12 /* its length, type and checksum */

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

gboolean
srcirls_photo_is_raw (const guint8 *data, gsize size)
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

gint
srcirls_png_orientation (const guint8 *data, gsize size)
{
  for (gsize at = PNG_SIGNATURE_SIZE, length; at + PNG_CHUNK_OVERHEAD <= size;
       at += PNG_CHUNK_OVERHEAD + length) {
    length = GST_READ_UINT32_BE (data + at);
    if (length > size - at - PNG_CHUNK_OVERHEAD)
      break;
    if (memcmp (data + at + 4, "eXIf", 4) == 0)
      return (guint16) read_tiff_tag (data + at + 8, length, TIFF_ORIENTATION);
  }
  return 0;
}

gint
srcirls_exif_orientation (GBytes *exif)
{
  static const gchar prefix[] = "Exif\0"; /* which not every block has */
  gsize size;
  const guint8 *data = g_bytes_get_data (exif, &size);
  gsize skip =
      size >= sizeof prefix && memcmp (data, prefix, sizeof prefix) == 0
      ? sizeof prefix
      : 0;

  return (guint16) read_tiff_tag (data + skip, size - skip, TIFF_ORIENTATION);
}
