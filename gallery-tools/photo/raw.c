#include "base/unaligned.h"

#include "gallery-tools/photo/raw.h"

#include <gst/gst.h>
#include <string.h>

#define TIFF_HEADER_SIZE 8
#define TIFF_ENTRY_SIZE 12
#define TIFF_TYPE_SHORT 3

enum {
  TIFF_SUBFILE_TYPE = 254, /* odd for a reduced copy of another picture */
  TIFF_PHOTOMETRIC = 262,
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

/* The number that @tag has for the first picture of a TIFF file, or 0. */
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
