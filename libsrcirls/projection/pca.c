/* Eigenfaces (Turk and Pentland): the leading principal components of the
 * enrolled faces, each shrunk and scaled to unit length. The strongest, which
 * mostly record the light, are damped. Where the faces are fewer than the
 * dimensions, smooth patterns fill the rest, and keep what sets a stranger
 * apart.
 *
 * The state is the mean face, then a row for each component. */
#include <math.h>

#include "base/error.h"
#include "base/limits.h"
#include "projection/grid.h"
#include "projection/kind.h"
#include "solver/blas.h"
#include "solver/kernels.h"

#define DEFAULT_DIM 504
#define MOST_CELLS 896

/* Components with more than this times the mean variance are damped. */
#define DAMPING 3

/* The prior weighs about as much as one face. */
#define PRIOR_TRACE 0.05F
#define NEIGHBOURLY 0.8F

typedef struct {
  SrcirlsGridSize crop, grid;
  guint n_cells, dim;
  gfloat *state;
} Pca;

static Pca
lay_out (const SrcirlsProjectionParams *params)
{
  Pca self = { .crop = { params->crop_width, params->crop_height } };

  self.grid = srcirls_grid_size (self.crop, MOST_CELLS);
  self.n_cells = self.grid.width * self.grid.height;
  self.dim = params->dim;
  return self;
}

static void
shrink (const Pca *self, const guint8 *crop, gfloat *cells)
{
  srcirls_grid_average (crop, self->crop, self->grid, cells);
  srcirls_scale_to_unit (cells, self->n_cells);
}

/* Adds to @mean, and to the lower triangle of @scatter. */
static void
measure_faces (
    const Pca *self, const SrcirlsCropSet *faces, gfloat *mean, gfloat *scatter)
{
  gsize n = self->n_cells;
  g_autofree gfloat *rows = g_new (gfloat, faces->count * n);

  /* One more than the count, so that a lone face is not the mean itself. */
  gfloat share = 1.0F / (gfloat) (faces->count + 1);

  for (gsize face = 0; face < faces->count; face++) {
    shrink (self, faces->crops[face], rows + face * n);
    for (gsize i = 0; i < n; i++)
      mean[i] += share * rows[face * n + i];
  }
  for (gsize face = 0; face < faces->count; face++) {
    for (gsize i = 0; i < n; i++)
      rows[face * n + i] -= mean[i];
  }
  srcirls_blas_syrk (
      SRCIRLS_BLAS_TRANSPOSED, n, faces->count, 1, rows, n, 1, scatter, n);
}

/* Adds the faint covariance of any picture, in which neighbours are alike. */
static void
add_smoothness (const Pca *self, gfloat *scatter)
{
  gint width = (gint) self->grid.width, n = (gint) self->n_cells;
  gfloat by_distance[2 * SRCIRLS_MAX_CROP_SIDE];

  for (gsize i = 0; i < G_N_ELEMENTS (by_distance); i++)
    by_distance[i] = PRIOR_TRACE / (gfloat) n * powf (NEIGHBOURLY, (gfloat) i);
  for (gint i = 0; i < n; i++) {
    for (gint j = 0; j <= i; j++)
      scatter[i * n + j] +=
          by_distance[i / width - j / width + ABS (i % width - j % width)];
  }
}

static GBytes *
pca_fit (SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
    const gchar *device, GError **error)
{
  Pca self = lay_out (params);
  gsize n = self.n_cells;

  if (!srcirls_projection_settle_dim (params, DEFAULT_DIM, n, error))
    return NULL;

  gsize n_floats = (1 + params->dim) * n;
  g_autofree gfloat *state = g_new0 (gfloat, n_floats);
  g_autofree gfloat *matrix = g_new0 (gfloat, n * n);
  g_autofree gfloat *variances = g_new (gfloat, n);

  measure_faces (&self, faces, state, matrix);
  add_smoothness (&self, matrix);
  if (!srcirls_blas_eigen (n, matrix, n, variances)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "the principal components of the faces did not converge");
    return NULL;
  }

  gfloat knee = 0;
  for (gsize i = 0; i < n; i++)
    knee += DAMPING * variances[i] / (gfloat) n;
  for (gsize k = 1; k <= params->dim; k++) {
    gfloat scale = 1 / sqrtf (fabsf (variances[n - k]) + knee);

    for (gsize i = 0; i < n; i++)
      state[k * n + i] = scale * matrix[(n - k) * n + i];
  }
  return g_bytes_new_take (
      g_steal_pointer (&state), n_floats * sizeof (gfloat));
}

static gpointer
pca_open (const SrcirlsProjectionParams *params, GBytes *state,
    const gchar *device, gsize *n_scratch, GError **error)
{
  Pca self = lay_out (params);

  self.state = srcirls_projection_read_floats (
      state, (gsize) (1 + self.dim) * self.n_cells);
  if (!self.state)
    return srcirls_projection_refuse (params, error);
  *n_scratch = self.n_cells;
  return g_memdup2 (&self, sizeof self);
}

static void
pca_close (gpointer object)
{
  Pca *self = object;

  g_free (self->state);
  g_free (self);
}

static gboolean
pca_apply (gpointer object, SrcirlsProjectionCall *call, GError **error)
{
  const Pca *self = object;
  const gfloat *mean = self->state, *components = mean + self->n_cells;
  gfloat *cells = call->scratch;

  shrink (self, call->crop, cells);
  for (guint i = 0; i < self->n_cells; i++)
    cells[i] -= mean[i];
  srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, self->dim, self->n_cells, 1,
      components, self->n_cells, cells, 0, call->feature);
  return TRUE;
}

const SrcirlsProjectionKind srcirls_pca_projection = {
  .name = "pca",
  .learns_from_faces = TRUE,
  .lambda = 0.1F,
  .fit = pca_fit,
  .open = pca_open,
  .close = pca_close,
  .apply = pca_apply,
};
