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
  .strength = 1.25F,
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
  SrcirlsView views[] = { good_view, good_view, good_view, good_view };
  const SrcirlsReason reasons[] = { SRCIRLS_REASON_DARK, SRCIRLS_REASON_UNCLEAR,
    SRCIRLS_REASON_SMALL, SRCIRLS_REASON_COVERED };

  views[0].strength = 0.8F;
  views[0].weakness = SRCIRLS_REASON_DARK;
  views[1].detection.confidence = 0.65F;
  views[2].detection.box.width = 20;
  views[3].weakness = SRCIRLS_REASON_COVERED;
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++) {
    g_assert_cmpint (
        status_of (lone_match, views[i], 1e-9), ==, SRCIRLS_STATUS_KNOWN);
    g_assert_cmpint (reason_of (lone_match, views[i], srcirls_odds_plain (1)),
        ==, reasons[i]);
  }
  views[0].strength = 0.4F;
  g_assert_cmpint (reason_of (lone_match, views[0], srcirls_odds_plain (1e-9)),
      ==, SRCIRLS_REASON_DARK);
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

static void
test_odds (gconstpointer name)
{
  const SrcirlsModel *model = srcirls_model_get (name, NULL);
  guint dim = model->dim;
  g_autofree gfloat *features = g_new (gfloat, 3 * (gsize) dim);
  gfloat *other = features + dim, *probe = other + dim;
  SrcirlsGallery gallery = { .projection.dim = dim,
    .n_faces = 2,
    .labels = (const guint32[]){ 0, 1 },
    .features = features };
  const SrcirlsView view = { .feature = probe, .strength = 1.3F };
  const SrcirlsMatch match = { .best.label = 0, .rival.label = 1 };

  for (gint trial = 0; trial < 100; trial++) {
    vary (features, NULL, 1, dim);
    vary (other, NULL, 1, dim);
    vary (probe, features, g_test_rand_double_range (0.3, 0.6), dim);
    gallery.n_people = g_test_rand_int_range (2, 10000);

    SrcirlsOdds odds = srcirls_odds_by_cohort (&gallery, model, &view, &match);

    g_assert_cmpfloat (odds.chance, >, 0);
    g_assert_cmpfloat (odds.chance, <, RATE);
    g_assert_false (odds.rivalled);

    gallery.n_people *= 100;
    g_assert_cmpfloat (
        srcirls_odds_by_cohort (&gallery, model, &view, &match).chance, >,
        odds.chance);

    vary (other, features, 0.2, dim);
    g_assert_true (
        srcirls_odds_by_cohort (&gallery, model, &view, &match).rivalled);

    vary (probe, NULL, 1, dim);
    g_assert_cmpfloat (
        srcirls_odds_by_cohort (&gallery, model, &view, &match).chance, >,
        RATE);
  }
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
  g_test_add_data_func ("/decision/odds/sface", "sface", test_odds);
  g_test_add_data_func ("/decision/odds/retail-0095", "retail-0095", test_odds);
  return g_test_run ();
}
