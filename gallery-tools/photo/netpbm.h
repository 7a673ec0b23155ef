/* PGM and PPM, the formats of the research data sets. libvips 8.14 reads them
 * wrongly: it ignores the value of white, and fills in a truncated text file.
 */
#pragma once

#include <glib.h>

typedef struct {
  gint width, height, channels, white;
  gboolean as_text;
  gsize offset; /* of the pixels */
} SrcirlsNetpbm;

/* Returns FALSE if the file that starts with @data is neither. */
gboolean srcirls_netpbm_parse (
    const guint8 *data, gsize size, SrcirlsNetpbm *header);

/* The pixels of @file, with 8 bits a channel, or NULL if some are missing.
 * Check the size in @header first. */
GBytes *srcirls_netpbm_read (GBytes *file, const SrcirlsNetpbm *header);
