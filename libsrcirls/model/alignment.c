#include "model/alignment.h"

const SrcirlsTemplate srcirls_aligned_template = {
  { 0.3156F, 0.4616F },
  { 0.6826F, 0.4616F },
  { 0.5003F, 0.6405F },
  { 0.3495F, 0.8247F },
  { 0.6534F, 0.8247F },
};

/* It is published as the indices of pixels, in a square of 112. */
#define FRACTION(index) (((index) + 0.5F) / 112)

const SrcirlsTemplate srcirls_arcface_template = {
  { FRACTION (38.2946F), FRACTION (51.6963F) },
  { FRACTION (73.5318F), FRACTION (51.5014F) },
  { FRACTION (56.0252F), FRACTION (71.7366F) },
  { FRACTION (41.5493F), FRACTION (92.3655F) },
  { FRACTION (70.7299F), FRACTION (92.2041F) },
};

static SrcirlsPoint
centroid (const SrcirlsPoint *landmarks)
{
  SrcirlsPoint mean = { 0 };

  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    mean.x += landmarks[i].x / SRCIRLS_N_LANDMARKS;
    mean.y += landmarks[i].y / SRCIRLS_N_LANDMARKS;
  }
  return mean;
}

SrcirlsAffine
srcirls_fit_similarity (const SrcirlsPoint *from, const SrcirlsPoint *to)
{
  SrcirlsPoint from_mean = centroid (from), to_mean = centroid (to);
  gfloat along = 0, across = 0, spread = 0;

  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    SrcirlsPoint a = { from[i].x - from_mean.x, from[i].y - from_mean.y };
    SrcirlsPoint b = { to[i].x - to_mean.x, to[i].y - to_mean.y };

    along += a.x * b.x + a.y * b.y;
    across += a.x * b.y - a.y * b.x;
    spread += a.x * a.x + a.y * a.y;
  }
  along /= spread;
  across /= spread;
  return srcirls_affine_then (
      srcirls_affine_scaling (1, 1, -from_mean.x, -from_mean.y),
      (SrcirlsAffine){ along, -across, to_mean.x, across, along, to_mean.y });
}
