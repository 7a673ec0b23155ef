/* Turns a face crop into a feature of unit length. A projection is immutable
 * and reference-counted; any number of threads may apply it at once. */
#pragma once

#include "model/model.h"

/* The label of a face that is none of the enrolled people. */
#define SRCIRLS_LABEL_STRANGER G_MAXUINT32

typedef struct {
  const gchar *name; /* "learned", "random", "downsample", "pca", "gradient" */
  guint dim;         /* 0 asks for the projection's default */
  guint32 seed;
  gint crop_width, crop_height;
  const gchar *model; /* of "learned": an interned name; NULL for the default */
  guint n_copies;     /* blurred ones, of each enrolled face; fitting sets it */
} SrcirlsProjectionParams;

/* Labelled crops to learn from. */
typedef struct {
  guint count;
  const guint8 *const *crops; /* each crop_width x crop_height, unpadded */
  const guint32 *labels;      /* a person's index, or SRCIRLS_LABEL_STRANGER */
} SrcirlsCropSet;

typedef struct _SrcirlsProjection SrcirlsProjection;

/* The names of all projections, ending with NULL. */
const gchar *const *srcirls_projection_names (void);

/* Fails, with a message that lists the names, if @name is not one of them. */
gboolean srcirls_projection_check_name (const gchar *name, GError **error);

/* Whether a gallery must learn from its own faces how well strangers match. A
 * model brings that knowledge with it. */
gboolean srcirls_projection_needs_calibration (const gchar *name);

/* Gives a model the wide crop. An older model may keep a narrow one. */
void srcirls_projection_settle_crop (SrcirlsProjectionParams *params);

/* The solver's penalty that suits the features, or 0 for the solver's own.
 * Whitened ones lie far apart, and need a higher one to keep the code sparse.
 */
gfloat srcirls_projection_lambda (const gchar *name);

/* Whether the features depend on the faces fitted to, so that every change to
 * a gallery needs a new fit. Otherwise @faces is not read, and may be NULL. */
gboolean srcirls_projection_learns_from_faces (const gchar *name);

/* @device is an OpenVINO device name, or NULL for the CPU. A dimension that the
 * crop size cannot give is refused; one that fits no grid is lowered. */
SrcirlsProjection *srcirls_projection_fit (
    const SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
    const gchar *device, GError **error);

/* The projection that had these params and this state. Both come from a file,
 * so neither is trusted. Fails with SRCIRLS_ERROR_WRONG_MODEL if the installed
 * model is not the one that @state records. */
SrcirlsProjection *srcirls_projection_restore (
    const SrcirlsProjectionParams *params, GBytes *state, const gchar *device,
    GError **error);

SrcirlsProjection *srcirls_projection_ref (SrcirlsProjection *projection);
void srcirls_projection_unref (SrcirlsProjection *projection);

/* With the dimension that was really used, and a name that is never freed. */
const SrcirlsProjectionParams *srcirls_projection_get_params (
    const SrcirlsProjection *projection);

/* Compiles its model, if it has one, now rather than at the first use. */
gboolean srcirls_projection_prepare (
    SrcirlsProjection *projection, GError **error);

/* The model behind the features, or NULL. Hand it to model/likeness.h either
 * way. */
const SrcirlsModel *srcirls_projection_get_model (
    const SrcirlsProjection *projection);

/* Whether likeness says anything of people who are not enrolled. */
gboolean srcirls_projection_tells_strangers_apart (
    const SrcirlsProjection *projection);

/* The interned name of the model that a stored @state records, or NULL. */
const gchar *srcirls_projection_stored_model (const gchar *name, GBytes *state);

/* What a gallery must keep beside the params: what was learned, or the model's
 * SHA-256 and name. Borrowed, and maybe empty. */
GBytes *srcirls_projection_get_state (const SrcirlsProjection *projection);

/* Whether features of the one can be compared with features of the other. */
gboolean srcirls_projection_equal (
    const SrcirlsProjection *a, const SrcirlsProjection *b);

/* Writes `dim` values to @feature: all zero if the crop shows nothing at all.
 * Its strength is then 0; without a model, any other crop's is 1. */
gboolean srcirls_projection_apply (SrcirlsProjection *projection,
    const guint8 *crop, gfloat *feature, SrcirlsQuality *quality,
    GError **error);

/* Writes the features of the `n_copies` blurred copies of an enrolled @crop,
 * as @rows of `dim` values. They help to name blurred views. */
gboolean srcirls_projection_apply_copies (SrcirlsProjection *projection,
    const guint8 *crop, gfloat *rows, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsProjection, srcirls_projection_unref)
