#include "match/recogniser.h"

#include <math.h>

#include "match/calibration.h"
#include "match/robust.h"
#include "solver/kernels.h"

struct _SrcirlsRecogniser {
  SrcirlsGallery *gallery;
  SrcirlsDetector *detector;
  SrcirlsProjection *projection;
  guint32 *labels; /* of the faces, and then of their copies */
  SrcirlsMatcher *matcher;
  SrcirlsPeers *peers; /* NULL without a model */
  SrcirlsRobust *robust;
  SrcirlsSolverParams solver;
  gdouble stranger_rate;
};

static guint
face_of_row (const SrcirlsGallery *gallery, guint row)
{
  return row < gallery->n_faces
      ? row
      : (row - gallery->n_faces) / gallery->projection.n_copies;
}

/* The dictionary is the faces, and their blurred copies, which follow them. */
static gboolean
make_matcher (SrcirlsRecogniser *self, GError **error)
{
  const SrcirlsGallery *gallery = self->gallery;
  guint n_faces = gallery->n_faces;
  guint n_rows = n_faces * (1 + gallery->projection.n_copies);

  self->labels = g_new (guint32, n_rows);
  for (guint row = 0; row < n_rows; row++)
    self->labels[row] = gallery->labels[face_of_row (gallery, row)];
  self->matcher = srcirls_matcher_new (gallery->features, self->labels, n_rows,
      gallery->projection.dim, &self->solver, error);
  return self->matcher != NULL;
}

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

  const SrcirlsModel *model = srcirls_projection_get_model (self->projection);

  if (model)
    self->peers = srcirls_peers_new (gallery, model);
  return make_matcher (self, error);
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
  g_clear_pointer (&self->peers, srcirls_peers_free);
  g_free (self->labels);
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
  return srcirls_projection_prepare (recogniser->projection, error);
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

static gint
by_magnitude (gconstpointer a, gconstpointer b)
{
  gfloat left = fabsf (((const SrcirlsCoefficient *) a)->value);
  gfloat right = fabsf (((const SrcirlsCoefficient *) b)->value);

  return (left < right) - (left > right);
}

GArray *
srcirls_recogniser_explain (
    SrcirlsRecogniser *recogniser, const SrcirlsView *view, GError **error)
{
  GArray *code =
      srcirls_matcher_explain (recogniser->matcher, view->feature, error);

  if (!code)
    return NULL;

  SrcirlsCoefficient *all = (gpointer) code->data;
  guint n_faces = 0;

  for (guint i = 0; i < code->len; i++) {
    SrcirlsCoefficient part = all[i];
    guint at = 0;

    part.index = face_of_row (recogniser->gallery, part.index);
    while (at < n_faces && all[at].index != part.index)
      at++;
    if (at < n_faces)
      all[at].value += part.value;
    else
      all[n_faces++] = part;
  }
  g_array_set_size (code, n_faces);
  g_array_sort (code, by_magnitude);
  return code;
}

const gchar *
srcirls_recogniser_get_name (const SrcirlsRecogniser *recogniser, guint32 label)
{
  return label == SRCIRLS_LABEL_STRANGER ? NULL
                                         : recogniser->gallery->names[label];
}

/* "This is not Ben" says nothing against another name. So the enrolled
 * strangers stay the rival only if one that may be the view's was dismissed
 * from the best person, or from nobody in particular. */
static void
drop_unrelated_rival (
    const SrcirlsGallery *gallery, const SrcirlsView *view, SrcirlsMatch *match)
{
  gsize dim = gallery->projection.dim;
  gfloat least = fminf (match->best.similarity, match->rival.similarity);

  if (match->rival.label != SRCIRLS_LABEL_STRANGER ||
      match->best.label == SRCIRLS_LABEL_STRANGER)
    return;

  gboolean any_unrelated = FALSE;

  /* The strangers' faces come last. */
  for (gsize i = gallery->n_faces;
       i-- > 0 && gallery->labels[i] == SRCIRLS_LABEL_STRANGER;) {
    SrcirlsPersonId from = gallery->dismissed_from[i];

    if (from && from != gallery->person_ids[match->best.label])
      any_unrelated = TRUE;
    else if (srcirls_dot (gallery->features + i * dim, view->feature, dim) >=
        least / 2)
      return;
  }
  if (any_unrelated)
    match->rival = (SrcirlsCandidate){ SRCIRLS_LABEL_STRANGER, 1, 0 };
}

static SrcirlsOdds
find_odds (const SrcirlsRecogniser *self, const SrcirlsView *view,
    const SrcirlsMatch *match, const GArray *parts, SrcirlsOthers others)
{
  /* Only the enrolled strangers can be a rival that fits better. */
  if (match->best.label == SRCIRLS_LABEL_STRANGER ||
      match->rival.residual < match->best.residual)
    return srcirls_odds_plain (1);
  if (self->peers)
    return srcirls_odds_by_cohort (self->peers, view, match, parts, others);
  return srcirls_odds_plain (srcirls_calibration_chance (
      self->gallery->calibration, &self->solver, match));
}

static SrcirlsVerdict
judge_match (const SrcirlsRecogniser *self, const SrcirlsView *view,
    SrcirlsMatch *match, SrcirlsOdds odds)
{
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
  g_autoptr (GArray) parts =
      g_array_new (FALSE, FALSE, sizeof (SrcirlsCoefficient));

  for (guint i = 0; i < count; i++) {
    SrcirlsMatch match;

    if (!srcirls_matcher_reconstruct (
            recogniser->matcher, views[i]->feature, &match, parts, error))
      return FALSE;
    drop_unrelated_rival (recogniser->gallery, views[i], &match);
    verdicts[i] = judge_match (recogniser, views[i], &match,
        find_odds (recogniser, views[i], &match, parts, others));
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
