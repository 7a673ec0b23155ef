/* Some cameras leave out a JPEG file's end marker. libvips cannot tell such a
 * file from a truncated one. */
#pragma once

#include <glib.h>

/* Whether every pixel is there at its final quality. This decodes the file, so
 * check the picture's size first. */
gboolean srcirls_jpeg_has_all_pixels (const guint8 *data, gsize size);
