#include "projection/histogram.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/vectorised.h"

#define BINS SRCIRLS_HISTOGRAM_BINS
#define MOST_SAMPLES (56 * 64)

/* Every gradient counts alike, unless it is as weak as sensor noise: this many
 * grey levels across two samples. */
#define NOISE 4.0F

/* A cell fades out as its texture falls below this share of the mean. */
#define FAINT 0.1F

#define ROOT2 ((gfloat) G_SQRT2)

SrcirlsHistogramLayout
srcirls_histogram_lay_out (SrcirlsGridSize crop, guint n_cells)
{
  SrcirlsGridSize samples = srcirls_grid_size (crop, MOST_SAMPLES);

  return (SrcirlsHistogramLayout){ crop, samples,
    srcirls_grid_size (samples, n_cells) };
}

guint *
srcirls_histogram_mirror (const SrcirlsHistogramLayout *layout)
{
  guint width = layout->cells.width, n_cells = width * layout->cells.height;
  guint *mirror = g_new (guint, (gsize) n_cells * BINS);

  for (guint cell = 0; cell < n_cells; cell++) {
    guint twin = cell / width * width + (width - 1 - cell % width);

    for (guint bin = 0; bin < BINS; bin++)
      mirror[cell * BINS + bin] = twin * BINS + (BINS + BINS / 2 - bin) % BINS;
  }
  return mirror;
}

gsize
srcirls_histogram_scratch_size (const SrcirlsHistogramLayout *layout)
{
  /* The samples, then a histogram for each column of each row of cells. */
  return (gsize) layout->samples.width *
      (layout->samples.height + layout->cells.height * BINS);
}

/* A sample is shared between the two cells whose centres are nearest. */
typedef struct {
  gsize first, second;
  gfloat to_second;
} Split;

static inline Split
split_sample (guint sample, guint n_samples, guint n_cells)
{
  gfloat place =
      ((gfloat) sample + 0.5F) * (gfloat) n_cells / (gfloat) n_samples - 0.5F;
  gint first = (gint) MAX (place, 0);

  return (Split){ first, MIN ((guint) first + 1, n_cells - 1),
    MAX (place - (gfloat) first, 0) };
}

static inline void
add_scaled (gfloat *restrict sum, gfloat scale, const gfloat *restrict values,
    gsize count)
{
  for (gsize i = 0; i < count; i++)
    sum[i] += scale * values[i];
}

static inline gfloat
lesser_or_zero (gfloat a, gfloat b)
{
  gfloat lesser = MIN (a, b);

  return MAX (lesser, 0);
}

/* Writes each gradient of row @y as a sum of the two nearest of eight
 * directions, which needs no angle. @votes has a line for each direction. */
static inline void
vote_row (const gfloat *samples, SrcirlsGridSize size, guint y,
    gfloat votes[restrict BINS][SRCIRLS_MAX_CROP_SIDE])
{
  gsize width = size.width;
  const gfloat *row = samples + y * width;
  const gfloat *above = y > 0 ? row - width : row;
  const gfloat *below = y + 1 < size.height ? row + width : row;
  gfloat padded[SRCIRLS_MAX_CROP_SIDE + 2];

  padded[0] = row[0];
  memcpy (padded + 1, row, width * sizeof *row);
  padded[width + 1] = row[width - 1];

  for (gsize x = 0; x < width; x++) {
    gfloat dx = padded[x + 2] - padded[x], dy = below[x] - above[x];
    gfloat scale = 1 / (sqrtf (dx * dx + dy * dy) + NOISE);
    gfloat sum = (dx + dy) * scale, difference = (dx - dy) * scale;

    dx *= ROOT2 * scale;
    dy *= ROOT2 * scale;
    votes[0][x] = lesser_or_zero (sum, difference);
    votes[1][x] = lesser_or_zero (dx, dy);
    votes[2][x] = lesser_or_zero (sum, -difference);
    votes[3][x] = lesser_or_zero (-dx, dy);
    votes[4][x] = lesser_or_zero (-sum, -difference);
    votes[5][x] = lesser_or_zero (-dx, -dy);
    votes[6][x] = lesser_or_zero (-sum, difference);
    votes[7][x] = lesser_or_zero (dx, -dy);
  }
}

/* @columns is indexed by row of cells, direction and column of samples. */
SRCIRLS_VECTORISED static void
pool_rows (const SrcirlsHistogramLayout *layout, const gfloat *samples,
    gfloat *columns)
{
  gsize width = layout->samples.width;

  memset (columns, 0, width * layout->cells.height * BINS * sizeof *columns);
  for (guint y = 0; y < layout->samples.height; y++) {
    Split split =
        split_sample (y, layout->samples.height, layout->cells.height);
    gfloat votes[BINS][SRCIRLS_MAX_CROP_SIDE];

    vote_row (samples, layout->samples, y, votes);
    for (gsize bin = 0; bin < BINS; bin++) {
      add_scaled (columns + (split.first * BINS + bin) * width,
          1 - split.to_second, votes[bin], width);
      add_scaled (columns + (split.second * BINS + bin) * width,
          split.to_second, votes[bin], width);
    }
  }
}

static void
pool_columns (const SrcirlsHistogramLayout *layout, const gfloat *columns,
    gfloat *histograms)
{
  gsize width = layout->samples.width;
  SrcirlsGridSize cells = layout->cells;

  memset (histograms, 0,
      (gsize) cells.width * cells.height * BINS * sizeof *histograms);
  for (guint x = 0; x < width; x++) {
    Split split = split_sample (x, width, cells.width);

    for (gsize row = 0; row < cells.height; row++) {
      gfloat *line = histograms + row * cells.width * BINS;
      gfloat votes[BINS];

      for (gsize bin = 0; bin < BINS; bin++)
        votes[bin] = columns[(row * BINS + bin) * width + x];
      add_scaled (line + split.first * BINS, 1 - split.to_second, votes, BINS);
      add_scaled (line + split.second * BINS, split.to_second, votes, BINS);
    }
  }
}

static inline gfloat
sum_of (const gfloat *values, gsize count)
{
  gfloat sum = 0;

  for (gsize i = 0; i < count; i++)
    sum += values[i];
  return sum;
}

/* Square roots of shares, so that one strong edge does not drown the rest. */
static void
normalise (gfloat *histograms, gsize n_cells)
{
  gfloat faint =
      FAINT * sum_of (histograms, n_cells * BINS) / (gfloat) n_cells +
      G_MINFLOAT;

  for (gsize i = 0; i < n_cells; i++) {
    gfloat *cell = histograms + i * BINS;
    gfloat total = sum_of (cell, BINS) + faint;

    for (gsize bin = 0; bin < BINS; bin++)
      cell[bin] = sqrtf (cell[bin] / total);

    gfloat mean = sum_of (cell, BINS) / BINS;
    for (gsize bin = 0; bin < BINS; bin++)
      cell[bin] -= mean;
  }
}

void
srcirls_histogram_compute (const SrcirlsHistogramLayout *layout,
    const guint8 *crop, gfloat *scratch, gfloat *histograms)
{
  gfloat *samples = scratch;
  gfloat *columns =
      samples + (gsize) layout->samples.width * layout->samples.height;

  srcirls_grid_average (crop, layout->crop, layout->samples, samples);
  pool_rows (layout, samples, columns);
  pool_columns (layout, columns, histograms);
  normalise (histograms, (gsize) layout->cells.width * layout->cells.height);
}
