#include "face/view.h"

#include <math.h>

#include "face/sharpness.h"
#include "model/crop.h"
#include "solver/kernels.h"

/* Blurred faces resemble each other, yet their features can be long. Under this
 * sharpness the strength is held under 1, and falls at this rate. */
#define MIN_SHARPNESS 0.25F
#define STRENGTH_PER_SHARPNESS 2.0F

/* Under this, video coding may have smeared a face into someone else's. */
#define CLEAR_SHARPNESS 0.29F

#define MIN_ENROL_WIDTH 32
#define MIN_CONFIDENCE 0.75F
#define CLEAR_CONFIDENCE 0.85F

/* A weak view matches its own person less, but no stranger more: the cohort
 * allows for that. So little is asked for a name, and much for `unknown`. */
#define NAMEABLE_STRENGTH 0.5F
#define USABLE_STRENGTH 0.9F
#define CLEAR_STRENGTH 1.08F

/* These only choose the word for a view that is poor. */
#define OVEREXPOSED_SHARE 0.2F
#define DARK_BRIGHTNESS 0.16F
#define TURNED_NOSE                                        \
  0.3F /* off the middle, as a share of the eyes' distance \
        */
#define SMALL_WIDTH 48
#define SOFT_SHARPNESS 0.35F
#define SMEARED 0.5F

SrcirlsView *
srcirls_view_new (const SrcirlsLuma *luma, const SrcirlsDetection *detection,
    gint crop_width, gint crop_height)
{
  SrcirlsView *view = g_atomic_rc_box_new0 (SrcirlsView);

  view->detection = *detection;
  view->crop = srcirls_image_new (crop_width, crop_height);
  if (detection->has_landmarks) {
    srcirls_luma_sample (luma,
        srcirls_affine_then (
            srcirls_crop_to_fractions (crop_width, crop_height),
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

static gboolean
is_aligned (const SrcirlsImage *crop)
{
  return crop && srcirls_crop_is_aligned (crop->width, crop->height);
}

/* Only an aligned crop can be found wanting. */
static gfloat
sharpness_of (const SrcirlsImage *crop)
{
  return is_aligned (crop) ? srcirls_sharpness (crop) : G_MAXFLOAT;
}

static gfloat
strength_for_sharpness (gfloat sharpness)
{
  gfloat lack = MIN_SHARPNESS - sharpness;

  return lack > 0 ? 1 - STRENGTH_PER_SHARPNESS * lack : G_MAXFLOAT;
}

static gboolean
is_turned (const SrcirlsDetection *face)
{
  const SrcirlsPoint *left = face->landmarks, *right = left + 1,
                     *nose = left + 2;
  SrcirlsPoint eyes = { right->x - left->x, right->y - left->y };
  gfloat squares = eyes.x * eyes.x + eyes.y * eyes.y;
  gfloat along = (nose->x - left->x) * eyes.x + (nose->y - left->y) * eyes.y;

  return face->has_landmarks &&
      fabsf (along - squares / 2) > TURNED_NOSE * squares;
}

static SrcirlsReason
find_weakness (const SrcirlsView *view, gfloat sharpness, gboolean covered)
{
  const SrcirlsDetection *face = &view->detection;
  gfloat cues[SRCIRLS_N_CUES];

  if (!is_aligned (view->crop))
    return SRCIRLS_REASON_UNCLEAR;
  srcirls_measure_cues (view->crop, cues);
  if (covered)
    return SRCIRLS_REASON_COVERED;
  if (cues[SRCIRLS_CUE_CLIPPED] > OVEREXPOSED_SHARE)
    return SRCIRLS_REASON_OVEREXPOSED;
  if (cues[SRCIRLS_CUE_BRIGHTNESS] < DARK_BRIGHTNESS)
    return SRCIRLS_REASON_DARK;
  if (face->has_landmarks && face->box.width < SMALL_WIDTH)
    return SRCIRLS_REASON_SMALL;
  if (sharpness < SOFT_SHARPNESS || cues[SRCIRLS_CUE_SMEAR] > SMEARED)
    return SRCIRLS_REASON_BLURRED;
  return is_turned (face) ? SRCIRLS_REASON_TURNED : SRCIRLS_REASON_UNCLEAR;
}

gboolean
srcirls_view_project (
    SrcirlsView *view, SrcirlsProjection *projection, GError **error)
{
  SrcirlsQuality quality;

  view->dim = srcirls_projection_get_params (projection)->dim;
  view->feature = g_renew (gfloat, view->feature, view->dim);
  if (!srcirls_projection_apply (
          projection, view->crop->pixels, view->feature, &quality, error))
    return FALSE;

  gfloat sharpness = sharpness_of (view->crop);

  view->strength = MIN (quality.strength, strength_for_sharpness (sharpness));
  if (sharpness < CLEAR_SHARPNESS)
    view->strength = MIN (view->strength, 0.99F * CLEAR_STRENGTH);
  view->weakness = find_weakness (view, sharpness, quality.covered);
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
  return view->strength >= USABLE_STRENGTH &&
      view->detection.confidence >= MIN_CONFIDENCE;
}

gboolean
srcirls_view_is_nameable (const SrcirlsView *view)
{
  return view->strength >= NAMEABLE_STRENGTH;
}

gboolean
srcirls_view_is_clear (const SrcirlsView *view)
{
  /* Without a model, nothing finer is known than that it is not blank. */
  return !srcirls_view_flaw (view) &&
      view->detection.confidence >= CLEAR_CONFIDENCE &&
      (view->strength >= CLEAR_STRENGTH || view->strength == 1);
}

SrcirlsReason
srcirls_view_weakness (const SrcirlsView *view)
{
  return view->weakness ? view->weakness : SRCIRLS_REASON_UNCLEAR;
}

SrcirlsReason
srcirls_view_flaw (const SrcirlsView *view)
{
  const SrcirlsDetection *face = &view->detection;

  if (face->has_landmarks && face->box.width < MIN_ENROL_WIDTH)
    return SRCIRLS_REASON_SMALL;
  if (!view->feature && strength_for_sharpness (sharpness_of (view->crop)) < 1)
    return SRCIRLS_REASON_BLURRED;
  if (face->confidence < MIN_CONFIDENCE ||
      view->weakness == SRCIRLS_REASON_COVERED ||
      (view->feature && view->strength < 1))
    return srcirls_view_weakness (view);
  return SRCIRLS_REASON_NONE;
}

SrcirlsGrade
srcirls_view_grade (const SrcirlsView *view)
{
  if (!srcirls_view_flaw (view))
    return !view->feature || srcirls_view_is_clear (view) ? SRCIRLS_GRADE_CLEAR
                                                          : SRCIRLS_GRADE_GOOD;
  if (!view->feature || srcirls_view_is_usable (view))
    return SRCIRLS_GRADE_FAIR;
  return srcirls_view_is_nameable (view) ? SRCIRLS_GRADE_WEAK
                                         : SRCIRLS_GRADE_USELESS;
}
