#include "identity/evidence.h"

#include <math.h>

#include "base/log.h"
#include "identity/cut-offs.h"

SRCIRLS_LOG_CATEGORY ("srcirlsjudge", "verdicts on views and tracks");

/* What a verdict needs, and the most that a candidate can hold. */
#define ENOUGH_POINTS 5
#define MOST_POINTS 9

/* Hints take a candidate who is not yet the verdict no further than this. */
#define MOST_HINT_POINTS 2

gboolean
srcirls_verdicts_share_name (const SrcirlsVerdict *a, const SrcirlsVerdict *b)
{
  return a->status == SRCIRLS_STATUS_KNOWN &&
      b->status == SRCIRLS_STATUS_KNOWN && a->label == b->label;
}

static gboolean
agree (const SrcirlsVerdict *a, const SrcirlsVerdict *b)
{
  return a->status == b->status &&
      (a->status != SRCIRLS_STATUS_KNOWN || a->label == b->label);
}

static gboolean
is_hint (const SrcirlsVerdict *view)
{
  return view->chance < SRCIRLS_HINT_CHANCE;
}

/* Of a view with a verdict. One is enough where no other will come, and where a
 * sure match is of the face that the track has shown before, and so no glitch.
 */
static gint
points_of (
    const SrcirlsEvidence *self, const SrcirlsVerdict *view, SrcirlsMarks marks)
{
  gboolean seen_before =
      (marks & SRCIRLS_MARK_FAMILIAR) || (self->viewed && !self->broken);

  if (marks & SRCIRLS_MARK_ALONE)
    return ENOUGH_POINTS;
  if (view->status == SRCIRLS_STATUS_UNKNOWN || view->narrow)
    return 2;
  return seen_before && view->chance <= SRCIRLS_SAME_CHANCE ? ENOUGH_POINTS : 3;
}

/* Gives the @points to the candidate if the @vote is for them, and else takes
 * as many. What the candidate cannot pay goes to the vote's, who takes over. */
static void
count (
    SrcirlsEvidence *self, const SrcirlsVerdict *vote, gint points, gint most)
{
  if (self->points > 0 && agree (vote, &self->candidate)) {
    self->points = MAX (self->points, MIN (self->points + points, most));
    return;
  }
  self->points -= points;
  if (self->points < 0) {
    self->points = -self->points;
    self->candidate = *vote;
  }
}

/* A view with a verdict of its own. */
static void
weigh_verdict (
    SrcirlsEvidence *self, const SrcirlsVerdict *view, SrcirlsMarks marks)
{
  gboolean against = self->points > 0 && !agree (view, &self->candidate);
  gdouble before = self->candidate.chance;
  gboolean confirms = !against && self->points > MOST_HINT_POINTS;
  /* After a break, a match far weaker than the last may be a look-alike's. */
  gboolean falters = confirms && self->suspended && view->narrow &&
      !self->candidate.narrow && view->status == SRCIRLS_STATUS_KNOWN;

  self->contested = against && view->status == SRCIRLS_STATUS_KNOWN &&
      self->candidate.status == SRCIRLS_STATUS_KNOWN;
  /* After a break the points may be of another person, and would only delay
   * the new verdict. */
  if (against && self->broken)
    self->points = 0;
  /* An enrolled person's first views may match nobody. */
  if (against && self->candidate.status == SRCIRLS_STATUS_UNKNOWN &&
      self->points < ENOUGH_POINTS)
    self->points = 0;
  count (self, view, points_of (self, view, marks), MOST_POINTS);
  self->suspended = !agree (view, &self->candidate);
  if (!self->suspended)
    self->candidate = *view;
  self->suspended |= falters;
  if (confirms) {
    self->candidate.chance = sqrt (before * view->chance);
    self->candidate.score = srcirls_score (self->candidate.chance);
  }
}

/* A clear view that is a little like someone is not `unknown` by itself, but
 * speaks for a stranger: several in a row make one. */
static gboolean
hints_at_stranger (const SrcirlsEvidence *self, const SrcirlsVerdict *view)
{
  return view->reason == SRCIRLS_REASON_WEAK_MATCH &&
      view->chance > SRCIRLS_UNLIKE_CHANCE &&
      (self->points == 0 || self->candidate.status == SRCIRLS_STATUS_UNKNOWN);
}

/* An undecided view. It can keep a name up, but not bring it back after a
 * break: a look-alike who hints at the name also resembles the track's face. */
static void
weigh_doubt (
    SrcirlsEvidence *self, const SrcirlsVerdict *view, SrcirlsMarks marks)
{
  SrcirlsVerdict hint = *view;
  gboolean familiar = (marks & SRCIRLS_MARK_FAMILIAR) != 0;

  hint.status = is_hint (view) ? SRCIRLS_STATUS_KNOWN : SRCIRLS_STATUS_UNKNOWN;
  if (hints_at_stranger (self, view))
    count (self, &hint, 1, MOST_POINTS);
  else if (is_hint (view))
    count (self, &hint, 1,
        self->points < ENOUGH_POINTS ? MOST_HINT_POINTS : MOST_POINTS);
  if (self->candidate.status != SRCIRLS_STATUS_KNOWN) {
    self->suspended &= !familiar;
    return;
  }
  if (is_hint (view) && agree (&hint, &self->candidate))
    return;
  self->suspended |= (marks & SRCIRLS_MARK_ALTERED) != 0;
  /* Among many views a few match by luck, so a fair view that does not match
   * costs a point, and two in a row end a name. */
  if (view->usable && self->points > 0 &&
      !(familiar && self->points >= ENOUGH_POINTS))
    self->points = MIN (self->points, ENOUGH_POINTS + 1) - 1;
}

/* Whether a view that matches nobody is of a face that was surely named, with
 * no change in between. It then shows only that the person's photos are few. */
static gboolean
is_outweighed (
    const SrcirlsEvidence *self, const SrcirlsVerdict *view, SrcirlsMarks marks)
{
  return view->status == SRCIRLS_STATUS_UNKNOWN &&
      self->candidate.status == SRCIRLS_STATUS_KNOWN &&
      self->points >= ENOUGH_POINTS && !self->suspended &&
      self->candidate.chance <= SRCIRLS_SAME_CHANCE &&
      (marks & (SRCIRLS_MARK_FAMILIAR | SRCIRLS_MARK_ALTERED)) ==
      SRCIRLS_MARK_FAMILIAR;
}

void
srcirls_evidence_step (
    SrcirlsEvidence *evidence, SrcirlsMarks marks, const SrcirlsVerdict *view)
{
  if (marks & SRCIRLS_MARK_BREAK)
    evidence->broken = evidence->suspended = TRUE;
  if (!view)
    return;
  if (marks & SRCIRLS_MARK_ALONE)
    evidence->points = 0;
  if (view->status == SRCIRLS_STATUS_UNDECIDED)
    weigh_doubt (evidence, view, marks);
  else if (!is_outweighed (evidence, view, marks))
    weigh_verdict (evidence, view, marks);
  evidence->latest = *view;
  evidence->viewed = TRUE;
  evidence->broken = FALSE;
}

/* NONE if the candidate is the verdict. */
static SrcirlsReason
find_reason (const SrcirlsEvidence *self, gboolean shares)
{
  SrcirlsReason latest = self->latest.reason;

  if (latest == SRCIRLS_REASON_NOT_LIVE &&
      self->candidate.status != SRCIRLS_STATUS_UNKNOWN)
    return latest;
  if (self->contested && (self->suspended || self->points < ENOUGH_POINTS))
    return SRCIRLS_REASON_AMBIGUOUS;
  if (self->points < ENOUGH_POINTS)
    return latest ? latest : SRCIRLS_REASON_PENDING;
  if (self->suspended)
    return SRCIRLS_REASON_CHANGED;
  return shares && !agree (&self->latest, &self->candidate)
      ? SRCIRLS_REASON_AMBIGUOUS
      : SRCIRLS_REASON_NONE;
}

SrcirlsVerdict
srcirls_evidence_verdict (const SrcirlsEvidence *evidence, gboolean shares)
{
  SrcirlsVerdict verdict =
      evidence->points > 0 ? evidence->candidate : evidence->latest;

  if (!evidence->viewed)
    verdict = (SrcirlsVerdict){ .label = SRCIRLS_LABEL_STRANGER, .chance = 1 };
  verdict.reason = find_reason (evidence, shares);
  if (verdict.reason)
    verdict.status = SRCIRLS_STATUS_UNDECIDED;
  return verdict;
}

gboolean
srcirls_evidence_awaits_clear_view (const SrcirlsEvidence *evidence)
{
  return evidence->latest.usable && evidence->latest.unmatched &&
      (evidence->points == 0 ||
          (evidence->candidate.status == SRCIRLS_STATUS_UNKNOWN &&
              evidence->points < ENOUGH_POINTS));
}

/* The reason if it is undecided, and else the status. */
static const gchar *
describe (const SrcirlsVerdict *verdict)
{
  return verdict->reason ? srcirls_reason_name (verdict->reason)
                         : srcirls_status_name (verdict->status);
}

void
srcirls_evidence_log (
    const SrcirlsEvidence *evidence, guint track, const gchar *name)
{
  SrcirlsVerdict verdict = srcirls_evidence_verdict (evidence, FALSE);

  GST_DEBUG ("track %u: the view is nearest to %s (chance %.2g): %s; the track "
             "is now: %s, with %d points",
      track, name ? name : "nobody", evidence->latest.chance,
      describe (&evidence->latest), describe (&verdict), evidence->points);
}
