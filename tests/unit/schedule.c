/* When a track gets a view, on scripted faces. */
#include "identity/schedule.h"

#define FRAME_TIME 0.04
#define MIN_FACE 32
#define FAMILIAR 1e-9
#define REPEATED 1e-30

static SrcirlsFollower
face_of (gfloat width, guint look)
{
  SrcirlsFollower face = { .box = { 0, 0, width, width } };

  face.patch.values[2 * look] = (gfloat) G_SQRT2 / 2;
  face.patch.values[2 * look + 1] = (gfloat) -G_SQRT2 / 2;
  return face;
}

/* Shows an unchanging @face between two times, and counts its views. */
static guint
count_views (SrcirlsSchedule *schedule, SrcirlsFollower face,
    SrcirlsGrade grade, gdouble chance, gdouble from, gdouble to)
{
  guint before = schedule->n_views;

  for (guint frame = 0; from + frame * FRAME_TIME < to; frame++) {
    gdouble now = from + frame * FRAME_TIME;

    if (srcirls_schedule_is_due (schedule, &face, MIN_FACE, FALSE, now))
      srcirls_schedule_note_view (schedule, &face, grade, chance, now);
  }
  return schedule->n_views - before;
}

static guint
count_from_start (gfloat width, SrcirlsGrade grade, gdouble seconds)
{
  SrcirlsSchedule schedule = srcirls_schedule_begin (0);

  return count_views (
      &schedule, face_of (width, 0), grade, FAMILIAR, 0, seconds);
}

static void
test_the_wait_grows (void)
{
  g_assert_cmpuint (count_from_start (100, SRCIRLS_GRADE_CLEAR, 0.2), ==, 3);
  g_assert_cmpuint (count_from_start (100, SRCIRLS_GRADE_CLEAR, 61), <, 40);
  g_assert_cmpuint (count_from_start (100, SRCIRLS_GRADE_WEAK, 1), >,
      count_from_start (100, SRCIRLS_GRADE_CLEAR, 1));
  g_assert_cmpuint (count_from_start (100, SRCIRLS_GRADE_WEAK, 61), <, 55);
  g_assert_cmpuint (count_from_start (20, SRCIRLS_GRADE_WEAK, 10), ==, 0);
}

/* It has had its views of look 0, 50 pixels wide, and the last one by 0.1 s. */
static SrcirlsSchedule
settled_schedule (void)
{
  SrcirlsSchedule schedule = srcirls_schedule_begin (0);

  count_views (
      &schedule, face_of (50, 0), SRCIRLS_GRADE_CLEAR, FAMILIAR, 0, 0.1);
  schedule.settled = SRCIRLS_STATUS_KNOWN;
  return schedule;
}

static guint
count_when_settled (SrcirlsFollower face, gdouble chance, gboolean broken)
{
  SrcirlsSchedule schedule = settled_schedule ();

  schedule.broken = broken;
  return count_views (&schedule, face, SRCIRLS_GRADE_CLEAR, chance, 0.5, 1.5);
}

static void
test_a_settled_track_is_only_checked (void)
{
  SrcirlsSchedule schedule = settled_schedule ();

  g_assert_cmpuint (count_views (&schedule, face_of (50, 0),
                        SRCIRLS_GRADE_CLEAR, FAMILIAR, 0.1, 5),
      ==, 2);
  g_assert_cmpuint (
      count_when_settled (face_of (60, 0), FAMILIAR, FALSE), ==, 0);
  g_assert_cmpuint (
      count_when_settled (face_of (50, 0), FAMILIAR, TRUE), ==, 1);
}

/* A face that only talks gets one view; one that may be fading is watched. */
static void
test_an_altered_face (void)
{
  g_assert_cmpuint (
      count_when_settled (face_of (50, 1), REPEATED, FALSE), ==, 1);
  g_assert_cmpuint (
      count_when_settled (face_of (50, 1), FAMILIAR, FALSE), >=, 4);

  /* So is one whose patch shows no change, but whose check is less alike. */
  SrcirlsSchedule schedule = settled_schedule ();

  g_assert_cmpuint (count_views (&schedule, face_of (50, 0),
                        SRCIRLS_GRADE_CLEAR, 100 * FAMILIAR, 2.5, 3),
      >=, 3);
}

static void
test_a_nearer_face (void)
{
  SrcirlsSchedule schedule = srcirls_schedule_begin (0);
  SrcirlsFollower same = face_of (40, 0), nearer = face_of (46, 0);

  count_views (&schedule, same, SRCIRLS_GRADE_FAIR, REPEATED, 0, 2.5);
  g_assert_false (
      srcirls_schedule_is_due (&schedule, &same, MIN_FACE, FALSE, 2.5));
  g_assert_true (
      srcirls_schedule_is_due (&schedule, &nearer, MIN_FACE, FALSE, 2.5));

  /* Someone who matched nobody from afar may yet match from near by. */
  schedule = settled_schedule ();
  schedule.settled = SRCIRLS_STATUS_UNKNOWN;
  g_assert_cmpuint (count_views (&schedule, face_of (70, 0),
                        SRCIRLS_GRADE_CLEAR, FAMILIAR, 0.5, 1.5),
      ==, 1);
}

static void
test_a_likely_stranger_waits_for_a_clear_view (void)
{
  SrcirlsSchedule schedule = srcirls_schedule_begin (0);
  SrcirlsDetection sure = { .box = { 0, 0, 50, 50 }, .confidence = 0.9F };
  SrcirlsDetection unsure = { .box = sure.box, .confidence = 0.8F };

  count_views (
      &schedule, face_of (50, 0), SRCIRLS_GRADE_FAIR, FAMILIAR, 0, 0.05);
  g_assert_true (srcirls_schedule_accepts (&schedule, &unsure, 0.2));
  schedule.awaits_clear = TRUE;
  g_assert_false (srcirls_schedule_accepts (&schedule, &unsure, 0.2));
  g_assert_true (srcirls_schedule_accepts (&schedule, &sure, 0.2));
  g_assert_true (srcirls_schedule_accepts (&schedule, &unsure, 1));
}

static void
test_a_miss_puts_it_off (void)
{
  SrcirlsSchedule schedule = srcirls_schedule_begin (0);
  SrcirlsFollower face = face_of (50, 0);

  srcirls_schedule_note_miss (&schedule, 0);
  g_assert_false (
      srcirls_schedule_is_due (&schedule, &face, MIN_FACE, FALSE, FRAME_TIME));
  g_assert_true (
      srcirls_schedule_is_due (&schedule, &face, MIN_FACE, FALSE, 0.2));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule/wait-grows", test_the_wait_grows);
  g_test_add_func ("/schedule/settled", test_a_settled_track_is_only_checked);
  g_test_add_func ("/schedule/altered", test_an_altered_face);
  g_test_add_func ("/schedule/nearer", test_a_nearer_face);
  g_test_add_func (
      "/schedule/awaits-clear", test_a_likely_stranger_waits_for_a_clear_view);
  g_test_add_func ("/schedule/put-off", test_a_miss_puts_it_off);
  return g_test_run ();
}
