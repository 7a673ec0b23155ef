/* Aligned crops, which come with a margin or without: see alignment.h. */
#pragma once

#include "image/image.h"
#include "model/alignment.h"

/* Whether an aligned crop can have that size. */
gboolean srcirls_crop_is_aligned (gint width, gint height);

/* The pixels between the edge of a crop of that @side and its middle part. */
gint srcirls_crop_margin (gint side);

/* Maps the pixels of a crop of that size to the fractions in which
 * srcirls_aligned_template is given. */
SrcirlsAffine srcirls_crop_to_fractions (gint width, gint height);

/* The @aligned crop at another @side: its margin is cut off, or added in black.
 */
SrcirlsImage *srcirls_crop_reframe (const SrcirlsImage *aligned, gint side);
