#include "match/subspace.h"

#include <math.h>

#include "solver/blas.h"
#include "solver/kernels.h"

#define RANK SRCIRLS_SUBSPACE_RANK
#define MOST_FACES 32

/* Made-up pictures fill the rank for someone with few photos. They are so faint
 * that real variation comes first. */
#define N_MADE_UP (RANK - 1)
#define MADE_UP_LENGTH 0.02F

/* Ways in which @face could be lit and shifted. */
static void
make_up (const SrcirlsTiling *tiling, const guint8 *face, gfloat *rows)
{
  guint width = tiling->crop_width, height = tiling->crop_height;

  for (gsize i = 0; i < tiling->n_pixels; i++) {
    guint x = tiling->offsets[i] % width, y = tiling->offsets[i] / width;
    const guint8 *pixel = face + tiling->offsets[i];
    gfloat u = (gfloat) x / (gfloat) width - 0.5F;
    gfloat v = (gfloat) y / (gfloat) height - 0.5F;
    gfloat level = *pixel;
    gfloat values[N_MADE_UP] = {
      1,
      level * u,
      level * v,
      level * u * u,
      level * v * v,
      (gfloat) (pixel[x + 1 < width] - *(pixel - (x > 0))),
      (gfloat) (pixel[y + 1 < height ? width : 0] -
          *(pixel - (y > 0 ? width : 0))),
    };

    for (gsize k = 0; k < N_MADE_UP; k++)
      rows[k * tiling->n_pixels + i] = values[k];
  }
}

static void
quantise (const gfloat *values, gsize count, gint8 *bytes)
{
  gfloat largest = 1e-6F;

  for (gsize i = 0; i < count; i++)
    largest = MAX (largest, fabsf (values[i]));

  gfloat scale = G_MAXINT8 / largest;
  for (gsize i = 0; i < count; i++)
    bytes[i] = (gint8) (values[i] * scale + copysignf (0.5F, values[i]));
}

gint8 *
srcirls_subspace_new (const SrcirlsTiling *tiling, const guint8 *const *crops,
    const GArray *faces)
{
  gsize n = tiling->n_pixels;
  gsize n_real = MIN (faces->len, MOST_FACES), n_rows = n_real + N_MADE_UP;
  g_autofree gfloat *rows = g_new (gfloat, (n_rows + RANK) * n);
  g_autofree gfloat *gram = g_new (gfloat, (n_rows + 1) * n_rows);
  gfloat *basis = rows + n_rows * n, *values = gram + n_rows * n_rows;

  for (gsize k = 0; k < n_real; k++) {
    const guint8 *crop =
        crops[g_array_index (faces, guint, k * faces->len / n_real)];

    for (gsize i = 0; i < n; i++)
      rows[k * n + i] = crop[tiling->offsets[i]];
  }
  make_up (tiling, crops[g_array_index (faces, guint, 0)], rows + n_real * n);
  for (gsize k = 0; k < n_rows; k++) {
    srcirls_scale_to_unit (rows + k * n, n);
    for (gsize i = 0; k >= n_real && i < n; i++)
      rows[k * n + i] *= MADE_UP_LENGTH;
  }

  gint8 *subspace = g_new0 (gint8, RANK * n);
  srcirls_blas_syrk (
      SRCIRLS_BLAS_PLAIN, n_rows, n, 1, rows, n, 0, gram, n_rows);
  if (srcirls_blas_eigen (n_rows, gram, n_rows, values)) {
    srcirls_blas_gemm (SRCIRLS_BLAS_PLAIN, SRCIRLS_BLAS_PLAIN, RANK, n, n_rows,
        1, gram + (n_rows - RANK) * n_rows, n_rows, rows, n, 0, basis, n);
    for (gsize k = 0; k < RANK; k++)
      quantise (basis + k * n, n, subspace + k * n);
  }
  return subspace;
}
