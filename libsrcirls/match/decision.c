/* docs/decision.md explains the constants, and where they were fitted. */
#include "match/decision.h"

#include <math.h>

/* `unknown` needs a match that this many strangers reach, and a clear view. */
#define UNKNOWN_CHANCE 0.03

/* A rival that explains this share of what the best does fits too. */
#define RIVAL_SHARE 0.9

/* The length of the part of a unit feature that a person's faces explain. */
static gdouble
explained (const SrcirlsCandidate *candidate)
{
  return sqrt (
      fmax (1 - (gdouble) candidate->residual * candidate->residual, 0));
}

gdouble
srcirls_score (gdouble chance)
{
  return 1 / (1 + sqrt (chance / SRCIRLS_DEFAULT_STRANGER_RATE));
}

static SrcirlsReason
why_undecided (const SrcirlsView *view, const SrcirlsOdds *odds,
    gboolean rivalled, gdouble stranger_rate)
{
  SrcirlsGrade grade = srcirls_view_grade (view);
  SrcirlsReason weakness =
      view->weakness ? view->weakness : SRCIRLS_REASON_UNCLEAR;

  if (grade >= SRCIRLS_GRADE_WEAK && odds->chance <= stranger_rate && rivalled)
    return SRCIRLS_REASON_AMBIGUOUS;
  if (grade < SRCIRLS_GRADE_GOOD)
    return weakness;
  if (odds->if_usual <= stranger_rate)
    return SRCIRLS_REASON_COMMON;
  return grade == SRCIRLS_GRADE_CLEAR ? SRCIRLS_REASON_WEAK_MATCH : weakness;
}

SrcirlsVerdict
srcirls_decide (const SrcirlsMatch *match, const SrcirlsView *view,
    SrcirlsOdds odds, gdouble stranger_rate)
{
  SrcirlsGrade grade = srcirls_view_grade (view);
  SrcirlsVerdict verdict = {
    .label = match->best.label,
    .score = srcirls_score (odds.chance),
    .chance = odds.chance,
    .usable = grade >= SRCIRLS_GRADE_FAIR,
    .narrow = 10 * odds.chance > stranger_rate,
    .unmatched = odds.likeliest > fmax (UNKNOWN_CHANCE, stranger_rate),
    .match = *match,
  };
  gboolean rivalled = odds.rivalled ||
      explained (&match->rival) >= RIVAL_SHARE * explained (&match->best);

  if (odds.chance <= stranger_rate && grade >= SRCIRLS_GRADE_WEAK && !rivalled)
    verdict.status = SRCIRLS_STATUS_KNOWN;
  else if (verdict.unmatched && grade == SRCIRLS_GRADE_CLEAR)
    verdict.status = SRCIRLS_STATUS_UNKNOWN;
  else
    verdict.reason = why_undecided (view, &odds, rivalled, stranger_rate);
  return verdict;
}
