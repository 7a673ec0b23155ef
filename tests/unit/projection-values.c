/* The fast routines against plain twins, and the values that stored galleries
 * rely on. */
#include "projection/histogram.h"
#include "projection/whitening.h"
#include "sketches.h"

#define BINS SRCIRLS_HISTOGRAM_BINS

static guint8 *
noise_new (gsize count)
{
  guint8 *pixels = g_malloc (count);

  for (gsize i = 0; i < count; i++)
    pixels[i] = g_test_rand_int ();
  return pixels;
}

static gdouble
share_in_cell (guint pixel, guint cell, guint n_pixels, guint n_cells)
{
  gdouble side = (gdouble) n_pixels / n_cells;

  return fmax (fmin (pixel + 1, (cell + 1) * side) - fmax (pixel, cell * side),
             0) /
      side;
}

static void
test_grid_average (void)
{
  for (gint trial = 0; trial < 30; trial++) {
    SrcirlsGridSize crop = { g_test_rand_int_range (1, 129),
      g_test_rand_int_range (1, 30) };
    SrcirlsGridSize grid =
        srcirls_grid_size (crop, g_test_rand_int_range (1, 200));
    g_autofree guint8 *pixels = noise_new ((gsize) crop.width * crop.height);
    g_autofree gfloat *cells = g_new (gfloat, (gsize) grid.width * grid.height);

    srcirls_grid_average (pixels, crop, grid, cells);
    for (guint cell = 0; cell < grid.width * grid.height; cell++) {
      gdouble mean = 0;

      for (guint i = 0; i < crop.width * crop.height; i++)
        mean += pixels[i] *
            share_in_cell (
                i % crop.width, cell % grid.width, crop.width, grid.width) *
            share_in_cell (
                i / crop.width, cell / grid.width, crop.height, grid.height);
      g_assert_cmpfloat_with_epsilon (cells[cell], mean, 1e-3);
    }
  }
}

static void
test_published_grids (void)
{
  static const SrcirlsGridSize grids[] = { { 5, 6 }, { 7, 8 }, { 10, 12 },
    { 21, 24 } };

  for (gsize i = 0; i < G_N_ELEMENTS (grids); i++) {
    SrcirlsGridSize grid = srcirls_grid_size (
        (SrcirlsGridSize){ 84, 96 }, grids[i].width * grids[i].height);

    g_assert_cmpmem (&grid, sizeof grid, &grids[i], sizeof grid);
  }
}

/* With every output kept, the transform is orthogonal. With fewer, it keeps
 * angles about as well as a Gaussian matrix. */
static void
test_random_keeps_angles (void)
{
  for (guint dim = 512; dim <= 4096; dim *= 8) {
    SrcirlsProjectionParams params = { .name = "random",
      .dim = dim,
      .seed = 3,
      .crop_width = 64,
      .crop_height = 64 };
    g_auto (Sketches) faces = sketch (&params, 0, 2, 1, 1);
    g_autoptr (SrcirlsProjection) projection = fit_to (&params, &faces);
    g_autofree gfloat *features = features_of (projection, &faces);
    const guint8 *a = faces.crops[0], *b = faces.crops[1];
    gdouble ab = 0, aa = 0, bb = 0, cosine = 0;

    for (guint i = 0; i < 4096; i++) {
      gdouble root_a = floor (16 * sqrt (a[i])),
              root_b = floor (16 * sqrt (b[i]));

      ab += root_a * root_b;
      aa += root_a * root_a;
      bb += root_b * root_b;
    }
    for (guint i = 0; i < dim; i++)
      cosine += features[i] * features[dim + i];
    g_assert_cmpfloat_with_epsilon (acos (cosine) / acos (ab / sqrt (aa * bb)),
        1, dim == 4096 ? 1e-3 : 3 / sqrt (dim));
  }
}

static void
test_random_follows_seed (void)
{
  SrcirlsProjectionParams params = {
    .name = "random", .seed = 1, .crop_width = 30, .crop_height = 30
  };
  g_auto (Sketches) faces = sketch (&params, 0, 1, 1, 1);
  g_autoptr (SrcirlsProjection) first = fit_to (&params, &faces);

  params.seed++;
  g_autoptr (SrcirlsProjection) second = fit_to (&params, &faces);
  g_autofree gfloat *a = features_of (first, &faces);
  g_autofree gfloat *b = features_of (second, &faces);

  g_assert_false (srcirls_projection_equal (first, second));
  g_assert_cmpfloat (fabsf (a[0] - b[0]) + fabsf (a[1] - b[1]), >, 1e-3);
}

static void
test_histogram_mirror (void)
{
  SrcirlsGridSize size = { 45, 37 };
  SrcirlsHistogramLayout layout = srcirls_histogram_lay_out (size, 20);
  g_autofree guint *mirror = srcirls_histogram_mirror (&layout);
  g_autofree gfloat *scratch =
      g_new (gfloat, srcirls_histogram_scratch_size (&layout));
  g_autofree guint8 *crop = noise_new ((gsize) size.width * size.height);
  guint8 flipped[45 * 37];
  gfloat plain[20 * BINS], mirrored[20 * BINS];

  for (guint i = 0; i < sizeof flipped; i++)
    flipped[i] =
        crop[i / size.width * size.width + size.width - 1 - i % size.width];
  srcirls_histogram_compute (&layout, crop, scratch, plain);
  srcirls_histogram_compute (&layout, flipped, scratch, mirrored);
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    g_assert_cmpfloat_with_epsilon (plain[i], mirrored[mirror[i]], 1e-3);
}

static void
test_histogram_directions (void)
{
  SrcirlsHistogramLayout layout =
      srcirls_histogram_lay_out ((SrcirlsGridSize){ 16, 16 }, 1);
  g_autofree gfloat *scratch =
      g_new (gfloat, srcirls_histogram_scratch_size (&layout));

  for (guint direction = 0; direction < BINS; direction++) {
    gdouble angle = 2 * G_PI * direction / BINS;
    guint8 ramp[16][16];
    gfloat histogram[BINS];

    for (gint y = 0; y < 16; y++) {
      for (gint x = 0; x < 16; x++)
        ramp[y][x] = 128 + 8 * (cos (angle) * (x - 8) + sin (angle) * (y - 8));
    }
    srcirls_histogram_compute (&layout, (guint8 *) ramp, scratch, histogram);
    for (guint bin = 0; bin < BINS; bin++)
      g_assert_true (
          bin == direction ? histogram[bin] > 0.6 : histogram[bin] < 0.15);
  }
}

/* One person varies along the first axis, and strangers along the second. */
static void
test_whitening (void)
{
  static const guint32 labels[] = { 5, 5, SRCIRLS_LABEL_STRANGER,
    SRCIRLS_LABEL_STRANGER };
  static const guint unmirrored[] = { 0, 1, 2 };
  gfloat rows[] = { 1, 0, 2, -1, 0, 2, 0, 9, 0, 0, -9, 0 };
  gfloat vector[] = { 1, 1, 2 };
  g_autofree gfloat *whitening =
      srcirls_whitening_fit (rows, labels, 4, 3, unmirrored);
  gdouble shrinkage = 0.3 * 2.01 / 3;

  srcirls_whitening_apply (whitening, 3, vector);
  g_assert_cmpfloat_with_epsilon (vector[0], 1 / sqrt (2 + shrinkage), 1e-5);
  g_assert_cmpfloat_with_epsilon (vector[1], 1 / sqrt (shrinkage), 1e-5);
  g_assert_cmpfloat_with_epsilon (vector[2], 1 / sqrt (shrinkage), 1e-5);
}

/* If this fails, galleries on users' disks no longer match their probes. */
static void
test_pinned_features (void)
{
  static const struct {
    const gchar *name;
    guint dim, n_floats;
    gdouble weighted_sum;
  } pins[] = {
    { "random", 504, 0, -0.14639 },
    { "downsample", 504, 0, 0.04107 },
    { "pca", 20, 21 * 896, 0.74247 },
    { "gradient", 720, 720 + 720 * 721 / 2, 0.68286 },
  };
  guint8 crop[84 * 96];

  for (guint i = 0; i < sizeof crop; i++)
    crop[i] = (i % 84 * (i / 84) / 9 + i * i % 23) % 256;

  for (gsize k = 0; k < G_N_ELEMENTS (pins); k++) {
    SrcirlsProjectionParams params = { .name = pins[k].name,
      .dim = pins[k].dim,
      .seed = 1,
      .crop_width = 84,
      .crop_height = 96 };
    gfloat *floats = g_new (gfloat, pins[k].n_floats);
    gfloat feature[720];
    SrcirlsQuality quality;
    gdouble sum = 0;

    for (guint i = 0; i < pins[k].n_floats; i++)
      floats[i] = 0.03F + 0.001F * (gfloat) (i % 7);

    g_autoptr (GBytes) state =
        g_bytes_new_take (floats, pins[k].n_floats * sizeof *floats);
    g_autoptr (SrcirlsProjection) projection =
        srcirls_projection_restore (&params, state, NULL, NULL);
    g_assert_true (
        srcirls_projection_apply (projection, crop, feature, &quality, NULL));
    for (guint i = 0; i < params.dim; i++)
      sum += feature[i] * sin (i * i);
    g_assert_cmpfloat_with_epsilon (sum, pins[k].weighted_sum, 2e-4);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid/average", test_grid_average);
  g_test_add_func ("/grid/published", test_published_grids);
  g_test_add_func ("/random/keeps-angles", test_random_keeps_angles);
  g_test_add_func ("/random/follows-seed", test_random_follows_seed);
  g_test_add_func ("/histogram/mirror", test_histogram_mirror);
  g_test_add_func ("/histogram/directions", test_histogram_directions);
  g_test_add_func ("/whitening/axes", test_whitening);
  g_test_add_func ("/projection/pinned-features", test_pinned_features);
  return g_test_run ();
}
