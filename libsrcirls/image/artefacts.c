#include "image/artefacts.h"

#include <math.h>
#include <stdlib.h>

#include "image/luma-row.h"

#define N_ROWS 16
#define BLOCK_SIDE 8

/* A larger step is an edge in the scene. */
#define LARGEST_BLOCK_STEP 12

/* The median size of Immerkaer's mask, on noise of deviation 1. */
#define MASK_GAIN 4.05F
#define LARGEST_BEND 255

#define SLIGHT_NOISE 0.06F
#define HEAVY_NOISE 0.1F
#define SLIGHT_BLOCKINESS 0.4F
#define HEAVY_BLOCKINESS 0.6F

typedef struct {
  gint64 count, sum, squares;
  gsize bends[LARGEST_BEND + 1]; /* how often the mask had each size */
  gint64 steps[BLOCK_SIDE];      /* by the column in a block */
} Tally;

static gint
bend_at (const guint8 *row, gint x)
{
  return 2 * row[x] - row[x - 1] - row[x + 1];
}

static void
tally_row (Tally *tally, const guint8 *const rows[3], gint width)
{
  const guint8 *row = rows[1];

  for (gint x = 1; x < width - 1; x++) {
    gint bend = abs (
        2 * bend_at (row, x) - bend_at (rows[0], x) - bend_at (rows[2], x));

    tally->count++;
    tally->sum += row[x];
    tally->squares += (gint64) row[x] * row[x];
    tally->bends[MIN (bend, LARGEST_BEND)]++;
    tally->steps[x % BLOCK_SIDE] +=
        MIN (abs (row[x] - row[x - 1]), LARGEST_BLOCK_STEP);
  }
}

static gfloat
find_noise (const Tally *tally)
{
  gdouble count = (gdouble) tally->count, mean = (gdouble) tally->sum / count;
  gdouble variance = (gdouble) tally->squares / count - mean * mean;
  gint median = srcirls_histogram_median (tally->bends, tally->count);

  return (gfloat) median / MASK_GAIN / (gfloat) sqrt (variance + 1);
}

/* A crop may have shifted the blocks, so any column may be their edge. */
static gfloat
find_blockiness (const Tally *tally)
{
  gint64 total = 0, greatest = 0;

  for (gsize i = 0; i < BLOCK_SIDE; i++) {
    total += tally->steps[i];
    greatest = MAX (greatest, tally->steps[i]);
  }

  gfloat usual = (gfloat) (total - greatest) / (BLOCK_SIDE - 1);

  /* In a flat picture, a few steps prove nothing. */
  return ((gfloat) greatest - usual) /
      (usual + 0.5F * (gfloat) tally->count / BLOCK_SIDE);
}

SrcirlsArtefacts
srcirls_artefacts_measure (const SrcirlsLuma *luma)
{
  GstVideoRectangle area = luma->area;
  Tally tally = { 0 };

  if (area.w < 2 * BLOCK_SIDE || area.h < 3)
    return (SrcirlsArtefacts){ 0 };

  g_autofree guint8 *scratch = g_malloc_n (3, area.w);

  for (gint i = 0; i < N_ROWS; i++) {
    gint top = area.y + (area.h - 3) * (2 * i + 1) / (2 * N_ROWS);
    const guint8 *rows[3];

    for (gint j = 0; j < 3; j++)
      rows[j] = srcirls_luma_read_row (
          luma, area.x, top + j, area.w, scratch + (gsize) j * area.w);
    tally_row (&tally, rows, area.w);
  }
  return (SrcirlsArtefacts){ find_noise (&tally), find_blockiness (&tally) };
}

guint
srcirls_artefacts_get_smoothing (SrcirlsArtefacts artefacts)
{
  if (artefacts.noise > HEAVY_NOISE || artefacts.blockiness > HEAVY_BLOCKINESS)
    return 2;
  return artefacts.noise > SLIGHT_NOISE ||
      artefacts.blockiness > SLIGHT_BLOCKINESS;
}
