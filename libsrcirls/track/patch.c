#include "track/patch.h"

#include <math.h>

enum {
  SIDE = SRCIRLS_PATCH_SIDE,
  AREA = SIDE * SIDE,
  REACH = SIDE / 4,
  SPAN = 2 * REACH + 1,
  PART_SIDE = 4,
  PARTS_ACROSS = SIDE / PART_SIDE,
  FIELD_SIDE = SIDE + 2 * REACH,
};

/* Less variance than this, summed over a patch, is no picture at all. */
#define BLANK_ENERGY 1.0F

/* The outline of a head is much the same for everyone, so it is left out. */
#define INNER_SHARE 0.75F

/* A change is abrupt when it passes the least, plus a multiple of what is usual
 * for the face. Two people's faces mostly differ by 0.18 or more. */
#define LEAST_ABRUPT 0.09F
#define ABRUPT_FACTOR 2.0F
#define SURELY_ABRUPT 0.3F

/* Between frames this many seconds apart, no change can be called usual. */
#define SLOW_FRAME_TIME 0.11

/* Seconds for which a face is taken to keep its velocity. */
#define MAX_PREDICTION 0.25F

static void
sample (const SrcirlsLuma *luma, SrcirlsBox box, gint side, gfloat *values)
{
  guint8 pixels[FIELD_SIDE * FIELD_SIDE];
  gint sum = 0;

  box = srcirls_box_around (srcirls_box_centre (box), INNER_SHARE * box.width,
      INNER_SHARE * box.height);
  srcirls_luma_sample_box (luma, box, &(SrcirlsImage){ side, side, pixels });
  for (gint i = 0; i < side * side; i++)
    sum += pixels[i];
  for (gint i = 0; i < side * side; i++)
    values[i] = (gfloat) pixels[i] - (gfloat) sum / (gfloat) (side * side);
}

/* The correlation of @patch with the square at @corner. Summing by columns lets
 * the compiler vectorise. */
static gfloat
correlate (const SrcirlsPatch *patch, const gfloat *corner, gsize stride)
{
  gfloat products[SIDE] = { 0 }, sums[SIDE] = { 0 }, squares[SIDE] = { 0 };
  gfloat product = 0, sum = 0, energy = 0;

  for (gsize y = 0; y < SIDE; y++) {
    for (gsize x = 0; x < SIDE; x++) {
      gfloat value = corner[y * stride + x];

      products[x] += value * patch->values[y * SIDE + x];
      sums[x] += value;
      squares[x] += value * value;
    }
  }
  for (gsize x = 0; x < SIDE; x++) {
    product += products[x];
    sum += sums[x];
    energy += squares[x];
  }
  energy -= sum * sum / AREA;
  return energy > 0 ? product / sqrtf (energy) : 0;
}

void
srcirls_patch_take (
    SrcirlsPatch *patch, const SrcirlsLuma *luma, SrcirlsBox box)
{
  gfloat energy = 0;

  sample (luma, box, SIDE, patch->values);
  for (gsize i = 0; i < AREA; i++)
    energy += patch->values[i] * patch->values[i];

  gfloat gain = energy > BLANK_ENERGY ? 1 / sqrtf (energy) : 0;

  for (gsize i = 0; i < AREA; i++)
    patch->values[i] *= gain;
}

gfloat
srcirls_patch_change (const SrcirlsPatch *a, const SrcirlsPatch *b)
{
  return 1 - correlate (a, b->values, SIDE);
}

gfloat
srcirls_patch_unevenness (const SrcirlsPatch *a, const SrcirlsPatch *b)
{
  gfloat parts[PARTS_ACROSS][PARTS_ACROSS] = { 0 }, greatest = 0, total = 0;

  for (gsize i = 0; i < AREA; i++) {
    gfloat *part = &parts[i / SIDE / PART_SIDE][i % SIDE / PART_SIDE];
    gfloat square =
        (a->values[i] - b->values[i]) * (a->values[i] - b->values[i]);

    *part += square;
    total += square;
    greatest = fmaxf (greatest, *part);
  }
  return total > 0 ? greatest * PARTS_ACROSS * PARTS_ACROSS / total : 1;
}

/* Where the parabola through three values peaks, from the middle one. */
static gfloat
peak_offset (gfloat before, gfloat middle, gfloat after)
{
  gfloat curvature = before - 2 * middle + after;

  return curvature < 0
      ? CLAMP (0.5F * (before - after) / curvature, -0.5F, 0.5F)
      : 0;
}

typedef struct {
  const SrcirlsPatch *patch;
  gfloat field[FIELD_SIDE * FIELD_SIDE];
  gint best_x, best_y;
  gfloat best;
} Search;

static gfloat
score_at (const Search *search, gint x, gint y)
{
  gsize corner = CLAMP (y, 0, SPAN - 1) * FIELD_SIDE + CLAMP (x, 0, SPAN - 1);

  return correlate (search->patch, search->field + corner, FIELD_SIDE);
}

static void
try_around (Search *search, gint x, gint y, gint reach, gint step)
{
  for (gint row = MAX (y - reach, 0); row <= MIN (y + reach, SPAN - 1);
       row += step) {
    for (gint column = MAX (x - reach, 0); column <= MIN (x + reach, SPAN - 1);
         column += step) {
      gfloat score = score_at (search, column, row);

      if (score > search->best) {
        search->best = score;
        search->best_x = column;
        search->best_y = row;
      }
    }
  }
}

gfloat
srcirls_patch_follow (
    SrcirlsPatch *patch, const SrcirlsLuma *luma, SrcirlsBox *box)
{
  Search search = { .patch = patch, .best_x = REACH, .best_y = REACH };
  gfloat cell_width = box->width / SIDE, cell_height = box->height / SIDE;
  SrcirlsPatch before = *patch;

  sample (luma,
      srcirls_box_around (srcirls_box_centre (*box), cell_width * FIELD_SIDE,
          cell_height * FIELD_SIDE),
      FIELD_SIDE, search.field);
  try_around (&search, REACH, REACH, REACH, 2);
  try_around (&search, search.best_x, search.best_y, 1, 1);

  gint x = search.best_x, y = search.best_y;

  box->x += INNER_SHARE * cell_width *
      ((gfloat) (x - REACH) +
          peak_offset (score_at (&search, x - 1, y), search.best,
              score_at (&search, x + 1, y)));
  box->y += INNER_SHARE * cell_height *
      ((gfloat) (y - REACH) +
          peak_offset (score_at (&search, x, y - 1), search.best,
              score_at (&search, x, y + 1)));
  srcirls_patch_take (patch, luma, *box);
  return srcirls_patch_change (&before, patch);
}

gboolean
srcirls_follower_step (
    SrcirlsFollower *self, const SrcirlsLuma *luma, gdouble elapsed)
{
  SrcirlsBox before = self->box, *box = &self->box;
  gfloat seconds = MAX ((gfloat) elapsed, 0.001F);
  gfloat allowance =
      elapsed < SLOW_FRAME_TIME ? ABRUPT_FACTOR * self->usual_change : 0;

  box->x += self->velocity.x * MIN (seconds, MAX_PREDICTION);
  box->y += self->velocity.y * MIN (seconds, MAX_PREDICTION);

  gfloat change = srcirls_patch_follow (&self->patch, luma, box);

  self->usual_change +=
      0.25F * (MIN (change, SURELY_ABRUPT) - self->usual_change);
  self->velocity.x += 0.5F * ((box->x - before.x) / seconds - self->velocity.x);
  self->velocity.y += 0.5F * ((box->y - before.y) / seconds - self->velocity.y);
  return change <= MIN (SURELY_ABRUPT, LEAST_ABRUPT + allowance);
}
