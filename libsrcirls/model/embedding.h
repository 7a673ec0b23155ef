/* A model's network, ready to run. Any number of threads may call at once. */
#pragma once

#include "model/model.h"

typedef struct _SrcirlsEmbedding SrcirlsEmbedding;

/* Shares the network with the rest of the process. Refuses files that are not
 * all of one release of @model. */
SrcirlsEmbedding *srcirls_embedding_open (
    const SrcirlsModel *model, const gchar *device, GError **error);

/* The same for the ArcFace-style network at @path, which is no model yet.
 * @model comes with its name, black and white, must outlive the result, and
 * gets all else but a cohort. */
SrcirlsEmbedding *srcirls_embedding_open_new (SrcirlsModel *model,
    const gchar *path, const gchar *device, GError **error);
void srcirls_embedding_free (SrcirlsEmbedding *embedding);

/* As srcirls_network_prepare(). */
gboolean srcirls_embedding_prepare (
    SrcirlsEmbedding *embedding, GError **error);

const SrcirlsModel *srcirls_embedding_get_model (
    const SrcirlsEmbedding *embedding);

/* The SHA-256 of the model's files, in hexadecimal. */
const gchar *srcirls_embedding_checksum (const SrcirlsEmbedding *embedding);

/* Writes the network's output for an aligned @crop, at its own length. */
gboolean srcirls_embedding_run (SrcirlsEmbedding *embedding,
    const SrcirlsImage *crop, gfloat *output, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsEmbedding, srcirls_embedding_free)
