/* The one place that knows how each pixel format stores brightness. */
#pragma once

#include "image/luma.h"

/* Returns @count samples of 8 bits from the stored pixel (@x, @y) on, still in
 * the stored range: in the picture itself if it has them so, else in @scratch.
 */
const guint8 *srcirls_luma_read_row (
    const SrcirlsLuma *luma, gint x, gint y, gint count, guint8 *scratch);
