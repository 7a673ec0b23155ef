#include "model/embedding.h"

#include <math.h>
#include <string.h>

#include "model/catalog.h"
#include "model/network.h"

/* The network gives a shorter vector for a face it can tell less about. Below
 * this length, different people begin to look alike. */
#define ENROLLABLE_LENGTH 12.0F

struct _SrcirlsEmbedding {
  SrcirlsNetwork *network;
  const gchar *checksum;
};

SrcirlsEmbedding *
srcirls_embedding_open (const gchar *device, GError **error)
{
  g_autofree gchar *graph =
      srcirls_model_find (SRCIRLS_MODEL_FILE_EMBEDDING_GRAPH, error);
  g_autofree gchar *weights = graph
      ? srcirls_model_find (SRCIRLS_MODEL_FILE_EMBEDDING_WEIGHTS, error)
      : NULL;

  if (!weights)
    return NULL;

  SrcirlsEmbedding embedding = {
    .network = srcirls_network_get (&(SrcirlsNetworkSpec){ graph, weights,
        device, SRCIRLS_EMBEDDING_SIDE, SRCIRLS_EMBEDDING_SIDE })
  };

  embedding.checksum = srcirls_network_checksum (embedding.network, error);
  return embedding.checksum ? g_memdup2 (&embedding, sizeof embedding) : NULL;
}

void
srcirls_embedding_free (SrcirlsEmbedding *embedding)
{
  g_free (embedding);
}

const gchar *
srcirls_embedding_checksum (const SrcirlsEmbedding *embedding)
{
  return embedding->checksum;
}

gboolean
srcirls_embedding_run (SrcirlsEmbedding *embedding, const guint8 *crop,
    gfloat *feature, gfloat *strength, GError **error)
{
  SrcirlsImage input = { SRCIRLS_EMBEDDING_SIDE, SRCIRLS_EMBEDDING_SIDE,
    (guint8 *) crop };
  SrcirlsSession *session = srcirls_network_borrow (embedding->network, error);
  const gfloat *output = NULL;
  gfloat squares = 0;

  if (!session)
    return FALSE;
  if (srcirls_session_run (session, &input, error))
    output =
        srcirls_session_output (session, NULL, SRCIRLS_EMBEDDING_DIM, error);
  if (output)
    memcpy (feature, output, SRCIRLS_EMBEDDING_DIM * sizeof *feature);
  srcirls_network_give_back (embedding->network, session);
  if (!output)
    return FALSE;

  for (guint i = 0; i < SRCIRLS_EMBEDDING_DIM; i++)
    squares += feature[i] * feature[i];
  *strength = sqrtf (squares) / ENROLLABLE_LENGTH;
  return TRUE;
}
