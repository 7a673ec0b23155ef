#include "archive/judge.h"

#include "archive/join.h"
#include "recognition/evidence.h"

static gboolean
judge_views (SrcirlsRecogniser *recogniser, GArray *views,
    SrcirlsVerdict *verdicts, GError **error)
{
  static const SrcirlsMatch nobody = {
    .best = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
    .rival = { .label = SRCIRLS_LABEL_STRANGER, .residual = 1 },
  };
  g_autofree SrcirlsView **batch = g_new (SrcirlsView *, views->len);

  for (guint i = 0; i < views->len; i++)
    batch[i] = &g_array_index (views, SrcirlsView, i);
  if (recogniser && views->len > 0)
    return srcirls_recogniser_judge (
        recogniser, batch, views->len, verdicts, error);
  for (guint i = 0; i < views->len; i++)
    verdicts[i] = srcirls_decide (
        &nobody, batch[i], TRUE, 1, SRCIRLS_DEFAULT_STRANGER_RATE);
  return TRUE;
}

/* For a trace that is not named by itself. */
static void
find_claim (const SrcirlsRecogniser *recogniser, const SrcirlsVerdict *verdicts,
    guint count, SrcirlsFinding *finding)
{
  gboolean opposed = finding->status == SRCIRLS_STATUS_UNKNOWN;
  guint32 label = SRCIRLS_LABEL_STRANGER;

  for (guint i = 0; i < count; i++) {
    if (verdicts[i].status == SRCIRLS_STATUS_UNKNOWN) {
      opposed = TRUE;
    } else if (verdicts[i].status == SRCIRLS_STATUS_KNOWN) {
      opposed |= label != SRCIRLS_LABEL_STRANGER && label != verdicts[i].label;
      label = verdicts[i].label;
    }
  }
  if (label == SRCIRLS_LABEL_STRANGER)
    return;
  finding->disputed = opposed;
  if (!opposed)
    finding->claim = srcirls_recogniser_get_name (recogniser, label);
}

/* Poor views resemble each other, whoever they show. */
static void
add_good_views (SrcirlsLikeness *likeness, const GArray *views)
{
  for (guint i = 0; i < views->len; i++) {
    const SrcirlsView *view = &g_array_index (views, SrcirlsView, i);

    if (srcirls_view_is_usable (view))
      srcirls_likeness_add (likeness, view->feature, 1);
  }
}

static gboolean
judge_trace (SrcirlsRecogniser *recogniser, const SrcirlsTrace *trace,
    gboolean still, SrcirlsFinding *finding, GError **error)
{
  guint count = trace->views->len;
  g_autofree SrcirlsVerdict *verdicts = g_new (SrcirlsVerdict, count);

  if (!judge_views (recogniser, trace->views, verdicts, error))
    return FALSE;

  SrcirlsVerdict verdict = srcirls_weigh_verdicts (verdicts, count, still);

  finding->status = verdict.status;
  finding->score = verdict.label == SRCIRLS_LABEL_STRANGER ? 0 : verdict.score;
  if (verdict.status == SRCIRLS_STATUS_KNOWN)
    finding->claim = srcirls_recogniser_get_name (recogniser, verdict.label);
  else
    find_claim (recogniser, verdicts, count, finding);
  if (!recogniser ||
      srcirls_projection_uses_model (
          srcirls_recogniser_get_gallery (recogniser)->projection.name))
    add_good_views (&finding->likeness, trace->views);
  return TRUE;
}

SrcirlsListing *
srcirls_judge_record (SrcirlsRecogniser *recogniser, const gchar *file,
    const SrcirlsRecord *record, GError **error)
{
  g_autofree SrcirlsFinding *findings =
      g_new0 (SrcirlsFinding, record->traces->len);

  for (guint i = 0; i < record->traces->len; i++)
    if (!judge_trace (recogniser, record->traces->pdata[i],
            record->n_frames == 1, &findings[i], error))
      return NULL;
  return srcirls_join_traces (file, record, findings);
}
