/* The network behind the `learned` projection. Any number of threads may call
 * at once. */
#pragma once

#include <glib.h>

#define SRCIRLS_EMBEDDING_SIDE 128
#define SRCIRLS_EMBEDDING_DIM 256

typedef struct _SrcirlsEmbedding SrcirlsEmbedding;

/* Shares the network with the rest of the process. */
SrcirlsEmbedding *srcirls_embedding_open (const gchar *device, GError **error);
void srcirls_embedding_free (SrcirlsEmbedding *embedding);

/* The SHA-256 of the model's files, in hexadecimal. */
const gchar *srcirls_embedding_checksum (const SrcirlsEmbedding *embedding);

/* As srcirls_projection_apply(), but @feature is not scaled to unit length. */
gboolean srcirls_embedding_run (SrcirlsEmbedding *embedding, const guint8 *crop,
    gfloat *feature, gfloat *strength, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsEmbedding, srcirls_embedding_free)
