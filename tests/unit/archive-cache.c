/* Recording tracks, and keeping the record in a cache. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>

#include "label/analysis/recorder.h"
#include "label/analysis/stitch.h"
#include "label/cache/cache.h"
#include "track/track.h"

#define SIDE 64
#define DIM 16
#define FRAME (GST_SECOND / 25)

static SrcirlsProjection *
make_projection (guint32 seed)
{
  SrcirlsProjectionParams params = { "random", DIM, seed, 32, 32, NULL };
  SrcirlsProjection *projection =
      srcirls_projection_fit (&params, NULL, NULL, NULL);

  g_assert_nonnull (projection);
  return projection;
}

/* One track that moves right, with a view in each frame whose strength is the
 * frame's number. It is out of sight in frames 10 to 19 and from 35. */
static SrcirlsRecord *
follow (guint first, guint after)
{
  SrcirlsRecord *record = srcirls_record_new ();
  g_autoptr (SrcirlsRecorder) recorder = srcirls_recorder_new (record, FALSE);
  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_wrapped (g_malloc0 (SIDE * SIDE), SIDE * SIDE);
  g_autoptr (GPtrArray) tracks = g_ptr_array_new ();
  gfloat feature[DIM];
  SrcirlsView view = {
    .detection.confidence = 1, .feature = feature, .dim = DIM
  };
  SrcirlsTrack track = { .id = 7 };
  GstVideoFrame frame;
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_GRAY8, SIDE, SIDE);
  g_assert_true (gst_video_frame_map (&frame, &info, buffer, GST_MAP_READ));

  SrcirlsLuma luma = srcirls_luma_from_frame (&frame);

  g_ptr_array_add (tracks, &track);
  for (guint i = first; i < after; i++) {
    for (guint j = 0; j < DIM; j++)
      feature[j] = g_test_rand_double ();
    view.strength = i;
    view.detection.box = track.follower.box =
        (SrcirlsBox){ MIN (i, 32), 0, 8, 8 };
    track.visible = (i < 10 || i >= 20) && i < 35;
    track.fresh = track.visible ? &view : NULL;
    track.marks = track.fresh ? SRCIRLS_MARK_VIEWED : 0;
    g_assert_true (srcirls_recorder_step (recorder, tracks,
        (SrcirlsSpan){ i * FRAME, (i + 1) * FRAME }, &luma, &luma, NULL));
  }
  g_assert_true (srcirls_recorder_finish (recorder, NULL));
  gst_video_frame_unmap (&frame);
  return record;
}

static void
test_path (void)
{
  g_autoptr (SrcirlsRecord) record = follow (0, 40);
  const SrcirlsTrace *trace = record->traces->pdata[0];

  g_assert_cmpuint (record->duration, ==, 40 * FRAME);
  g_assert_cmpuint (trace->start, ==, 0);
  g_assert_cmpuint (trace->end, ==, 35 * FRAME);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 8 * FRAME).x, ==, 8.0 / SIDE);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 15 * FRAME).width, ==, 0);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 34 * FRAME).x, ==, 0.5);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 35 * FRAME).width, ==, 0);
}

/* Whatever the seam, two parts that overlap give the boxes and views of one. */
static void
test_stitch (void)
{
  g_autoptr (SrcirlsRecord) whole = follow (0, 40);
  const SrcirlsTrace *expected = whole->traces->pdata[0];

  for (guint seam = 4; seam < 40; seam++) {
    g_autoptr (SrcirlsRecord) record = follow (0, seam);
    g_autoptr (SrcirlsRecord) later = follow (seam - 3, 40);
    SrcirlsTrace **traces;
    guint n_views = 0;

    srcirls_record_stitch (record, later, seam * FRAME);
    traces = (gpointer) record->traces->pdata;
    /* A face that is out of sight at the seam begins anew. */
    g_assert_cmpuint (record->traces->len, ==, seam > 10 && seam <= 20 ? 2 : 1);
    g_assert_cmpuint (record->duration, ==, whole->duration);
    for (guint i = 0; i < record->traces->len; i++)
      for (guint j = 0; j < traces[i]->views->len; j++)
        g_assert_cmpfloat (
            g_array_index (traces[i]->views, SrcirlsView, j).strength, ==,
            g_array_index (expected->views, SrcirlsView, n_views++).strength);
    g_assert_cmpuint (n_views, ==, expected->views->len);
    for (guint i = 0; i < 40; i++) {
      const SrcirlsTrace *trace =
          traces[i < seam ? 0 : record->traces->len - 1];
      SrcirlsBox a = srcirls_trace_box_at (trace, i * FRAME);
      SrcirlsBox b = srcirls_trace_box_at (expected, i * FRAME);

      g_assert_cmpmem (&a, sizeof a, &b, sizeof b);
    }
  }
}

typedef struct {
  gchar *folder, *video;
  SrcirlsRecord *record;
  SrcirlsCacheEntry *entry;
} Stored;

static SrcirlsCacheEntry *
find_entry (const Stored *stored, guint32 seed, const gchar *settings)
{
  g_autoptr (SrcirlsProjection) projection = make_projection (seed);
  g_autoptr (SrcirlsCache) cache =
      srcirls_cache_open (stored->folder, projection, settings, NULL);

  return srcirls_cache_entry_new (cache, stored->video);
}

static gboolean
is_found (const Stored *stored, guint32 seed, const gchar *settings)
{
  g_autoptr (SrcirlsCacheEntry) entry = find_entry (stored, seed, settings);
  g_autoptr (SrcirlsRecord) record = srcirls_cache_entry_load (entry, TRUE);

  return record != NULL;
}

static void
set_up (Stored *stored, gconstpointer unused)
{
  stored->folder = g_dir_make_tmp (NULL, NULL);
  stored->video = g_build_filename (stored->folder, "video", NULL);
  g_assert_true (g_file_set_contents (stored->video, "frames", -1, NULL));
  stored->record = follow (0, 30);
  srcirls_record_add_trace (stored->record, FRAME);
  stored->record->warning = g_strdup ("it is cut off");
  stored->entry = find_entry (stored, 1, "usual");
  g_assert_true (
      srcirls_cache_entry_store (stored->entry, stored->record, NULL));
}

static void
tear_down (Stored *stored, gconstpointer unused)
{
  g_remove (stored->entry->path);
  g_remove (stored->video);
  g_rmdir (stored->folder);
  srcirls_cache_entry_free (stored->entry);
  srcirls_record_free (stored->record);
  g_free (stored->video);
  g_free (stored->folder);
}

static void
test_round_trip (Stored *stored, gconstpointer unused)
{
  g_autoptr (SrcirlsRecord) loaded =
      srcirls_cache_entry_load (stored->entry, TRUE);
  const SrcirlsTrace *a = stored->record->traces->pdata[0];
  const SrcirlsTrace *b = loaded->traces->pdata[0];
  const SrcirlsTrace *empty = loaded->traces->pdata[1];

  g_assert_cmpuint (loaded->n_frames, ==, 30);
  g_assert_cmpuint (loaded->duration, ==, 30 * FRAME);
  g_assert_cmpstr (loaded->warning, ==, "it is cut off");
  g_assert_cmpuint (b->end, ==, a->end);
  g_assert_cmpfloat (b->merit, ==, a->merit);
  g_assert_true (g_bytes_equal (b->portrait, a->portrait));
  g_assert_cmpmem (b->path->data, b->path->len * sizeof (SrcirlsWaypoint),
      a->path->data, a->path->len * sizeof (SrcirlsWaypoint));
  g_assert_cmpuint (b->views->len, ==, 20);
  for (guint i = 0; i < b->views->len; i++) {
    const SrcirlsView *x = &g_array_index (a->views, SrcirlsView, i);
    const SrcirlsView *y = &g_array_index (b->views, SrcirlsView, i);

    g_assert_cmpfloat (y->strength, ==, x->strength);
    g_assert_cmpfloat (y->detection.box.x, ==, x->detection.box.x);
    g_assert_cmpmem (
        y->feature, DIM * sizeof (gfloat), x->feature, DIM * sizeof (gfloat));
  }
  g_assert_cmpuint (empty->start, ==, FRAME);
  g_assert_null (empty->portrait);
}

static void
test_keys (Stored *stored, gconstpointer unused)
{
  GStatBuf before;

  g_assert_true (is_found (stored, 1, "usual"));
  g_assert_false (is_found (stored, 2, "usual"));
  g_assert_false (is_found (stored, 1, "other"));

  /* Other content, with the same size and time of modification. */
  g_stat (stored->video, &before);
  g_usleep (G_USEC_PER_SEC / 20);
  g_assert_true (g_file_set_contents (stored->video, "FRAMES", -1, NULL));
  g_assert_no_errno (utimensat (AT_FDCWD, stored->video,
      (struct timespec[]){ before.st_atim, before.st_mtim }, 0));
  g_assert_false (is_found (stored, 1, "usual"));

  /* What was analysed meanwhile is not kept under the old content's name. */
  g_remove (stored->entry->path);
  g_assert_true (
      srcirls_cache_entry_store (stored->entry, stored->record, NULL));
  g_assert_false (g_file_test (stored->entry->path, G_FILE_TEST_EXISTS));
}

static void
test_damage (Stored *stored, gconstpointer unused)
{
  g_autofree gchar *sound = NULL;
  gsize size;

  g_assert_true (
      g_file_get_contents (stored->entry->path, &sound, &size, NULL));
  for (guint i = 0; i < 200; i++) {
    g_autofree gchar *damaged = g_memdup2 (sound, size);
    gsize at = i < 2 ? 0 : g_test_rand_int_range (0, size);

    damaged[at] ^= 1 << g_test_rand_int_range (0, 8);
    g_assert_true (g_file_set_contents_full (stored->entry->path, damaged,
        i % 2 ? at : size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    g_assert_null (srcirls_cache_entry_load (stored->entry, TRUE));
  }
}

int
main (int argc, char **argv)
{
  gst_init (NULL, NULL);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recorder/path", test_path);
  g_test_add_func ("/recorder/stitch", test_stitch);
  g_test_add (
      "/cache/round-trip", Stored, NULL, set_up, test_round_trip, tear_down);
  g_test_add ("/cache/keys", Stored, NULL, set_up, test_keys, tear_down);
  g_test_add ("/cache/damage", Stored, NULL, set_up, test_damage, tear_down);
  return g_test_run ();
}
