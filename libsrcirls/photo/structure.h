/* What must be read from a picture's bytes without gdk-pixbuf. */
#pragma once

#include <glib.h>

/* Whether a JPEG, PNG, BMP or WebP file stops short of its end. gdk-pixbuf
 * would fill in the rest without a word. */
gboolean srcirls_picture_is_truncated (const guint8 *data, gsize size);

typedef struct {
  gint width, height;
  gsize offset; /* of the pixels */
} SrcirlsPgmHeader;

/* Whether @data starts a binary PGM of 8 bits and full range: the form of the
 * research data sets, whose pixels can be used where they lie. */
gboolean srcirls_pgm_parse (
    const guint8 *data, gsize size, SrcirlsPgmHeader *header);
