#include "service/history/history.h"

#include <glib/gstdio.h>
#include <string.h>

#include "service/history/age-clock.h"

#define SIDE 48

#define MINUTE G_GINT64_CONSTANT (60000)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

typedef struct {
  gchar *folder, *file;
  SrcirlsHistory *history;
} Fixture;

static const gchar *const names[] = { "Ada", "O'Neil\"; --", "李" };
static const gchar *const cameras[] = { "door", "%", "garden" };

/* The id of names[i] is i + 1. */
static SrcirlsPersonId
id_of (const gchar *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_strcmp0 (name, names[i]) == 0)
      return i + 1;
  return 0;
}

static void
follow (Fixture *fixture, SrcirlsGallery gallery)
{
  static const guint32 labels[] = { 0, 1, 2 };
  g_autoptr (GPtrArray) galleries = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  gallery.n_faces = gallery.n_people;
  gallery.labels = gallery.ids = labels;
  g_ptr_array_add (galleries, &gallery);
  srcirls_history_follow (fixture->history, galleries, &error);
  g_assert_no_error (error);
}

static void
follow_everyone (Fixture *fixture)
{
  follow (fixture,
      (SrcirlsGallery){ .n_people = 3,
          .names = names,
          .person_ids = (SrcirlsPersonId[]){ 1, 2, 3 } });
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->folder = g_dir_make_tmp (NULL, NULL);
  fixture->file =
      g_build_filename (fixture->folder, SRCIRLS_HISTORY_FILE, NULL);
  fixture->history = srcirls_history_open (fixture->folder, "a test", NULL);
  follow_everyone (fixture);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  srcirls_history_free (fixture->history);

  g_autoptr (GDir) dir = g_dir_open (fixture->folder, 0, NULL);

  for (const gchar *name; (name = g_dir_read_name (dir));) {
    g_autofree gchar *path = g_build_filename (fixture->folder, name, NULL);

    g_assert_no_errno (g_remove (path));
  }
  g_assert_no_errno (g_rmdir (fixture->folder));
  g_free (fixture->file);
  g_free (fixture->folder);
}

static SrcirlsVisit
save (Fixture *fixture, SrcirlsVisit visit, SrcirlsPortrait *portrait)
{
  g_autoptr (GError) error = NULL;

  visit.camera = visit.camera ? visit.camera : (gchar *) cameras[0];
  visit.status = visit.name ? SRCIRLS_STATUS_KNOWN : visit.status;
  visit.person = id_of (visit.name);
  visit.nearest = id_of (visit.nearest_name);
  srcirls_history_save (fixture->history, &visit, portrait, &error);
  g_assert_no_error (error);
  return visit;
}

static GArray *
list (Fixture *fixture, SrcirlsVisitFilter filter)
{
  g_autoptr (GError) error = NULL;
  GArray *visits = srcirls_history_list (fixture->history, &filter, &error);

  g_assert_no_error (error);
  return visits;
}

static guint
count (Fixture *fixture, SrcirlsVisitFilter filter)
{
  g_autoptr (GArray) visits = list (fixture, filter);

  return visits->len;
}

static gchar *
pick (GRand *rand, const gchar *const *words, gboolean or_none)
{
  gint index = g_rand_int_range (rand, or_none ? -1 : 0, 3);

  return index < 0 ? NULL : (gchar *) words[index];
}

static gboolean
passes (const SrcirlsVisit *visit, const SrcirlsVisitFilter *filter)
{
  return (!filter->name || visit->name == filter->name) &&
      (!filter->camera || visit->camera == filter->camera) &&
      visit->began >= filter->since && visit->began < filter->until;
}

/* Many visits share a time, so pages end among equals. */
static void
test_pages (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (14);
  SrcirlsVisit saved[80];
  guint n_listed = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (saved); i++) {
    SrcirlsVisit visit = { .began = g_rand_int_range (rand, 1, 12) };

    visit.camera = pick (rand, cameras, FALSE);
    visit.name = pick (rand, names, TRUE);
    saved[i] = save (fixture, visit, NULL);
  }
  for (guint trial = 0; trial < 100; trial++) {
    SrcirlsVisitFilter filter = { .limit = 1 + trial % 7 };
    guint n_missing = 0;

    filter.name = pick (rand, names, TRUE);
    filter.camera = pick (rand, cameras, TRUE);
    filter.since = g_rand_int_range (rand, 0, 6);
    filter.until = g_rand_int_range (rand, 5, 14);
    for (gsize i = 0; i < G_N_ELEMENTS (saved); i++)
      n_missing += passes (&saved[i], &filter);

    SrcirlsVisitFilter page = filter;

    for (guint length = filter.limit; length == filter.limit;) {
      g_autoptr (GArray) visits = list (fixture, page);

      length = visits->len;
      for (guint i = 0; i < length; i++, n_missing--, n_listed++) {
        const SrcirlsVisit *visit = &g_array_index (visits, SrcirlsVisit, i);

        g_assert_true (passes (&saved[visit->id - 1], &filter));
        g_assert_cmpstr (visit->name, ==, saved[visit->id - 1].name);
        g_assert_cmpint (1000 * visit->began + visit->id, <,
            1000 * page.until + page.until_id);
        page.until = visit->began;
        page.until_id = visit->id;
      }
    }
    g_assert_cmpuint (n_missing, ==, 0);
  }
  g_assert_cmpuint (n_listed, >, 500);
}

static SrcirlsPortrait *
noisy_portrait (void)
{
  SrcirlsProjectionParams params = {
    .name = "downsample", .crop_width = SIDE, .crop_height = SIDE
  };
  g_autoptr (SrcirlsProjection) projection =
      srcirls_projection_fit (&params, NULL, NULL, NULL);
  g_autoptr (SrcirlsImage) scene = srcirls_image_new (SIDE, SIDE);
  SrcirlsLuma luma = srcirls_luma_from_image (scene);

  for (gsize i = 0; i < SIDE * SIDE; i++)
    scene->pixels[i] = g_test_rand_int ();

  g_autoptr (SrcirlsView) view = srcirls_view_take (&luma,
      &(SrcirlsDetection){ .box = srcirls_luma_bounds (&luma) }, projection,
      NULL);
  return srcirls_portrait_of_view (&luma, view, projection, SIDE);
}

static void
test_cap (Fixture *fixture, gconstpointer data)
{
  const gint64 cap = SRCIRLS_HISTORY_MIN_BYTES, n_visits = 400;
  g_autoptr (SrcirlsPortrait) portrait = noisy_portrait ();
  GStatBuf status;

  for (gint64 began = 1; began <= n_visits; began++)
    save (fixture, (SrcirlsVisit){ .began = began }, portrait);
  g_assert_true (srcirls_history_tidy (
      fixture->history, (SrcirlsRetention){ .max_bytes = cap }, NULL));
  g_assert_no_errno (g_stat (fixture->file, &status));
  g_assert_cmpint (status.st_size, <=, cap);
  g_assert_cmpint (status.st_size, >, cap * 9 / 10);

  g_autoptr (GArray) left = list (fixture, (SrcirlsVisitFilter){ 0 });

  g_assert_cmpint (left->len, <, n_visits);
  for (guint i = 0; i < left->len; i++)
    g_assert_cmpint (
        g_array_index (left, SrcirlsVisit, i).began, ==, n_visits - i);

  /* 500M, with the M forgotten. */
  g_assert_false (srcirls_history_tidy (
      fixture->history, (SrcirlsRetention){ .max_bytes = 500 }, NULL));
  g_assert_cmpuint (count (fixture, (SrcirlsVisitFilter){ 0 }), ==, left->len);
}

/* Deleting at random makes SQLite move the other rows from page to page. */
static void
test_leaves_no_face (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GPtrArray) portraits =
      g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_portrait_unref);
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (guint i = 0; i < 120; i++) {
    g_ptr_array_add (portraits, noisy_portrait ());
    save (fixture, (SrcirlsVisit){ 0 }, portraits->pdata[i]);
  }
  for (guint round = 0; round < 3; round++) {
    g_autoptr (GArray) visits = list (fixture, (SrcirlsVisitFilter){ 0 });
    g_autofree gchar *file = NULL;
    gsize size;

    for (guint i = visits->len; i-- > 0;)
      if (g_rand_boolean (rand))
        g_array_remove_index (visits, i);
    g_assert_true (
        srcirls_history_forget (fixture->history, visits, round + 1, NULL));
    g_assert_true (g_file_get_contents (fixture->file, &file, &size, NULL));

    for (guint i = 0; i < portraits->len; i++) {
      const gfloat *feature =
          srcirls_portrait_get_feature (portraits->pdata[i]);
      /* One of the two may lie across the end of a page. */
      gboolean found = memmem (file, size, feature, 16) ||
          memmem (file, size, feature + 4, 16);

      g_assert_cmpint (
          found, ==, count (fixture, (SrcirlsVisitFilter){ .id = i + 1 }));
    }
  }
}

/* The camera goes on reporting a visit while the user acts on it. */
static void
test_user_has_the_last_word (Fixture *fixture, gconstpointer data)
{
  g_autoptr (SrcirlsPortrait) portrait = noisy_portrait ();
  SrcirlsVisit visit = save (fixture, (SrcirlsVisit){ .began = 1 }, NULL);
  g_autoptr (GArray) visits = list (fixture, (SrcirlsVisitFilter){ 0 });

  g_assert_true (srcirls_history_correct (fixture->history, visits, 1, NULL));
  save (fixture, visit, portrait);
  g_assert_cmpuint (
      count (fixture, (SrcirlsVisitFilter){ .name = (gchar *) names[0] }), ==,
      1);

  g_assert_true (srcirls_history_forget (fixture->history, visits, 1, NULL));
  save (fixture, visit, portrait);
  g_assert_cmpuint (count (fixture, (SrcirlsVisitFilter){ 0 }), ==, 0);
  g_assert_null (srcirls_history_get_picture (fixture->history, 1, NULL));
}

/* A letter for each visit, the oldest first: the initial of its name, in lower
 * case if that is only the nearest; or a dash. */
static void
assert_visits (Fixture *fixture, const gchar *expected)
{
  g_autoptr (GArray) visits = list (fixture, (SrcirlsVisitFilter){ 0 });
  g_autoptr (GString) seen = g_string_new (NULL);

  for (guint i = 0; i < visits->len; i++) {
    const SrcirlsVisit *visit = &g_array_index (visits, SrcirlsVisit, i);
    const gchar *nearest = visit->nearest_name ? visit->nearest_name : "-";

    g_string_prepend_c (seen,
        (gchar) (visit->name ? *visit->name : g_ascii_tolower (*nearest)));
  }
  g_assert_cmpstr (seen->str, ==, expected);
}

/* Ada; nearly Ada; a stranger who is most like her; and O'Neil. */
static void
save_four (Fixture *fixture)
{
  g_autoptr (SrcirlsPortrait) portrait = noisy_portrait ();
  gchar *ada = (gchar *) names[0];

  save (fixture, (SrcirlsVisit){ .name = ada }, portrait);
  save (fixture,
      (SrcirlsVisit){
          .nearest_name = ada, .reason = SRCIRLS_REASON_WEAK_MATCH },
      NULL);
  save (fixture,
      (SrcirlsVisit){ .nearest_name = ada, .status = SRCIRLS_STATUS_UNKNOWN },
      NULL);
  save (fixture, (SrcirlsVisit){ .name = (gchar *) names[1] }, NULL);
  assert_visits (fixture, "AaaO");
}

/* Only O'Neil is left, under a new name. */
static void
follow_order (Fixture *fixture, SrcirlsOrder order)
{
  follow (fixture,
      (SrcirlsGallery){ .n_people = 1,
          .names = (const gchar *[]){ "Ben" },
          .person_ids = (SrcirlsPersonId[]){ 2 },
          .n_orders = 1,
          .orders = &order });
}

static void
test_removal (Fixture *fixture, gconstpointer data)
{
  SrcirlsVisit ada = { .name = (gchar *) names[0] };

  save_four (fixture);

  SrcirlsVisit ongoing = save (fixture, (SrcirlsVisit){ 0 }, NULL);

  follow_order (fixture, (SrcirlsOrder){ .id = 100, .person = 1 });
  /* From a camera that has yet to hear of it. */
  ongoing.name = ada.name;
  save (fixture, ongoing, NULL);
  save (fixture, ada, NULL);
  assert_visits (fixture, "-B");

  /* An older gallery comes back for a while. The order is not repeated. */
  follow_everyone (fixture);
  save (fixture, ada, NULL);
  follow_order (fixture, (SrcirlsOrder){ .id = 100, .person = 1 });
  assert_visits (fixture, "-BA");
  follow_order (fixture, (SrcirlsOrder){ .id = 101, .person = 1 });
  assert_visits (fixture, "-B");
}

/* In the second gallery, Ada's faces are being replaced. */
static void
test_removal_waits_for_other_gallery (Fixture *fixture, gconstpointer data)
{
  SrcirlsGallery first = { .n_orders = 1,
    .orders = &(SrcirlsOrder){ .id = 100, .person = 1 } };
  SrcirlsGallery second = { .n_absent = 1,
    .absent_ids = &(SrcirlsPersonId){ 1 } };
  g_autoptr (GPtrArray) galleries = g_ptr_array_new ();

  g_ptr_array_add (galleries, &first);
  g_ptr_array_add (galleries, &second);
  save_four (fixture);
  g_assert_true (srcirls_history_follow (fixture->history, galleries, NULL));
  assert_visits (fixture, "AaaO");
  second.n_absent = 0;
  g_assert_true (srcirls_history_follow (fixture->history, galleries, NULL));
  assert_visits (fixture, "-O");
}

static void
test_undo (Fixture *fixture, gconstpointer data)
{
  save_four (fixture);
  follow_order (fixture, (SrcirlsOrder){ .id = 100, .person = 1 });
  g_assert_true (srcirls_history_undo (fixture->history, 100, NULL));
  assert_visits (fixture, "AaaB");

  g_autoptr (GBytes) jpeg =
      srcirls_history_get_picture (fixture->history, 1, NULL);
  g_assert_nonnull (jpeg);

  follow_order (fixture, (SrcirlsOrder){ .id = 101, .person = 1, .into = 2 });
  assert_visits (fixture, "BbbB");
  g_assert_true (srcirls_history_undo (fixture->history, 101, NULL));
  assert_visits (fixture, "AaaB");

  /* Undoing one order does not weaken a later one. */
  g_autoptr (GArray) visits = list (fixture, (SrcirlsVisitFilter){ 0 });

  g_assert_true (srcirls_history_forget (fixture->history, visits, 102, NULL));
  follow_order (fixture, (SrcirlsOrder){ .id = 103, .person = 1 });
  g_assert_true (srcirls_history_undo (fixture->history, 102, NULL));
  assert_visits (fixture, "-B");
  g_assert_null (srcirls_history_get_picture (fixture->history, 1, NULL));
}

/* The camera's last word on a visit may come after the review's. */
static void
test_reviewed_name_stays (Fixture *fixture, gconstpointer data)
{
  SrcirlsVisit visit =
      save (fixture, (SrcirlsVisit){ .status = SRCIRLS_STATUS_UNKNOWN }, NULL);

  g_assert_true (
      srcirls_history_name_visit (fixture->history, visit.id, 1, 0.9, NULL));
  g_assert_true (
      srcirls_history_name_visit (fixture->history, visit.id, 2, 0.9, NULL));
  save (fixture, visit, NULL);
  assert_visits (fixture, "A");
}

static void
test_deleted_during_visit (Fixture *fixture, gconstpointer data)
{
  SrcirlsVisit ada = { .name = (gchar *) names[0] };

  ada = save (fixture, ada, NULL);
  g_assert_no_errno (g_remove (fixture->file));
  save (fixture, (SrcirlsVisit){ .name = (gchar *) names[1] }, NULL);
  save (fixture, save (fixture, ada, NULL), NULL);
  assert_visits (fixture, "OA");
}

/* Stops the service for @stop by the calendar, and runs it for @length. Returns
 * how far the clock moved. */
static gint64
run_after (SrcirlsAgeClock *clock, gint64 stop, gint64 length)
{
  gint64 before = clock->time;

  clock->uptime = 0;
  srcirls_age_clock_tick (clock, clock->calendar + stop, 1);
  srcirls_age_clock_tick (clock, clock->calendar + length, 1 + length);
  return clock->time - before;
}

static void
test_age_clock (void)
{
  SrcirlsAgeClock clock = { .calendar = 20000 * DAY };

  /* An hour's use a day keeps up with the calendar. */
  for (guint i = 0; i < 3; i++)
    g_assert_cmpint (run_after (&clock, 23 * HOUR, HOUR), ==, DAY);

  g_assert_cmpint (run_after (&clock, 365 * DAY, DAY), ==, DAY);
  g_assert_cmpint (run_after (&clock, -365 * DAY, DAY), ==, DAY);
  g_assert_cmpint (run_after (&clock, -3 * DAY, DAY), ==, DAY);
  g_assert_cmpint (run_after (&clock, 3 * DAY, DAY), ==, DAY);

  /* Five days ahead, and corrected within the run. */
  g_assert_cmpint (run_after (&clock, 5 * DAY, MINUTE), ==, HOUR + MINUTE);
  g_assert_cmpint (srcirls_age_clock_stamp (&clock), >, clock.time + 4 * DAY);

  gint64 before = clock.time;

  srcirls_age_clock_tick (&clock, clock.calendar - 5 * DAY, clock.uptime);
  srcirls_age_clock_tick (
      &clock, clock.calendar + 2 * DAY, clock.uptime + HOUR);
  g_assert_cmpint (clock.time - before, ==, HOUR);
  g_assert_cmpint (clock.owed, ==, 0);
}

static void
add (const gchar *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/history/pages", test_pages);
  add ("/history/cap", test_cap);
  add ("/history/no-face", test_leaves_no_face);
  add ("/history/last-word", test_user_has_the_last_word);
  add ("/history/removal", test_removal);
  add ("/history/two-galleries", test_removal_waits_for_other_gallery);
  add ("/history/undo", test_undo);
  add ("/history/reviewed", test_reviewed_name_stays);
  add ("/history/deleted", test_deleted_during_visit);
  g_test_add_func ("/history/age-clock", test_age_clock);
  return g_test_run ();
}
