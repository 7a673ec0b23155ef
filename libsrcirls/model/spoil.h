/* Makes an aligned crop worse, as cameras and masks do. A cohort holds good
 * portraits only, and learns from these copies what a poor view does to a
 * network. */
#pragma once

#include "image/image.h"

typedef enum {
  SRCIRLS_SPOIL_BLUR,
  SRCIRLS_SPOIL_NOISE, /* as in the dark */
  SRCIRLS_SPOIL_GLARE,
  SRCIRLS_SPOIL_MASK,
  SRCIRLS_SPOIL_RETAKE, /* no worse: only mirrored, and in another light */
} SrcirlsSpoil;

/* How badly, from slightly to past recognition, follows from @seed. */
void srcirls_spoil (SrcirlsImage *crop, SrcirlsSpoil how, guint32 seed);
