#include "model/crop.h"

#include <string.h>

gboolean
srcirls_crop_is_aligned (gint width, gint height)
{
  return width == height &&
      (width == SRCIRLS_ALIGNED_SIDE || width == SRCIRLS_WIDE_SIDE);
}

gint
srcirls_crop_margin (gint side)
{
  return MAX (side - SRCIRLS_ALIGNED_SIDE, 0) / 2;
}

SrcirlsAffine
srcirls_crop_to_fractions (gint width, gint height)
{
  gfloat margin = srcirls_crop_is_aligned (width, height)
      ? (gfloat) srcirls_crop_margin (width)
      : 0;
  gfloat across = 1 / ((gfloat) width - 2 * margin);
  gfloat down = 1 / ((gfloat) height - 2 * margin);

  return srcirls_affine_scaling (
      across, down, -margin * across, -margin * down);
}

SrcirlsImage *
srcirls_crop_reframe (const SrcirlsImage *aligned, gint side)
{
  SrcirlsImage *crop = srcirls_image_new (side, side);
  gint kept = MIN (side, aligned->width);
  gint from = (aligned->width - kept) / 2, to = (side - kept) / 2;

  memset (crop->pixels, 0, (gsize) side * side);
  for (gint y = 0; y < kept; y++)
    memcpy (crop->pixels + (to + y) * side + to,
        aligned->pixels + (from + y) * aligned->width + from, kept);
  return crop;
}
