/* The face embedding as a projection. The state is the model's checksum. */
#include <string.h>

#include "base/error.h"
#include "model/embedding.h"
#include "projection/kind.h"

static gboolean
fits_model (const SrcirlsProjectionParams *params)
{
  return params->dim == SRCIRLS_EMBEDDING_DIM &&
      params->crop_width == SRCIRLS_EMBEDDING_SIDE &&
      params->crop_height == SRCIRLS_EMBEDDING_SIDE;
}

static GBytes *
checksum_of (const SrcirlsEmbedding *embedding)
{
  const gchar *checksum = srcirls_embedding_checksum (embedding);

  return g_bytes_new (checksum, strlen (checksum));
}

static GBytes *
learned_fit (SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
    const gchar *device, GError **error)
{
  if (params->dim == 0)
    params->dim = SRCIRLS_EMBEDDING_DIM;
  if (!fits_model (params)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the learned projection makes %d dimensions from %dx%d crops, not %u "
        "from %dx%d",
        SRCIRLS_EMBEDDING_DIM, SRCIRLS_EMBEDDING_SIDE, SRCIRLS_EMBEDDING_SIDE,
        params->dim, params->crop_width, params->crop_height);
    return NULL;
  }

  g_autoptr (SrcirlsEmbedding) embedding =
      srcirls_embedding_open (device, error);
  return embedding ? checksum_of (embedding) : NULL;
}

static gpointer
learned_open (const SrcirlsProjectionParams *params, GBytes *state,
    const gchar *device, gsize *n_scratch, GError **error)
{
  if (!fits_model (params))
    return srcirls_projection_refuse (params, error);

  g_autoptr (SrcirlsEmbedding) embedding =
      srcirls_embedding_open (device, error);
  if (!embedding)
    return NULL;

  g_autoptr (GBytes) installed = checksum_of (embedding);
  if (!g_bytes_equal (installed, state)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_WRONG_MODEL,
        "it was made for another model than the installed face embedding "
        "(SHA-256 %.12s...); `srcirls-gallery reproject` converts it",
        srcirls_embedding_checksum (embedding));
    return NULL;
  }
  return g_steal_pointer (&embedding);
}

static void
learned_close (gpointer embedding)
{
  srcirls_embedding_free (embedding);
}

static gboolean
learned_apply (gpointer embedding, SrcirlsProjectionCall *call, GError **error)
{
  return srcirls_embedding_run (
      embedding, call->crop, call->feature, &call->strength, error);
}

const SrcirlsProjectionKind srcirls_learned_projection = {
  .name = "learned",
  .uses_model = TRUE,
  .lambda = 0.1F, /* the decision's constants hold for this value */
  .fit = learned_fit,
  .open = learned_open,
  .close = learned_close,
  .apply = learned_apply,
};
