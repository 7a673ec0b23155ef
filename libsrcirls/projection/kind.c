#include "projection/kind.h"

#include <math.h>

#include "base/error.h"

/* Stored floats are little-endian. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

gboolean
srcirls_projection_settle_dim (SrcirlsProjectionParams *params, guint preferred,
    guint most, GError **error)
{
  if (params->dim > most)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the %s projection of %dx%d crops has at most %u dimensions, not %u",
        params->name, params->crop_width, params->crop_height, most,
        params->dim);
  if (params->dim == 0)
    params->dim = MIN (preferred, most);
  return TRUE;
}

gpointer
srcirls_projection_refuse (
    const SrcirlsProjectionParams *params, GError **error)
{
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED,
      "the stored %s projection does not fit %u dimensions and %dx%d crops",
      params->name, params->dim, params->crop_width, params->crop_height);
  return NULL;
}

gfloat *
srcirls_projection_read_floats (GBytes *state, gsize count)
{
  if (g_bytes_get_size (state) != count * sizeof (gfloat))
    return NULL;

  g_autofree gfloat *values =
      g_memdup2 (g_bytes_get_data (state, NULL), count * sizeof (gfloat));
  for (gsize i = 0; i < count; i++) {
    if (!isfinite (values[i]))
      return NULL;
  }
  return g_steal_pointer (&values);
}
