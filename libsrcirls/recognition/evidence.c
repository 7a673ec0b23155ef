#include "recognition/evidence.h"

#include <math.h>

#define MIN_KNOWN_VIEWS 2
#define MIN_UNKNOWN_VIEWS 3

typedef struct {
  guint n_usable, n_unknown, n_suggestive;
  guint n_known,
      n_known_as_other; /* as the leading person, and as anyone else */
  gdouble log_chance;   /* summed over the views of n_known */
} Tally;

/* A usable view outranks any other, then the better match does. */
static const SrcirlsVerdict *
strongest (const SrcirlsVerdict *verdicts, guint count)
{
  const SrcirlsVerdict *best = verdicts;

  for (const SrcirlsVerdict *next = verdicts + 1; next < verdicts + count;
       next++)
    if (next->usable != best->usable ? next->usable
                                     : next->chance <= best->chance)
      best = next;
  return best;
}

static Tally
count_votes (const SrcirlsVerdict *verdicts, guint count, guint32 leader)
{
  Tally tally = { 0 };

  for (const SrcirlsVerdict *verdict = verdicts; verdict < verdicts + count;
       verdict++) {
    tally.n_usable += verdict->usable != FALSE;
    tally.n_unknown += verdict->status == SRCIRLS_STATUS_UNKNOWN;
    tally.n_suggestive +=
        verdict->usable && verdict->chance < SRCIRLS_SUGGESTIVE_CHANCE;
    if (verdict->status == SRCIRLS_STATUS_KNOWN && verdict->label != leader) {
      tally.n_known_as_other++;
    } else if (verdict->status == SRCIRLS_STATUS_KNOWN) {
      tally.n_known++;
      tally.log_chance += log (verdict->chance);
    }
  }
  return tally;
}

SrcirlsVerdict
srcirls_weigh_verdicts (
    const SrcirlsVerdict *verdicts, guint count, gboolean still)
{
  if (count == 0)
    return (SrcirlsVerdict){ .label = SRCIRLS_LABEL_STRANGER, .chance = 1 };

  SrcirlsVerdict result = *strongest (verdicts, count);
  Tally tally = count_votes (verdicts, count, result.label);

  /* The more views, the likelier that a few match by luck: so a third must. */
  if (tally.n_known >= (still ? 1 : MIN_KNOWN_VIEWS) &&
      3 * tally.n_known >= tally.n_usable &&
      tally.n_known > tally.n_unknown + 3 * tally.n_known_as_other) {
    result.status = SRCIRLS_STATUS_KNOWN;
    result.chance = exp (tally.log_chance / tally.n_known);
    result.score = srcirls_score (result.chance);
  } else if (tally.n_unknown >= (still ? 1 : MIN_UNKNOWN_VIEWS) &&
      tally.n_unknown > 4 * tally.n_suggestive) {
    result.status = SRCIRLS_STATUS_UNKNOWN;
  } else {
    result.status = SRCIRLS_STATUS_UNDECIDED;
  }
  return result;
}
