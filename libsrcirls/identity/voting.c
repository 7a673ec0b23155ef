#include "identity/voting.h"

/* Fewer views cancel too little noise to be worth judging together. */
#define LEAST_AVERAGED 3

static gboolean
is_poor (const SrcirlsView *view)
{
  SrcirlsGrade grade = srcirls_view_grade (view);

  return grade >= SRCIRLS_GRADE_WEAK && grade < SRCIRLS_GRADE_CLEAR;
}

/* The mean of view number @last and of the poor ones before it, back to where
 * the face may have changed; or NULL. Clear views are not averaged: their mean
 * names more strangers than their votes do. */
static SrcirlsView *
mean_up_to (const SrcirlsMarkedView *views, guint last)
{
  SrcirlsView *poor[SRCIRLS_RECENT_VIEWS];
  guint count = 0;

  if (!is_poor (views[last].view))
    return NULL;
  for (guint age = 0; age <= last && age < SRCIRLS_RECENT_VIEWS; age++) {
    const SrcirlsMarkedView *earlier = &views[last - age];

    if (is_poor (earlier->view))
      poor[count++] = earlier->view;
    if (earlier->marks & (SRCIRLS_MARKS_CHANGE | SRCIRLS_MARK_ALONE))
      break;
  }
  return count >= LEAST_AVERAGED ? srcirls_view_new_mean (poor, count) : NULL;
}

static gboolean
vote_by_mean (SrcirlsRecogniser *recogniser, const SrcirlsMarkedView *views,
    guint last, SrcirlsOthers others, SrcirlsVerdict *vote, GError **error)
{
  g_autoptr (SrcirlsView) mean = mean_up_to (views, last);
  SrcirlsVerdict verdict;

  if (!mean)
    return TRUE;

  /* The crop, which robust matching reads, and the liveness are the latest's.
   */
  SrcirlsView blend = *mean, *judged = &blend;

  blend.crop = views[last].view->crop;
  blend.liveness = views[last].view->liveness;
  if (!srcirls_recogniser_judge_among (
          recogniser, &judged, 1, others, &verdict, error))
    return FALSE;
  if (verdict.status == SRCIRLS_STATUS_KNOWN && verdict.chance < vote->chance)
    *vote = verdict;
  return TRUE;
}

static SrcirlsVerdict
vote_for_nobody (const SrcirlsView *view)
{
  static const SrcirlsMatch nobody = {
    .best = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
    .rival = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
  };

  return srcirls_decide (
      &nobody, view, srcirls_odds_plain (1), SRCIRLS_DEFAULT_STRANGER_RATE);
}

gboolean
srcirls_vote (SrcirlsRecogniser *recogniser, const SrcirlsMarkedView *views,
    guint first, guint count, SrcirlsOthers others, SrcirlsVerdict *votes,
    GError **error)
{
  g_autofree SrcirlsView **batch = g_new (SrcirlsView *, count - first);

  for (guint i = first; i < count; i++) {
    batch[i - first] = views[i].view;
    if (!recogniser)
      votes[i - first] = vote_for_nobody (views[i].view);
  }
  if (!recogniser || first == count)
    return TRUE;
  if (!srcirls_recogniser_judge_among (
          recogniser, batch, count - first, others, votes, error))
    return FALSE;
  for (guint i = first; i < count; i++) {
    SrcirlsVerdict *vote = &votes[i - first];

    if ((vote->status == SRCIRLS_STATUS_UNDECIDED || vote->narrow) &&
        !vote_by_mean (recogniser, views, i, others, vote, error))
      return FALSE;
  }
  return TRUE;
}
