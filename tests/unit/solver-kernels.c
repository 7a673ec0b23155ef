/* Every set of kernels that this processor runs, against plain loops. */
#include "solver-samples.h"
#include "solver/kernels.h"

#define ROWS 70
#define STRIDE 80
#define LONGEST 192

static const guint sizes[] = { 1, 2, 3, 7, 8, 15, 16, 17, 31, 32, 33, 64, 70 };
static const guint lengths[] = { 1, 5, 16, 63, 64, 65, 131 };

typedef struct {
  _Alignas(64) gfloat values[ROWS][LONGEST];
  const gfloat *rows[ROWS];
} Rows;

static void
fill (Rows *rows, guint length)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (length);

  memset (rows, 0, sizeof *rows);
  for (guint i = 0; i < ROWS; i++) {
    draw_near (rand, NULL, 0, rows->values[i], length);
    rows->rows[i] = rows->values[i];
  }
}

static void
check_products (const SrcirlsKernels *kernels, const Rows *in, guint length)
{
  for (guint s = 0; s < G_N_ELEMENTS (sizes); s++) {
    const guint height = sizes[s], width = ROWS + 1 - height;
    gfloat out[ROWS + 1][STRIDE] = { 0 };

    kernels->products (
        in->rows, height, in->rows, width, length, out[0], STRIDE);
    for (guint i = 0; i <= height; i++)
      for (guint j = 0; j <= width; j++)
        g_assert_cmpfloat_with_epsilon (out[i][j],
            i < height && j < width
                ? plain_dot (in->rows[i], in->rows[j], length)
                : 0,
            1e-6);
  }
  g_assert_cmpfloat_with_epsilon (
      kernels->dot (in->rows[0] + 1, in->rows[1], length),
      plain_dot (in->rows[0] + 1, in->rows[1], length), 1e-6);
}

static void
check_subtract (const SrcirlsKernels *kernels, const Rows *in, guint length)
{
  for (guint s = 0; s < G_N_ELEMENTS (sizes); s++) {
    _Alignas(64) gfloat out[LONGEST], expected[LONGEST];
    const gfloat *x = in->rows[1];

    memcpy (expected, in->rows[0], sizeof expected);
    for (guint i = 0; i < sizes[s]; i++)
      plain_axpy (-x[i], in->rows[i], expected, length);
    memcpy (out, in->rows[0], sizeof out);
    kernels->subtract (in->rows, x, sizes[s], length, out);
    for (guint i = 0; i < length; i++)
      g_assert_cmpfloat_with_epsilon (out[i], expected[i], 1e-5);
  }
}

/* What the kernel must not depend on is filled with NaN. */
static void
check_solve (const SrcirlsKernels *kernels, const Rows *in, guint length)
{
  for (guint s = 0; s < G_N_ELEMENTS (sizes); s++) {
    _Alignas(64) gfloat gram[STRIDE][STRIDE], factor[STRIDE][STRIDE];
    _Alignas(64) gfloat weights[STRIDE], x[STRIDE], pivots[STRIDE];
    const guint size = sizes[s];

    memset (gram, 0xff, sizeof gram);
    memset (factor, 0xff, sizeof factor);
    memset (weights, 0xff, sizeof weights);
    for (guint i = 0; i < size; i++) {
      for (guint j = i; j < size; j++)
        gram[i][j] = (gfloat) plain_dot (in->rows[i], in->rows[j], length);
      gram[i][size] = in->rows[i][0];
      weights[i] = 0.01F * (gfloat) (1 + i * i);
    }
    kernels->solve (&(SrcirlsWeightedSystem){
        size, STRIDE, gram[0], weights, x, factor[0], pivots });
    for (guint i = 0; i < size; i++) {
      gdouble sum = weights[i] * x[i];

      for (guint j = 0; j < size; j++)
        sum += gram[MIN (i, j)][MAX (i, j)] * x[j];
      g_assert_cmpfloat_with_epsilon (sum, gram[i][size], 1e-4);
    }
  }
}

static void
check_scan (const SrcirlsKernels *kernels, const Rows *in, guint length)
{
  const gsize stride = srcirls_padded_bytes (length);
  gint8 bytes[8 * LONGEST] = { 0 };
  gint16 rounded[LONGEST] = { 0 };
  gfloat steps[8], out[8], step;

  for (gsize j = 0; j < 8; j++) {
    steps[j] = kernels->quantise (in->rows[j], length, 127, rounded);
    for (guint i = 0; i < length; i++) {
      bytes[j * stride + i] = (gint8) rounded[i];
      g_assert_cmpfloat_with_epsilon (
          bytes[j * stride + i] * steps[j], in->rows[j][i], 0.501 * steps[j]);
    }
  }
  step = kernels->quantise (in->rows[0], length, 4095, rounded);
  kernels->scan (bytes, steps, NULL, 7, length, rounded, step, out);
  kernels->scan (bytes, steps, (guint32[]){ 7 }, 1, length, rounded, step, out);
  for (guint j = 0; j < 8; j++)
    g_assert_cmpfloat_with_epsilon (
        out[j], plain_dot (in->rows[j], in->rows[0], length), 0.005);
}

static void
check_magnitudes (const SrcirlsKernels *kernels, const Rows *in, guint length)
{
  const gfloat *values = in->rows[0], bound = fabsf (values[0]);
  gfloat greatest = 0;
  guint above = 0;

  for (guint i = 0; i < length; i++) {
    greatest = fmaxf (greatest, fabsf (values[i]));
    above += fabsf (values[i]) > bound;
  }
  g_assert_cmpfloat (
      kernels->greatest_magnitude (values, length), ==, greatest);
  g_assert_cmpuint (kernels->count_above (values, length, bound), ==, above);
}

static void
test_kernels (gconstpointer kernels)
{
  static Rows rows;

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++) {
    fill (&rows, lengths[i]);
    check_products (kernels, &rows, lengths[i]);
    check_subtract (kernels, &rows, lengths[i]);
    check_solve (kernels, &rows, lengths[i]);
    check_scan (kernels, &rows, lengths[i]);
    check_magnitudes (kernels, &rows, lengths[i]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const SrcirlsKernels *const *set = srcirls_kernels_available (); *set;
       set++) {
    g_autofree gchar *path = g_strconcat ("/solver/", (*set)->name, NULL);

    g_test_add_data_func (path, *set, test_kernels);
  }
  return g_test_run ();
}
