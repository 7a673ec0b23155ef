#include "face/view.h"

#include "face/pose.h"
#include "model/crop.h"
#include "solver/kernels.h"

/* The landmarks of a turned face lie closer together, so fitting them to the
 * template enlarges it. The crop of a profile shows so much more to undo that.
 * The cohort's profiles give the longest outputs at this value. */
#define PROFILE_WIDENING 0.25F

/* Older galleries have narrow crops, which were not widened. */
static SrcirlsAffine
map_crop_to_scene (const SrcirlsImage *crop, const SrcirlsDetection *face)
{
  const SrcirlsPoint nose = srcirls_aligned_template[2];
  gfloat more = crop->width == SRCIRLS_WIDE_SIDE
      ? PROFILE_WIDENING * srcirls_face_turn (face)
      : 0;
  SrcirlsAffine to_fractions = srcirls_affine_then (
      srcirls_crop_to_fractions (crop->width, crop->height),
      srcirls_affine_scaling (
          1 + more, 1 + more, -more * nose.x, -more * nose.y));

  return srcirls_affine_then (to_fractions,
      srcirls_fit_similarity (srcirls_aligned_template, face->landmarks));
}

SrcirlsView *
srcirls_view_new (const SrcirlsLuma *luma, const SrcirlsDetection *detection,
    gint crop_width, gint crop_height)
{
  SrcirlsView *view = g_atomic_rc_box_new0 (SrcirlsView);

  view->detection = *detection;
  view->crop = srcirls_image_new (crop_width, crop_height);
  if (detection->has_landmarks)
    srcirls_luma_sample (
        luma, map_crop_to_scene (view->crop, detection), view->crop);
  else
    srcirls_luma_sample_box (luma, detection->box, view->crop);
  view->quality =
      srcirls_estimate_quality (detection, view->crop, NULL, &view->weakness);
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
srcirls_view_new_mean (SrcirlsView *const *views, guint count)
{
  SrcirlsView *best = views[0];
  gfloat *sum = g_new0 (gfloat, best->dim);

  for (guint i = 0; i < count; i++) {
    for (guint d = 0; d < best->dim; d++)
      sum[d] += views[i]->feature[d];
    if (views[i]->quality > best->quality)
      best = views[i];
  }

  SrcirlsView *mean = g_atomic_rc_box_dup (sizeof *best, best);

  srcirls_scale_to_unit (sum, best->dim);
  mean->crop = NULL;
  mean->feature = sum;
  mean->n_averaged = count;
  return mean;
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

gboolean
srcirls_view_project (
    SrcirlsView *view, SrcirlsProjection *projection, GError **error)
{
  SrcirlsQuality rating;

  view->dim = srcirls_projection_get_params (projection)->dim;
  view->feature = g_renew (gfloat, view->feature, view->dim);
  if (!srcirls_projection_apply (
          projection, view->crop->pixels, view->feature, &rating, error))
    return FALSE;

  /* Without a model, all that is known is whether the crop is blank. */
  gboolean rated =
      srcirls_projection_get_model (projection) || rating.strength == 0;

  view->quality = srcirls_estimate_quality (
      &view->detection, view->crop, rated ? &rating : NULL, &view->weakness);
  return TRUE;
}

gfloat
srcirls_view_similarity (const SrcirlsView *a, const SrcirlsView *b)
{
  return srcirls_dot (a->feature, b->feature, a->dim);
}

SrcirlsGrade
srcirls_view_grade (const SrcirlsView *view)
{
  return srcirls_grade_of (view->quality);
}
