/* The crop, shrunk to as many pixels as there are dimensions. */
#include "projection/grid.h"
#include "projection/kind.h"

#define DEFAULT_DIM 504

typedef struct {
  SrcirlsGridSize crop, grid;
} Downsample;

static Downsample
lay_out (const SrcirlsProjectionParams *params)
{
  SrcirlsGridSize crop = { params->crop_width, params->crop_height };

  return (Downsample){ crop, srcirls_grid_size (crop, params->dim) };
}

static GBytes *
downsample_fit (SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
    const gchar *device, GError **error)
{
  if (!srcirls_projection_settle_dim (
          params, DEFAULT_DIM, params->crop_width * params->crop_height, error))
    return NULL;

  SrcirlsGridSize grid = lay_out (params).grid;
  params->dim = grid.width * grid.height;
  return g_bytes_new (NULL, 0);
}

static gpointer
downsample_open (const SrcirlsProjectionParams *params, GBytes *state,
    const gchar *device, gsize *n_scratch, GError **error)
{
  Downsample self = lay_out (params);

  if (self.grid.width * self.grid.height != params->dim ||
      g_bytes_get_size (state) > 0)
    return srcirls_projection_refuse (params, error);
  return g_memdup2 (&self, sizeof self);
}

static gboolean
downsample_apply (gpointer object, SrcirlsProjectionCall *call, GError **error)
{
  const Downsample *self = object;

  srcirls_grid_average (call->crop, self->crop, self->grid, call->feature);
  return TRUE;
}

const SrcirlsProjectionKind srcirls_downsample_projection = {
  .name = "downsample",
  .fit = downsample_fit,
  .open = downsample_open,
  .close = g_free,
  .apply = downsample_apply,
};
