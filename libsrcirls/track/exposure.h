/* A long exposure of one face: the mean of its last few frames, each moved to
 * where the face is now. Noise cancels in it, and it costs far less than a
 * view. */
#pragma once

#include "image/luma.h"

/* All zero is empty. */
typedef struct {
  /*< private >*/
  SrcirlsImage *picture;
  SrcirlsBox window; /* what that shows, in the scene */
  guint n_frames;
} SrcirlsExposure;

/* Empties it, and frees its memory. */
void srcirls_exposure_clear (SrcirlsExposure *exposure);

/* Adds the @scene around the @face, which has moved by @shift in the @elapsed
 * seconds since the frame before. */
void srcirls_exposure_add (SrcirlsExposure *exposure, const SrcirlsLuma *scene,
    SrcirlsBox face, SrcirlsPoint shift, gdouble elapsed);

/* The exposure in the place of the @scene that was added last, with the same
 * coordinates; or that scene itself, until there are two frames. It is valid
 * until the exposure changes. */
SrcirlsLuma srcirls_exposure_show (
    const SrcirlsExposure *exposure, const SrcirlsLuma *scene);
