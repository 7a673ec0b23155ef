/* Joining the parts of a record, and keeping the record in a cache. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>

#include "label/analysis/stitch.h"
#include "label/cache/cache.h"

#define SIDE 64
#define DIM 16
#define FRAME (GST_SECOND / 25)

static SrcirlsProjection *
make_projection (guint32 seed)
{
  SrcirlsProjectionParams params = { .name = "random",
    .dim = DIM,
    .seed = seed,
    .crop_width = 32,
    .crop_height = 32 };
  SrcirlsProjection *projection =
      srcirls_projection_fit (&params, NULL, NULL, NULL);

  g_assert_nonnull (projection);
  return projection;
}

/* One track that moves right, with a view in each frame whose quality is the
 * frame's number. It is out of sight in frames 10 to 19 and from 35. */
static SrcirlsRecord *
follow (guint first, guint after)
{
  SrcirlsRecord *record = srcirls_record_new ();
  SrcirlsTrace *trace = srcirls_record_add_trace (record, first * FRAME);
  gfloat feature[DIM];
  SrcirlsView view = { .feature = feature, .dim = DIM };

  trace->portrait = g_bytes_new_static ("JPEG", 4);
  trace->merit = 0.5F;
  for (guint i = first; i < after; i++) {
    SrcirlsWaypoint point = { .time = i * FRAME };

    if ((i < 10 || i >= 20) && i < 35) {
      for (guint j = 0; j < DIM; j++)
        feature[j] = g_test_rand_double ();
      view.quality = i;
      view.detection.box = point.box =
          (SrcirlsBox){ (gfloat) MIN (i, 32) / SIDE, 0, 0.125F, 0.125F };
      point.marks = SRCIRLS_MARK_VIEWED;
      trace->end = trace->last_seen = (i + 1) * FRAME;
      srcirls_trace_add_view (trace, &view, FALSE);
    }
    g_array_append_val (trace->path, point);
  }
  record->n_frames = after - first;
  record->duration = after * FRAME;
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
            g_array_index (traces[i]->views, SrcirlsView, j).quality, ==,
            g_array_index (expected->views, SrcirlsView, n_views++).quality);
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

/* How a face fares in one part of a video. Times are in seconds. */
typedef struct {
  guint shown_until; /* it is scenery from then on */
  gboolean stirred;
  guint rest;
} Fate;

static SrcirlsRecord *
record_fate (guint start, guint stop, Fate fate)
{
  SrcirlsRecord *record = srcirls_record_new ();
  SrcirlsTrace *trace = srcirls_record_add_trace (record, start * GST_SECOND);

  g_array_append_vals (trace->path,
      &(SrcirlsWaypoint){ trace->start, { 0, 0, 0.1F, 0.1F }, 0 }, 1);
  trace->end = fate.shown_until * GST_SECOND;
  trace->last_seen = stop * GST_SECOND;
  trace->stirred = fate.stirred;
  trace->rest = fate.rest;
  return record;
}

/* The face is there from 60 s to 300 s, and the seam is at 100 s. */
static void
check_rest (Fate before, Fate after, guint expected_end)
{
  g_autoptr (SrcirlsRecord) record = record_fate (60, 100, before);
  g_autoptr (SrcirlsRecord) later = record_fate (99, 300, after);

  srcirls_record_stitch (record, later, 100 * GST_SECOND);
  g_assert_cmpuint (record->traces->len, ==, 1);
  g_assert_cmpuint (((SrcirlsTrace *) record->traces->pdata[0])->end, ==,
      expected_end * GST_SECOND);
}

static void
test_rest_across_a_seam (void)
{
  const Fate keeps_still = { 159, FALSE, 60 }, moves = { 300, TRUE, 0 };

  /* Someone who walked in; a portrait hung at 60 s; one that always was. */
  check_rest ((Fate){ 100, TRUE, 0 }, keeps_still, 300);
  check_rest ((Fate){ 100, FALSE, 40 }, keeps_still, 120);
  check_rest ((Fate){ 60, FALSE, 0 }, keeps_still, 60);
  check_rest ((Fate){ 60, FALSE, 0 }, moves, 300);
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

    g_assert_cmpfloat (y->quality, ==, x->quality);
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
  g_test_add_func ("/record/path", test_path);
  g_test_add_func ("/record/stitch", test_stitch);
  g_test_add_func ("/record/rest-across-a-seam", test_rest_across_a_seam);
  g_test_add (
      "/cache/round-trip", Stored, NULL, set_up, test_round_trip, tear_down);
  g_test_add ("/cache/keys", Stored, NULL, set_up, test_keys, tear_down);
  g_test_add ("/cache/damage", Stored, NULL, set_up, test_damage, tear_down);
  return g_test_run ();
}
