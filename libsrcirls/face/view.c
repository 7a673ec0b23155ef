#include "face/view.h"

#include "face/sharpness.h"
#include "solver/kernels.h"

/* Blurred faces resemble each other, yet their features can be long. Under this
 * sharpness the strength is held under 1, and falls at this rate. */
#define MIN_SHARPNESS 0.25F
#define STRENGTH_PER_SHARPNESS 2.0F

#define MIN_ENROL_WIDTH 32
#define MIN_CONFIDENCE 0.75F
#define CLEAR_CONFIDENCE 0.88F
#define MIN_USABLE_STRENGTH 0.9F

/* Where the embedding expects the landmarks, as fractions of the crop. */
static const SrcirlsPoint usual_landmarks[SRCIRLS_N_LANDMARKS] = {
  { 0.3156F, 0.4616F },
  { 0.6826F, 0.4616F },
  { 0.5003F, 0.6405F },
  { 0.3495F, 0.8247F },
  { 0.6534F, 0.8247F },
};

static SrcirlsPoint
centroid (const SrcirlsPoint *landmarks)
{
  SrcirlsPoint mean = { 0 };

  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    mean.x += landmarks[i].x / SRCIRLS_N_LANDMARKS;
    mean.y += landmarks[i].y / SRCIRLS_N_LANDMARKS;
  }
  return mean;
}

/* The turn, scaling and shift that take @from closest to @to, by least squares.
 */
static SrcirlsAffine
fit_similarity (const SrcirlsPoint *from, const SrcirlsPoint *to)
{
  SrcirlsPoint from_mean = centroid (from), to_mean = centroid (to);
  gfloat along = 0, across = 0, spread = 0;

  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    SrcirlsPoint a = { from[i].x - from_mean.x, from[i].y - from_mean.y };
    SrcirlsPoint b = { to[i].x - to_mean.x, to[i].y - to_mean.y };

    along += a.x * b.x + a.y * b.y;
    across += a.x * b.y - a.y * b.x;
    spread += a.x * a.x + a.y * a.y;
  }
  along /= spread;
  across /= spread;
  return srcirls_affine_then (
      srcirls_affine_scaling (1, 1, -from_mean.x, -from_mean.y),
      (SrcirlsAffine){ along, -across, to_mean.x, across, along, to_mean.y });
}

SrcirlsView *
srcirls_view_new (const SrcirlsLuma *luma, const SrcirlsDetection *detection,
    gint crop_width, gint crop_height)
{
  SrcirlsView *view = g_atomic_rc_box_new0 (SrcirlsView);

  view->detection = *detection;
  view->crop = srcirls_image_new (crop_width, crop_height);
  if (detection->has_landmarks) {
    SrcirlsAffine to_fractions = srcirls_affine_scaling (
        1 / (gfloat) crop_width, 1 / (gfloat) crop_height, 0, 0);

    srcirls_luma_sample (luma,
        srcirls_affine_then (to_fractions,
            fit_similarity (usual_landmarks, detection->landmarks)),
        view->crop);
  } else {
    srcirls_luma_sample_box (luma, detection->box, view->crop);
  }
  return view;
}

SrcirlsView *
srcirls_view_ref (SrcirlsView *view)
{
  return g_atomic_rc_box_acquire (view);
}

static void
view_clear (gpointer data)
{
  SrcirlsView *view = data;

  srcirls_image_free (view->crop);
  g_free (view->feature);
}

void
srcirls_view_unref (SrcirlsView *view)
{
  g_atomic_rc_box_release_full (view, view_clear);
}

static gfloat
strength_for_sharpness (const SrcirlsImage *crop)
{
  if (!crop || crop->width != SRCIRLS_ALIGNED_SIDE ||
      crop->height != SRCIRLS_ALIGNED_SIDE)
    return G_MAXFLOAT;

  gfloat lack = MIN_SHARPNESS - srcirls_sharpness (crop);

  return lack > 0 ? 1 - STRENGTH_PER_SHARPNESS * lack : G_MAXFLOAT;
}

gboolean
srcirls_view_project (
    SrcirlsView *view, SrcirlsProjection *projection, GError **error)
{
  view->dim = srcirls_projection_get_params (projection)->dim;
  view->feature = g_renew (gfloat, view->feature, view->dim);
  if (!srcirls_projection_apply (projection, view->crop->pixels, view->feature,
          &view->strength, error))
    return FALSE;

  view->strength = MIN (view->strength, strength_for_sharpness (view->crop));
  return TRUE;
}

gfloat
srcirls_view_similarity (const SrcirlsView *a, const SrcirlsView *b)
{
  return srcirls_dot (a->feature, b->feature, a->dim);
}

gboolean
srcirls_view_is_usable (const SrcirlsView *view)
{
  return view->strength >= MIN_USABLE_STRENGTH &&
      view->detection.confidence >= MIN_CONFIDENCE;
}

gboolean
srcirls_view_is_clear (const SrcirlsView *view)
{
  return !srcirls_view_flaw (view) &&
      view->detection.confidence >= CLEAR_CONFIDENCE;
}

const gchar *
srcirls_view_flaw (const SrcirlsView *view)
{
  const SrcirlsDetection *face = &view->detection;

  if (face->has_landmarks && face->box.width < MIN_ENROL_WIDTH)
    return "the face is too small";
  if (face->confidence < MIN_CONFIDENCE)
    return "the face is hidden or turned away";
  if ((view->feature ? view->strength : strength_for_sharpness (view->crop)) <
      1)
    return "the face is too blurred, dark or turned";
  return NULL;
}
