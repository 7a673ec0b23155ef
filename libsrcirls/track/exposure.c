#include "track/exposure.h"

#include <math.h>

/* The window holds all that a crop or a close look shows of the face. */
#define WINDOW_IN_FACES 2.2F
#define SIDE 160

/* In seconds. Over a longer time, a head turns too far. */
#define MEMORY 0.1

void
srcirls_exposure_clear (SrcirlsExposure *exposure)
{
  srcirls_image_free (exposure->picture);
  *exposure = (SrcirlsExposure){ 0 };
}

static SrcirlsLuma
as_scene (const SrcirlsExposure *self, const SrcirlsLuma *scene)
{
  SrcirlsLuma luma = srcirls_luma_from_image (self->picture);
  gfloat scale = SIDE / self->window.width;

  luma.width = scene->width;
  luma.height = scene->height;
  luma.scene_to_stored = srcirls_affine_scaling (
      scale, scale, -scale * self->window.x, -scale * self->window.y);
  return luma;
}

void
srcirls_exposure_add (SrcirlsExposure *exposure, const SrcirlsLuma *scene,
    SrcirlsBox face, SrcirlsPoint shift, gdouble elapsed)
{
  gfloat side = WINDOW_IN_FACES * face.width;
  SrcirlsBox window =
      srcirls_box_around (srcirls_box_centre (face), side, side);
  SrcirlsImage *picture = srcirls_image_new (SIDE, SIDE);
  SrcirlsLuma sharp = *scene;

  sharp.smoothing = 0;
  srcirls_luma_sample_box (&sharp, window, picture);
  exposure->n_frames++;
  if (exposure->picture) {
    g_autoptr (SrcirlsImage) earlier = srcirls_image_new (SIDE, SIDE);
    SrcirlsLuma before = as_scene (exposure, scene);
    /* The earlier frames' share, in 256ths. */
    guint16 kept = (guint16) (256 *
        fmin (1 - 1.0 / exposure->n_frames, exp (-elapsed / MEMORY)));

    srcirls_luma_sample_box (&before,
        (SrcirlsBox){ window.x - shift.x, window.y - shift.y, side, side },
        earlier);
    for (gsize i = 0; i < (gsize) SIDE * SIDE; i++)
      picture->pixels[i] = (guint16) (kept * earlier->pixels[i] +
                               (256 - kept) * picture->pixels[i] + 128) >>
          8;
  }
  srcirls_image_free (exposure->picture);
  exposure->picture = picture;
  exposure->window = window;
}

SrcirlsLuma
srcirls_exposure_show (
    const SrcirlsExposure *exposure, const SrcirlsLuma *scene)
{
  if (exposure->n_frames < 2)
    return *scene;

  SrcirlsLuma luma = as_scene (exposure, scene);

  luma.smoothing = scene->smoothing;
  return luma;
}
