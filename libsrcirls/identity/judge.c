/* docs/why-not-named.md gives these rules in words. */
#include "identity/judge.h"

#include <math.h>
#include <string.h>

#include "base/log.h"

SRCIRLS_LOG_CATEGORY ("srcirlsjudge", "verdicts on views and tracks");

#define MIN_KNOWN_VIEWS 2
#define MIN_NARROW_KNOWN_VIEWS 3
#define MIN_UNKNOWN_VIEWS 3

/* Views that on average match someone as few strangers do must be more. */
#define CLOSE_CHANCE 0.2
#define MIN_CLOSE_UNKNOWN_VIEWS 5

/* A hint, for a view that is surely of the person who was named. After a break
 * it may be a look-alike's, who would pass both tests for the one reason. */
#define FAMILIAR_HINT_CHANCE 0.02

/* No luck among a track's views explains two matches this rare. */
#define SURE_CHANCE 1e-5

/* Usable views in a row that give no hint of a name, before it is taken away.
 */
#define MAX_VIEWS_AGAINST 2

/* The chances up to which two looks are of one person, and from which they are
 * of two. */
#define SAME_IF_FOLLOWED 0.3
#define OTHER_IF_FOLLOWED 0.05
#define SAME_AFTER_BREAK 0.0001
#define OTHER_AFTER_BREAK 0.001

SrcirlsIdentity
srcirls_judge_identity (gdouble chance, gboolean followed, gboolean clear)
{
  if (clear && chance > (followed ? OTHER_IF_FOLLOWED : OTHER_AFTER_BREAK))
    return SRCIRLS_IDENTITY_OTHER;
  return chance <= (followed ? SAME_IF_FOLLOWED : SAME_AFTER_BREAK)
      ? SRCIRLS_IDENTITY_SAME
      : SRCIRLS_IDENTITY_UNSURE;
}

void
srcirls_judge_init (SrcirlsJudge *judge)
{
  *judge = (SrcirlsJudge){ .verdict = { .label = SRCIRLS_LABEL_STRANGER,
                               .chance = 1,
                               .reason = SRCIRLS_REASON_PENDING } };
}

static gboolean
agree (const SrcirlsVerdict *a, const SrcirlsVerdict *b)
{
  return a->status == b->status &&
      (a->status != SRCIRLS_STATUS_KNOWN || a->label == b->label);
}

static gboolean
counts (const SrcirlsVerdict *vote)
{
  return vote->usable || vote->status != SRCIRLS_STATUS_UNDECIDED;
}

/* The oldest vote that does not count gives way, or else the oldest. */
static void
add_vote (SrcirlsJudge *self, const SrcirlsVerdict *vote)
{
  if (self->n_votes == SRCIRLS_JUDGE_VIEWS) {
    guint leaving = 0;

    for (guint i = self->n_votes--; i-- > 0;)
      if (!counts (&self->votes[i]))
        leaving = i;
    memmove (&self->votes[leaving], &self->votes[leaving + 1],
        (self->n_votes - leaving) * sizeof *vote);
  }
  self->votes[self->n_votes++] = *vote;
}

/* A vote that counts outranks any other, then the better match does. */
static const SrcirlsVerdict *
strongest (const SrcirlsJudge *self)
{
  const SrcirlsVerdict *best = self->votes;

  for (const SrcirlsVerdict *next = best + 1;
       next < self->votes + self->n_votes; next++)
    if (counts (next) != counts (best) ? counts (next)
                                       : next->chance <= best->chance)
      best = next;
  return best;
}

static SrcirlsVerdict
count_votes (const SrcirlsJudge *self, gboolean alone)
{
  const SrcirlsVerdict *latest = &self->votes[self->n_votes - 1];
  SrcirlsVerdict result = *strongest (self);
  guint n_counted = 0, n_unknown = 0, n_hints = 0, n_for = 0, n_for_others = 0;
  gdouble log_chance = 0, log_unknown_chance = 0;

  for (const SrcirlsVerdict *vote = self->votes;
       vote < self->votes + self->n_votes; vote++) {
    n_counted += counts (vote);
    n_hints += counts (vote) && vote->chance < SRCIRLS_HINT_CHANCE;
    if (vote->status == SRCIRLS_STATUS_UNKNOWN) {
      n_unknown++;
      log_unknown_chance += log (vote->chance);
    } else if (vote->status == SRCIRLS_STATUS_KNOWN &&
        vote->label != result.label) {
      n_for_others++;
    } else if (vote->status == SRCIRLS_STATUS_KNOWN) {
      n_for++;
      log_chance += log (vote->chance);
    }
  }

  guint least_known = result.narrow ? MIN_NARROW_KNOWN_VIEWS : MIN_KNOWN_VIEWS;
  guint least_unknown = log_unknown_chance < n_unknown * log (CLOSE_CHANCE)
      ? MIN_CLOSE_UNKNOWN_VIEWS
      : MIN_UNKNOWN_VIEWS;

  /* The more views, the likelier that a few match by luck: so a third must. */
  if (n_for >= (alone ? 1 : least_known) &&
      (3 * n_for >= n_counted || log_chance <= n_for * log (SURE_CHANCE)) &&
      n_for > n_unknown + 3 * n_for_others) {
    result.status = SRCIRLS_STATUS_KNOWN;
    result.chance = exp (log_chance / n_for);
    result.score = srcirls_score (result.chance);
  } else if (n_unknown >= (alone ? 1 : least_unknown) &&
      n_unknown > 4 * n_hints) {
    result.status = SRCIRLS_STATUS_UNKNOWN;
  } else {
    result.status = SRCIRLS_STATUS_UNDECIDED;
  }
  if (result.status != SRCIRLS_STATUS_UNDECIDED)
    result.reason = SRCIRLS_REASON_NONE;
  else if (n_for_others > 0)
    result.reason = SRCIRLS_REASON_AMBIGUOUS;
  else if (latest->reason != SRCIRLS_REASON_NONE)
    result.reason = latest->reason;
  else
    result.reason = n_hints > 0 && n_counted > 2 * MIN_KNOWN_VIEWS
        ? SRCIRLS_REASON_WEAK_MATCH
        : SRCIRLS_REASON_PENDING;
  return result;
}

/* Whether the track's verdict outlives a @view that does not give it. */
static gboolean
outlives (SrcirlsJudge *self, const SrcirlsVerdict *view, gboolean familiar)
{
  gboolean broken = (self->changes & SRCIRLS_MARK_BREAK) != 0;

  if (view->status != SRCIRLS_STATUS_UNDECIDED || (broken && !familiar))
    return FALSE;
  if (self->verdict.status != SRCIRLS_STATUS_KNOWN ||
      (view->label == self->verdict.label &&
          view->chance < (familiar && !broken ? FAMILIAR_HINT_CHANCE
                                              : SRCIRLS_HINT_CHANCE))) {
    self->n_against = 0;
    return TRUE;
  }
  self->n_against += counts (view) && !familiar;
  return !self->changes && self->n_against < MAX_VIEWS_AGAINST;
}

static void
withhold (SrcirlsVerdict *verdict, SrcirlsReason reason)
{
  if (verdict->status != SRCIRLS_STATUS_UNDECIDED) {
    verdict->status = SRCIRLS_STATUS_UNDECIDED;
    verdict->reason = reason;
  }
}

void
srcirls_judge_step (
    SrcirlsJudge *judge, SrcirlsMarks marks, const SrcirlsVerdict *view)
{
  judge->changes |= marks & SRCIRLS_MARKS_CHANGE;
  if (!view)
    return;
  /* Votes from before a track changed hands would hold up the new verdict. */
  if ((marks & SRCIRLS_MARK_ALONE) ||
      (judge->changes && judge->verdict.status != SRCIRLS_STATUS_UNDECIDED &&
          view->status != SRCIRLS_STATUS_UNDECIDED &&
          !agree (view, &judge->verdict)))
    judge->n_votes = 0;
  add_vote (judge, view);

  SrcirlsVerdict verdict =
      count_votes (judge, (marks & SRCIRLS_MARK_ALONE) != 0);

  if (agree (view, &verdict))
    judge->n_against = 0;
  else if (!agree (&judge->verdict, &verdict) ||
      !outlives (judge, view, (marks & SRCIRLS_MARK_FAMILIAR) != 0))
    withhold (&verdict, SRCIRLS_REASON_CHANGED);
  judge->verdict = verdict;
  judge->changes = 0;
}

SrcirlsVerdict
srcirls_judge_verdict (const SrcirlsJudge *judge, gboolean shares)
{
  SrcirlsVerdict verdict = judge->verdict;

  if (judge->n_votes > 0 && verdict.status != SRCIRLS_STATUS_UNKNOWN &&
      judge->votes[judge->n_votes - 1].reason == SRCIRLS_REASON_NOT_LIVE) {
    verdict.status = SRCIRLS_STATUS_UNDECIDED;
    verdict.reason = SRCIRLS_REASON_NOT_LIVE;
  }
  if (judge->changes)
    withhold (&verdict, SRCIRLS_REASON_CHANGED);
  if (shares && judge->n_votes > 0 &&
      !agree (&judge->votes[judge->n_votes - 1], &verdict))
    withhold (&verdict, SRCIRLS_REASON_AMBIGUOUS);
  return verdict;
}

/* The reason if it is undecided, and else the status. */
static const gchar *
describe (const SrcirlsVerdict *verdict)
{
  return verdict->reason ? srcirls_reason_name (verdict->reason)
                         : srcirls_status_name (verdict->status);
}

void
srcirls_judge_log (const SrcirlsJudge *judge, guint track, const gchar *name)
{
  const SrcirlsVerdict *view = &judge->votes[judge->n_votes - 1];

  GST_DEBUG ("track %u: the view is nearest to %s (chance %.2g): %s; the track "
             "is now: %s",
      track, name ? name : "nobody", view->chance, describe (view),
      describe (&judge->verdict));
}
