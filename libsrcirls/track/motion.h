/* Notices where a scene has changed since it was last searched. */
#pragma once

#include "image/luma.h"

/* All zero is a scene that was never seen. */
typedef struct {
  SrcirlsImage *searched, *current; /* the mean of each cell */
  gfloat cell_side;
} SrcirlsMotion;

void srcirls_motion_clear (SrcirlsMotion *motion);

/* The least box around all changes large enough to be a face @min_face wide,
 * apart from those in the scene's boxes @masked. It has no area if there are
 * none. The scene's size must not change without srcirls_motion_clear(). */
SrcirlsBox srcirls_motion_find (SrcirlsMotion *motion, const SrcirlsLuma *luma,
    gfloat min_face, const GArray *masked);

/* The scene of the last srcirls_motion_find() has been searched. */
void srcirls_motion_accept (SrcirlsMotion *motion);
