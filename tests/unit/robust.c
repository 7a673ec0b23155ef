#include "match/robust.h"

#include "sketches.h"

#define SIDE 48

/* A gallery in memory, and its robust matcher. */
typedef struct {
  Sketches faces;
  SrcirlsProjection *projection;
  gfloat *features;
  SrcirlsGallery gallery;
  SrcirlsRobust *robust;
} Rig;

typedef struct {
  SrcirlsMatch match;
  gdouble chance;
} Outcome;

/* An ordinary match that found nothing, for a label that nobody has. */
static const Outcome clueless = { { { 1000, 0.99F, 0 }, { 1001, 1, 0 } }, 1 };

static Rig *
rig_new (guint n_people, guint n_each, gint side)
{
  SrcirlsProjectionParams params = {
    .name = "gradient", .dim = 128, .crop_width = side, .crop_height = side
  };
  Rig *rig = g_new (Rig, 1);

  rig->faces = sketch (&params, 0, n_people, n_each, 1);
  rig->projection = fit_to (&params, &rig->faces);
  rig->features = features_of (rig->projection, &rig->faces);
  rig->gallery = (SrcirlsGallery){
    .projection = *srcirls_projection_get_params (rig->projection),
    .calibration = g_bytes_new_static ("any", 3),
    .n_people = n_people,
    .n_faces = rig->faces.set.count,
    .labels = rig->faces.labels,
    .features = rig->features,
    .crops = rig->faces.set.crops,
  };
  rig->robust = srcirls_robust_new (&rig->gallery, NULL);
  return rig;
}

static void
rig_free (Rig *rig)
{
  srcirls_robust_free (rig->robust);
  g_bytes_unref (rig->gallery.calibration);
  g_free (rig->features);
  srcirls_projection_unref (rig->projection);
  sketches_clear (&rig->faces);
  g_free (rig);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

typedef enum {
  CLEAN,
  BLACK_HALF,
  TEXTURED_HALF,
  MOSTLY_NOISE,
  ALL_NOISE,
} Damage;

static void
spoil (guint8 *crop, gint side, Damage damage, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (gint i = 0; i < side * side; i++) {
    if (damage == BLACK_HALF && i >= side * side / 2)
      crop[i] = 0;
    else if (damage == TEXTURED_HALF && i % side < side / 2)
      crop[i] = 128 + 60 * sin (i * 0.3);
    else if (damage == ALL_NOISE ||
        (damage == MOSTLY_NOISE && g_rand_double (rand) < 0.6))
      crop[i] = g_rand_int (rand);
  }
}

static Outcome
revise (Rig *rig, guint person, Damage damage, Outcome outcome)
{
  const SrcirlsProjectionParams *params = &rig->gallery.projection;
  g_auto (Sketches) probe = sketch (params, person, 1, 1, 100 + person);

  spoil (probe.crops[0], params->crop_width, damage, person);

  g_autofree gfloat *feature = features_of (rig->projection, &probe);
  SrcirlsImage crop = { params->crop_width, params->crop_height,
    probe.crops[0] };
  SrcirlsView view = {
    .crop = &crop, .feature = feature, .dim = params->dim, .quality = 1
  };

  srcirls_robust_revise (rig->robust, &view, &outcome.match, &outcome.chance);
  return outcome;
}

static void
check_untouched (Outcome after, Outcome before)
{
  g_assert_cmpmem (
      &after.match, sizeof after.match, &before.match, sizeof before.match);
  g_assert_cmpfloat (after.chance, ==, before.chance);
}

static void
test_sees_past_damage (void)
{
  g_autoptr (Rig) rig = rig_new (14, 4, SIDE);

  for (Damage damage = CLEAN; damage <= MOSTLY_NOISE; damage++) {
    for (guint person = 0; person < 14; person += 3) {
      Outcome outcome = revise (rig, person, damage, clueless);

      g_assert_cmpuint (outcome.match.best.label, ==, person);
      g_assert_cmpfloat (outcome.chance, <=, 0.001);
    }
  }
}

static void
test_names_no_stranger (void)
{
  for (guint n_people = 2; n_people <= 14; n_people += 6) {
    g_autoptr (Rig) rig = rig_new (n_people, 4, SIDE);

    for (guint stranger = 100; stranger < 150; stranger++)
      g_assert_cmpfloat (
          revise (rig, stranger, stranger % (ALL_NOISE + 1), clueless).chance,
          >, 0.005);
  }
}

static void
test_keeps_a_surer_match (void)
{
  g_autoptr (Rig) rig = rig_new (6, 2, SIDE);
  Outcome sure = clueless;

  sure.chance = 1e-12;
  check_untouched (revise (rig, 0, MOSTLY_NOISE, sure), sure);
}

static void
test_leaves_enrolled_strangers_unnamed (void)
{
  g_autoptr (Rig) rig = rig_new (6, 2, SIDE);
  Outcome look_alike = clueless;

  look_alike.match.rival =
      (SrcirlsCandidate){ SRCIRLS_LABEL_STRANGER, 0.2F, 1 };
  g_assert_cmpfloat (revise (rig, 0, CLEAN, look_alike).chance, ==, 1);
}

static void
test_uncalibrated_names_nobody (void)
{
  g_autoptr (Rig) rig = rig_new (2, 1, SIDE);

  g_bytes_unref (rig->gallery.calibration);
  rig->gallery.calibration = g_bytes_new (NULL, 0);

  Outcome outcome = revise (rig, 1, BLACK_HALF, clueless);
  g_assert_cmpuint (outcome.match.best.label, ==, 1);
  g_assert_cmpfloat (outcome.chance, ==, 1);
}

static void
test_too_little_to_compare (void)
{
  g_autoptr (Rig) empty = rig_new (0, 0, SIDE);
  g_autoptr (Rig) lone = rig_new (1, 3, SIDE);
  g_autoptr (Rig) tiny = rig_new (5, 3, 7);

  check_untouched (revise (empty, 0, CLEAN, clueless), clueless);
  check_untouched (revise (lone, 0, CLEAN, clueless), clueless);
  check_untouched (revise (tiny, 0, CLEAN, clueless), clueless);
}

static void
test_any_crop_size (void)
{
  for (gint side = 8; side <= 128; side += 15) {
    g_autoptr (Rig) rig = rig_new (3, 2, side);

    g_assert_cmpuint (revise (rig, 2, CLEAN, clueless).match.best.label, ==, 2);
  }
}

/* People's subspaces are made on first use, by whichever thread comes. */
static gpointer
probe_the_last (gpointer rig)
{
  return GUINT_TO_POINTER (
      revise (rig, 199, BLACK_HALF, clueless).match.best.label);
}

static void
test_many_people_and_threads (void)
{
  g_autoptr (Rig) rig = rig_new (200, 2, 24);
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, probe_the_last, rig);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_assert_cmpuint (GPOINTER_TO_UINT (g_thread_join (threads[i])), ==, 199);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/robust/sees-past-damage", test_sees_past_damage);
  g_test_add_func ("/robust/names-no-stranger", test_names_no_stranger);
  g_test_add_func ("/robust/keeps-a-surer-match", test_keeps_a_surer_match);
  g_test_add_func (
      "/robust/enrolled-strangers", test_leaves_enrolled_strangers_unnamed);
  g_test_add_func ("/robust/uncalibrated", test_uncalibrated_names_nobody);
  g_test_add_func ("/robust/too-little-to-compare", test_too_little_to_compare);
  g_test_add_func ("/robust/any-crop-size", test_any_crop_size);
  g_test_add_func (
      "/robust/many-people-and-threads", test_many_people_and_threads);
  return g_test_run ();
}
