/* Recording tracks, and keeping the record in a cache. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>

#include "archive/cache.h"
#include "archive/recorder.h"
#include "stream/track.h"

#define SIDE 64
#define DIM 16
#define FRAME (GST_SECOND / 25)

static SrcirlsProjection *
make_projection (guint32 seed)
{
  SrcirlsProjectionParams params = { "random", DIM, seed, 32, 32 };
  SrcirlsProjection *projection =
      srcirls_projection_fit (&params, NULL, NULL, NULL);

  g_assert_nonnull (projection);
  return projection;
}

/* One track that moves right, with a view in each frame whose strength is the
 * frame's number. It is out of sight in frames 10 to 19 and the last 5. */
static SrcirlsRecord *
follow (guint n_frames, gfloat confidence)
{
  SrcirlsRecord *record = srcirls_record_new ();
  g_autoptr (SrcirlsRecorder) recorder = srcirls_recorder_new (record, FALSE);
  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_wrapped (g_malloc0 (SIDE * SIDE), SIDE * SIDE);
  g_autoptr (GPtrArray) tracks = g_ptr_array_new ();
  gfloat feature[DIM];
  SrcirlsView view = {
    .detection.confidence = confidence, .feature = feature, .dim = DIM
  };
  SrcirlsTrack track = { .id = 7 };
  SrcirlsPlayhead playhead = { 0 };
  GstVideoFrame frame;
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_GRAY8, SIDE, SIDE);
  g_assert_true (gst_video_frame_map (&frame, &info, buffer, GST_MAP_READ));

  SrcirlsLuma luma = srcirls_luma_from_frame (&frame);

  g_ptr_array_add (tracks, &track);
  for (guint i = 0; i < n_frames; i++) {
    for (guint j = 0; j < DIM; j++)
      feature[j] = g_test_rand_double ();
    view.strength = i;
    view.detection.box = track.box = (SrcirlsBox){ MIN (i, 32), 0, 8, 8 };
    track.visible = (i < 10 || i >= 20) && i + 5 < n_frames;
    track.fresh = track.visible ? &view : NULL;
    srcirls_playhead_advance (&playhead, 100 * GST_SECOND + i * FRAME, FRAME);
    g_assert_true (
        srcirls_recorder_step (recorder, tracks, &playhead, &luma, NULL));
  }
  g_assert_true (srcirls_recorder_finish (recorder, NULL));
  gst_video_frame_unmap (&frame);
  return record;
}

static void
test_path (void)
{
  g_autoptr (SrcirlsRecord) record = follow (40, 1);
  const SrcirlsTrace *trace = record->traces->pdata[0];

  g_assert_cmpuint (record->duration, ==, 40 * FRAME);
  g_assert_cmpuint (trace->start, ==, 0);
  g_assert_cmpuint (trace->end, ==, 35 * FRAME);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 8 * FRAME).x, ==, 8.0 / SIDE);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 15 * FRAME).width, ==, 0);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 34 * FRAME).x, ==, 0.5);
  g_assert_cmpfloat (srcirls_trace_box_at (trace, 35 * FRAME).width, ==, 0);
}

static void
test_lost_unseen (void)
{
  g_autoptr (SrcirlsRecord) record = follow (40, 0);
  SrcirlsTrace **traces = (gpointer) record->traces->pdata;

  g_assert_cmpuint (record->traces->len, ==, 2);
  g_assert_cmpuint (traces[0]->end, ==, 10 * FRAME);
  g_assert_cmpuint (traces[1]->start, ==, 20 * FRAME);
}

static void
test_hours (void)
{
  guint n_frames = 25 * 3600 * 2;
  g_autoptr (SrcirlsRecord) record = follow (n_frames, 1);
  const SrcirlsTrace *trace = record->traces->pdata[0];
  const SrcirlsView *views = (gpointer) trace->views->data;
  guint count = trace->views->len;

  g_assert_cmpuint (trace->path->len, <, 40);
  g_assert_cmpuint (count, <=, SRCIRLS_MAX_TRACE_VIEWS);
  g_assert_cmpuint (count, >, SRCIRLS_MAX_TRACE_VIEWS / 2);
  g_assert_cmpfloat (views[count - 1].strength, >, 0.95 * n_frames);
  for (guint i = 2; i < count; i++)
    g_assert_cmpfloat (views[i].strength - views[i - 1].strength, ==,
        views[2].strength - views[1].strength);
}

static void
test_playhead (void)
{
  /* In milliseconds: a late start, a stamp that is missing, one that is out of
   * order, a pause in the recording, and a second recording from zero. */
  static const gint stamps[] = { 780, 820, -1, 900, 880, 980, 5780, 0, 40 };
  static const gint times[] = { 0, 40, 80, 120, 120, 200, 5000, 5040, 5080 };
  SrcirlsPlayhead playhead = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (stamps); i++) {
    srcirls_playhead_advance (&playhead,
        stamps[i] < 0 ? GST_CLOCK_TIME_NONE
                      : (GstClockTime) stamps[i] * GST_MSECOND,
        GST_CLOCK_TIME_NONE);
    g_assert_cmpuint (playhead.start, ==, times[i] * GST_MSECOND);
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
  stored->record = follow (30, 1);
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
  g_assert_cmpuint (b->views->len, ==, 15);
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
  g_test_add_func ("/recorder/lost-before-a-good-view", test_lost_unseen);
  g_test_add_func ("/recorder/hours", test_hours);
  g_test_add_func ("/recorder/playhead", test_playhead);
  g_test_add (
      "/cache/round-trip", Stored, NULL, set_up, test_round_trip, tear_down);
  g_test_add ("/cache/keys", Stored, NULL, set_up, test_keys, tear_down);
  g_test_add ("/cache/damage", Stored, NULL, set_up, test_damage, tear_down);
  return g_test_run ();
}
