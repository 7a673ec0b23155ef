#include "match/matcher.h"
#include "solver-samples.h"

#define STRANGER SRCIRLS_LABEL_STRANGER
#define DIM 96
#define FACES 600
#define PROBES 60

static const SrcirlsSolverParams params = { .lambda = 0.1F };
static const gfloat axes[] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0 };

static SrcirlsMatch
match_one (const gfloat *features, const guint32 *labels, guint count,
    const gfloat probe[4])
{
  g_autoptr (SrcirlsMatcher) matcher =
      srcirls_matcher_new (features, labels, count, 4, &params, NULL);
  SrcirlsMatch match;

  g_assert_true (srcirls_matcher_match (matcher, probe, 1, &match, NULL));
  return match;
}

static void
assert_candidate (SrcirlsCandidate candidate, guint32 label, gdouble residual,
    gdouble similarity)
{
  g_assert_cmpuint (candidate.label, ==, label);
  g_assert_cmpfloat_with_epsilon (candidate.residual, residual, 2e-3);
  g_assert_cmpfloat_with_epsilon (candidate.similarity, similarity, 1e-5);
}

static void
test_too_few_people (void)
{
  SrcirlsMatch match = match_one (NULL, NULL, 0, axes);

  assert_candidate (match.best, STRANGER, 1, 0);
  assert_candidate (match.rival, STRANGER, 1, 0);
  match = match_one (axes, (guint32[]){ 7 }, 1, axes);
  assert_candidate (match.best, 7, 0.1, 1);
  assert_candidate (match.rival, STRANGER, 1, 0);
  match = match_one (axes, (guint32[]){ STRANGER }, 1, axes);
  assert_candidate (match.best, STRANGER, 1, 0);
  assert_candidate (match.rival, STRANGER, 0.1, 1);
}

static void
test_strangers_are_only_rivals (void)
{
  const SrcirlsMatch match = match_one (
      axes, (guint32[]){ STRANGER, 3, 1 }, 3, (gfloat[]){ 0.8F, 0.6F, 0, 0 });

  assert_candidate (match.best, 3, hypot (0.8, 0.1), 0.6);
  assert_candidate (match.rival, STRANGER, hypot (0.6, 0.1), 0.8);
}

static void
test_nothing_explained (void)
{
  const guint32 labels[] = { 0, 1, 2 };
  SrcirlsMatch match =
      match_one (axes, labels, 3, (gfloat[]){ 0, 0.03F, 0.04F, 0.99875F });

  assert_candidate (match.best, 2, 1, 0.04);
  assert_candidate (match.rival, 1, 1, 0.03);
  match = match_one (axes, labels, 3, (gfloat[4]){ 0 });
  assert_candidate (match.best, 0, 1, 0);
}

static void
test_opposite_is_no_match (void)
{
  const SrcirlsMatch match =
      match_one (axes, (guint32[]){ 0, 1 }, 2, (gfloat[]){ -0.8F, 0.6F, 0, 0 });

  assert_candidate (match.best, 1, hypot (0.8, 0.1), 0.6);
  assert_candidate (match.rival, 0, 1, -0.8);
}

static void
test_one_face_under_two_names (void)
{
  const SrcirlsMatch match = match_one (
      (gfloat[]){ 1, 0, 0, 0, 1, 0, 0, 0 }, (guint32[]){ 0, 1 }, 2, axes);

  g_assert_cmpfloat_with_epsilon (match.best.residual, 0.55, 2e-3);
  g_assert_cmpfloat_with_epsilon (match.rival.residual, 0.55, 2e-3);
}

typedef struct {
  gfloat *features, probes[PROBES][DIM];
  guint32 labels[FACES];
  SrcirlsMatcher *matcher;
  SrcirlsMatch matches[PROBES];
} Crowd;

/* Labels come out of order, and each returns after a gap. */
static void
crowd_set_up (Crowd *crowd, gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  crowd->features = draw_rows (rand, FACES, DIM, 5, 0.8);
  for (guint face = 0; face < FACES; face++)
    crowd->labels[face] = face / 5 * 37 % 60;
  for (gsize i = 0; i < PROBES; i++)
    draw_near (rand, crowd->features + i * 10 * DIM, 1, crowd->probes[i], DIM);
  crowd->matcher = srcirls_matcher_new (
      crowd->features, crowd->labels, FACES, DIM, &params, NULL);
  g_assert_true (srcirls_matcher_match (
      crowd->matcher, crowd->probes[0], PROBES, crowd->matches, NULL));
}

static void
crowd_tear_down (Crowd *crowd, gconstpointer data)
{
  srcirls_matcher_free (crowd->matcher);
  g_free (crowd->features);
}

static SrcirlsCandidate
plain_candidate (
    const Crowd *crowd, const gfloat *probe, GArray *terms, guint32 label)
{
  gfloat rest[DIM];
  gdouble similarity = -1, sum = 0;

  memcpy (rest, probe, sizeof rest);
  for (guint i = 0; i < terms->len; i++) {
    const SrcirlsCoefficient term =
        g_array_index (terms, SrcirlsCoefficient, i);

    if (crowd->labels[term.index] == label) {
      plain_axpy (
          -term.value, crowd->features + (gsize) term.index * DIM, rest, DIM);
      sum += term.value;
    }
  }
  for (gsize face = 0; face < FACES; face++)
    if (crowd->labels[face] == label)
      similarity = fmax (
          similarity, plain_dot (crowd->features + face * DIM, probe, DIM));
  return (SrcirlsCandidate){ label,
    sum > 0 ? (gfloat) make_unit (rest, DIM) : 1, (gfloat) similarity };
}

static void
test_follows_from_coefficients (Crowd *crowd, gconstpointer data)
{
  for (gsize i = 0; i < PROBES; i++) {
    const SrcirlsMatch match = crowd->matches[i];
    g_autoptr (GArray) terms =
        srcirls_matcher_explain (crowd->matcher, crowd->probes[i], NULL);

    for (guint k = 1; k < terms->len; k++)
      g_assert_cmpfloat (
          fabsf (g_array_index (terms, SrcirlsCoefficient, k).value), <=,
          fabsf (g_array_index (terms, SrcirlsCoefficient, k - 1).value));
    g_assert_cmpuint (match.best.label, ==, crowd->labels[i * 10]);
    for (guint32 label = 0; label < 60; label++) {
      const SrcirlsCandidate plain =
          plain_candidate (crowd, crowd->probes[i], terms, label);

      if (label == match.best.label)
        assert_candidate (match.best, label, plain.residual, plain.similarity);
      else if (label == match.rival.label)
        assert_candidate (match.rival, label, plain.residual, plain.similarity);
      else
        g_assert_cmpfloat (plain.residual, >, match.rival.residual - 1e-5);
    }
  }
}

static gpointer
match_backwards (gpointer data)
{
  Crowd *crowd = data;

  for (guint i = PROBES; i-- > 0;) {
    SrcirlsMatch match;

    g_assert_true (srcirls_matcher_match (
        crowd->matcher, crowd->probes[i], 1, &match, NULL));
    g_assert_cmpmem (&match, sizeof match, &crowd->matches[i], sizeof match);
  }
  return NULL;
}

static void
test_same_on_any_thread (Crowd *crowd, gconstpointer data)
{
  GThread *threads[4];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("match", match_backwards, crowd);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/matcher/too-few-people", test_too_few_people);
  g_test_add_func ("/matcher/strangers", test_strangers_are_only_rivals);
  g_test_add_func ("/matcher/nothing-explained", test_nothing_explained);
  g_test_add_func ("/matcher/opposite", test_opposite_is_no_match);
  g_test_add_func ("/matcher/two-names", test_one_face_under_two_names);
  g_test_add ("/matcher/follows-from-coefficients", Crowd, NULL, crowd_set_up,
      test_follows_from_coefficients, crowd_tear_down);
  g_test_add ("/matcher/same-on-any-thread", Crowd, NULL, crowd_set_up,
      test_same_on_any_thread, crowd_tear_down);
  return g_test_run ();
}
