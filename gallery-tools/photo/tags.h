/* The TIFF and EXIF tags that libvips does not show us. */
#pragma once

#include <glib.h>

/* Whether this is a camera's raw file that passes for another kind. Most are
 * TIFF files whose first picture is a thumbnail. */
gboolean srcirls_photo_is_raw (const guint8 *data, gsize size);

/* The EXIF orientation of a PNG file, or 0. ImageMagick writes it after the
 * pixels, where libvips does not look. */
gint srcirls_png_orientation (const guint8 *data, gsize size);

/* The same for a block of EXIF data. */
gint srcirls_exif_orientation (GBytes *exif);
