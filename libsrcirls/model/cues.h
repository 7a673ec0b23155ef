/* What the pixels of an aligned crop say about its quality, whatever the model.
 * Stored cohorts weigh these values, so they must never change. */
#pragma once

#include "image/image.h"

typedef enum {
  SRCIRLS_CUE_BRIGHTNESS, /* the face's mean, from 0 to 1 */
  SRCIRLS_CUE_CLIPPED,    /* the share of it that is white */

  /* The rest are logarithms. Detail is of middling size, unless said. */
  SRCIRLS_CUE_CONTRAST,      /* coarse detail */
  SRCIRLS_CUE_DETAIL_ACROSS, /* to coarse detail */
  SRCIRLS_CUE_DETAIL_DOWN,
  SRCIRLS_CUE_SMEAR,        /* how far those two are from their usual ratio */
  SRCIRLS_CUE_GRAIN,        /* fine detail to middling */
  SRCIRLS_CUE_MOUTH_DETAIL, /* to that of the eyes */
  SRCIRLS_CUE_NOSE_DETAIL,
  SRCIRLS_CUE_TWO_TONES, /* how far the chin's shade is from the eyes' */
  SRCIRLS_N_CUES
} SrcirlsCue;

/* How much of the face's contrast is noise: under 0.2 in nearly all photos. */
gfloat srcirls_measure_noise (const SrcirlsImage *crop);

void srcirls_measure_cues (
    const SrcirlsImage *crop, gfloat cues[SRCIRLS_N_CUES]);
