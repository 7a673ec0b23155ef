#include "calibration/tail.h"

#include <math.h>

#define EULER_GAMMA 0.5772

/* Scores that hardly differ tell of a degenerate gallery, not a safe one. */
#define LEAST_SCALE 0.01F

#define LEAST_CHANCE 1e-12

SrcirlsTail
srcirls_tail_fit (
    const gdouble *scores, guint count, guint n_people, gdouble growth)
{
  gdouble mean = 0, variance = 0;

  for (guint i = 0; i < count; i++)
    mean += scores[i] / count;
  for (guint i = 0; i < count; i++)
    variance += (scores[i] - mean) * (scores[i] - mean) / (count - 1);

  gdouble scale = fmax (sqrt (6 * variance) / G_PI, LEAST_SCALE);
  return (SrcirlsTail){
    .location = (gfloat) (mean + scale * (log (growth) - EULER_GAMMA)),
    .scale = (gfloat) (scale * (1 + 1.0 / n_people + 2.0 / count)),
  };
}

gdouble
srcirls_tail_chance (SrcirlsTail tail, gdouble score)
{
  if (!isfinite (tail.location) || !isfinite (tail.scale) ||
      tail.scale < LEAST_SCALE || isnan (score))
    return 1;

  /* Gumbel's survival function. */
  return fmax (
      -expm1 (-exp ((tail.location - score) / tail.scale)), LEAST_CHANCE);
}
