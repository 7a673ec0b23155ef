#include "identity/comparison.h"

#define WEAK_VIEW_WEIGHT 0.25F

void
srcirls_identity_add_view (
    SrcirlsLikeness *likeness, const SrcirlsLikeness *seen, SrcirlsGrade grade)
{
  SrcirlsLikeness weighed = *seen;

  if (grade == SRCIRLS_GRADE_WEAK)
    srcirls_likeness_limit (&weighed, WEAK_VIEW_WEIGHT);
  if (grade >= SRCIRLS_GRADE_WEAK)
    srcirls_likeness_merge (likeness, &weighed);
}

gboolean
srcirls_identity_is_same (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return srcirls_likeness_chance (a, b) <= SRCIRLS_SAME_CHANCE;
}

gboolean
srcirls_identity_may_be_same (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return srcirls_likeness_chance (a, b) <= SRCIRLS_UNLIKE_CHANCE;
}

gdouble
srcirls_identity_chance_to_join (guint count)
{
  return MIN (SRCIRLS_EXPECTED_CHANCE / MAX (count, 1), SRCIRLS_SAME_CHANCE);
}

gint
srcirls_identity_find (const SrcirlsLikeness *people, guint count,
    const SrcirlsLikeness *seen, SrcirlsOthers others,
    SrcirlsRuledOutFunc is_ruled_out, gpointer data)
{
  gdouble least = srcirls_identity_chance_to_join (count);
  gint best = -1;

  for (guint i = 0; i < count; i++) {
    gdouble chance = srcirls_likeness_chance (&people[i], seen);

    /* That costs more, and can only raise the chance. */
    if (chance < least)
      chance = srcirls_likeness_chance_among (&people[i], seen, others);
    if (chance < least && !(is_ruled_out && is_ruled_out (i, data))) {
      least = chance;
      best = (gint) i;
    }
  }
  return best;
}

gdouble
srcirls_identity_chance_to_hit (gdouble stranger_rate, guint count)
{
  return stranger_rate * SRCIRLS_APPEARANCES_AT_FULL_RATE /
      MAX (count, SRCIRLS_APPEARANCES_AT_FULL_RATE);
}
