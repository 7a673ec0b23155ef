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
            srcirls_fit_similarity (
                srcirls_aligned_template, detection->landmarks)),
        view->crop);
  } else {
    srcirls_luma_sample_box (luma, detection->box, view->crop);
  }
  return view;
}

SrcirlsView *
srcirls_view_take (const SrcirlsLuma *luma, const SrcirlsDetection *detection,
    SrcirlsProjection *projection, GError **error)
{
  const SrcirlsProjectionParams *params =
      srcirls_projection_get_params (projection);
  g_autoptr (SrcirlsView) view = srcirls_view_new (
      luma, detection, params->crop_width, params->crop_height);

  return srcirls_view_project (view, projection, error)
      ? g_steal_pointer (&view)
      : NULL;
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

SrcirlsReason
srcirls_view_flaw (const SrcirlsView *view)
{
  const SrcirlsDetection *face = &view->detection;

  if (face->has_landmarks && face->box.width < MIN_ENROL_WIDTH)
    return SRCIRLS_REASON_SMALL;
  if (face->confidence < MIN_CONFIDENCE)
    return SRCIRLS_REASON_TURNED;
  if ((view->feature ? view->strength : strength_for_sharpness (view->crop)) <
      1)
    return SRCIRLS_REASON_UNCLEAR;
  return SRCIRLS_REASON_NONE;
}
