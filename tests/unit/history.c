#include "service/history/history.h"

#include <glib/gstdio.h>
#include <string.h>

#define SIDE 48

typedef struct {
  gchar *folder, *file;
  SrcirlsHistory *history;
} Fixture;

static const gchar *const names[] = { "Ada", "O'Neil\"; --", "李" };
static const gchar *const cameras[] = { "door", "%", "garden" };

/* Each person has the one face, whose id is in @faces. */
static void
enrol (Fixture *fixture, guint count, const gchar *const *people,
    const guint32 *faces)
{
  static const guint32 labels[] = { 0, 1, 2 };
  SrcirlsGallery gallery = { .path = (gchar *) "home.gallery",
    .n_people = count,
    .names = people,
    .n_faces = count,
    .labels = labels,
    .ids = faces };
  g_autoptr (GPtrArray) galleries = g_ptr_array_new ();

  g_ptr_array_add (galleries, &gallery);
  g_assert_true (
      srcirls_history_follow (fixture->history, galleries, FALSE, NULL));
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->folder = g_dir_make_tmp (NULL, NULL);
  fixture->file =
      g_build_filename (fixture->folder, SRCIRLS_HISTORY_FILE, NULL);
  fixture->history =
      srcirls_history_new (fixture->folder, SRCIRLS_DATABASE_WRITE);
  enrol (fixture, 3, names, (guint32[]){ 10, 11, 12 });
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  srcirls_history_free (fixture->history);
  g_assert_no_errno (g_remove (fixture->file));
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
  return (!filter->person || visit->name == filter->person) &&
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

    filter.person = pick (rand, names, TRUE);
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
  const gint64 cap = 200000, n_visits = 150;
  g_autoptr (SrcirlsPortrait) portrait = noisy_portrait ();
  GStatBuf status;

  for (gint64 began = 1; began <= n_visits; began++)
    save (fixture, (SrcirlsVisit){ .began = began }, portrait);
  g_assert_true (srcirls_history_trim (fixture->history, 0, cap, NULL));
  g_assert_no_errno (g_stat (fixture->file, &status));
  g_assert_cmpint (status.st_size, <=, cap);
  g_assert_cmpint (status.st_size, >, cap * 9 / 10);

  g_autoptr (GArray) left = list (fixture, (SrcirlsVisitFilter){ 0 });

  g_assert_cmpint (left->len, <, n_visits);
  for (guint i = 0; i < left->len; i++)
    g_assert_cmpint (
        g_array_index (left, SrcirlsVisit, i).began, ==, n_visits - i);

  /* A cap that even an empty file is over. */
  g_assert_true (srcirls_history_trim (fixture->history, 0, 1, NULL));
  g_assert_cmpuint (count (fixture, (SrcirlsVisitFilter){ 0 }), ==, 0);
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
    g_assert_true (srcirls_history_forget (fixture->history, visits, NULL));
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

  g_assert_true (
      srcirls_history_correct (fixture->history, visits, names[0], NULL));
  save (fixture, visit, portrait);
  g_assert_cmpuint (
      count (fixture, (SrcirlsVisitFilter){ .person = names[0] }), ==, 1);

  g_assert_true (srcirls_history_forget (fixture->history, visits, NULL));
  save (fixture, visit, portrait);
  g_assert_cmpuint (count (fixture, (SrcirlsVisitFilter){ 0 }), ==, 0);
  g_assert_null (srcirls_history_get_picture (fixture->history, 1, NULL));
}

static void
test_removal (Fixture *fixture, gconstpointer data)
{
  gchar *ada = (gchar *) names[0];

  save (fixture, (SrcirlsVisit){ .name = ada }, NULL);
  save (fixture,
      (SrcirlsVisit){ .nearest = ada, .reason = SRCIRLS_REASON_WEAK_MATCH },
      NULL);
  save (fixture,
      (SrcirlsVisit){ .nearest = ada, .status = SRCIRLS_STATUS_UNKNOWN }, NULL);
  save (fixture, (SrcirlsVisit){ .name = (gchar *) names[1] }, NULL);
  enrol (fixture, 1, (const gchar *[]){ "Ben" }, (guint32[]){ 11 });
  /* From a camera that has yet to hear of it. */
  save (fixture, (SrcirlsVisit){ .name = ada }, NULL);

  g_autoptr (GArray) left = list (fixture, (SrcirlsVisitFilter){ 0 });

  g_assert_cmpuint (left->len, ==, 2);
  g_assert_cmpstr (g_array_index (left, SrcirlsVisit, 0).name, ==, "Ben");
  g_assert_cmpint (g_array_index (left, SrcirlsVisit, 1).id, ==, 3);
  g_assert_null (g_array_index (left, SrcirlsVisit, 1).nearest);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/history/pages", Fixture, NULL, set_up, test_pages, tear_down);
  g_test_add ("/history/cap", Fixture, NULL, set_up, test_cap, tear_down);
  g_test_add ("/history/no-face", Fixture, NULL, set_up, test_leaves_no_face,
      tear_down);
  g_test_add ("/history/last-word", Fixture, NULL, set_up,
      test_user_has_the_last_word, tear_down);
  g_test_add (
      "/history/removal", Fixture, NULL, set_up, test_removal, tear_down);
  return g_test_run ();
}
