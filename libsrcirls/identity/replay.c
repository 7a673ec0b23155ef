/* Each trace is weighed as the element weighs its track, which gives what the
 * element gave. Then each verdict is carried backwards, which names the time
 * before a name was earned. */
#include "identity/replay.h"

#include "identity/comparison.h"
#include "identity/evidence.h"
#include "identity/joining.h"
#include "identity/voting.h"

/* The frames of a trace from one marked waypoint to the next. */
typedef struct {
  SrcirlsTracePart part;
  gboolean in_sight;
  SrcirlsMarks marks;
  SrcirlsView *view;   /* of its first frame, or NULL */
  SrcirlsVerdict vote; /* on that view */
  SrcirlsEvidence evidence;
  gboolean shares; /* its name, with another face in the picture */
} Step;

/* The latest strangers of the video, one likeness each. As in the element, a
 * track is judged among those who were known as strangers when it began. */
typedef struct {
  SrcirlsLikeness faces[SRCIRLS_MAX_OTHERS];
  GstClockTime since[SRCIRLS_MAX_OTHERS];
  guint n_met; /* the next takes the place of the earliest */
} Passers;

static const SrcirlsModel *
model_of (const SrcirlsRecogniser *recogniser)
{
  return recogniser ? srcirls_projection_get_model (
                          srcirls_recogniser_get_projection (recogniser))
                    : srcirls_model_get (NULL, NULL);
}

static void
add_to_likeness (SrcirlsLikeness *likeness, const SrcirlsModel *model,
    const SrcirlsView *view)
{
  if (!view)
    return;

  SrcirlsLikeness seen = srcirls_likeness_of (model, view->feature);

  srcirls_identity_add_view (likeness, &seen, srcirls_view_grade (view));
}

static void
append_steps (GArray *steps, const SrcirlsTrace *trace, guint index)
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
    if ((step.marks & SRCIRLS_MARK_VIEWED) && n_views < trace->views->len)
      step.view = &g_array_index (trace->views, SrcirlsView, n_views++);
    g_array_append_val (steps, step);
  }
}

static gboolean
take_votes (Step *steps, guint count, SrcirlsRecogniser *recogniser,
    SrcirlsOthers others, GError **error)
{
  g_autofree SrcirlsMarkedView *views = g_new (SrcirlsMarkedView, count);
  g_autofree SrcirlsVerdict *votes = g_new (SrcirlsVerdict, count);
  SrcirlsMarks marks = 0;
  guint n_views = 0;

  for (guint i = 0; i < count; i++) {
    marks |= steps[i].marks;
    if (steps[i].view) {
      views[n_views++] = (SrcirlsMarkedView){ steps[i].view, marks };
      marks = 0;
    }
  }
  if (!srcirls_vote (recogniser, views, 0, n_views, others, votes, error))
    return FALSE;
  for (guint i = count; i-- > 0;)
    if (steps[i].view)
      steps[i].vote = votes[--n_views];
  return TRUE;
}

static const SrcirlsVerdict *
vote_of (const Step *step)
{
  return step->view ? &step->vote : NULL;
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
    srcirls_evidence_step (&evidence, step->marks, vote_of (step));
    step->evidence = evidence;
    if (step->view && recogniser)
      srcirls_evidence_log (&evidence, step->part.trace + 1,
          srcirls_recogniser_get_name (recogniser, step->vote.label));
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
        &evidence, later | (step->marks & SRCIRLS_MARK_ALONE), vote_of (step));
    if (own.status != SRCIRLS_STATUS_UNDECIDED)
      evidence = step->evidence;
    else if (!srcirls_evidence_verdict (&evidence, FALSE).reason &&
        !(step->view && own.reason == SRCIRLS_REASON_CHANGED))
      step->evidence = evidence;

    /* These marks relate a frame or a view to the one before it, so backwards
     * they are due a frame or a view later. */
    later &= step->view ? 0 : ~SRCIRLS_MARK_BREAK;
    later |= step->marks & (SRCIRLS_MARKS_CHANGE | SRCIRLS_MARK_FAMILIAR);
  }
}

/* Adds the person of a trace, if that ever proves a stranger. */
static void
meet (
    Passers *passers, const Step *steps, guint count, const SrcirlsModel *model)
{
  SrcirlsLikeness face = { 0 };

  for (const Step *step = steps; step < steps + count; step++) {
    if (step->marks & SRCIRLS_MARK_BREAK)
      face = (SrcirlsLikeness){ 0 };
    add_to_likeness (&face, model, step->view);
    if (verdict_of (step).status != SRCIRLS_STATUS_UNKNOWN)
      continue;
    srcirls_likeness_limit (&face, 1);
    if (srcirls_identity_find (passers->faces,
            MIN (passers->n_met, SRCIRLS_MAX_OTHERS), &face,
            (SrcirlsOthers){ 0 }, NULL, NULL) < 0) {
      passers->faces[passers->n_met % SRCIRLS_MAX_OTHERS] = face;
      passers->since[passers->n_met++ % SRCIRLS_MAX_OTHERS] = step->part.start;
    }
    return;
  }
}

/* Judges the @count steps of one trace. */
static gboolean
play (Step *steps, guint count, SrcirlsRecogniser *recogniser, Passers *passers,
    GError **error)
{
  const SrcirlsLikeness *earlier[SRCIRLS_MAX_OTHERS];
  SrcirlsOthers others = { earlier, 0 };

  for (guint i = 0; i < MIN (passers->n_met, SRCIRLS_MAX_OTHERS); i++)
    if (passers->since[i] < steps->part.start)
      earlier[others.count++] = &passers->faces[i];
  if (!take_votes (steps, count, recogniser, others, error))
    return FALSE;
  play_forwards (steps, count, recogniser);
  if (recogniser)
    meet (passers, steps, count, model_of (recogniser));
  play_backwards (steps, count);
  return TRUE;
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

/* Whether a step shows the trace's own person. After a break, only a familiar
 * view says so: any other may be of someone who took their place. */
static gboolean
shows_own_face (const Step *step, const SrcirlsTrace *trace)
{
  if (!step->view)
    return step->part.start == trace->start;
  return step->view == (gpointer) trace->views->data ||
      !(step->marks & SRCIRLS_MARK_BREAK) ||
      (step->marks & SRCIRLS_MARK_FAMILIAR);
}

static void
add_face (SrcirlsAppearance *piece, const Step *step, const SrcirlsTrace *trace,
    const SrcirlsModel *model)
{
  add_to_likeness (piece->likeness, model, step->view);
  if (trace->portrait && !piece->portrait) {
    piece->portrait = g_bytes_ref (trace->portrait);
    piece->merit = trace->merit;
  }
}

/* An appearance for each series of a trace's @steps that is in sight and has
 * one verdict. */
static GPtrArray *
make_pieces (const GArray *steps, const GPtrArray *traces,
    const SrcirlsRecogniser *recogniser)
{
  const SrcirlsModel *model = model_of (recogniser);
  GPtrArray *pieces = srcirls_appearances_new ();
  g_autofree SrcirlsAppearance **latest =
      g_new0 (SrcirlsAppearance *, traces->len);

  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index (steps, Step, i);
    const SrcirlsTrace *trace = traces->pdata[step->part.trace];
    SrcirlsVerdict verdict = verdict_of (step);
    SrcirlsAppearance *piece = latest[step->part.trace];
    const gchar *name = verdict.status == SRCIRLS_STATUS_KNOWN
        ? srcirls_recogniser_get_name (recogniser, verdict.label)
        : NULL;

    if (!step->in_sight)
      continue;
    if (!piece || piece->end != step->part.start ||
        piece->status != verdict.status || piece->name != name) {
      piece = latest[step->part.trace] =
          srcirls_appearances_add (pieces, step->part.start, step->part.end);
      g_array_append_vals (piece->parts, &step->part, 1);
    }
    piece->end = g_array_index (piece->parts, SrcirlsTracePart, 0).end =
        step->part.end;
    piece->status = verdict.status;
    piece->name = name;
    if (verdict.label != SRCIRLS_LABEL_STRANGER)
      piece->score = MAX (piece->score, verdict.score);
    if (shows_own_face (step, trace))
      add_face (piece, step, trace, model);
  }
  return pieces;
}

GPtrArray *
srcirls_replay_traces (SrcirlsRecogniser *recogniser, const GPtrArray *traces,
    GstClockTime duration, GError **error)
{
  g_autoptr (GArray) steps = g_array_sized_new (FALSE, FALSE, sizeof (Step), 1);
  g_autofree Passers *passers = g_new0 (Passers, 1);

  for (guint i = 0; i < traces->len; i++) {
    guint first = steps->len;

    append_steps (steps, traces->pdata[i], i);
    if (steps->len > first &&
        !play (&g_array_index (steps, Step, first), steps->len - first,
            recogniser, passers, error))
      return NULL;
  }
  g_array_sort (steps, by_start);
  find_shared_names ((gpointer) steps->data, steps->len);

  g_autoptr (GPtrArray) pieces = make_pieces (steps, traces, recogniser);

  return srcirls_join_appearances (pieces, duration);
}
