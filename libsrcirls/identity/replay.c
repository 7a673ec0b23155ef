/* Each trace is weighed as the element weighs its track, which gives what the
 * element gave. Then each verdict is carried backwards, which names the time
 * before a name was earned. */
#include "identity/replay.h"

#include "identity/evidence.h"
#include "identity/joining.h"

/* The frames of a trace from one marked waypoint to the next. */
typedef struct {
  SrcirlsTracePart part;
  gboolean in_sight;
  SrcirlsMarks marks;
  const SrcirlsView *view;    /* of its first frame, or NULL */
  const SrcirlsVerdict *vote; /* on that view */
  SrcirlsEvidence evidence;
  gboolean shares; /* its name, with another face in the picture */
} Step;

/* The verdicts on all views of all traces. One batch is the fastest. */
static SrcirlsVerdict *
judge_views (
    SrcirlsRecogniser *recogniser, const GPtrArray *traces, GError **error)
{
  static const SrcirlsMatch nobody = {
    .best = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
    .rival = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
  };
  g_autoptr (GPtrArray) views = g_ptr_array_new ();

  for (guint i = 0; i < traces->len; i++) {
    const SrcirlsTrace *trace = traces->pdata[i];

    for (guint j = 0; j < trace->views->len; j++)
      g_ptr_array_add (views, &g_array_index (trace->views, SrcirlsView, j));
  }

  g_autofree SrcirlsVerdict *votes = g_new (SrcirlsVerdict, views->len + 1);

  if (recogniser && views->len > 0 &&
      !srcirls_recogniser_judge (
          recogniser, (SrcirlsView **) views->pdata, views->len, votes, error))
    return NULL;
  for (guint i = 0; !recogniser && i < views->len; i++)
    votes[i] = srcirls_decide (&nobody, views->pdata[i], srcirls_odds_plain (1),
        SRCIRLS_DEFAULT_STRANGER_RATE);
  return g_steal_pointer (&votes);
}

static void
append_steps (GArray *steps, const SrcirlsTrace *trace, guint index,
    const SrcirlsVerdict *votes)
{
  guint n_views = 0;

  for (guint i = 0; i < trace->path->len; i++) {
    SrcirlsWaypoint point = g_array_index (trace->path, SrcirlsWaypoint, i);
    Step *last = i > 0 ? &g_array_index (steps, Step, steps->len - 1) : NULL;
    Step step = { .part = { point.time, trace->end, index },
      .in_sight = point.box.width > 0 && point.time < trace->end,
      .marks = (SrcirlsMarks) point.marks };

    if (last && !step.marks && step.in_sight == last->in_sight)
      continue;
    if (last)
      last->part.end = MIN (point.time, trace->end);
    if ((step.marks & SRCIRLS_MARK_VIEWED) && n_views < trace->views->len) {
      step.view = &g_array_index (trace->views, SrcirlsView, n_views);
      step.vote = &votes[n_views++];
    }
    g_array_append_val (steps, step);
  }
}

static SrcirlsVerdict
verdict_of (const Step *step)
{
  return srcirls_evidence_verdict (&step->evidence, step->shares);
}

static void
play_forwards (Step *steps, guint count, const SrcirlsRecogniser *recogniser)
{
  SrcirlsEvidence evidence = { 0 };

  for (Step *step = steps; step < steps + count; step++) {
    srcirls_evidence_step (&evidence, step->marks, step->vote);
    step->evidence = evidence;
    if (step->vote && recogniser)
      srcirls_evidence_log (&evidence, step->part.trace + 1,
          srcirls_recogniser_get_name (recogniser, step->vote->label));
  }
}

/* It never restores a verdict that a view took away. */
static void
play_backwards (Step *steps, guint count)
{
  SrcirlsEvidence evidence = { 0 };
  SrcirlsMarks later = 0;

  for (guint i = count; i-- > 0;) {
    Step *step = &steps[i];
    SrcirlsVerdict own = verdict_of (step);

    srcirls_evidence_step (
        &evidence, later | (step->marks & SRCIRLS_MARK_ALONE), step->vote);
    if (own.status != SRCIRLS_STATUS_UNDECIDED)
      evidence = step->evidence;
    else if (!srcirls_evidence_verdict (&evidence, FALSE).reason &&
        !(step->vote && own.reason == SRCIRLS_REASON_CHANGED))
      step->evidence = evidence;

    /* These marks relate a frame or a view to the one before it, so backwards
     * they are due a frame or a view later. */
    later &= step->vote ? 0 : ~SRCIRLS_MARK_BREAK;
    later |= step->marks & (SRCIRLS_MARKS_CHANGE | SRCIRLS_MARK_FAMILIAR);
  }
}

static gint
by_start (gconstpointer a, gconstpointer b)
{
  GstClockTime x = ((const Step *) a)->part.start;
  GstClockTime y = ((const Step *) b)->part.start;

  return (x > y) - (x < y);
}

/* @steps are in the order of their start. */
static void
find_shared_names (Step *steps, guint count)
{
  for (Step *step = steps; step < steps + count; step++) {
    SrcirlsVerdict own = srcirls_evidence_verdict (&step->evidence, FALSE);

    for (Step *other = step + 1; step->in_sight && other < steps + count &&
         other->part.start < step->part.end;
         other++) {
      SrcirlsVerdict its = srcirls_evidence_verdict (&other->evidence, FALSE);

      if (other->in_sight && srcirls_verdicts_share_name (&own, &its))
        step->shares = other->shares = TRUE;
    }
  }
}

static SrcirlsAppearance *
add_piece (GPtrArray *pieces, const Step *step, const SrcirlsTrace *trace)
{
  SrcirlsAppearance *piece =
      srcirls_appearances_add (pieces, step->part.start, step->part.end);

  g_array_append_vals (piece->parts, &step->part, 1);
  piece->portrait = trace->portrait ? g_bytes_ref (trace->portrait) : NULL;
  piece->merit = trace->merit;
  return piece;
}

/* An appearance for each series of a trace's @steps that is in sight and has
 * one verdict. */
static GPtrArray *
make_pieces (const GArray *steps, const GPtrArray *traces,
    const SrcirlsRecogniser *recogniser)
{
  const SrcirlsModel *model = recogniser
      ? srcirls_projection_get_model (
            srcirls_recogniser_get_projection (recogniser))
      : srcirls_model_get (NULL, NULL);
  GPtrArray *pieces = srcirls_appearances_new ();
  g_autofree SrcirlsAppearance **latest =
      g_new0 (SrcirlsAppearance *, traces->len);

  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index (steps, Step, i);
    SrcirlsVerdict verdict = verdict_of (step);
    SrcirlsAppearance *piece = latest[step->part.trace];
    const gchar *name = verdict.status == SRCIRLS_STATUS_KNOWN
        ? srcirls_recogniser_get_name (recogniser, verdict.label)
        : NULL;

    if (!step->in_sight)
      continue;
    if (!piece || piece->end != step->part.start ||
        piece->status != verdict.status || piece->name != name)
      piece = latest[step->part.trace] =
          add_piece (pieces, step, traces->pdata[step->part.trace]);
    piece->end = g_array_index (piece->parts, SrcirlsTracePart, 0).end =
        step->part.end;
    piece->status = verdict.status;
    piece->name = name;
    if (verdict.label != SRCIRLS_LABEL_STRANGER)
      piece->score = MAX (piece->score, verdict.score);
    /* Poor views resemble each other, whoever they show. */
    if (step->view && srcirls_view_grade (step->view) >= SRCIRLS_GRADE_FAIR)
      srcirls_likeness_add (piece->likeness, model, step->view->feature);
  }
  return pieces;
}

GPtrArray *
srcirls_replay_traces (SrcirlsRecogniser *recogniser, const GPtrArray *traces,
    GstClockTime duration, GError **error)
{
  g_autofree SrcirlsVerdict *votes = judge_views (recogniser, traces, error);
  g_autoptr (GArray) steps = g_array_sized_new (FALSE, FALSE, sizeof (Step), 1);

  if (!votes)
    return NULL;
  for (guint i = 0, n_votes = 0; i < traces->len; i++) {
    const SrcirlsTrace *trace = traces->pdata[i];
    guint first = steps->len;

    append_steps (steps, trace, i, votes + n_votes);
    play_forwards (
        &g_array_index (steps, Step, first), steps->len - first, recogniser);
    play_backwards (&g_array_index (steps, Step, first), steps->len - first);
    n_votes += trace->views->len;
  }
  g_array_sort (steps, by_start);
  find_shared_names ((gpointer) steps->data, steps->len);

  g_autoptr (GPtrArray) pieces = make_pieces (steps, traces, recogniser);

  return srcirls_join_appearances (pieces, duration);
}
