#include "face/sharpness.h"

#include <math.h>

#include "model/crop.h"

/* The part of an aligned crop from the brows to the lips, at half size. */
#define LEFT 24
#define TOP 40
#define SIDE 40

#define FINE_STEP 2
#define COARSE_STEP 6

/* The mean square of the Laplacian over @step pixels. */
static gdouble
detail (const gint *levels, gint step)
{
  gint64 squares = 0, inner = SIDE - 2 * step;

  for (gint y = step; y < SIDE - step; y++) {
    for (gint x = step; x < SIDE - step; x++) {
      const gint *at = levels + y * SIDE + x;
      gint64 bend =
          4 * *at - at[-step] - at[step] - at[-step * SIDE] - at[step * SIDE];

      squares += bend * bend;
    }
  }
  return (gdouble) squares / (gdouble) (inner * inner);
}

gfloat
srcirls_sharpness (const SrcirlsImage *crop)
{
  gint levels[SIDE * SIDE], margin = srcirls_crop_margin (crop->width);

  for (gint y = 0; y < SIDE; y++) {
    for (gint x = 0; x < SIDE; x++) {
      const guint8 *at = crop->pixels + (margin + TOP + 2 * y) * crop->width +
          margin + LEFT + 2 * x;

      levels[y * SIDE + x] =
          at[0] + at[1] + at[crop->width] + at[crop->width + 1];
    }
  }
  return (gfloat) sqrt (
      detail (levels, FINE_STEP) / (detail (levels, COARSE_STEP) + 1e-3));
}
