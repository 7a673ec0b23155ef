#include "model/cues.h"

#include <math.h>

#include "model/crop.h"

/* The crop is measured at half its size, and without its margin. */
#define SIDE (SRCIRLS_ALIGNED_SIDE / 2)

#define WHITE 250

/* Eyes, brows and lips lie across a face, so it has more detail downwards. */
#define USUAL_DOWN_TO_ACROSS 1.4F

typedef struct {
  gint left, top, right, bottom;
} Region;

static const Region face = { 14, 22, 50, 58 }, middle = { 18, 26, 46, 54 },
                    eyes = { 14, 25, 50, 35 }, nose = { 24, 38, 40, 46 },
                    mouth = { 20, 46, 44, 56 }, brows = { 14, 22, 50, 32 },
                    chin = { 20, 44, 44, 58 };

static gfloat
area (Region region)
{
  return (gfloat) ((region.right - region.left) * (region.bottom - region.top));
}

static gfloat
mean (const gfloat *levels, Region region)
{
  gfloat sum = 0;

  for (gint y = region.top; y < region.bottom; y++)
    for (gint x = region.left; x < region.right; x++)
      sum += levels[y * SIDE + x];
  return sum / area (region);
}

static gfloat
white_share (const gfloat *levels, Region region)
{
  gint count = 0;

  for (gint y = region.top; y < region.bottom; y++)
    for (gint x = region.left; x < region.right; x++)
      count += levels[y * SIDE + x] >= WHITE;
  return (gfloat) count / area (region);
}

/* The logarithm of the usual size of the Laplacian over these steps. */
static gfloat
detail (const gfloat *levels, Region region, gint across, gint down)
{
  gfloat squares = 0;

  for (gint y = region.top; y < region.bottom; y++) {
    for (gint x = region.left; x < region.right; x++) {
      const gfloat *at = levels + y * SIDE + x;
      gfloat bend = 4 * *at - at[-across] - at[across] - at[-down * SIDE] -
          at[down * SIDE];

      squares += bend * bend;
    }
  }
  return logf (sqrtf (squares / area (region)) + 0.5F);
}

static void
halve (const SrcirlsImage *crop, gfloat *levels)
{
  gint margin = srcirls_crop_margin (crop->width);
  const guint8 *corner = crop->pixels + margin * crop->width + margin;

  for (gint y = 0; y < SIDE; y++) {
    for (gint x = 0; x < SIDE; x++) {
      const guint8 *at = corner + 2 * (y * crop->width + x);
      const guint8 *below = at + crop->width;

      levels[y * SIDE + x] = (gfloat) (at[0] + at[1] + below[0] + below[1]) / 4;
    }
  }
}

/* By Immerkaer's mask, which straight edges do not excite. */
gfloat
srcirls_measure_noise (const SrcirlsImage *crop)
{
  gfloat levels[SIDE * SIDE], sum = 0;

  halve (crop, levels);
  for (gint y = middle.top; y < middle.bottom; y++) {
    for (gint x = middle.left; x < middle.right; x++) {
      const gfloat *at = levels + y * SIDE + x;

      sum += fabsf (4 * *at - 2 * (at[-1] + at[1] + at[-SIDE] + at[SIDE]) +
          at[-SIDE - 1] + at[-SIDE + 1] + at[SIDE - 1] + at[SIDE + 1]);
    }
  }
  return sum / area (middle) / expf (detail (levels, middle, 6, 6));
}

void
srcirls_measure_cues (const SrcirlsImage *crop, gfloat cues[SRCIRLS_N_CUES])
{
  gfloat levels[SIDE * SIDE];

  halve (crop, levels);

  gfloat coarse = detail (levels, middle, 6, 6);
  gfloat across = detail (levels, middle, 2, 0);
  gfloat down = detail (levels, middle, 0, 2);
  gfloat at_eyes = detail (levels, eyes, 3, 3);

  cues[SRCIRLS_CUE_BRIGHTNESS] = mean (levels, face) / 255;
  cues[SRCIRLS_CUE_CLIPPED] = white_share (levels, face);
  cues[SRCIRLS_CUE_CONTRAST] = coarse;
  cues[SRCIRLS_CUE_DETAIL_ACROSS] = across - coarse;
  cues[SRCIRLS_CUE_DETAIL_DOWN] = down - coarse;
  cues[SRCIRLS_CUE_SMEAR] = fabsf (down - across - logf (USUAL_DOWN_TO_ACROSS));
  cues[SRCIRLS_CUE_GRAIN] =
      detail (levels, face, 1, 1) - detail (levels, face, 2, 2);
  cues[SRCIRLS_CUE_MOUTH_DETAIL] = detail (levels, mouth, 3, 3) - at_eyes;
  cues[SRCIRLS_CUE_NOSE_DETAIL] = detail (levels, nose, 3, 3) - at_eyes;
  cues[SRCIRLS_CUE_TWO_TONES] =
      fabsf (logf ((mean (levels, brows) + 4) / (mean (levels, chin) + 4)));
}
