#include "match/calibration.h"

#include <string.h>

#include "match/tail.h"
#include "sketches.h"

static GBytes *
calibrate (const SrcirlsProjectionParams *params, const Sketches *faces,
    gchar **shortfall)
{
  g_autoptr (GError) error = NULL;
  GBytes *calibration =
      srcirls_calibration_fit (params, &faces->set, shortfall, &error);

  g_assert_no_error (error);
  return calibration;
}

static gdouble *
chances_of (const SrcirlsProjectionParams *params, SrcirlsSolverKind kind,
    const Sketches *faces, const Sketches *probes)
{
  SrcirlsSolverParams solver = { .kind = kind,
    .lambda = srcirls_projection_lambda (params->name) };
  g_autofree gchar *shortfall = NULL;
  g_autoptr (GBytes) calibration = calibrate (params, faces, &shortfall);
  g_autoptr (SrcirlsProjection) projection = fit_to (params, faces);
  g_autofree gfloat *enrolled = features_of (projection, faces);
  g_autofree gfloat *probed = features_of (projection, probes);
  g_autoptr (SrcirlsMatcher) matcher = srcirls_matcher_new (enrolled,
      faces->labels, faces->set.count, dim_of (projection), &solver, NULL);
  g_autofree SrcirlsMatch *matches = g_new (SrcirlsMatch, probes->set.count);
  gdouble *chances = g_new (gdouble, probes->set.count);

  g_assert_null (shortfall);
  g_assert_true (srcirls_matcher_match (
      matcher, probed, probes->set.count, matches, NULL));
  for (guint i = 0; i < probes->set.count; i++)
    chances[i] = srcirls_calibration_chance (calibration, &solver, &matches[i]);
  return chances;
}

static gdouble
share_named (const gdouble *chances, const Sketches *probes, gdouble rate)
{
  gdouble named = 0;

  for (guint i = 0; i < probes->set.count; i++)
    named += chances[i] <= rate;
  return named / probes->set.count;
}

/* A chance is a promise about galleries on average: any one has its luck. */
static void
test_chance_is_honest (gconstpointer name)
{
  const guint n_galleries = 8;
  SrcirlsProjectionParams params = {
    .name = name, .dim = 256, .crop_width = 20, .crop_height = 20
  };
  g_auto (Sketches) strangers = sketch (&params, 1000, 400, 1, 3);
  gdouble in_bulk = 0, in_tail = 0, by_nearest = 0, rightly = 0;

  for (guint i = 0; i < n_galleries; i++) {
    g_auto (Sketches) faces = sketch (&params, 16 * i, 16, 5, 1);
    g_auto (Sketches) known = sketch (&params, 16 * i, 16, 2, 2);
    g_autofree gdouble *of_known =
        chances_of (&params, SRCIRLS_SOLVER_IRLS, &faces, &known);
    g_autofree gdouble *of_strangers =
        chances_of (&params, SRCIRLS_SOLVER_IRLS, &faces, &strangers);
    /* Its residuals are on another scale. */
    g_autofree gdouble *of_nearest =
        chances_of (&params, SRCIRLS_SOLVER_NEAREST, &faces, &strangers);

    rightly += share_named (of_known, &known, 0.001) / n_galleries;
    in_bulk += share_named (of_strangers, &strangers, 0.1) / n_galleries;
    in_tail += share_named (of_strangers, &strangers, 0.01) / n_galleries;
    by_nearest += share_named (of_nearest, &strangers, 0.01) / n_galleries;
  }
  g_assert_cmpfloat (rightly, >=, 0.9);
  g_assert_cmpfloat (in_bulk, >, 0.01);
  g_assert_cmpfloat (in_bulk, <=, 0.1);
  g_assert_cmpfloat (in_tail, <=, 0.01);
  g_assert_cmpfloat (by_nearest, <=, 0.01);
}

static void
test_large_gallery_is_sampled (void)
{
  SrcirlsProjectionParams params = {
    .name = "downsample", .dim = 64, .crop_width = 12, .crop_height = 12
  };
  g_auto (Sketches) faces = sketch (&params, 0, 3000, 2, 1);
  g_auto (Sketches) strangers = sketch (&params, 5000, 400, 1, 3);
  g_autofree gdouble *chances =
      chances_of (&params, SRCIRLS_SOLVER_NEAREST, &faces, &strangers);

  g_assert_cmpfloat (share_named (chances, &strangers, 0.05), <=, 0.05);
}

static const SrcirlsSolverParams default_solver = { 0 };
static const SrcirlsMatch perfect = { { 0, 0, 1 }, { 1, 1, 0 } };

static void
test_too_few (void)
{
  static const guint galleries[][2] = { { 0, 0 }, { 1, 50 }, { 3, 20 },
    { 15, 1 } };
  SrcirlsProjectionParams params = {
    .name = "random", .crop_width = 16, .crop_height = 16
  };

  for (gsize i = 0; i < G_N_ELEMENTS (galleries); i++) {
    g_auto (Sketches) faces =
        sketch (&params, 0, galleries[i][0], galleries[i][1], 1);
    g_autofree gchar *shortfall = NULL;
    g_autoptr (GBytes) calibration = calibrate (&params, &faces, &shortfall);

    g_assert_nonnull (strstr (shortfall, "needs 4 people and 16 faces"));
    g_assert_cmpfloat (
        srcirls_calibration_chance (calibration, &default_solver, &perfect), ==,
        1);
  }
}

static void
test_model_needs_none (void)
{
  SrcirlsProjectionParams params = {
    .name = "learned", .crop_width = 128, .crop_height = 128
  };
  g_auto (Sketches) faces = sketch (&params, 0, 1, 1, 1);
  g_autofree gchar *shortfall = NULL;
  g_autoptr (GBytes) calibration = calibrate (&params, &faces, &shortfall);

  g_assert_null (shortfall);
  g_assert_cmpuint (g_bytes_get_size (calibration), ==, 0);
}

static void
test_stored_form (void)
{
  /* Lambda, then the location and scale by residual and by similarity. */
  static const gfloat stored[] = { 0.25F, 0.5F, 0.1F, 0.2F, 0.05F };
  g_autoptr (GBytes) calibration = g_bytes_new_static (stored, sizeof stored);
  SrcirlsMatch match = { { 0, 0.6F, 0.5F }, { 1, 0.8F, 0 } };
  SrcirlsSolverParams solver = { .lambda = 0.25F };

  g_assert_cmpfloat_with_epsilon (
      srcirls_calibration_chance (calibration, &solver, &match),
      1 - exp (-exp ((0.5 - atanh (0.8) + atanh (0.6) / 2) / 0.1)), 1e-6);
  solver.lambda = 0.5F;
  g_assert_cmpfloat_with_epsilon (
      srcirls_calibration_chance (calibration, &solver, &match),
      1 - exp (-exp ((0.2 - atanh (0.5)) / 0.05)), 1e-7);
}

static void
test_malformed (void)
{
  static const gfloat tails[][2] = { { 0, 0 }, { 0, -1 }, { NAN, 1 },
    { 0, NAN }, { -INFINITY, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (tails); i++) {
    gfloat stored[] = { 1, tails[i][0], tails[i][1], tails[i][0], tails[i][1] };

    for (gsize size = 0; size <= sizeof stored; size++) {
      g_autoptr (GBytes) calibration = g_bytes_new (stored, size);

      g_assert_cmpfloat (
          srcirls_calibration_chance (calibration, &default_solver, &perfect),
          ==, 1);
    }
  }
}

/* The fitted chance of a score that one stranger in a thousand reaches. */
static gdouble
chance_of_rare_score (guint n_people, guint n_copies, gdouble growth)
{
  guint count = n_people * n_copies;
  g_autofree gdouble *scores = g_new (gdouble, count);
  g_autofree guint32 *people = g_new (guint32, count);

  for (guint i = 0; i < count; i++) {
    people[i] = i % n_people;
    scores[i] = 3 - 0.5 * log (-log ((people[i] + 0.5) / n_people));
  }
  return srcirls_tail_chance (
      srcirls_tail_fit (scores, people, count, n_people, growth),
      3 - 0.5 * log (0.001));
}

static void
test_tail_recovers_gumbel (void)
{
  g_assert_cmpfloat_with_epsilon (
      chance_of_rare_score (2000, 1, 1), 0.001, 0.0001);
  g_assert_cmpfloat_with_epsilon (
      chance_of_rare_score (2000, 1, 10), 0.01, 0.001);
  g_assert_cmpfloat (chance_of_rare_score (6, 1, 1), >, 0.005);

  /* Copies of a picture are not worth new pictures. */
  g_assert_cmpfloat (chance_of_rare_score (6, 50, 1), >, 0.005);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const gchar *const *name = srcirls_projection_names (); *name; name++) {
    g_autofree gchar *path = g_strconcat ("/calibration/honest/", *name, NULL);

    if (srcirls_projection_needs_calibration (*name))
      g_test_add_data_func (path, *name, test_chance_is_honest);
  }
  g_test_add_func ("/calibration/large", test_large_gallery_is_sampled);
  g_test_add_func ("/calibration/too-few", test_too_few);
  g_test_add_func ("/calibration/model", test_model_needs_none);
  g_test_add_func ("/calibration/stored-form", test_stored_form);
  g_test_add_func ("/calibration/malformed", test_malformed);
  g_test_add_func ("/calibration/tail", test_tail_recovers_gumbel);
  return g_test_run ();
}
