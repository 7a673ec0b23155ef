#include "stream/snapshots.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/unit/scratch.h"
#include "tests/unit/visitors.h"

#define SIDE 440

/* It is not there yet, and is removed after the test. */
static gchar *
folder_path (void)
{
  return g_build_filename (make_scratch_folder (), "new", "snap shots", NULL);
}

static gchar *
offer_view (SrcirlsSnapshots *snapshots, guint track, const SrcirlsLuma *luma,
    const SrcirlsView *view)
{
  g_autoptr (GError) error = NULL;
  SrcirlsFace face = { .track = track };

  srcirls_snapshots_offer (snapshots, track, luma, view, NULL, &error);
  g_assert_no_error (error);
  srcirls_snapshots_show (snapshots, &face);
  g_assert_nonnull (face.portrait);
  return g_strdup (face.snapshot);
}

/* Offers a face of @width in a scene of noise. */
static gchar *
offer (SrcirlsSnapshots *snapshots, guint track, gfloat width, gfloat quality)
{
  g_autoptr (SrcirlsImage) scene = srcirls_image_new (SIDE, SIDE);
  SrcirlsLuma luma = srcirls_luma_from_image (scene);
  SrcirlsView view = { .quality = quality,
    .feature = &quality,
    .detection = {
        .box = srcirls_box_around (
            (SrcirlsPoint){ 0.5F * SIDE, 0.5F * SIDE }, width, width),
        .confidence = 0.9F,
        .has_landmarks = TRUE } };

  for (gsize i = 0; i < SIDE * SIDE; i++)
    scene->pixels[i] = (i * i + track) >> 3;
  return offer_view (snapshots, track, &luma, &view);
}

static GStatBuf
status_of (const gchar *path)
{
  GStatBuf status;

  g_assert_no_errno (g_lstat (path, &status));
  return status;
}

static gsize
size_of_folder (const gchar *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  gsize size = 0;

  for (const gchar *name; (name = g_dir_read_name (dir));) {
    g_autofree gchar *path = g_build_filename (folder, name, NULL);

    size += status_of (path).st_size;
  }
  return size;
}

static void
test_keeps_the_best (void)
{
  static const struct {
    gfloat width, quality;
    gint saved_side;
  } views[] = {
    { 20, 0.9F, 35 },   /* too small to enrol, but the first */
    { 200, 0.9F, 350 }, /* too blurred, but better */
    { 40, 1.0F, 70 },   /* may be enrolled */
    { 300, 0.9F, 70 },
    { 80, 1.3F, 140 },
    { 84, 1.1F, 140 },
    { 300, 1.3F, 384 },
  };
  g_autofree gchar *folder = folder_path ();
  g_autoptr (SrcirlsSnapshots) snapshots =
      srcirls_snapshots_new (folder, 0, NULL);
  g_autofree gchar *first = offer (snapshots, 1, 8, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++) {
    g_autofree gchar *path =
        offer (snapshots, 1, views[i].width, views[i].quality);
    g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (path, NULL);

    g_assert_cmpstr (path, ==, first);
    g_assert_cmpint (photo->luma.width, ==, views[i].saved_side);
    g_assert_cmpint (status_of (path).st_mode & 0777, ==, 0600);
  }
  g_assert_cmpint (status_of (folder).st_mode & 0777, ==, 0700);
  g_assert_cmpuint (size_of_folder (folder), ==, status_of (first).st_size);
}

static void
test_prefers_a_whole_face (void)
{
  SrcirlsLuma scene = { .width = 800, .height = 600 };
  SrcirlsView whole = { .quality = 1.1F,
    .detection = { .box = { 400, 300, 50, 60 },
        .confidence = 0.9F,
        .has_landmarks = TRUE,
        .landmarks = { { 415, 320 }, { 435, 320 }, { 425, 335 } } } };
  SrcirlsView near = whole;
  gfloat rank = srcirls_portrait_rank_in (&scene, &whole);

  near.detection.box = (SrcirlsBox){ 400, 300, 100, 120 };
  near.quality = 1.3F;
  g_assert_cmpfloat (srcirls_portrait_rank_in (&scene, &near), >, rank);

  SrcirlsView leaving = near, turned = near;

  leaving.detection.box.x = 705;
  turned.detection.landmarks[2].x = 436;
  g_assert_cmpfloat (srcirls_portrait_rank_in (&scene, &leaving), <, rank);
  g_assert_cmpfloat (srcirls_portrait_rank_in (&scene, &turned), <, rank);
}

/* Two cameras, restarted now and then, with the same track ids. */
static void
test_cap (void)
{
  const gsize cap = 200000;
  g_autofree gchar *folder = folder_path ();
  g_autoptr (SrcirlsSnapshots) steady =
      srcirls_snapshots_new (folder, cap, NULL);
  g_autofree gchar *lingering = offer (steady, 0, 40, 1);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint restart = 0; restart < 4; restart++) {
    g_autoptr (SrcirlsSnapshots) restarted =
        srcirls_snapshots_new (folder, cap, NULL);

    for (guint track = 1; track <= 40; track++) {
      SrcirlsSnapshots *camera = g_rand_boolean (rand) ? steady : restarted;

      g_free (offer (camera, track, 32, 1));
      g_ptr_array_add (
          paths, offer (camera, track, g_rand_int_range (rand, 32, 80), 1.2F));
      srcirls_snapshots_end (camera, track);
      g_assert_cmpuint (size_of_folder (folder), <=, cap);
    }
  }
  g_assert_cmpuint (size_of_folder (folder), >, cap * 8 / 10);
  g_assert_true (g_file_test (lingering, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (paths->pdata[0], G_FILE_TEST_EXISTS));
  for (guint i = 1; i < paths->len; i++) {
    g_assert_cmpstr (paths->pdata[i - 1], <, paths->pdata[i]);
    g_assert_cmpint (g_file_test (paths->pdata[i - 1], G_FILE_TEST_EXISTS), <=,
        g_file_test (paths->pdata[i], G_FILE_TEST_EXISTS));
  }
}

static void
test_spares_other_files (void)
{
  static const gchar *const theirs[] = { "holiday.jpg", "srcirls-1.jpg",
    "srcirls-20200101T000000.000000Z-0123abcd (copy).jpg",
    "Ada srcirls-20200101T000000.000000Z-0123abcd.jpg",
    "srcirls-20200101T000000.000000Z-0123abcd.jpg.bak", "\xff.jpg" };
  g_autofree gchar *folder = folder_path ();
  g_autoptr (SrcirlsSnapshots) snapshots =
      srcirls_snapshots_new (folder, 1, NULL);
  g_autofree gchar *home = g_get_current_dir ();
  const gchar *link = "srcirls-20200101T000000.000000Z-11111111.jpg";
  const gchar *ours = "srcirls-20200101T000000.000000Z-22222222.jpg";
  const gchar *partial = "srcirls-20200101T000000.000000Z-22222222.jpg.part";

  g_assert_no_errno (g_chdir (folder));
  for (gsize i = 0; i < G_N_ELEMENTS (theirs); i++)
    g_assert_true (g_file_set_contents (theirs[i], "mine", -1, NULL));
  g_assert_no_errno (symlink (theirs[0], link));
  g_assert_true (g_file_set_contents (ours, "old", -1, NULL));
  g_assert_true (g_file_set_contents (partial, "old", -1, NULL));

  g_autofree gchar *path = offer (snapshots, 1, 40, 1);

  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (ours, G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (partial, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  for (gsize i = 0; i < G_N_ELEMENTS (theirs); i++)
    g_assert_cmpint (status_of (theirs[i]).st_size, ==, strlen ("mine"));
  g_assert_no_errno (g_chdir (home));
}

static void
test_folder_deleted (void)
{
  g_autofree gchar *folder = folder_path ();
  g_autoptr (SrcirlsSnapshots) snapshots =
      srcirls_snapshots_new (folder, 1 << 20, NULL);

  g_assert_no_errno (g_rmdir (folder));

  g_autofree gchar *path = offer (snapshots, 1, 40, 1);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));
  g_assert_null (srcirls_snapshots_new (path, 0, &error));
  g_assert_nonnull (strstr (error->message, path));
  g_assert_nonnull (strstr (error->message, "Not a directory"));
}

/* From a camera mounted on its side, with faces near the least size. */
static void
test_can_be_enrolled (void)
{
  g_autoptr (SrcirlsProjection) learned = open_learned ();
  glob_t photos;

  if (!learned || !find_lfw ("probe", &photos))
    return;

  g_autoptr (SrcirlsDetector) detector = srcirls_detector_open (NULL, NULL);
  g_autofree gchar *folder = folder_path ();
  g_autoptr (SrcirlsSnapshots) snapshots =
      srcirls_snapshots_new (folder, 0, NULL);
  guint offered = 0, taken = 0;

  for (guint i = 0; i < photos.gl_pathc; i += 4) {
    g_autoptr (SrcirlsPhoto) photo =
        srcirls_photo_load (photos.gl_pathv[i], NULL);
    SrcirlsLuma sideways =
        srcirls_luma_turn (&photo->luma, GST_VIDEO_ORIENTATION_90L);
    g_autoptr (SrcirlsImage) frame = srcirls_luma_resize (
        &sideways, sideways.width / 2, sideways.height / 2);
    SrcirlsLuma stored = srcirls_luma_from_image (frame);
    SrcirlsLuma scene = srcirls_luma_turn (&stored, GST_VIDEO_ORIENTATION_90R);
    g_autoptr (SrcirlsView) seen = view_subject (detector, learned, &scene);
    if (!seen)
      continue;

    g_autofree gchar *path = offer_view (snapshots, i, &scene, seen);
    g_autoptr (SrcirlsPhoto) snapshot = srcirls_photo_load (path, NULL);
    g_autoptr (SrcirlsView) again =
        view_subject (detector, learned, &snapshot->luma);

    offered++;
    taken += again != NULL;
    if (again)
      g_assert_cmpfloat (srcirls_view_similarity (seen, again), >, 0.8);
  }
  g_test_message ("%u of %u snapshots could be enrolled", taken, offered);
  g_assert_cmpuint (offered, >, 100);
  g_assert_cmpfloat (taken, >=, 0.95 * offered);
  globfree (&photos);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/snapshots/keeps-the-best", test_keeps_the_best);
  g_test_add_func ("/snapshots/whole-face", test_prefers_a_whole_face);
  g_test_add_func ("/snapshots/cap", test_cap);
  g_test_add_func ("/snapshots/spares-other-files", test_spares_other_files);
  g_test_add_func ("/snapshots/folder-deleted", test_folder_deleted);
  g_test_add_func ("/snapshots/can-be-enrolled", test_can_be_enrolled);
  return g_test_run ();
}
