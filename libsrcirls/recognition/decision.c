#include "recognition/decision.h"

#include <math.h>

gdouble
srcirls_learned_chance (const SrcirlsMatch *match, const SrcirlsView *view,
    guint n_own_faces, guint n_faces)
{
  gdouble one_in_a_thousand = n_own_faces == 1 ? 0.88
      : n_own_faces == 2                       ? 0.865
                                               : 0.85;

  return fmin (
      0.001 * pow (10, (match->best.residual - one_in_a_thousand) / 0.04), 1);
}

SrcirlsVerdict
srcirls_decide (const SrcirlsMatch *match, const SrcirlsView *view,
    gdouble chance, gdouble stranger_rate)
{
  SrcirlsVerdict verdict = {
    .label = match->best.label,
    .score = 1 / (1 + sqrt (chance / SRCIRLS_DEFAULT_STRANGER_RATE)),
    .match = *match,
  };

  if (srcirls_view_flaw (view))
    verdict.status = SRCIRLS_STATUS_UNDECIDED;
  else if (chance <= stranger_rate)
    verdict.status = SRCIRLS_STATUS_KNOWN;
  else if (chance > 0.02)
    verdict.status = SRCIRLS_STATUS_UNKNOWN;
  return verdict;
}
