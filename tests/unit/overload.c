/* The scheduler's policy, on simulated cameras, processors and time. */
#include "live/overload.h"

#include <math.h>

#include "live/lag.h"

#define MAX_CAMERAS 200
#define N_WORKERS 2
#define FRAME_RATE 30
#define KEY_INTERVAL 60
#define REVIEW_FRAMES 8

/* In frames. A visitor is named after being analysed for long enough. */
#define VISIT 60
#define ENOUGH 15

/* Shares of what a frugal camera costs on average, with a visitor in view half
 * of the time. Without frugality, analysis costs twice as much. */
#define RECEIVING 0.05
#define DECODING 0.35
#define SEARCHING 0.3
#define RECOGNISING 0.6

typedef struct {
  SrcirlsShare *share;
  SrcirlsAllowance allowance;
  GRand *random;
  gdouble size;    /* by which its costs are multiplied */
  gboolean lonely; /* it has motion, but no visitors */
  gboolean decoding;
  guint visit_left, seen; /* frames */
  SrcirlsUrgency urgency;

  guint n_visits, n_named, n_pauses;
  guint wait, longest_wait; /* frames that came while it was not decoding */
} Camera;

typedef struct {
  SrcirlsOverload *overload;
  Camera cameras[MAX_CAMERAS];
  guint n_cameras, frame;
  gdouble speed;       /* how many frugal cameras the processors could serve */
  gboolean in_step;    /* all cameras have the same key frames and visits */
  gboolean has_chores; /* other work takes whatever time is left */
  gdouble delay, busy;
  guint n_visits, n_named, n_late;
} Site;

static void
site_init (Site *site, guint n_cameras, gdouble speed, gboolean in_step)
{
  *site = (Site){ .overload = srcirls_overload_new (N_WORKERS),
    .n_cameras = n_cameras,
    .speed = speed,
    .in_step = in_step };
  for (guint i = 0; i < n_cameras; i++)
    site->cameras[i] = (Camera){ .share = srcirls_overload_add (site->overload),
      .random = g_rand_new_with_seed (in_step ? 0 : i),
      .size = 1 };
}

static void
site_clear (Site *site)
{
  for (guint i = 0; i < site->n_cameras; i++)
    g_rand_free (site->cameras[i].random);
  srcirls_overload_free (site->overload);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Site, site_clear)

/* A visitor is in view half of the time. */
static void
move_visitors (Site *site, Camera *camera)
{
  if (camera->visit_left > 0) {
    camera->visit_left--;
  } else if (!camera->lonely &&
      g_rand_int_range (camera->random, 0, VISIT) == 0) {
    camera->visit_left = VISIT;
    camera->seen = 0;
    camera->n_visits++;
    site->n_visits++;
  }
}

/* Returns the cost of the frames since the last one that was analysed. */
static gdouble
analyse (Site *site, Camera *camera)
{
  gdouble cost = SEARCHING;

  camera->urgency = SRCIRLS_URGENCY_EMPTY;
  if (camera->visit_left > 0) {
    cost += RECOGNISING;
    camera->urgency = ++camera->seen < ENOUGH ? SRCIRLS_URGENCY_UNDECIDED
                                              : SRCIRLS_URGENCY_SETTLED;
    if (camera->seen == ENOUGH) {
      camera->n_named++;
      site->n_named++;
      site->n_late += site->delay > 0.75;
    }
  }
  if (!camera->decoding)
    return cost * FRAME_RATE / 5;
  if (!camera->allowance.frugal)
    return 2 * cost;
  return cost * fmin (1, 0.2 / camera->allowance.interval);
}

static void
ask_allowance (const Site *site, Camera *camera)
{
  camera->allowance = srcirls_overload_allow (site->overload, camera->share,
      (gdouble) site->frame / FRAME_RATE, TRUE, camera->urgency);
  camera->decoding = camera->allowance.shed != SRCIRLS_SHED_DELTA;
}

/* Returns its cost at this frame. */
static gdouble
play_camera (Site *site, guint index)
{
  Camera *camera = &site->cameras[index];
  guint frame = site->frame + (site->in_step ? 0 : 7 * index);
  gboolean was_decoding = camera->decoding;
  gdouble cost = RECEIVING;

  move_visitors (site, camera);
  if (camera->decoding || frame % KEY_INTERVAL == 0) {
    ask_allowance (site, camera);
    cost += DECODING;
    if (isfinite (camera->allowance.interval))
      cost += analyse (site, camera);
    else
      camera->urgency = SRCIRLS_URGENCY_EMPTY;
    if (!camera->decoding && camera->urgency != SRCIRLS_URGENCY_EMPTY)
      ask_allowance (site, camera);
  }
  camera->n_pauses += was_decoding && !camera->decoding;
  camera->wait = camera->decoding ? 0 : camera->wait + 1;
  camera->longest_wait = MAX (camera->longest_wait, camera->wait);
  return cost * camera->size;
}

/* The counts start anew. */
static void
play (Site *site, guint seconds)
{
  site->n_visits = site->n_named = site->n_late = 0;
  for (guint i = 0; i < site->n_cameras; i++) {
    Camera *camera = &site->cameras[i];

    camera->n_visits = camera->n_named = camera->n_pauses = 0;
  }
  for (guint n = 0; n < seconds * FRAME_RATE; n++) {
    gdouble load = 0;

    for (guint i = 0; i < site->n_cameras; i++)
      load += play_camera (site, i) / site->speed;
    site->delay = fmax (0, site->delay + (load - 1) / FRAME_RATE);
    site->busy += site->delay > 0 || site->has_chores ? 1 : load;
    if (++site->frame % REVIEW_FRAMES == 0) {
      srcirls_overload_review (site->overload,
          (gdouble) site->frame / FRAME_RATE, site->delay,
          site->busy / REVIEW_FRAMES);
      site->busy = 0;
    }
  }
}

static void
assert_nothing_is_shed (const Site *site)
{
  for (guint i = 0; i < site->n_cameras; i++) {
    const SrcirlsAllowance *allowance = &site->cameras[i].allowance;

    g_assert_false (
        allowance->frugal || allowance->shed || allowance->overloaded);
    g_assert_cmpfloat (allowance->interval, ==, allowance->usual_interval);
  }
}

static void
test_enough_time_sheds_nothing (void)
{
  g_auto (Site) site;

  site_init (&site, 7, 16, FALSE);
  play (&site, 60);
  assert_nothing_is_shed (&site);
}

static void
test_frugality_comes_first (void)
{
  g_auto (Site) site;

  site_init (&site, 14, 16, FALSE);
  play (&site, 120);
  g_assert_cmpuint (site.n_late, ==, 0);
  for (guint i = 0; i < site.n_cameras; i++) {
    const Camera *camera = &site.cameras[i];

    g_assert_cmpuint (camera->n_pauses, ==, 0);
    g_assert_true (camera->allowance.frugal);
    g_assert_cmpint (camera->allowance.shed, ==, SRCIRLS_SHED_DISPOSABLE);
  }
}

/* The names given, as a share of what the processors could give at best. Each
 * paused camera must still be received. */
static gdouble
efficiency (const Site *site)
{
  gdouble fitting =
      (site->speed - RECEIVING * site->n_cameras) / (1 - RECEIVING);

  return site->n_named / (site->n_visits * fmin (fitting / site->n_cameras, 1));
}

static void
check_overload (guint n_cameras, gdouble speed, gboolean in_step)
{
  g_auto (Site) site;

  site_init (&site, n_cameras, speed, in_step);
  play (&site, 300);
  g_test_message ("%u cameras where %g fit%s: efficiency %.2f, %u of %u late",
      n_cameras, speed, in_step ? ", in step" : "", efficiency (&site),
      site.n_late, site.n_named);
  g_assert_cmpfloat (efficiency (&site), >, 0.8);
  g_assert_cmpuint (site.n_late, <, site.n_named / 10);
  g_assert_true (site.cameras[0].allowance.overloaded || n_cameras <= speed);
  for (guint i = 0; i < n_cameras; i++)
    g_assert_cmpuint (site.cameras[i].longest_wait, <, 100 * FRAME_RATE);
}

static void
test_more_cameras_cost_no_names (void)
{
  static const gdouble speeds[] = { 4, 16, 64 }, excesses[] = { 1, 1.5, 3 };

  for (gsize i = 0; i < G_N_ELEMENTS (speeds); i++) {
    for (gsize j = 0; j < G_N_ELEMENTS (excesses); j++) {
      check_overload ((guint) (speeds[i] * excesses[j]), speeds[i], FALSE);
      check_overload ((guint) (speeds[i] * excesses[j]), speeds[i], TRUE);
    }
  }
}

static void
test_cameras_of_different_sizes (void)
{
  g_auto (Site) site;

  site_init (&site, 24, 16, FALSE);
  for (guint i = 0; i < site.n_cameras; i++)
    site.cameras[i].size = i % 4 == 0 ? 4 : 0.5;
  play (&site, 300);
  g_assert_cmpuint (site.n_late, <, site.n_named / 10);
  for (guint i = 0; i < site.n_cameras; i++)
    g_assert_cmpuint (site.cameras[i].n_named, >, site.cameras[i].n_visits / 5);
}

static void
test_the_plan_follows_the_processors (void)
{
  g_auto (Site) site;

  site_init (&site, 24, 64, FALSE);
  play (&site, 60);
  site.speed = 12;
  play (&site, 10);
  play (&site, 60);
  g_assert_cmpfloat (efficiency (&site), >, 0.8);
  g_assert_cmpuint (site.n_late, <, site.n_named / 10);
  site.speed = 64;
  play (&site, 20);
  assert_nothing_is_shed (&site);
}

static void
test_chores_keep_no_camera_paused (void)
{
  g_auto (Site) site;

  site_init (&site, 6, 3, FALSE);
  site.has_chores = TRUE;
  play (&site, 10);
  site.speed = 16;
  play (&site, 15);
  for (guint i = 0; i < site.n_cameras; i++)
    g_assert_true (site.cameras[i].decoding);
}

static void
test_a_hiccup_raises_no_alarm (void)
{
  g_auto (Site) site;

  site_init (&site, 4, 16, FALSE);
  site.delay = 0.8;
  for (guint second = 0; second < 10; second++) {
    play (&site, 1);
    g_assert_false (site.cameras[0].allowance.overloaded);
  }
  assert_nothing_is_shed (&site);
}

static void
test_a_lone_camera_is_slowed_but_not_paused (void)
{
  g_auto (Site) site;

  site_init (&site, 1, 0.6, FALSE);
  play (&site, 120);
  g_assert_cmpuint (site.cameras[0].n_pauses, ==, 0);
  g_assert_cmpfloat (site.delay, <, 2);
}

static void
test_visits_displace_empty_scenes (void)
{
  g_auto (Site) site;

  site_init (&site, 24, 8, FALSE);
  for (guint i = 0; i + 1 < site.n_cameras; i++)
    site.cameras[i].lonely = TRUE;
  play (&site, 300);
  /* By turns alone, it would be served about a third of the time. */
  g_assert_cmpuint (site.n_named, >, site.n_visits / 2);
}

static void
test_lag (void)
{
  SrcirlsLag stalled = { 0 }, slow = { 0 };

  for (guint i = 1; i <= 300; i++) {
    GstClockTime time = i * GST_SECOND / 10;
    /* Nothing comes from 10 to 13 s, and then the backlog at ten times the
     * pace. */
    gdouble now = i < 100 ? i / 10.0 : fmax (i / 10.0, 13 + (i - 100) / 100.0);

    srcirls_lag_note (&stalled, time, now);
    srcirls_lag_forgive (&stalled);
    g_assert_cmpfloat_with_epsilon (stalled.seconds, now - i / 10.0, 0.01);

    /* A camera whose timestamps run a sixth too slow. */
    srcirls_lag_note (&slow, time, i * 0.12);
    srcirls_lag_forgive (&slow);
    g_assert_cmpfloat (slow.seconds, <, 0.2);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/overload/none", test_enough_time_sheds_nothing);
  g_test_add_func ("/overload/frugal", test_frugality_comes_first);
  g_test_add_func ("/overload/any-speed", test_more_cameras_cost_no_names);
  g_test_add_func ("/overload/sizes", test_cameras_of_different_sizes);
  g_test_add_func ("/overload/change", test_the_plan_follows_the_processors);
  g_test_add_func ("/overload/chores", test_chores_keep_no_camera_paused);
  g_test_add_func ("/overload/hiccup", test_a_hiccup_raises_no_alarm);
  g_test_add_func (
      "/overload/lone-camera", test_a_lone_camera_is_slowed_but_not_paused);
  g_test_add_func ("/overload/visit-first", test_visits_displace_empty_scenes);
  g_test_add_func ("/lag", test_lag);
  return g_test_run ();
}
