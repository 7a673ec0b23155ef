/* The scheduler's policy, on a model of cameras that share two processors. */
#include "live/overload.h"

#include <math.h>

#include "live/lag.h"

#define MAX_CAMERAS 48
#define N_WORKERS 2
#define FRAME_RATE 30
#define KEY_INTERVAL 60
#define REVIEW_FRAMES 8

typedef struct {
  SrcirlsShare *share;
  SrcirlsAllowance allowance;
  gboolean decoding;
  guint served;       /* frames that came while it was decoding */
  guint run, longest; /* of frames that came while it was not */
  guint n_pauses;
} Camera;

typedef struct {
  SrcirlsOverload *overload;
  Camera cameras[MAX_CAMERAS];
  guint n_cameras, frame;
  gdouble capacity; /* how many cameras could have all that they want */
  gdouble delay, worst_delay;
  gboolean staggered; /* the cameras' key frames are */
} Site;

static void
site_init (Site *site, guint n_cameras, gdouble capacity)
{
  *site = (Site){ .overload = srcirls_overload_new (N_WORKERS),
    .n_cameras = n_cameras,
    .capacity = capacity };
  for (guint i = 0; i < n_cameras; i++)
    site->cameras[i].share = srcirls_overload_add (site->overload);
}

static void
site_clear (Site *site)
{
  srcirls_overload_free (site->overload);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Site, site_clear)

/* Returns its cost at this frame, where 1 is that of all that it wants. */
static gdouble
play_camera (Site *site, guint index)
{
  Camera *camera = &site->cameras[index];
  guint frame = site->frame + (site->staggered ? 7 * index : 0);
  gboolean was_decoding = camera->decoding;

  if (camera->decoding || frame % KEY_INTERVAL == 0) {
    camera->allowance = srcirls_overload_allow (site->overload, camera->share,
        (gdouble) site->frame / FRAME_RATE, TRUE,
        (SrcirlsUrgency) ((frame / 10) % 3));
    camera->decoding = camera->allowance.shed != SRCIRLS_SHED_DELTA;
  }
  camera->n_pauses += was_decoding && !camera->decoding;
  camera->served += camera->decoding;
  camera->run = camera->decoding ? 0 : camera->run + 1;
  camera->longest = MAX (camera->longest, camera->run);
  if (!camera->decoding)
    return 0.05;
  return (camera->allowance.shed ? 0.3 : 0.5) +
      (camera->allowance.frugal ? 0.4 : 0.5);
}

/* The counts start anew. */
static void
play (Site *site, guint seconds)
{
  site->worst_delay = 0;
  for (guint i = 0; i < site->n_cameras; i++)
    site->cameras[i].served = site->cameras[i].n_pauses = 0;
  for (guint n = 0; n < seconds * FRAME_RATE; n++, site->frame++) {
    gdouble load = 0;

    for (guint i = 0; i < site->n_cameras; i++)
      load += play_camera (site, i) / site->capacity;
    site->delay = fmax (0, site->delay + (load - 1) / FRAME_RATE);
    site->worst_delay = fmax (site->worst_delay, site->delay);
    if (site->frame % REVIEW_FRAMES == 0)
      srcirls_overload_review (site->overload,
          (gdouble) site->frame / FRAME_RATE, site->delay, fmin (load, 1));
  }
}

static void
test_enough_time_sheds_nothing (void)
{
  g_auto (Site) site;

  site_init (&site, 15, 16);
  play (&site, 60);
  for (guint i = 0; i < site.n_cameras; i++) {
    const SrcirlsAllowance *allowance = &site.cameras[i].allowance;

    g_assert_false (
        allowance->frugal || allowance->shed || allowance->overloaded);
    g_assert_cmpfloat (allowance->interval, ==, allowance->usual_interval);
  }
}

static void
test_measures_come_in_order (gconstpointer n_cameras)
{
  g_auto (Site) site;

  site_init (&site, GPOINTER_TO_UINT (n_cameras), 16);
  play (&site, 60);
  g_assert_cmpfloat (site.worst_delay, <, 0.5);
  for (guint i = 0; i < site.n_cameras; i++) {
    const Camera *camera = &site.cameras[i];

    g_assert_cmpuint (camera->n_pauses, ==, 0);
    g_assert_true (camera->allowance.frugal && camera->allowance.overloaded);
    g_assert_cmpint (camera->allowance.shed, ==,
        site.n_cameras > 17 ? SRCIRLS_SHED_DISPOSABLE : SRCIRLS_SHED_NOTHING);
  }
}

static void
check_turns (guint n_cameras, gboolean staggered)
{
  const guint seconds = 300;
  g_auto (Site) site;
  gdouble served = 0;

  site_init (&site, n_cameras, 16);
  site.staggered = staggered;
  play (&site, 10);
  play (&site, seconds);
  g_assert_cmpfloat (site.worst_delay, <, 0.7);
  for (guint i = 0; i < n_cameras; i++) {
    const Camera *camera = &site.cameras[i];

    served += (gdouble) camera->served / (seconds * FRAME_RATE);
    /* Nobody waits long, and a turn is long enough for whole visits. */
    g_assert_cmpuint (camera->longest, <, 45 * FRAME_RATE);
    g_assert_cmpuint (camera->served, >, camera->n_pauses * 3 * FRAME_RATE);
  }
  /* As many as the processors can bear, but for a tenth. */
  g_assert_cmpfloat (
      served, >, 0.9 * (site.capacity - 0.05 * n_cameras) / 0.65);
}

static void
test_cameras_take_turns (void)
{
  for (guint n_cameras = 26; n_cameras <= MAX_CAMERAS; n_cameras += 11) {
    check_turns (n_cameras, FALSE);
    check_turns (n_cameras, TRUE);
  }
}

static void
test_all_is_given_back (void)
{
  g_auto (Site) site;

  site_init (&site, 32, 8);
  play (&site, 30);
  site.capacity = 64;
  play (&site, 30);
  for (guint i = 0; i < site.n_cameras; i++) {
    const SrcirlsAllowance *allowance = &site.cameras[i].allowance;

    g_assert_false (
        allowance->frugal || allowance->shed || allowance->overloaded);
  }
}

static void
test_a_hiccup_raises_no_alarm (void)
{
  g_auto (Site) site;

  site_init (&site, 1, 16);
  site.delay = 0.8;
  for (guint second = 0; second < 10; second++) {
    play (&site, 1);
    g_assert_false (site.cameras[0].allowance.overloaded);
  }
  g_assert_false (site.cameras[0].allowance.frugal);
}

static void
test_a_lone_camera_is_slowed_but_not_paused (void)
{
  g_auto (Site) site;

  site_init (&site, 1, 0.3);
  play (&site, 10);
  g_assert_cmpuint (site.cameras[0].n_pauses, ==, 0);
  g_assert_cmpfloat (site.cameras[0].allowance.interval, >, 0.4);
}

static void
test_a_visit_displaces_an_empty_scene (void)
{
  g_autoptr (SrcirlsOverload) overload = srcirls_overload_new (1);
  SrcirlsShare *tree = srcirls_overload_add (overload);
  SrcirlsShare *door = srcirls_overload_add (overload);

  srcirls_overload_allow (overload, door, 1, TRUE, SRCIRLS_URGENCY_EMPTY);
  srcirls_overload_allow (overload, tree, 1.1, TRUE, SRCIRLS_URGENCY_EMPTY);
  for (guint i = 0; i < 3; i++)
    srcirls_overload_review (overload, 1.2, 1 + i, 1);
  g_assert_cmpint (
      srcirls_overload_allow (overload, door, 3, TRUE, SRCIRLS_URGENCY_EMPTY)
          .shed,
      ==, SRCIRLS_SHED_DELTA);
  g_assert_cmpint (srcirls_overload_allow (
                       overload, door, 4, TRUE, SRCIRLS_URGENCY_UNDECIDED)
                       .shed,
      !=, SRCIRLS_SHED_DELTA);
  g_assert_cmpint (
      srcirls_overload_allow (overload, tree, 4, TRUE, SRCIRLS_URGENCY_EMPTY)
          .shed,
      ==, SRCIRLS_SHED_DELTA);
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
  g_test_add_data_func ("/overload/analyses-less", GUINT_TO_POINTER (17),
      test_measures_come_in_order);
  g_test_add_data_func ("/overload/decodes-less", GUINT_TO_POINTER (22),
      test_measures_come_in_order);
  g_test_add_func ("/overload/turns", test_cameras_take_turns);
  g_test_add_func ("/overload/recovery", test_all_is_given_back);
  g_test_add_func ("/overload/hiccup", test_a_hiccup_raises_no_alarm);
  g_test_add_func (
      "/overload/lone-camera", test_a_lone_camera_is_slowed_but_not_paused);
  g_test_add_func (
      "/overload/visit-first", test_a_visit_displaces_an_empty_scene);
  g_test_add_func ("/lag", test_lag);
  return g_test_run ();
}
