#include "model/embedding.h"

#include <string.h>

#include "base/error.h"
#include "image/luma.h"
#include "model/network.h"

struct _SrcirlsEmbedding {
  const SrcirlsModel *model;
  SrcirlsNetwork *network;
  const gchar *checksum;
  SrcirlsAffine input_to_crop;
};

static const gchar *
remedy (const SrcirlsModel *model)
{
  return "`srcirls-gallery fetch-models`";
}

static gchar *
find_file (const SrcirlsModel *model, const gchar *name, GError **error)
{
  g_autofree gchar *folder = srcirls_model_download_dir ();
  gchar *path = srcirls_model_locate (name);

  if (!path)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_NO_MODEL,
        "the face embedding is missing: %s is not in %s; get it with %s", name,
        folder, remedy (model));
  return path;
}

static gboolean
is_release (const SrcirlsModel *model, const gchar *checksum)
{
  for (gsize i = 0; i < G_N_ELEMENTS (model->releases); i++)
    if (g_strcmp0 (model->releases[i], checksum) == 0)
      return TRUE;
  return FALSE;
}

/* An input narrower than it is high shows the middle of the template. */
static SrcirlsAffine
map_input_to_crop (const SrcirlsModel *model)
{
  gfloat side = (gfloat) model->height;
  SrcirlsAffine to_fractions = srcirls_affine_scaling (
      1 / side, 1 / side, (1 - (gfloat) model->width / side) / 2, 0);

  return srcirls_affine_then (
      srcirls_affine_then (to_fractions,
          srcirls_fit_similarity (model->landmarks, srcirls_aligned_template)),
      srcirls_affine_scaling (
          SRCIRLS_ALIGNED_SIDE, SRCIRLS_ALIGNED_SIDE, 0, 0));
}

SrcirlsEmbedding *
srcirls_embedding_open (
    const SrcirlsModel *model, const gchar *device, GError **error)
{
  g_autofree gchar *graph = find_file (model, model->graph, error);
  g_autofree gchar *weights =
      graph && model->weights ? find_file (model, model->weights, error) : NULL;

  if (!graph || (model->weights && !weights))
    return NULL;

  SrcirlsEmbedding embedding = {
    .model = model,
    .network = srcirls_network_get (&(SrcirlsNetworkSpec){ graph, weights,
        device, model->width, model->height, model->black, model->white }),
    .input_to_crop = map_input_to_crop (model),
  };

  embedding.checksum = srcirls_network_checksum (embedding.network, error);
  if (!embedding.checksum)
    return NULL;
  if (!is_release (model, embedding.checksum)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_WRONG_MODEL,
        "%s: the files of the model \"%s\" are altered, or not of one release; "
        "get them again with %s",
        graph, model->name, remedy (model));
    return NULL;
  }
  return g_memdup2 (&embedding, sizeof embedding);
}

void
srcirls_embedding_free (SrcirlsEmbedding *embedding)
{
  g_free (embedding);
}

gboolean
srcirls_embedding_prepare (SrcirlsEmbedding *embedding, GError **error)
{
  return srcirls_network_prepare (embedding->network, error);
}

const SrcirlsModel *
srcirls_embedding_get_model (const SrcirlsEmbedding *embedding)
{
  return embedding->model;
}

const gchar *
srcirls_embedding_checksum (const SrcirlsEmbedding *embedding)
{
  return embedding->checksum;
}

gboolean
srcirls_embedding_run (SrcirlsEmbedding *embedding, const guint8 *crop,
    gfloat *output, GError **error)
{
  const SrcirlsModel *model = embedding->model;
  SrcirlsImage aligned = { SRCIRLS_ALIGNED_SIDE, SRCIRLS_ALIGNED_SIDE,
    (guint8 *) crop };
  g_autoptr (SrcirlsImage) realigned = NULL;

  if (model->landmarks != srcirls_aligned_template) {
    SrcirlsLuma luma = srcirls_luma_from_image (&aligned);

    realigned = srcirls_image_new (model->width, model->height);
    srcirls_luma_sample (&luma, embedding->input_to_crop, realigned);
  }

  SrcirlsSession *session = srcirls_network_borrow (embedding->network, error);
  const gfloat *values = NULL;

  if (!session)
    return FALSE;
  if (srcirls_session_run (session, realigned ? realigned : &aligned, error))
    values = srcirls_session_output (session, NULL, model->dim, error);
  if (values)
    memcpy (output, values, model->dim * sizeof *output);
  srcirls_network_give_back (embedding->network, session);
  return values != NULL;
}
