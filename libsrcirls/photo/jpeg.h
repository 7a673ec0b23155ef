/* Whether a JPEG file is all there. gdk-pixbuf fills in the rest silently. */
#pragma once

#include <glib.h>

#define SRCIRLS_JPEG_END_MARKER "\377\331"

gboolean srcirls_jpeg_has_end_marker (const guint8 *data, gsize size);

/* Whether every pixel is there at its final quality. This decodes the file, so
 * check the picture's size first. */
gboolean srcirls_jpeg_has_all_pixels (const guint8 *data, gsize size);
