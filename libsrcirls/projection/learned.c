/* A face embedding as a projection. The state is the checksum of the model's
 * files, then a space and its name unless it is SRCIRLS_FIRST_MODEL. */
#include <string.h>

#include "base/error.h"
#include "model/crop.h"
#include "model/embedding.h"
#include "projection/kind.h"

#define CHECKSUM_LENGTH 64

static gboolean
fits_model (const SrcirlsProjectionParams *params, const SrcirlsModel *model)
{
  return params->dim == model->dim &&
      srcirls_crop_is_aligned (params->crop_width, params->crop_height);
}

static GBytes *
state_of (const SrcirlsEmbedding *embedding)
{
  const gchar *name = srcirls_embedding_get_model (embedding)->name;
  gchar *state = g_strjoin (" ", srcirls_embedding_checksum (embedding),
      g_str_equal (name, SRCIRLS_FIRST_MODEL) ? NULL : name, NULL);

  return g_bytes_new_take (state, strlen (state));
}

static const gchar *
learned_stored_model (GBytes *state)
{
  gsize size;
  const gchar *text = g_bytes_get_data (state, &size);

  if (size <= CHECKSUM_LENGTH)
    return SRCIRLS_FIRST_MODEL;

  g_autofree gchar *name = g_strndup (text + CHECKSUM_LENGTH + 1,
      MIN (size - CHECKSUM_LENGTH - 1, SRCIRLS_MAX_NAME_BYTES));
  return g_intern_string (g_strcanon (name, SRCIRLS_MODEL_NAME_LETTERS, '?'));
}

static GBytes *
learned_fit (SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
    const gchar *device, GError **error)
{
  const SrcirlsModel *model = srcirls_model_get (params->model, error);

  if (!model)
    return NULL;
  params->n_copies = 1;
  if (params->dim == 0)
    params->dim = model->dim;
  if (!fits_model (params, model)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the learned projection makes %u dimensions from %dx%d crops, not %u "
        "from %dx%d",
        model->dim, SRCIRLS_WIDE_SIDE, SRCIRLS_WIDE_SIDE, params->dim,
        params->crop_width, params->crop_height);
    return NULL;
  }

  g_autoptr (SrcirlsEmbedding) embedding =
      srcirls_embedding_open (model, device, error);
  return embedding ? state_of (embedding) : NULL;
}

static gpointer
learned_open (const SrcirlsProjectionParams *params, GBytes *state,
    const gchar *device, gsize *n_scratch, GError **error)
{
  const SrcirlsModel *model =
      srcirls_model_get (learned_stored_model (state), error);
  g_autoptr (SrcirlsEmbedding) embedding =
      model ? srcirls_embedding_open (model, device, error) : NULL;

  if (!embedding)
    return NULL;

  g_autoptr (GBytes) installed = state_of (embedding);
  if (!g_bytes_equal (installed, state)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_WRONG_MODEL,
        "it was made for another model than the installed \"%s\" (SHA-256 "
        "%.12s...); `srcirls-gallery reproject` converts it",
        model->name, srcirls_embedding_checksum (embedding));
    return NULL;
  }
  return fits_model (params, model) ? g_steal_pointer (&embedding)
                                    : srcirls_projection_refuse (params, error);
}

static void
learned_close (gpointer embedding)
{
  srcirls_embedding_free (embedding);
}

static gboolean
learned_prepare (gpointer embedding, GError **error)
{
  return srcirls_embedding_prepare (embedding, error);
}

static const SrcirlsModel *
learned_get_model (gconstpointer embedding)
{
  return srcirls_embedding_get_model (embedding);
}

static gboolean
learned_apply (gpointer embedding, SrcirlsProjectionCall *call, GError **error)
{
  const SrcirlsModel *model = srcirls_embedding_get_model (embedding);
  const SrcirlsImage crop = { call->crop_width, call->crop_width,
    (guint8 *) call->crop };

  if (!srcirls_embedding_run (embedding, &crop, call->feature, error))
    return FALSE;
  call->quality = srcirls_cohort_quality (&model->cohort, &crop, call->feature);
  return TRUE;
}

const SrcirlsProjectionKind srcirls_learned_projection = {
  .name = "learned",
  .lambda = 0.1F, /* the decision's constants hold for this value */
  .max_copies = SRCIRLS_MAX_COPIES,
  .fit = learned_fit,
  .open = learned_open,
  .close = learned_close,
  .prepare = learned_prepare,
  .get_model = learned_get_model,
  .stored_model = learned_stored_model,
  .apply = learned_apply,
};
