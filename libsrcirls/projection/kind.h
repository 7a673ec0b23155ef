/* What each projection provides to projection.c, which checks the params, keeps
 * the state, lends scratch memory and scales the features.
 *
 * A stored gallery holds features, so what a kind computes from given params
 * and state must never change. */
#pragma once

#include "projection/projection.h"

/* One application of a projection. */
typedef struct {
  const guint8 *crop;
  gint crop_width;
  gfloat *scratch;
  gfloat *feature;        /* out, at any scale */
  SrcirlsQuality quality; /* out; comes with a strength of 1 */
} SrcirlsProjectionCall;

typedef struct {
  const gchar *name;
  gboolean learns_from_faces;
  gfloat lambda; /* see srcirls_projection_lambda() */
  guint max_copies;

  /* Returns the state, and settles @params->dim, which may come as 0. */
  GBytes *(*fit) (SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
      const gchar *device, GError **error);

  /* Makes the object that `apply` uses, and tells how many floats of scratch
   * memory a call needs. @params are within base/limits.h, but neither they nor
   * @state are trusted further. */
  gpointer (*open) (const SrcirlsProjectionParams *params, GBytes *state,
      const gchar *device, gsize *n_scratch, GError **error);
  GDestroyNotify close;

  /* These are NULL unless a model does the work. */
  gboolean (*prepare) (gpointer object, GError **error);
  const SrcirlsModel *(*get_model) (gconstpointer object);
  const gchar *(*stored_model) (GBytes *state);

  gboolean (*apply) (
      gpointer object, SrcirlsProjectionCall *call, GError **error);
} SrcirlsProjectionKind;

extern const SrcirlsProjectionKind srcirls_learned_projection;
extern const SrcirlsProjectionKind srcirls_random_projection;
extern const SrcirlsProjectionKind srcirls_downsample_projection;
extern const SrcirlsProjectionKind srcirls_pca_projection;
extern const SrcirlsProjectionKind srcirls_gradient_projection;

/* Puts @preferred in place of a dimension of 0, and refuses one above @most. */
gboolean srcirls_projection_settle_dim (SrcirlsProjectionParams *params,
    guint preferred, guint most, GError **error);

/* For `open`: reports that the params and the state do not belong together, and
 * returns NULL. */
gpointer srcirls_projection_refuse (
    const SrcirlsProjectionParams *params, GError **error);

/* A copy of a state that is @count finite floats, or NULL if it is not. */
gfloat *srcirls_projection_read_floats (GBytes *state, gsize count);
