#include "match/tail.h"

#include <math.h>

/* However alike the strangers' scores, a rare look-alike stands out among them
 * as if on this scale. */
#define LEAST_SCALE 0.04F

/* An exponential tail whose scale comes from n samples must be 1 + this / n
 * times wider to hold at one in a thousand. It is widened so twice: for what
 * the scores are worth, and for their count, since a few show no tail at all.
 */
#define WIDENING 3.5

#define FITTING_ROUNDS 50
#define LEAST_CHANCE 1e-12

/* One person's scores resemble each other, and near-duplicates' are the same,
 * so they are worth fewer independent ones. */
static gdouble
effective_count (const gdouble *scores, const guint32 *people, guint count,
    guint n_people, gdouble mean)
{
  g_autofree gdouble *sums = g_new0 (gdouble, n_people);
  gdouble by_score = 0, by_person = 0;

  for (guint i = 0; i < count; i++) {
    sums[people[i]] += scores[i] - mean;
    by_score += (scores[i] - mean) * (scores[i] - mean);
  }
  for (guint i = 0; i < n_people; i++)
    by_person += sums[i] * sums[i] * n_people / (n_people - 1);
  return by_person > by_score ? count * by_score / by_person : count;
}

/* By maximum likelihood, which one pair of look-alikes sways less than it does
 * the variance. */
SrcirlsTail
srcirls_tail_fit (const gdouble *scores, const guint32 *people, guint count,
    guint n_people, gdouble growth)
{
  gdouble mean = 0, least = INFINITY;

  for (guint i = 0; i < count; i++) {
    mean += scores[i] / count;
    least = fmin (least, scores[i]);
  }

  gdouble scale = fmax (mean - least, LEAST_SCALE), location = least;
  for (guint round = 0; round < FITTING_ROUNDS; round++) {
    gdouble total = 0, weighted = 0;

    for (guint i = 0; i < count; i++) {
      gdouble weight = exp ((least - scores[i]) / scale);

      total += weight;
      weighted += weight * scores[i];
    }
    location = least - scale * log (total / count);
    /* Half steps, since whole ones may swing to and fro. */
    scale = fmax ((scale + mean - weighted / total) / 2, LEAST_SCALE);
  }

  gdouble worth = effective_count (scores, people, count, n_people, mean);
  return (SrcirlsTail){
    .location = (gfloat) (location + scale * log (growth)),
    .scale = (gfloat) (scale * (1 + WIDENING / worth + WIDENING / count)),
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
