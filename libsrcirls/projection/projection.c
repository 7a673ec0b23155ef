#include "projection/projection.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/pool.h"
#include "image/blur.h"
#include "model/crop.h"
#include "projection/kind.h"
#include "solver/kernels.h"

/* The deviation of the first copy's blur, in pixels. Each next one has more. */
#define COPY_BLUR 3.0

struct _SrcirlsProjection {
  const SrcirlsProjectionKind *kind;
  SrcirlsProjectionParams params;
  GBytes *state;
  gpointer object;
  gsize n_scratch;
  SrcirlsPool scratch;
};

static const SrcirlsProjectionKind *const kinds[] = {
  &srcirls_learned_projection,
  &srcirls_random_projection,
  &srcirls_downsample_projection,
  &srcirls_pca_projection,
  &srcirls_gradient_projection,
};

const gchar *const *
srcirls_projection_names (void)
{
  static const gchar *names[G_N_ELEMENTS (kinds) + 1];
  static gsize filled;

  if (g_once_init_enter (&filled)) {
    for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
      names[i] = kinds[i]->name;
    g_once_init_leave (&filled, TRUE);
  }
  return names;
}

static const SrcirlsProjectionKind *
find_kind (const gchar *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (g_strcmp0 (name, kinds[i]->name) == 0)
      return kinds[i];
  }

  g_autofree gchar *names =
      g_strjoinv (", ", (gchar **) srcirls_projection_names ());
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "there is no projection \"%s\"; choose from %s", name ? name : "", names);
  return NULL;
}

gboolean
srcirls_projection_check_name (const gchar *name, GError **error)
{
  return find_kind (name, error) != NULL;
}

gboolean
srcirls_projection_needs_calibration (const gchar *name)
{
  const SrcirlsProjectionKind *kind = find_kind (name, NULL);

  return !kind || !kind->get_model;
}

void
srcirls_projection_settle_crop (SrcirlsProjectionParams *params)
{
  const SrcirlsProjectionKind *kind = find_kind (params->name, NULL);

  if (!kind || !kind->get_model)
    return;

  /* The default model's statistics hold only for views without a black border.
   */
  if (!params->model || g_str_equal (params->model, SRCIRLS_DEFAULT_MODEL) ||
      !srcirls_crop_is_aligned (params->crop_width, params->crop_height))
    params->crop_width = params->crop_height = SRCIRLS_WIDE_SIDE;
}

const gchar *
srcirls_projection_stored_model (const gchar *name, GBytes *state)
{
  const SrcirlsProjectionKind *kind = find_kind (name, NULL);

  return kind && kind->stored_model ? kind->stored_model (state) : NULL;
}

gfloat
srcirls_projection_lambda (const gchar *name)
{
  const SrcirlsProjectionKind *kind = find_kind (name, NULL);

  return kind ? kind->lambda : 0;
}

gboolean
srcirls_projection_learns_from_faces (const gchar *name)
{
  const SrcirlsProjectionKind *kind = find_kind (name, NULL);

  return kind && kind->learns_from_faces;
}

static gboolean
check_limits (const SrcirlsProjectionParams *params, GError **error)
{
  if (MIN (params->crop_width, params->crop_height) < 1 ||
      MAX (params->crop_width, params->crop_height) > SRCIRLS_MAX_CROP_SIDE)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "a crop's sides must be 1 to %d pixels, not %dx%d",
        SRCIRLS_MAX_CROP_SIDE, params->crop_width, params->crop_height);
  if (params->dim > SRCIRLS_MAX_DIM)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "a projection has at most %d dimensions, not %u", SRCIRLS_MAX_DIM,
        params->dim);
  return TRUE;
}

SrcirlsProjection *
srcirls_projection_fit (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, const gchar *device, GError **error)
{
  static const SrcirlsCropSet no_faces = { 0 };
  const SrcirlsProjectionKind *kind = find_kind (params->name, error);

  if (!kind || !check_limits (params, error))
    return NULL;

  SrcirlsProjectionParams settled = *params;

  settled.n_copies = 0;

  g_autoptr (GBytes) state =
      kind->fit (&settled, faces ? faces : &no_faces, device, error);

  return state ? srcirls_projection_restore (&settled, state, device, error)
               : NULL;
}

SrcirlsProjection *
srcirls_projection_restore (const SrcirlsProjectionParams *params,
    GBytes *state, const gchar *device, GError **error)
{
  const SrcirlsProjectionKind *kind = find_kind (params->name, error);

  if (!kind || !check_limits (params, error))
    return NULL;
  if (params->dim == 0 || params->n_copies > kind->max_copies)
    return srcirls_projection_refuse (params, error);

  gsize n_scratch = 0;
  gpointer object = kind->open (params, state, device, &n_scratch, error);
  if (!object)
    return NULL;

  SrcirlsProjection *projection = g_atomic_rc_box_new0 (SrcirlsProjection);
  projection->kind = kind;
  projection->params = *params;
  projection->params.name = kind->name;
  projection->params.model =
      srcirls_projection_stored_model (kind->name, state);
  projection->state = g_bytes_ref (state);
  projection->object = object;
  projection->n_scratch = n_scratch;
  srcirls_pool_init (&projection->scratch, g_aligned_free);
  return projection;
}

SrcirlsProjection *
srcirls_projection_ref (SrcirlsProjection *projection)
{
  return g_atomic_rc_box_acquire (projection);
}

static void
clear_projection (gpointer data)
{
  SrcirlsProjection *projection = data;

  srcirls_pool_clear (&projection->scratch);
  projection->kind->close (projection->object);
  g_bytes_unref (projection->state);
}

void
srcirls_projection_unref (SrcirlsProjection *projection)
{
  g_atomic_rc_box_release_full (projection, clear_projection);
}

const SrcirlsProjectionParams *
srcirls_projection_get_params (const SrcirlsProjection *projection)
{
  return &projection->params;
}

gboolean
srcirls_projection_prepare (SrcirlsProjection *projection, GError **error)
{
  return !projection->kind->prepare ||
      projection->kind->prepare (projection->object, error);
}

const SrcirlsModel *
srcirls_projection_get_model (const SrcirlsProjection *projection)
{
  return projection->kind->get_model
      ? projection->kind->get_model (projection->object)
      : NULL;
}

gboolean
srcirls_projection_tells_strangers_apart (const SrcirlsProjection *projection)
{
  return projection->kind->get_model != NULL;
}

GBytes *
srcirls_projection_get_state (const SrcirlsProjection *projection)
{
  return projection->state;
}

gboolean
srcirls_projection_equal (
    const SrcirlsProjection *a, const SrcirlsProjection *b)
{
  return a->kind == b->kind && a->params.dim == b->params.dim &&
      a->params.crop_width == b->params.crop_width &&
      a->params.crop_height == b->params.crop_height &&
      (a->kind != &srcirls_random_projection ||
          a->params.seed == b->params.seed) &&
      g_bytes_equal (a->state, b->state);
}

static gboolean
is_blank (const SrcirlsProjectionParams *params, const guint8 *crop)
{
  gsize n_pixels = (gsize) params->crop_width * params->crop_height;

  return memcmp (crop, crop + 1, n_pixels - 1) == 0;
}

gboolean
srcirls_projection_apply (SrcirlsProjection *projection, const guint8 *crop,
    gfloat *feature, SrcirlsQuality *quality, GError **error)
{
  if (!is_blank (&projection->params, crop)) {
    SrcirlsProjectionCall call = {
      .crop = crop,
      .crop_width = projection->params.crop_width,
      .scratch = srcirls_pool_take (&projection->scratch),
      .feature = feature,
      .quality.strength = 1,
    };

    if (!call.scratch)
      call.scratch =
          g_aligned_alloc (projection->n_scratch + 1, sizeof (gfloat), 64);
    gboolean applied =
        projection->kind->apply (projection->object, &call, error);
    srcirls_pool_give (&projection->scratch, call.scratch);

    if (!applied)
      return FALSE;
    if (srcirls_scale_to_unit (feature, projection->params.dim)) {
      *quality = call.quality;
      return TRUE;
    }
  }

  memset (feature, 0, projection->params.dim * sizeof *feature);
  *quality = (SrcirlsQuality){ 0 };
  return TRUE;
}

gboolean
srcirls_projection_apply_copies (SrcirlsProjection *projection,
    const guint8 *crop, gfloat *rows, GError **error)
{
  const SrcirlsProjectionParams *params = &projection->params;
  const SrcirlsImage face = { params->crop_width, params->crop_height,
    (guint8 *) crop };
  g_autoptr (SrcirlsImage) copy = srcirls_image_new (face.width, face.height);

  for (guint i = 0; i < params->n_copies; i++) {
    g_autofree gfloat *levels = srcirls_levels_of (&face);
    SrcirlsQuality quality;

    srcirls_blur (levels, face.width, COPY_BLUR * (i + 1), COPY_BLUR * (i + 1));
    srcirls_levels_store (levels, copy);
    if (!srcirls_projection_apply (projection, copy->pixels,
            rows + (gsize) i * params->dim, &quality, error))
      return FALSE;
  }
  return TRUE;
}
