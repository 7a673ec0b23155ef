/* A record is played to the element's judge, which gives what the element gave.
 * Then it is played backwards, which names the time before a name was earned.
 */
#include "label/analysis/judge.h"

#include "label/analysis/join.h"

/* The frames of a trace from one marked waypoint to the next. */
typedef struct {
  SrcirlsFinding finding;
  SrcirlsMarks marks;
  const SrcirlsVerdict *vote; /* on the view of its first frame, or NULL */
  gboolean in_sight;
  gboolean withdrawn;       /* its view took the track's verdict away */
  gboolean holds_if_shared; /* its name, beside another face with the same */
} Run;

/* The verdicts on all views of all traces. One batch is the fastest. */
static SrcirlsVerdict *
judge_views (
    SrcirlsRecogniser *recogniser, const SrcirlsRecord *record, GError **error)
{
  static const SrcirlsMatch nobody = {
    .best = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
    .rival = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
  };
  g_autoptr (GPtrArray) views = g_ptr_array_new ();

  for (guint i = 0; i < record->traces->len; i++) {
    const SrcirlsTrace *trace = record->traces->pdata[i];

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
append_runs (GArray *runs, const SrcirlsRecord *record, guint index,
    const SrcirlsVerdict *votes)
{
  const SrcirlsTrace *trace = record->traces->pdata[index];
  guint n_views = 0;

  for (guint i = 0; i < trace->path->len; i++) {
    SrcirlsWaypoint point = g_array_index (trace->path, SrcirlsWaypoint, i);
    Run *last = i > 0 ? &g_array_index (runs, Run, runs->len - 1) : NULL;
    Run run = { .finding.part = { point.time, trace->end, index },
      .marks = (SrcirlsMarks) point.marks,
      .in_sight = point.box.width > 0 && point.time < trace->end };

    if (record->n_frames == 1)
      run.marks |= SRCIRLS_MARK_ALONE;
    if (last && !run.marks && run.in_sight == last->in_sight)
      continue;
    if (last)
      last->finding.part.end = MIN (point.time, trace->end);
    run.finding.views = (SrcirlsView *) (gpointer) trace->views->data;
    run.finding.views += run.finding.views ? n_views : 0;
    if ((run.marks & SRCIRLS_MARK_VIEWED) && n_views < trace->views->len) {
      run.finding.n_views = 1;
      run.vote = &votes[n_views++];
    }
    g_array_append_val (runs, run);
  }
}

static void
take_verdict (
    Run *run, const SrcirlsJudge *judge, const SrcirlsRecogniser *recogniser)
{
  SrcirlsVerdict verdict = srcirls_judge_verdict (judge, FALSE);

  run->finding.status = verdict.status;
  run->finding.score =
      verdict.label == SRCIRLS_LABEL_STRANGER ? 0 : verdict.score;
  run->withdrawn = run->vote && verdict.reason == SRCIRLS_REASON_CHANGED;
  if (verdict.status != SRCIRLS_STATUS_KNOWN)
    return;
  run->finding.name = srcirls_recogniser_get_name (recogniser, verdict.label);
  run->holds_if_shared =
      srcirls_judge_verdict (judge, TRUE).status == SRCIRLS_STATUS_KNOWN;
}

static void
judge_runs (Run *runs, guint count, const SrcirlsRecogniser *recogniser)
{
  SrcirlsJudge judge;
  SrcirlsMarks changes = 0, familiar = 0;

  srcirls_judge_init (&judge);
  for (Run *run = runs; run < runs + count; run++) {
    srcirls_judge_step (&judge, run->marks, run->vote);
    take_verdict (run, &judge, recogniser);
    if (run->vote && recogniser)
      srcirls_judge_log (&judge, run->finding.part.trace + 1,
          srcirls_recogniser_get_name (recogniser, run->vote->label));
  }

  /* These marks relate a frame or a view to the one before it, so backwards
   * they are due a step later. */
  srcirls_judge_init (&judge);
  for (guint i = count; i-- > 0;) {
    Run *run = &runs[i];

    srcirls_judge_step (&judge,
        changes | familiar | (run->marks & SRCIRLS_MARK_ALONE), run->vote);
    changes = run->marks & SRCIRLS_MARKS_CHANGE;
    if (run->vote)
      familiar = run->marks & SRCIRLS_MARK_FAMILIAR;
    if (run->finding.status == SRCIRLS_STATUS_UNDECIDED && !run->withdrawn &&
        srcirls_judge_verdict (&judge, FALSE).status !=
            SRCIRLS_STATUS_UNDECIDED)
      take_verdict (run, &judge, recogniser);
  }
}

static gint
by_start (gconstpointer a, gconstpointer b)
{
  GstClockTime x = ((const Run *) a)->finding.part.start;
  GstClockTime y = ((const Run *) b)->finding.part.start;

  return (x > y) - (x < y);
}

/* Takes a name from the runs that hold it too weakly to share it. */
static void
settle_shared_names (Run *runs, guint count)
{
  for (Run *run = runs; run < runs + count; run++) {
    for (Run *other = run + 1; run->finding.name && other < runs + count &&
         other->finding.part.start < run->finding.part.end;
         other++) {
      if (other->finding.name != run->finding.name || !other->in_sight)
        continue;
      if (!run->holds_if_shared)
        run->finding.status = SRCIRLS_STATUS_UNDECIDED;
      if (!other->holds_if_shared)
        other->finding.status = SRCIRLS_STATUS_UNDECIDED;
    }
  }
}

/* A finding for each series of @runs of a trace that have one verdict. */
static GArray *
merge_runs (const GArray *runs, guint n_traces)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (SrcirlsFinding));
  g_autofree guint *latest = g_new0 (guint, n_traces); /* an index, plus 1 */

  for (guint i = 0; i < runs->len; i++) {
    SrcirlsFinding next = g_array_index (runs, Run, i).finding;
    guint *slot = &latest[next.part.trace];
    SrcirlsFinding *last =
        *slot ? &g_array_index (findings, SrcirlsFinding, *slot - 1) : NULL;

    if (!g_array_index (runs, Run, i).in_sight)
      continue;
    if (next.status != SRCIRLS_STATUS_KNOWN)
      next.name = NULL;
    if (last && last->part.end == next.part.start &&
        last->status == next.status && last->name == next.name) {
      last->part.end = next.part.end;
      last->score = MAX (last->score, next.score);
      last->n_views += next.n_views;
    } else {
      g_array_append_val (findings, next);
      *slot = findings->len;
    }
  }
  return findings;
}

SrcirlsListing *
srcirls_judge_record (SrcirlsRecogniser *recogniser, const gchar *file,
    const SrcirlsRecord *record, GError **error)
{
  g_autofree SrcirlsVerdict *votes = judge_views (recogniser, record, error);
  g_autoptr (GArray) runs = g_array_sized_new (FALSE, FALSE, sizeof (Run), 1);

  if (!votes)
    return NULL;
  for (guint i = 0, n_votes = 0; i < record->traces->len; i++) {
    guint first = runs->len;

    append_runs (runs, record, i, votes + n_votes);
    judge_runs (
        &g_array_index (runs, Run, first), runs->len - first, recogniser);
    n_votes += ((SrcirlsTrace *) record->traces->pdata[i])->views->len;
  }
  g_array_sort (runs, by_start);
  settle_shared_names ((gpointer) runs->data, runs->len);

  g_autoptr (GArray) findings = merge_runs (runs, record->traces->len);

  return srcirls_join_findings (file, record, findings,
      recogniser ? srcirls_projection_get_model (
                       srcirls_recogniser_get_projection (recogniser))
                 : srcirls_model_get (NULL, NULL));
}
