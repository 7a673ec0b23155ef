/* A face embedding, and all that is particular to it: its files, its input and
 * what its numbers mean. A model is immutable and lasts as long as the process.
 */
#pragma once

#include "base/limits.h"
#include "model/alignment.h"
#include "model/catalog.h"

/* That of every gallery of release 0.1.0, which records no model's name. */
#define SRCIRLS_FIRST_MODEL "retail-0095"

#define SRCIRLS_DEFAULT_MODEL SRCIRLS_FIRST_MODEL

/* What a name may hold: it is part of the names of files. */
#define SRCIRLS_MODEL_NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."

typedef struct {
  const gchar *name;
  guint dim;

  /*< private >*/
  const gchar *graph, *weights; /* names of files; there may be no weights */
  const gchar *releases[2];     /* srcirls_model_checksum () of each */
  gint width, height;
  gfloat black, white;
  const SrcirlsPoint *landmarks;
  gfloat enrollable_length;
} SrcirlsModel;

/* The model of that @name, or the default for NULL. Its network need not be
 * installed. */
const SrcirlsModel *srcirls_model_get (const gchar *name, GError **error);
