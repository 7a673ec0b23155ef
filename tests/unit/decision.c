/* The verdict on a view. */
#include "recognition/decision.h"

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
  return srcirls_decide (&match, &view, TRUE, chance, RATE).status;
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
  g_assert_cmpint (
      srcirls_decide (&lone_match, &good_view, TRUE, 2 * RATE, 0.01).status, ==,
      SRCIRLS_STATUS_KNOWN);
  g_assert_cmpfloat_with_epsilon (srcirls_score (RATE), 0.5, 1e-9);
  g_assert_cmpfloat_with_epsilon (srcirls_score (RATE / 100), 0.909, 1e-3);
}

static void
test_poor_views_are_undecided (void)
{
  SrcirlsView weak = good_view, hidden = good_view, small = good_view;

  weak.strength = 0.8F;
  hidden.detection.confidence = 0.65F;
  small.detection.box.width = 20;
  g_assert_cmpint (
      status_of (lone_match, weak, 1e-9), ==, SRCIRLS_STATUS_UNDECIDED);
  g_assert_cmpint (
      status_of (lone_match, hidden, 1e-9), ==, SRCIRLS_STATUS_UNDECIDED);
  g_assert_cmpint (
      status_of (lone_match, weak, 1), ==, SRCIRLS_STATUS_UNDECIDED);
  g_assert_cmpint (
      status_of (lone_match, hidden, 1), ==, SRCIRLS_STATUS_UNDECIDED);
  g_assert_cmpint (
      status_of (lone_match, small, 1), ==, SRCIRLS_STATUS_UNDECIDED);
}

static void
test_two_who_fit_are_undecided (void)
{
  SrcirlsMatch shared = lone_match, alike = lone_match, distant = lone_match;

  shared.rival = (SrcirlsCandidate){ 1, 0.62F, 0.3F };
  alike.rival = (SrcirlsCandidate){ 1, 0.99F, 0.7F };
  distant.rival = (SrcirlsCandidate){ 1, 0.99F, 0.45F };
  g_assert_cmpint (
      status_of (shared, good_view, 1e-9), ==, SRCIRLS_STATUS_UNDECIDED);
  g_assert_cmpint (
      status_of (alike, good_view, 1e-9), ==, SRCIRLS_STATUS_UNDECIDED);
  g_assert_cmpint (
      status_of (distant, good_view, 1e-9), ==, SRCIRLS_STATUS_KNOWN);
}

static void
test_a_match_is_worth_less_in_a_larger_gallery (void)
{
  for (gint trial = 0; trial < 200; trial++) {
    SrcirlsCandidate found = { .residual =
                                   (gfloat) g_test_rand_double_range (0, 0.9) };
    SrcirlsCandidate closer = { .residual = found.residual -
          0.01F * (found.residual > 0.01F) };
    guint photos = g_test_rand_int_range (1, 50),
          people = g_test_rand_int_range (1, 10000);
    gdouble chance =
        srcirls_learned_chance (&found, &good_view, photos, people);

    g_assert_cmpfloat (chance, >, 0);
    g_assert_cmpfloat (
        srcirls_learned_chance (&found, &good_view, photos + 1, people), >=,
        chance);
    g_assert_cmpfloat (
        srcirls_learned_chance (&found, &good_view, photos, 2 * people), >=,
        chance);
    g_assert_cmpfloat (
        srcirls_learned_chance (&closer, &good_view, photos, people), <=,
        chance);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision/rate", test_the_rate_is_the_bar);
  g_test_add_func ("/decision/poor-views", test_poor_views_are_undecided);
  g_test_add_func ("/decision/two-who-fit", test_two_who_fit_are_undecided);
  g_test_add_func (
      "/decision/gallery-size", test_a_match_is_worth_less_in_a_larger_gallery);
  return g_test_run ();
}
