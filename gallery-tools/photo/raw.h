/* Cameras' raw files that pass for another kind. Most are TIFF files whose
 * first picture is a thumbnail, and libvips would read that without a word. */
#pragma once

#include <glib.h>

gboolean srcirls_photo_is_raw (const guint8 *data, gsize size);
