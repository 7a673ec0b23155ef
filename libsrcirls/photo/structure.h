/* What must be read from a picture's bytes without gdk-pixbuf. */
#pragma once

#include <glib.h>

/* Whether a file stops short of its end, for the kinds where gdk-pixbuf would
 * fill in the rest without a word. */
gboolean srcirls_picture_is_truncated (const guint8 *data, gsize size);

/* The header of a PGM or PPM file. */
typedef struct {
  gint width, height, channels, white;
  gboolean as_text;
  gsize offset; /* of the pixels */
} SrcirlsNetpbm;

gboolean srcirls_netpbm_parse (
    const guint8 *data, gsize size, SrcirlsNetpbm *header);
