/* The verdict on a view. */
#include "match/decision.h"

#include <math.h>

#include "solver/kernels.h"

#define RATE SRCIRLS_DEFAULT_STRANGER_RATE

static const SrcirlsView good_view = {
  .detection = { .box = { 0, 0, 80, 100 },
      .confidence = 0.92F,
      .has_landmarks = TRUE },
  .feature = (gfloat[]){ 1 },
  .quality = 1.25F,
};
static const SrcirlsMatch lone_match = {
  .best = { 0, 0.6F, 0.8F },
  .rival = { SRCIRLS_LABEL_STRANGER, 1, 0 },
};

static SrcirlsStatus
status_of (SrcirlsMatch match, SrcirlsView view, gdouble chance)
{
  return srcirls_decide (&match, &view, srcirls_odds_plain (chance), RATE)
      .status;
}

static void
test_the_rate_is_the_bar (void)
{
  g_assert_cmpint (
      status_of (lone_match, good_view, RATE), ==, SRCIRLS_STATUS_KNOWN);
  g_assert_cmpint (status_of (lone_match, good_view, 2 * RATE), ==,
      SRCIRLS_STATUS_UNDECIDED);
  g_assert_cmpint (
      status_of (lone_match, good_view, 0.5), ==, SRCIRLS_STATUS_UNKNOWN);
  g_assert_cmpint (srcirls_decide (&lone_match, &good_view,
                       srcirls_odds_plain (2 * RATE), 0.01)
                       .status,
      ==, SRCIRLS_STATUS_KNOWN);
  g_assert_cmpfloat_with_epsilon (srcirls_score (RATE), 0.5, 1e-9);
  g_assert_cmpfloat_with_epsilon (srcirls_score (RATE / 100), 0.909, 1e-3);
}

static SrcirlsReason
reason_of (SrcirlsMatch match, SrcirlsView view, SrcirlsOdds odds)
{
  SrcirlsVerdict verdict = srcirls_decide (&match, &view, odds, RATE);

  g_assert_cmpint (verdict.status, ==, SRCIRLS_STATUS_UNDECIDED);
  return verdict.reason;
}

static void
test_a_poor_view_may_be_named_but_is_never_unknown (void)
{
  SrcirlsView view = good_view;

  view.weakness = SRCIRLS_REASON_DARK;
  for (gint percent = 50; percent < 108; percent++) {
    view.quality = (gfloat) percent / 100;
    g_assert_cmpint (
        status_of (lone_match, view, 1e-9), ==, SRCIRLS_STATUS_KNOWN);
    g_assert_cmpint (reason_of (lone_match, view, srcirls_odds_plain (1)), ==,
        SRCIRLS_REASON_DARK);
  }
  view.quality = 0.4F;
  g_assert_cmpint (reason_of (lone_match, view, srcirls_odds_plain (1e-9)), ==,
      SRCIRLS_REASON_DARK);
}

static void
test_a_clear_view_says_why_it_is_undecided (void)
{
  SrcirlsMatch shared = lone_match;
  SrcirlsOdds sure = srcirls_odds_plain (1e-9), rivalled = sure;
  SrcirlsOdds weak = srcirls_odds_plain (0.01), common = weak;

  shared.rival = (SrcirlsCandidate){ 1, 0.62F, 0.3F };
  rivalled.rivalled = TRUE;
  common.if_usual = 1e-6;
  g_assert_cmpint (
      reason_of (shared, good_view, sure), ==, SRCIRLS_REASON_AMBIGUOUS);
  g_assert_cmpint (reason_of (lone_match, good_view, rivalled), ==,
      SRCIRLS_REASON_AMBIGUOUS);
  g_assert_cmpint (
      reason_of (lone_match, good_view, weak), ==, SRCIRLS_REASON_WEAK_MATCH);
  g_assert_cmpint (
      reason_of (lone_match, good_view, common), ==, SRCIRLS_REASON_COMMON);
}

/* Sets @feature to @base, which may be NULL, plus so much @noise. */
static void
vary (gfloat *feature, const gfloat *base, gdouble noise, guint dim)
{
  for (guint i = 0; i < dim; i++)
    feature[i] = (base ? base[i] : 0) +
        (gfloat) (noise * g_test_rand_double_range (-1, 1) * sqrt (3.0 / dim));
  srcirls_scale_to_unit (feature, dim);
}

#define N_PEOPLE 8

/* One face a person; and then a probe, and a condition. */
typedef struct {
  const SrcirlsModel *model;
  gfloat features[N_PEOPLE * SRCIRLS_MAX_MODEL_DIM];
  gfloat probe[SRCIRLS_MAX_MODEL_DIM], condition[SRCIRLS_MAX_MODEL_DIM];
} Scene;

/* Of the probe as the first of so many people. */
static SrcirlsOdds
odds_in (Scene *scene, guint n_people, gfloat quality, SrcirlsOthers others)
{
  const SrcirlsGallery gallery = { .projection.dim = scene->model->dim,
    .n_people = n_people,
    .n_faces = n_people,
    .labels = (const guint32[N_PEOPLE]){ 0, 1, 2, 3, 4, 5, 6, 7 },
    .features = scene->features,
    .copies = scene->features };
  const SrcirlsView view = { .feature = scene->probe, .quality = quality };
  const SrcirlsMatch match = { .best.label = 0, .rival.label = 1 };
  const SrcirlsCoefficient part = { .index = 0, .value = 0.5F };
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof part);
  g_autoptr (SrcirlsPeers) peers = srcirls_peers_new (&gallery, scene->model);

  g_array_append_val (parts, part);
  return srcirls_odds_by_cohort (peers, &view, &match, parts, others);
}

static SrcirlsOdds
usual_odds (Scene *scene, guint n_people)
{
  return odds_in (scene, n_people, SRCIRLS_USUAL_QUALITY, (SrcirlsOthers){ 0 });
}

static void
test_odds (gconstpointer name)
{
  Scene scene = { .model = srcirls_model_get (name, NULL) };
  guint dim = scene.model->dim;

  for (gint trial = 0; trial < 30; trial++) {
    for (gsize i = 0; i < N_PEOPLE; i++)
      vary (scene.features + i * dim, NULL, 1, dim);
    vary (
        scene.probe, scene.features, g_test_rand_double_range (0.3, 0.6), dim);

    SrcirlsOdds odds = usual_odds (&scene, N_PEOPLE);

    g_assert_cmpfloat (odds.chance, >, 0);
    g_assert_cmpfloat (odds.chance, <, RATE);
    g_assert_false (odds.rivalled);

    vary (scene.features + dim, scene.features, 0.2, dim);
    g_assert_true (usual_odds (&scene, N_PEOPLE).rivalled);

    vary (scene.probe, NULL, 1, dim);
    g_assert_cmpfloat (usual_odds (&scene, N_PEOPLE).chance, >, RATE);
  }
}

/* Faces in the condition have a cosine of about 0.4 to each other. */
static void
put_in_condition (const Scene *scene, gfloat *feature)
{
  vary (feature, scene->condition, 1.2, scene->model->dim);
}

static void
test_what_is_shared_is_no_identity (void)
{
  Scene scene = { .model = srcirls_model_get ("mbf", NULL) };
  guint dim = scene.model->dim;
  SrcirlsLikeness seen[N_PEOPLE];
  const SrcirlsLikeness *people[N_PEOPLE], *reversed[N_PEOPLE];

  vary (scene.condition, NULL, 1, dim);
  for (gsize i = 0; i < N_PEOPLE; i++) {
    put_in_condition (&scene, scene.probe);
    seen[i] = srcirls_likeness_of (scene.model, scene.probe);
    people[i] = reversed[N_PEOPLE - 1 - i] = &seen[i];
    vary (scene.features + i * dim, NULL, 1, dim);
  }
  put_in_condition (&scene, scene.features);
  do
    put_in_condition (&scene, scene.probe);
  while (usual_odds (&scene, N_PEOPLE).chance > RATE);

  /* That stranger would be named, but for the camera's other people. */
  gdouble chance = odds_in (&scene, N_PEOPLE, SRCIRLS_USUAL_QUALITY,
      (SrcirlsOthers){ people, N_PEOPLE })
                       .chance;

  g_assert_cmpfloat (chance, >, RATE);
  g_assert_cmpfloat (odds_in (&scene, N_PEOPLE, SRCIRLS_USUAL_QUALITY,
                         (SrcirlsOthers){ reversed, N_PEOPLE })
                         .chance,
      ==, chance);

  /* The other enrolled people serve as well, and the person is still named. */
  for (gsize i = 1; i < N_PEOPLE; i++)
    put_in_condition (&scene, scene.features + i * dim);
  g_assert_cmpfloat (usual_odds (&scene, N_PEOPLE).chance, >, RATE);
  vary (scene.probe, scene.features, 0.5, dim);
  g_assert_cmpfloat (usual_odds (&scene, N_PEOPLE).chance, <, RATE);
}

static void
test_what_a_name_needs (void)
{
  Scene scene = { .model = srcirls_model_get ("mbf", NULL) };
  guint dim = scene.model->dim;

  for (gsize i = 0; i < N_PEOPLE; i++)
    vary (scene.features + i * dim, NULL, 1, dim);
  vary (scene.probe, scene.features, 2, dim);

  /* More with nobody else to compare, and less from a weak view. */
  gdouble chance = usual_odds (&scene, N_PEOPLE).chance;

  g_assert_cmpfloat (usual_odds (&scene, 1).chance, >, chance);
  g_assert_cmpfloat (
      odds_in (&scene, N_PEOPLE, 0.7F, (SrcirlsOthers){ 0 }).chance, <, chance);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision/rate", test_the_rate_is_the_bar);
  g_test_add_func ("/decision/poor-views",
      test_a_poor_view_may_be_named_but_is_never_unknown);
  g_test_add_func (
      "/decision/reasons", test_a_clear_view_says_why_it_is_undecided);
  g_test_add_func ("/decision/shared", test_what_is_shared_is_no_identity);
  g_test_add_func ("/decision/needs", test_what_a_name_needs);
  g_test_add_data_func ("/decision/odds/mbf", "mbf", test_odds);
  g_test_add_data_func ("/decision/odds/sface", "sface", test_odds);
  g_test_add_data_func ("/decision/odds/retail-0095", "retail-0095", test_odds);
  return g_test_run ();
}
