/* Places on the face are given in the fractions of srcirls_aligned_template. */
#include "bench/strangers/conditions.h"

#include <math.h>

/* How far @at is from the nearer eye, across and down. */
static SrcirlsPoint
from_eye (SrcirlsPoint at)
{
  const SrcirlsPoint *eye = &srcirls_aligned_template[at.x > 0.5F];

  return (SrcirlsPoint){ at.x - eye->x, at.y - eye->y };
}

/* Two dark lenses with a glint, joined by a bar. */
static gfloat
behind_sunglasses (gfloat level, SrcirlsPoint at)
{
  SrcirlsPoint off = from_eye (at);
  gfloat radius = cbrtf (powf (fabsf (off.x) / 0.165F, 3) +
      powf (fabsf (off.y - 0.015F) / 0.115F, 3));
  gboolean on_bar =
      fabsf (off.y + 0.04F) < 0.016F && fabsf (at.x - 0.5F) < 0.42F;
  gfloat cover = on_bar ? 1 : CLAMP (15 * (1 - radius), 0, 1);
  gfloat glint = expf (-900 * powf (off.x + off.y + 0.07F, 2));

  return level + cover * (16 + 30 * glint - level);
}

/* Pale, even skin, lit by a lamp beside the lens, which the pupils reflect. */
static gfloat
in_infrared (gfloat level, SrcirlsPoint at)
{
  SrcirlsPoint off = from_eye (at);
  gfloat to_eye = off.x * off.x + off.y * off.y;
  gfloat to_nose = powf (at.x - 0.5F, 2) + 0.6F * powf (at.y - 0.6F, 2);
  gfloat skin =
      250 * powf (level / 255, 0.4F) * (0.2F + 0.8F * expf (-4 * to_nose));

  return skin * (1 - 0.7F * expf (-500 * to_eye)) + 200 * expf (-7000 * to_eye);
}

void
draw_condition (
    SrcirlsImage *picture, const SrcirlsDetection *face, const gchar *name)
{
  gfloat (*draw) (gfloat, SrcirlsPoint) =
      g_str_equal (name, "sunglasses") ? behind_sunglasses : in_infrared;
  SrcirlsAffine to_face =
      srcirls_fit_similarity (face->landmarks, srcirls_aligned_template);

  for (gint y = 0; y < picture->height; y++) {
    for (gint x = 0; x < picture->width; x++) {
      guint8 *pixel = &picture->pixels[y * picture->width + x];
      gfloat level = draw (*pixel,
          srcirls_affine_apply (
              to_face, (SrcirlsPoint){ (gfloat) x + 0.5F, (gfloat) y + 0.5F }));

      *pixel = (guint8) CLAMP (level, 0, 255);
    }
  }
}
