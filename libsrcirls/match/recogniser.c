#include "match/recogniser.h"

#include <string.h>

#include "match/calibration.h"
#include "match/robust.h"

struct _SrcirlsRecogniser {
  SrcirlsGallery *gallery;
  SrcirlsDetector *detector;
  SrcirlsProjection *projection;
  SrcirlsMatcher *matcher;
  SrcirlsRobust *robust;
  SrcirlsSolverParams solver;
  gdouble stranger_rate;
};

static gboolean
assemble (SrcirlsRecogniser *self, const SrcirlsRecogniserOptions *options,
    GError **error)
{
  const SrcirlsGallery *gallery = self->gallery;

  self->solver = options->solver;
  if (self->solver.lambda == 0)
    self->solver.lambda = srcirls_projection_lambda (gallery->projection.name);
  self->stranger_rate = options->stranger_rate > 0
      ? options->stranger_rate
      : SRCIRLS_DEFAULT_STRANGER_RATE;

  self->projection = srcirls_projection_restore (
      &gallery->projection, gallery->projection_state, options->device, error);
  if (!self->projection)
    return FALSE;
  if (!gallery->cropped) {
    self->detector = srcirls_detector_open (options->device, error);
    if (!self->detector)
      return FALSE;
  }
  if (options->robust) {
    self->robust = srcirls_robust_new (gallery, error);
    if (!self->robust)
      return FALSE;
  }
  self->matcher = srcirls_matcher_new (gallery->features, gallery->labels,
      gallery->n_faces, gallery->projection.dim, &self->solver, error);
  return self->matcher != NULL;
}

SrcirlsRecogniser *
srcirls_recogniser_open (
    const gchar *path, const SrcirlsRecogniserOptions *options, GError **error)
{
  g_autoptr (SrcirlsRecogniser) self = g_atomic_rc_box_new0 (SrcirlsRecogniser);

  self->gallery = srcirls_gallery_open (path,
      options->robust ? SRCIRLS_GALLERY_CROPS : SRCIRLS_GALLERY_FEATURES,
      error);
  if (!self->gallery)
    return NULL;
  if (!assemble (self, options, error)) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }
  return g_steal_pointer (&self);
}

SrcirlsRecogniser *
srcirls_recogniser_ref (SrcirlsRecogniser *recogniser)
{
  return g_atomic_rc_box_acquire (recogniser);
}

static void
recogniser_clear (gpointer data)
{
  SrcirlsRecogniser *self = data;

  g_clear_pointer (&self->robust, srcirls_robust_free);
  g_clear_pointer (&self->matcher, srcirls_matcher_free);
  g_clear_pointer (&self->projection, srcirls_projection_unref);
  g_clear_pointer (&self->detector, srcirls_detector_unref);
  g_clear_pointer (&self->gallery, srcirls_gallery_unref);
}

void
srcirls_recogniser_unref (SrcirlsRecogniser *recogniser)
{
  g_atomic_rc_box_release_full (recogniser, recogniser_clear);
}

gboolean
srcirls_recogniser_prepare (SrcirlsRecogniser *recogniser, GError **error)
{
  return srcirls_projection_prepare (recogniser->projection, error) &&
      (!recogniser->detector ||
          srcirls_detector_prepare (recogniser->detector, error));
}

const SrcirlsGallery *
srcirls_recogniser_get_gallery (const SrcirlsRecogniser *recogniser)
{
  return recogniser->gallery;
}

SrcirlsDetector *
srcirls_recogniser_get_detector (const SrcirlsRecogniser *recogniser)
{
  return recogniser->detector;
}

SrcirlsProjection *
srcirls_recogniser_get_projection (const SrcirlsRecogniser *recogniser)
{
  return recogniser->projection;
}

SrcirlsMatcher *
srcirls_recogniser_get_matcher (const SrcirlsRecogniser *recogniser)
{
  return recogniser->matcher;
}

const gchar *
srcirls_recogniser_get_name (const SrcirlsRecogniser *recogniser, guint32 label)
{
  return label == SRCIRLS_LABEL_STRANGER ? NULL
                                         : recogniser->gallery->names[label];
}

static SrcirlsOdds
find_odds (const SrcirlsRecogniser *self, const SrcirlsView *view,
    const SrcirlsMatch *match)
{
  const SrcirlsModel *model = srcirls_projection_get_model (self->projection);

  /* Only the enrolled strangers can be a rival that fits better. */
  if (match->best.label == SRCIRLS_LABEL_STRANGER ||
      match->rival.residual < match->best.residual)
    return srcirls_odds_plain (1);
  if (model)
    return srcirls_odds_by_cohort (self->gallery, model, view, match);
  return srcirls_odds_plain (srcirls_calibration_chance (
      self->gallery->calibration, &self->solver, match));
}

static SrcirlsVerdict
judge_match (
    const SrcirlsRecogniser *self, const SrcirlsView *view, SrcirlsMatch *match)
{
  SrcirlsOdds odds = find_odds (self, view, match);
  gdouble revised = odds.chance;

  if (self->robust && view->crop)
    srcirls_robust_revise (self->robust, view, match, &revised);
  if (revised != odds.chance)
    odds = srcirls_odds_plain (revised);
  return srcirls_decide (match, view, odds, self->stranger_rate);
}

gboolean
srcirls_recogniser_judge (SrcirlsRecogniser *recogniser,
    SrcirlsView *const *views, guint count, SrcirlsVerdict *verdicts,
    GError **error)
{
  return srcirls_recogniser_judge_among (
      recogniser, views, count, (SrcirlsOthers){ 0 }, verdicts, error);
}

gboolean
srcirls_recogniser_judge_among (SrcirlsRecogniser *recogniser,
    SrcirlsView *const *views, guint count, SrcirlsOthers others,
    SrcirlsVerdict *verdicts, GError **error)
{
  gsize dim = recogniser->gallery->projection.dim;
  g_autofree gfloat *probes = g_new (gfloat, count * dim);
  g_autofree SrcirlsMatch *matches = g_new (SrcirlsMatch, count);

  for (guint i = 0; i < count; i++)
    memcpy (probes + i * dim, views[i]->feature, dim * sizeof *probes);
  if (!srcirls_matcher_match (
          recogniser->matcher, probes, count, matches, error))
    return FALSE;
  for (guint i = 0; i < count; i++) {
    verdicts[i] = judge_match (recogniser, views[i], &matches[i]);
    if (views[i]->liveness != SRCIRLS_LIVENESS_ACCEPTED &&
        verdicts[i].status != SRCIRLS_STATUS_UNKNOWN) {
      verdicts[i].status = SRCIRLS_STATUS_UNDECIDED;
      verdicts[i].reason = SRCIRLS_REASON_NOT_LIVE;
    }
  }
  return TRUE;
}

void
srcirls_recogniser_report (const SrcirlsRecogniser *recogniser,
    const SrcirlsLuma *luma, const SrcirlsView *view,
    const SrcirlsVerdict *verdict, GArray *faces)
{
  SrcirlsFace face = {
    .box = srcirls_luma_box_to_stored (luma, view->detection.box),
    .status = verdict->status,
    .reason = verdict->reason,
    .best = (gchar *) srcirls_recogniser_get_name (recogniser, verdict->label),
    .score = verdict->score,
  };

  srcirls_faces_append (faces, &face);
}
