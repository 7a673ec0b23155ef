#include "model/embedding.h"

#include <string.h>

#include "base/error.h"
#include "base/processors.h"
#include "image/luma.h"
#include "model/catalog.h"
#include "model/crop.h"
#include "model/enhance.h"
#include "model/mbf.h"
#include "model/network.h"

/* What ArcFace networks take, for a file that leaves the size open. */
#define USUAL_SIDE 112

#define LEAST_DIM 32

struct _SrcirlsEmbedding {
  const SrcirlsModel *model;
  const SrcirlsMbf *mbf;   /* on our own layers, or else */
  SrcirlsNetwork *network; /* on OpenVINO */
  const gchar *checksum;
  SrcirlsAffine input_to_crop; /* without its margin */
};

static const gchar *
remedy (const SrcirlsModel *model)
{
  return model->built_in ? "`srcirls-gallery fetch-models`"
                         : "`srcirls-gallery add-model`";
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

static SrcirlsEmbedding *
open_files (const SrcirlsModel *model, const gchar *graph, const gchar *weights,
    const gchar *device, GError **error)
{
  SrcirlsEmbedding embedding = {
    .model = model,
    .network = srcirls_network_get (
        &(SrcirlsNetworkSpec){ graph, weights, device, model->width,
            model->height, model->black, model->white, model->own_graph }),
    .input_to_crop = map_input_to_crop (model),
  };

  embedding.checksum = srcirls_network_checksum (embedding.network, error);
  return embedding.checksum ? g_memdup2 (&embedding, sizeof embedding) : NULL;
}

/* NULL unless our own layers can run it. */
static SrcirlsEmbedding *
open_mbf (const SrcirlsModel *model, const gchar *graph, const gchar *device)
{
  gboolean suits = g_str_equal (model->graph, SRCIRLS_MBF_FILE) &&
      (!device || g_str_equal (device, "CPU"));
  SrcirlsEmbedding embedding = {
    .model = model,
    .mbf = suits ? srcirls_mbf_get (graph) : NULL,
    .checksum = SRCIRLS_MBF_SHA256,
    .input_to_crop = map_input_to_crop (model),
  };

  return embedding.mbf ? g_memdup2 (&embedding, sizeof embedding) : NULL;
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

  g_autoptr (SrcirlsEmbedding) embedding = open_mbf (model, graph, device);

  if (!embedding)
    embedding = open_files (model, graph, weights, device, error);
  if (embedding && !is_release (model, embedding->checksum)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_WRONG_MODEL,
        "%s: the files of the model \"%s\" are altered, or not of one release; "
        "get them again with %s",
        graph, model->name, remedy (model));
    return NULL;
  }
  return g_steal_pointer (&embedding);
}

static gboolean
count_outputs (const SrcirlsEmbedding *embedding, gsize *count, GError **error)
{
  const SrcirlsModel *model = embedding->model;
  g_autofree guint8 *pixels = g_malloc0 ((gsize) model->width * model->height);
  SrcirlsSession *session = srcirls_network_borrow (embedding->network, error);

  if (!session)
    return FALSE;

  gboolean ran = srcirls_session_run (
      session, &(SrcirlsImage){ model->width, model->height, pixels }, error);

  *count = srcirls_session_output_size (session);
  srcirls_network_give_back (embedding->network, session);
  return ran;
}

SrcirlsEmbedding *
srcirls_embedding_open_new (
    SrcirlsModel *model, const gchar *path, const gchar *device, GError **error)
{
  gsize dim;
  g_autofree gchar *checksum = srcirls_model_checksum (path, NULL, NULL);
  const SrcirlsModel *known = srcirls_model_find_release (checksum);

  model->own_graph = known ? known->own_graph : NULL;
  if (!model->own_graph &&
      !srcirls_runtime_input_size (path, &model->width, &model->height, error))
    return NULL;
  model->width = model->width ? model->width : USUAL_SIDE;
  model->height = model->height ? model->height : USUAL_SIDE;
  model->landmarks = srcirls_arcface_template;

  g_autoptr (SrcirlsEmbedding) embedding =
      open_files (model, path, NULL, device, error);

  if (!embedding || !count_outputs (embedding, &dim, error))
    return NULL;
  if (dim < LEAST_DIM || dim > SRCIRLS_MAX_MODEL_DIM) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: it is no face embedding, and does not tell faces apart: it gives "
        "%" G_GSIZE_FORMAT " values, not %d to %d",
        path, dim, LEAST_DIM, SRCIRLS_MAX_MODEL_DIM);
    return NULL;
  }
  model->dim = (guint) dim;
  model->releases[0] = embedding->checksum;
  return g_steal_pointer (&embedding);
}

void
srcirls_embedding_free (SrcirlsEmbedding *embedding)
{
  g_free (embedding);
}

gboolean
srcirls_embedding_prepare (SrcirlsEmbedding *embedding, GError **error)
{
  return embedding->mbf || srcirls_network_prepare (embedding->network, error);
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

/* ArcFace's template reaches into the margin. Where a crop has none, those
 * pixels are black: a repeated edge makes people more alike. */
static SrcirlsImage *
realign (const SrcirlsEmbedding *embedding, const SrcirlsImage *aligned)
{
  g_autoptr (SrcirlsImage) enhanced = srcirls_enhance (aligned);
  gfloat margin = (gfloat) srcirls_crop_margin (aligned->width);
  SrcirlsAffine to_crop = srcirls_affine_then (
      embedding->input_to_crop, srcirls_affine_scaling (1, 1, margin, margin));
  SrcirlsLuma luma = srcirls_luma_from_image (enhanced ? enhanced : aligned);
  SrcirlsBox bounds = srcirls_luma_bounds (&luma);
  SrcirlsImage *input =
      srcirls_image_new (embedding->model->width, embedding->model->height);

  srcirls_luma_sample (&luma, to_crop, input);
  for (gint y = 0; margin == 0 && y < input->height; y++)
    for (gint x = 0; x < input->width; x++)
      if (!srcirls_box_contains (bounds,
              srcirls_affine_apply (to_crop,
                  (SrcirlsPoint){ (gfloat) x + 0.5F, (gfloat) y + 0.5F })))
        input->pixels[y * input->width + x] = 0;
  return input;
}

/* A network is shown what its statistics were fitted to. Those of 0.2.0 saw no
 * margin, and the model of 0.1.0 takes the narrow crop as it is. */
static SrcirlsImage *
make_input (const SrcirlsEmbedding *embedding, const SrcirlsImage *crop)
{
  const SrcirlsModel *model = embedding->model;
  const SrcirlsCohortHeader *fitted = model->cohort.header;
  gboolean takes_narrow = model->landmarks == srcirls_aligned_template;

  if (!takes_narrow && (!fitted || fitted->saw_margin))
    return realign (embedding, crop);

  g_autoptr (SrcirlsImage) narrow =
      srcirls_crop_reframe (crop, SRCIRLS_ALIGNED_SIDE);

  return takes_narrow ? g_steal_pointer (&narrow) : realign (embedding, narrow);
}

gboolean
srcirls_embedding_run (SrcirlsEmbedding *embedding, const SrcirlsImage *crop,
    gfloat *output, GError **error)
{
  const SrcirlsModel *model = embedding->model;
  g_autoptr (SrcirlsImage) input = make_input (embedding, crop);

  if (embedding->mbf) {
    srcirls_mbf_run (embedding->mbf, srcirls_vector_lanes (), input, output);
    return TRUE;
  }

  SrcirlsSession *session = srcirls_network_borrow (embedding->network, error);
  const gfloat *values = NULL;

  if (!session)
    return FALSE;
  if (srcirls_session_run (session, input, error))
    values = srcirls_session_output (session, NULL, model->dim, error);
  if (values)
    memcpy (output, values, model->dim * sizeof *output);
  srcirls_network_give_back (embedding->network, session);
  return values != NULL;
}
