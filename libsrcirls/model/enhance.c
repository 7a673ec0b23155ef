#include "model/enhance.h"

#include <math.h>

#include "image/blur.h"
#include "model/cues.h"

/* Each change sets in by degrees, so that two views of a face never differ by
 * which side of a bound they fell on. Brightness runs from 0 to 1. */
#define DIM_BRIGHTNESS 0.2F
#define DARK_BRIGHTNESS 0.11F
#define WANTED_BRIGHTNESS 0.35F
#define MOST_GAIN 8

#define SLIGHT_NOISE 0.17F
#define HEAVY_NOISE 0.27F

#define FULL_BLUR 1.9 /* pixels */

/* How far @value has come on the way @from one bound @to another. */
static gfloat
progress (gfloat value, gfloat from, gfloat to)
{
  return CLAMP ((value - from) / (to - from), 0, 1);
}

SrcirlsImage *
srcirls_enhance (const SrcirlsImage *crop)
{
  gfloat cues[SRCIRLS_N_CUES];

  srcirls_measure_cues (crop, cues);

  gfloat brightness = cues[SRCIRLS_CUE_BRIGHTNESS];
  gfloat darkness = progress (brightness, DIM_BRIGHTNESS, DARK_BRIGHTNESS);
  gfloat smoothing = fmaxf (darkness,
      progress (srcirls_measure_noise (crop), SLIGHT_NOISE, HEAVY_NOISE));

  if (smoothing == 0)
    return NULL;

  g_autofree gfloat *levels = srcirls_levels_of (crop);
  SrcirlsImage *enhanced = srcirls_image_new (crop->width, crop->height);
  gfloat gain = powf (
      WANTED_BRIGHTNESS / fmaxf (brightness, WANTED_BRIGHTNESS / MOST_GAIN),
      darkness);

  srcirls_blur (
      levels, crop->width, FULL_BLUR * smoothing, FULL_BLUR * smoothing);
  for (gint i = 0; i < crop->width * crop->height; i++)
    levels[i] *= gain;
  srcirls_levels_store (levels, enhanced);
  return enhanced;
}
