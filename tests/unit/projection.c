/* What every projection promises. */
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "sketches.h"

static gdouble
dot (const gfloat *a, const gfloat *b, guint dim)
{
  gdouble sum = 0;

  for (guint i = 0; i < dim; i++)
    sum += (gdouble) a[i] * b[i];
  return sum;
}

static void
test_names (void)
{
  g_autofree gchar *names =
      g_strjoinv (" ", (gchar **) srcirls_projection_names ());
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (names, ==, "learned random downsample pca gradient");
  g_assert_true (srcirls_projection_check_name ("pca", NULL));
  g_assert_false (srcirls_projection_check_name ("PCA", &error));
  g_assert_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID);
  g_assert_nonnull (strstr (error->message, "\"PCA\"; choose from learned, "));
}

/* Fits, stores and restores, and checks that the features survive. */
static void
check_round_trip (const SrcirlsProjectionParams *params, guint n_people)
{
  g_auto (Sketches) faces = sketch (params, 0, n_people, 1, 1);
  g_auto (Sketches) probes = sketch (params, 0, 2, 1, 2);
  g_autoptr (SrcirlsProjection) fitted = fit_to (params, &faces);
  g_autoptr (SrcirlsProjection) restored =
      srcirls_projection_restore (srcirls_projection_get_params (fitted),
          srcirls_projection_get_state (fitted), NULL, NULL);
  guint dim = dim_of (fitted);

  g_assert_nonnull (restored);
  g_assert_true (srcirls_projection_equal (fitted, restored));
  g_assert_cmpuint (dim, <=, params->dim ? params->dim : SRCIRLS_MAX_DIM);

  g_autofree gfloat *enrolled = features_of (fitted, &faces);
  g_autofree gfloat *before = features_of (fitted, &probes);
  g_autofree gfloat *after = features_of (restored, &probes);
  for (gsize i = 0; i < probes.set.count; i++)
    g_assert_cmpfloat_with_epsilon (
        dot (before + i * dim, after + i * dim, dim), 1, 1e-5);
}

static void
test_any_size (gconstpointer name)
{
  static const gint sizes[][2] = { { 2, 2 }, { 1, 128 }, { 128, 1 }, { 3, 17 },
    { 31, 29 }, { 128, 128 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    SrcirlsProjectionParams params = { .name = name,
      .seed = 7,
      .crop_width = sizes[i][0],
      .crop_height = sizes[i][1] };

    check_round_trip (&params, i % 3);
  }
}

static void
test_any_dim (gconstpointer name)
{
  for (guint dim = 8; dim < 300; dim += 1 + dim / 4) {
    SrcirlsProjectionParams params = {
      .name = name, .dim = dim, .seed = 7, .crop_width = 14, .crop_height = 23
    };

    check_round_trip (&params, 2);
  }
}

static void
test_blank (gconstpointer name)
{
  for (gint side = 1; side <= 16; side += 15) {
    SrcirlsProjectionParams params = {
      .name = name, .crop_width = side, .crop_height = side
    };
    g_auto (Sketches) faces = sketch (&params, 0, 2, 2, 1);

    memset (faces.crops[0], 90, (gsize) side * side);
    g_autoptr (SrcirlsProjection) projection = fit_to (&params, &faces);
    g_autofree gfloat *feature = g_new (gfloat, dim_of (projection));
    SrcirlsQuality quality = { .strength = 1 };

    g_assert_true (srcirls_projection_apply (
        projection, faces.crops[0], feature, &quality, NULL));
    g_assert_cmpfloat (quality.strength, ==, 0);
    g_assert_cmpfloat (dot (feature, feature, dim_of (projection)), ==, 0);
  }
}

/* With one person and one photo, too: nothing may learn that person away. */
static void
test_tells_people_apart (gconstpointer name)
{
  SrcirlsProjectionParams params = {
    .name = name, .crop_width = 24, .crop_height = 24
  };
  g_auto (Sketches) probes = sketch (&params, 0, 8, 1, 2);

  for (guint n_people = 1; n_people <= 4; n_people += 3) {
    g_auto (Sketches) faces = sketch (&params, 0, n_people, n_people, 1);
    g_autoptr (SrcirlsProjection) projection = fit_to (&params, &faces);
    g_autofree gfloat *enrolled = features_of (projection, &faces);
    g_autofree gfloat *probed = features_of (projection, &probes);
    gsize dim = dim_of (projection);
    gdouble nearest[8] = { 0 };

    for (gsize i = 0; i < probes.set.count; i++) {
      for (gsize own = 0; own < n_people; own++)
        nearest[i] = fmax (
            nearest[i], dot (enrolled + own * dim, probed + i * dim, dim));
      g_assert_true (i == 0 || nearest[i] < nearest[0]);
    }
  }
}

static void
check_refused (SrcirlsProjectionParams params, gint code, const gchar *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (srcirls_projection_fit (&params, NULL, NULL, &error));
  g_assert_error (error, SRCIRLS_ERROR, code);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_refusals (gconstpointer name)
{
  check_refused ((SrcirlsProjectionParams){ .name = name, .crop_height = 5 },
      SRCIRLS_ERROR_LIMIT, "not 0x5");
  check_refused ((SrcirlsProjectionParams){ .name = name,
                     .crop_width = 5,
                     .crop_height = SRCIRLS_MAX_CROP_SIDE + 1 },
      SRCIRLS_ERROR_LIMIT, "not 5x145");
  check_refused (
      (SrcirlsProjectionParams){
          .name = name, .dim = 4097, .crop_width = 128, .crop_height = 128 },
      SRCIRLS_ERROR_LIMIT, "not 4097");
  check_refused (
      (SrcirlsProjectionParams){
          .name = name, .dim = 500, .crop_width = 4, .crop_height = 4 },
      SRCIRLS_ERROR_INVALID, "not 500");
}

static void
check_damaged (const SrcirlsProjectionParams *params, GBytes *state)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (srcirls_projection_restore (params, state, NULL, &error));
  g_assert_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED);
}

static void
test_damaged_state (gconstpointer name)
{
  SrcirlsProjectionParams params = {
    .name = name, .dim = 32, .crop_width = 8, .crop_height = 8
  };
  g_auto (Sketches) faces = sketch (&params, 0, 2, 2, 1);
  g_autoptr (SrcirlsProjection) projection = fit_to (&params, &faces);
  GBytes *state = srcirls_projection_get_state (projection);
  gsize size = MAX (g_bytes_get_size (state), 4);
  g_autoptr (GBytes) longer = g_bytes_new_take (g_malloc0 (size + 1), size + 1);
  g_autoptr (GBytes) not_numbers =
      g_bytes_new_take (g_strnfill (size, '\xff'), size);

  params = *srcirls_projection_get_params (projection);
  check_damaged (&params, longer);
  check_damaged (&params, not_numbers);
  params.dim = 0;
  check_damaged (&params, state);
  params.dim = 1000;
  check_damaged (&params, state);
}

static void
test_learned_needs_its_size (void)
{
  check_refused (
      (SrcirlsProjectionParams){
          .name = "learned", .crop_width = 84, .crop_height = 96 },
      SRCIRLS_ERROR_INVALID, "from 84x96");
  check_refused ((SrcirlsProjectionParams){ .name = "learned",
                     .dim = 504,
                     .crop_width = 128,
                     .crop_height = 128 },
      SRCIRLS_ERROR_INVALID, "not 504");
}

static void
test_learned_knows_its_model (void)
{
  SrcirlsProjectionParams params = { .name = "learned",
    .dim = 256,
    .crop_width = 128,
    .crop_height = 128,
    .model = g_intern_string (SRCIRLS_FIRST_MODEL) };
  g_autoptr (GBytes) other = g_bytes_new_take (g_strnfill (64, 'a'), 64);
  g_autoptr (GError) error = NULL;

  if (!g_getenv ("SRCIRLS_MODEL_DIR")) {
    g_test_skip ("needs OpenVINO and the models");
    return;
  }

  g_autoptr (SrcirlsProjection) projection =
      srcirls_projection_fit (&params, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (
      g_bytes_get_size (srcirls_projection_get_state (projection)), ==, 64);
  g_assert_null (srcirls_projection_restore (&params, other, NULL, &error));
  g_assert_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_WRONG_MODEL);
}

int
main (int argc, char **argv)
{
  static const struct {
    const gchar *name;
    GTestDataFunc run;
  } model_free_tests[] = {
    { "any-size", test_any_size },
    { "any-dim", test_any_dim },
    { "blank", test_blank },
    { "tells-people-apart", test_tells_people_apart },
    { "refusals", test_refusals },
    { "damaged-state", test_damaged_state },
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/projection/names", test_names);
  g_test_add_func ("/projection/learned/size", test_learned_needs_its_size);
  g_test_add_func ("/projection/learned/model", test_learned_knows_its_model);
  for (const gchar *const *name = srcirls_projection_names (); *name; name++) {
    if (!srcirls_projection_needs_calibration (*name))
      continue;
    for (gsize i = 0; i < G_N_ELEMENTS (model_free_tests); i++) {
      g_autofree gchar *path = g_strdup_printf (
          "/projection/%s/%s", *name, model_free_tests[i].name);

      g_test_add_data_func (path, *name, model_free_tests[i].run);
    }
  }
  return g_test_run ();
}
