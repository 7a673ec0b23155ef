/* What must be read from a picture's bytes without gdk-pixbuf. */
#pragma once

#include <glib.h>

/* Whether a file stops short of its end, for the kinds where gdk-pixbuf would
 * fill in the rest without a word. For JPEG, see jpeg.h. */
gboolean srcirls_picture_is_truncated (const guint8 *data, gsize size);

/* The EXIF orientation of a PNG or WebP file, or 0. */
guint srcirls_picture_orientation (const guint8 *data, gsize size);

/* Whether this is a camera's raw file that passes for another kind. Most are
 * TIFF files whose first picture is a thumbnail. */
gboolean srcirls_picture_is_raw (const guint8 *data, gsize size);

/* The header of a PGM or PPM file. */
typedef struct {
  gint width, height, channels, white;
  gboolean as_text;
  gsize offset; /* of the pixels */
} SrcirlsNetpbm;

gboolean srcirls_netpbm_parse (
    const guint8 *data, gsize size, SrcirlsNetpbm *header);
