#include "live/contrast.h"

#include <stdlib.h>

#define GRID 32
#define N_SAMPLES (GRID * GRID)

/* The samples that are left out at each end. */
#define N_EXTREMES (N_SAMPLES / 20)

/* The spread of grey levels in good light, and the least in which a face can
 * still be found. */
#define GOOD_SPREAD 128
#define LEAST_SPREAD 16

static gint
compare_levels (gconstpointer a, gconstpointer b)
{
  return *(const guint8 *) a - *(const guint8 *) b;
}

gfloat
srcirls_measure_contrast (const SrcirlsLuma *luma)
{
  guint8 levels[N_SAMPLES];

  for (gint i = 0; i < N_SAMPLES; i++) {
    gint x = i % GRID * luma->width / GRID, y = i / GRID * luma->height / GRID;
    SrcirlsImage sample = { 1, 1, &levels[i] };

    srcirls_luma_sample_box (
        luma, (SrcirlsBox){ (gfloat) x, (gfloat) y, 1, 1 }, &sample);
  }
  qsort (levels, sizeof levels, 1, compare_levels);

  gint spread = levels[N_SAMPLES - 1 - N_EXTREMES] - levels[N_EXTREMES];

  return (gfloat) CLAMP (spread, LEAST_SPREAD, GOOD_SPREAD) / GOOD_SPREAD;
}
