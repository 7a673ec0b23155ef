/* A face embedding, and all that is particular to it: its files, its input and
 * what its numbers mean. A model is immutable and lasts as long as the process.
 */
#pragma once

#include "base/limits.h"
#include "model/alignment.h"
#include "model/cohort.h"

#define SRCIRLS_DEFAULT_MODEL "mbf"

/* That of every gallery of release 0.1.0, which records no model's name. */
#define SRCIRLS_FIRST_MODEL "retail-0095"

/* What a name may hold: it is part of the names of files. */
#define SRCIRLS_MODEL_NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."

/* How strangers' cosines depart from what the cohort says. It takes millions of
 * pairs with sure labels to see, so it was measured on LFW for the built-in
 * models. Each is a share of their spread; all zero changes nothing. */
typedef struct {
  gdouble adults;  /* added for look-alikes among faces of a usual kind */
  gdouble far;     /* added for those again, past one pair in 100,000 */
  gdouble crowded; /* added between two lone views of the most crowded kinds */
  gdouble gallery; /* added against a gallery, once what is shared is gone */
  gdouble quality; /* the share that grows and shrinks with a view's quality */
} SrcirlsTailFit;

typedef struct {
  const gchar *name;
  guint dim;

  /* The rest is for this folder, and for add-model. */
  gboolean built_in;
  const gchar *graph, *weights; /* names of files; there may be no weights */
  const gchar *own_graph;       /* see SrcirlsNetworkSpec */
  const gchar *releases[2];     /* srcirls_model_checksum () of each */
  gint width, height;           /* of the input */
  gfloat black, white;          /* their values there */
  const SrcirlsPoint *landmarks;
  SrcirlsCohort cohort;

  SrcirlsTailFit tail;
} SrcirlsModel;

/* The model of that @name, built in or added by the user; the default for NULL.
 * Its network need not be installed. */
const SrcirlsModel *srcirls_model_get (const gchar *name, GError **error);

/* Whether that is a built-in model which names fewer faces than the default, so
 * that reprojecting its galleries would gain. @name may be NULL. */
gboolean srcirls_model_is_outdated (const gchar *name);

/* The built-in model whose files have that @checksum, without its statistics;
 * or NULL. Users may add its network again, to fit it to faces of their own. */
const SrcirlsModel *srcirls_model_find_release (const gchar *checksum);

/* Whether a user's model may have that @name. */
gboolean srcirls_model_check_new_name (const gchar *name, GError **error);

/* Stores an ArcFace-style @model, with its @network and @cohort, in
 * srcirls_model_download_dir (). It replaces one of the same name. */
gboolean srcirls_model_install (
    const SrcirlsModel *model, GBytes *network, GBytes *cohort, GError **error);
