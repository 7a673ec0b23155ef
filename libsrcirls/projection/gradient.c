/* Orientation histograms, whitened by how the enrolled people's own pictures
 * vary. The dimension sets the number of cells, and nothing is projected away:
 * components fitted to the gallery would drop what sets a stranger apart.
 *
 * The state is the whitening. */
#include "base/error.h"
#include "projection/histogram.h"
#include "projection/kind.h"
#include "projection/whitening.h"
#include "solver/kernels.h"

#define DEFAULT_DIM (90 * SRCIRLS_HISTOGRAM_BINS)

typedef struct {
  SrcirlsHistogramLayout layout;
  guint dim;
  gfloat *whitening;
} Gradient;

/* Comes as close to @dim as whole cells do. */
static Gradient
lay_out (const SrcirlsProjectionParams *params, guint dim)
{
  SrcirlsGridSize crop = { params->crop_width, params->crop_height };
  SrcirlsHistogramLayout layout =
      srcirls_histogram_lay_out (crop, MAX (dim / SRCIRLS_HISTOGRAM_BINS, 1));

  return (Gradient){ .layout = layout,
    .dim = layout.cells.width * layout.cells.height * SRCIRLS_HISTOGRAM_BINS };
}

static void
describe (
    const Gradient *self, const guint8 *crop, gfloat *scratch, gfloat *feature)
{
  srcirls_histogram_compute (&self->layout, crop, scratch, feature);
  srcirls_scale_to_unit (feature, self->dim);
}

static GBytes *
gradient_fit (SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
    const gchar *device, GError **error)
{
  if (!srcirls_projection_settle_dim (params, DEFAULT_DIM,
          params->crop_width * params->crop_height * SRCIRLS_HISTOGRAM_BINS,
          error))
    return NULL;
  if (params->dim < SRCIRLS_HISTOGRAM_BINS) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the gradient projection has at least %d dimensions, not %u",
        SRCIRLS_HISTOGRAM_BINS, params->dim);
    return NULL;
  }

  Gradient self = lay_out (params, params->dim);
  g_autofree gfloat *rows = g_new (gfloat, (gsize) faces->count * self.dim);
  g_autofree gfloat *scratch =
      g_new (gfloat, srcirls_histogram_scratch_size (&self.layout));

  params->dim = self.dim;
  for (gsize face = 0; face < faces->count; face++)
    describe (&self, faces->crops[face], scratch, rows + face * self.dim);

  g_autofree guint *mirror = srcirls_histogram_mirror (&self.layout);
  gfloat *whitening = srcirls_whitening_fit (
      rows, faces->labels, faces->count, self.dim, mirror);
  if (!whitening) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "the faces' gradients could not be whitened");
    return NULL;
  }
  return g_bytes_new_take (
      whitening, srcirls_whitening_size (self.dim) * sizeof *whitening);
}

static gpointer
gradient_open (const SrcirlsProjectionParams *params, GBytes *state,
    const gchar *device, gsize *n_scratch, GError **error)
{
  Gradient self = lay_out (params, params->dim);

  if (self.dim == params->dim)
    self.whitening = srcirls_projection_read_floats (
        state, srcirls_whitening_size (self.dim));
  if (!self.whitening)
    return srcirls_projection_refuse (params, error);
  *n_scratch = srcirls_histogram_scratch_size (&self.layout);
  return g_memdup2 (&self, sizeof self);
}

static void
gradient_close (gpointer object)
{
  Gradient *self = object;

  g_free (self->whitening);
  g_free (self);
}

static gboolean
gradient_apply (gpointer object, SrcirlsProjectionCall *call, GError **error)
{
  const Gradient *self = object;

  describe (self, call->crop, call->scratch, call->feature);
  srcirls_whitening_apply (self->whitening, self->dim, call->feature);
  return TRUE;
}

const SrcirlsProjectionKind srcirls_gradient_projection = {
  .name = "gradient",
  .learns_from_faces = TRUE,
  .lambda = 0.04F,
  .fit = gradient_fit,
  .open = gradient_open,
  .close = gradient_close,
  .apply = gradient_apply,
};
