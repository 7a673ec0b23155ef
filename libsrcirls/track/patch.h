/* A thumbnail of one face, to follow it between detections and to notice when
 * it is suddenly another face. */
#pragma once

#include "image/luma.h"

#define SRCIRLS_PATCH_SIDE 24

/* Has a mean of 0 and unit length, or is all 0. */
typedef struct {
  gfloat values[SRCIRLS_PATCH_SIDE * SRCIRLS_PATCH_SIDE];
} SrcirlsPatch;

void srcirls_patch_take (
    SrcirlsPatch *patch, const SrcirlsLuma *luma, SrcirlsBox box);

/* How unlike two patches are: 1 less their correlation. */
gfloat srcirls_patch_change (const SrcirlsPatch *a, const SrcirlsPatch *b);

/* How many times the mean change the most changed part of the face has. Noise
 * gives about 2, and a moving mouth or eyelid several times that. */
gfloat srcirls_patch_unevenness (const SrcirlsPatch *a, const SrcirlsPatch *b);

/* Moves @box, by at most a fifth of its size, to where @luma is most like
 * @patch, and takes the patch anew there. Returns how much it changed. */
gfloat srcirls_patch_follow (
    SrcirlsPatch *patch, const SrcirlsLuma *luma, SrcirlsBox *box);

/* Follows a face by its patch alone. A plain value. */
typedef struct {
  SrcirlsBox box;        /* in the scene */
  SrcirlsPoint velocity; /* pixels a second */
  SrcirlsPatch patch;    /* from the last frame */
  gfloat usual_change;   /* of the patch from one frame to the next */
} SrcirlsFollower;

/* Moves on to @luma, which is @elapsed seconds later. Returns FALSE if the face
 * changed so abruptly that it may be another. */
gboolean srcirls_follower_step (
    SrcirlsFollower *self, const SrcirlsLuma *luma, gdouble elapsed);
