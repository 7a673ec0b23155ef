/* srcirlsrec and srcirlsenc on made-up faces, which need no model. */
#include <glib/gstdio.h>
#include <string.h>

#include "gallery/draft.h"
#include "tests/unit/sketches.h"
#include "tests/unit/staging.h"

#define SIDE 48
#define N_PEOPLE 20
#define FRAME_TIME (GST_SECOND / 25)
#define PATIENCE (60 * G_TIME_SPAN_SECOND)

static const SrcirlsProjectionParams params = {
  .name = "random", .crop_width = SIDE, .crop_height = SIDE
};

typedef struct {
  gchar *folder, *gallery;
  GstHarness *harness;
  GstBus *bus;
  guint n_frames;
} Fixture;

/* Person 0 is @first_name; the others are called by their numbers. */
static void
write_gallery (const gchar *path, const gchar *first_name)
{
  g_auto (Sketches) faces = sketch (&params, 0, N_PEOPLE, 8, 1);
  g_autoptr (GError) error = NULL;
  g_autofree gchar *shortfall = NULL;
  g_autoptr (SrcirlsDraft) draft =
      srcirls_draft_new (path, SRCIRLS_DRAFT_REPLACE, NULL, &error);

  g_assert_true (
      draft && srcirls_draft_configure (draft, TRUE, &params, &error));
  for (guint i = 0; i < faces.set.count; i++) {
    g_autofree gchar *number = g_strdup_printf ("%u", faces.labels[i]);

    g_assert_true (srcirls_draft_add (draft,
        faces.labels[i] ? number : first_name, "sketch",
        &(SrcirlsImage){ SIDE, SIDE, faces.crops[i] }, NULL, &error));
  }
  g_assert_true (srcirls_draft_commit (draft, &shortfall, &error));
  g_assert_cmpstr (shortfall, ==, NULL);
}

static GstElement *
new_recogniser (const Fixture *fixture, const gchar *mode)
{
  GstElement *element =
      gst_object_ref_sink (gst_element_factory_make ("srcirlsrec", NULL));

  g_object_set (element, "gallery", fixture->gallery, NULL);
  gst_util_set_object_arg (G_OBJECT (element), "mode", mode);
  return element;
}

static void
set_up (Fixture *fixture, gconstpointer mode)
{
  fixture->folder = g_dir_make_tmp (NULL, NULL);
  fixture->gallery =
      g_build_filename (fixture->folder, "sketches.gallery", NULL);
  write_gallery (fixture->gallery, "Ada");

  g_autoptr (GstElement) element = new_recogniser (fixture, mode);

  fixture->bus = gst_bus_new ();
  gst_element_set_bus (element, fixture->bus);
  fixture->harness = gst_harness_new_with_element (element, "sink", "src");
  gst_harness_set_src_caps (
      fixture->harness, video_caps ("GRAY8", SIDE, SIDE, ""));
}

static void
tear_down (Fixture *fixture, gconstpointer mode)
{
  gst_bus_set_flushing (fixture->bus, TRUE);
  gst_harness_teardown (fixture->harness);
  gst_object_unref (fixture->bus);
  g_assert_no_errno (g_remove (fixture->gallery));
  g_assert_no_errno (g_remove (fixture->folder));
  g_free (fixture->gallery);
  g_free (fixture->folder);
}

static GstBuffer *
frame_of (Fixture *fixture, guint person)
{
  g_auto (Sketches) face = sketch (&params, person, 1, 1, 2);
  GstBuffer *frame = gst_buffer_new_memdup (face.crops[0], (gsize) SIDE * SIDE);

  GST_BUFFER_PTS (frame) = fixture->n_frames++ * FRAME_TIME;
  GST_BUFFER_DURATION (frame) = FRAME_TIME;
  return frame;
}

/* What the next frame, of @person, comes out with: "TRACK NAME", or the status
 * in place of a name, or "" for no face. The string is interned. */
static const gchar *
show (Fixture *fixture, guint person)
{
  g_autoptr (GstBuffer) frame =
      gst_harness_push_and_pull (fixture->harness, frame_of (fixture, person));
  g_autoptr (SrcirlsState) state = srcirls_meta_read (frame);

  if (state->faces->len == 0)
    return "";

  const SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, 0);
  const gchar *name = srcirls_face_name (face);
  g_autofree gchar *text = g_strdup_printf (
      "%u %s", face->track, name ? name : srcirls_status_name (face->status));

  return g_intern_string (text);
}

static void
show_until (Fixture *fixture, guint person, const gchar *expected)
{
  gint64 end = g_get_monotonic_time () + PATIENCE;
  const gchar *seen;

  while (!g_str_equal (seen = show (fixture, person), expected) &&
      g_get_monotonic_time () < end)
    g_usleep (2000);
  g_assert_cmpstr (seen, ==, expected);
}

static void
assert_posted (Fixture *fixture, const gchar *expected)
{
  g_autoptr (GString) log = g_string_new (NULL);
  GstMessage *message;

  while ((message = gst_bus_pop_filtered (fixture->bus, GST_MESSAGE_ELEMENT))) {
    const GstStructure *event = gst_message_get_structure (message);
    guint track = 0;

    g_assert_true (gst_structure_has_name (event, "srcirls"));
    g_assert_true (gst_structure_get_uint (event, "track", &track));
    g_string_append_printf (
        log, "%s%u ", gst_structure_get_string (event, "event"), track);
    gst_message_unref (message);
  }
  g_assert_cmpstr (g_strchomp (log->str), ==, expected);
}

static void
test_pixels_are_not_copied (Fixture *fixture, gconstpointer mode)
{
  g_autoptr (GstBuffer) shared = frame_of (fixture, 0);
  g_autoptr (GstBuffer) out =
      gst_harness_push_and_pull (fixture->harness, gst_buffer_ref (shared));

  g_assert_true (
      gst_buffer_peek_memory (out, 0) == gst_buffer_peek_memory (shared, 0));
  g_assert_nonnull (gst_buffer_get_custom_meta (out, SRCIRLS_META_NAME));
  g_assert_null (gst_buffer_get_custom_meta (shared, SRCIRLS_META_NAME));
}

static void
test_a_name_needs_views_and_stops_at_a_cut (
    Fixture *fixture, gconstpointer mode)
{
  g_assert_cmpstr (show (fixture, 0), ==, "1 undecided");
  show_until (fixture, 0, "1 Ada");
  g_assert_true (g_str_has_suffix (show (fixture, 99), "undecided"));
  show_until (fixture, 99, "2 unknown");
  gst_harness_push_event (fixture->harness, gst_event_new_eos ());
  assert_posted (fixture, "enter1 known1 enter2 unknown2 leave1 leave2");
}

static void
test_tracks_end_with_the_stream (Fixture *fixture, gconstpointer mode)
{
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  show_until (fixture, 0, "1 Ada");
  gst_harness_push_event (fixture->harness, gst_event_new_flush_start ());
  gst_harness_push_event (fixture->harness, gst_event_new_flush_stop (TRUE));
  gst_harness_push_event (fixture->harness, gst_event_new_segment (&segment));
  g_assert_cmpstr (show (fixture, 0), !=, "1 Ada");
  show_until (fixture, 0, "2 Ada");
  gst_harness_push_event (
      fixture->harness, gst_event_new_stream_start ("another"));
  show_until (fixture, 0, "3 Ada");
  assert_posted (
      fixture, "enter1 known1 leave1 enter2 known2 leave2 enter3 known3");
}

static void
test_live_results_come_later (Fixture *fixture, gconstpointer mode)
{
  g_assert_cmpstr (show (fixture, 0), ==, "");
  show_until (fixture, 0, "1 Ada");
}

static void
test_a_live_name_stops_at_a_cut (Fixture *fixture, gconstpointer mode)
{
  for (guint stranger = 90; stranger < 100; stranger++) {
    while (!g_str_has_suffix (show (fixture, 0), "Ada"))
      g_usleep (1000);
    for (guint i = 0; i < 5; i++)
      g_assert_false (g_str_has_suffix (show (fixture, stranger), "Ada"));
  }
}

static void
test_no_stale_name_after_a_stall (Fixture *fixture, gconstpointer mode)
{
  show_until (fixture, 0, "1 Ada");
  g_usleep (1100 * G_TIME_SPAN_MILLISECOND);
  g_assert_cmpstr (show (fixture, 99), ==, "");
}

static void
test_slow_frames_are_judged_alone (Fixture *fixture, gconstpointer mode)
{
  static const guint people[] = { 0, 99, 3 };
  static const gchar *const names[] = { "Ada", NULL, "3" };

  for (gsize i = 0; i < G_N_ELEMENTS (people); i++) {
    GstBuffer *picture = frame_of (fixture, people[i]);

    GST_BUFFER_PTS (picture) = i * GST_SECOND;
    GST_BUFFER_DURATION (picture) = GST_SECOND;

    g_autoptr (GstBuffer) out =
        gst_harness_push_and_pull (fixture->harness, picture);
    g_autoptr (SrcirlsState) state = srcirls_meta_read (out);

    g_assert_cmpuint (state->faces->len, ==, 1);
    g_assert_cmpstr (
        srcirls_face_name (&g_array_index (state->faces, SrcirlsFace, 0)), ==,
        names[i]);
  }
}

static void
test_boxes_on_some_frames (Fixture *fixture, gconstpointer mode)
{
  g_object_set (fixture->harness->element, "boxes", 1, NULL);
  for (guint i = 0; i < 50; i++) {
    GstBuffer *frame = frame_of (fixture, 0);

    if (i % 5 == 2)
      gst_buffer_add_video_region_of_interest_meta (
          frame, "face", 0, 0, SIDE, SIDE);

    g_autoptr (GstBuffer) out =
        gst_harness_push_and_pull (fixture->harness, frame);
    g_autoptr (SrcirlsState) state = srcirls_meta_read (out);

    g_assert_cmpuint (state->faces->len, ==, i >= 2);
  }
}

static void
test_joining_a_playing_pipeline (Fixture *fixture, gconstpointer mode)
{
  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("videotestsrc ! video/x-raw,width=64,height=48 ! tee "
                        "name=tee allow-not-linked=true",
          NULL);
  g_autoptr (GstElement) tee = gst_bin_get_by_name (GST_BIN (pipeline), "tee");
  g_autoptr (GstElement) element = new_recogniser (fixture, mode);

  GstElement *sink =
      gst_element_factory_make_full ("fakesink", "async", FALSE, NULL);

  /* Other options than the fixture's, so that the gallery is loaded anew. */
  g_object_set (element, "stranger-rate", 0.002, NULL);
  gst_bin_add (GST_BIN (pipeline), sink);
  g_assert_true (gst_element_link (tee, sink));
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  sink = gst_element_factory_make_full ("fakesink", "async", FALSE, NULL);
  gst_bin_add_many (GST_BIN (pipeline), element, sink, NULL);
  g_assert_true (gst_element_sync_state_with_parent (sink));
  g_assert_true (gst_element_link_many (tee, element, sink, NULL));
  g_assert_true (gst_element_sync_state_with_parent (element));
  gst_element_set_state (pipeline, GST_STATE_NULL);
}

static void
test_gallery_changes (Fixture *fixture, gconstpointer mode)
{
  gint64 end = g_get_monotonic_time () + PATIENCE;
  g_autoptr (GstMessage) warning = NULL;
  g_autoptr (GError) problem = NULL;

  show_until (fixture, 0, "1 Ada");
  write_gallery (fixture->gallery, "Zoe");
  show_until (fixture, 0, "1 Zoe");

  g_assert_true (g_file_set_contents_full (
      fixture->gallery, "nonsense", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  while (!warning && g_get_monotonic_time () < end) {
    g_assert_cmpstr (show (fixture, 0), ==, "1 Zoe");
    warning = gst_bus_timed_pop_filtered (
        fixture->bus, 20 * GST_MSECOND, GST_MESSAGE_WARNING);
  }
  gst_message_parse_warning (warning, &problem, NULL);
  g_assert_nonnull (strstr (problem->message, fixture->gallery));
  g_assert_cmpstr (show (fixture, 0), ==, "1 Zoe");

  g_assert_no_errno (g_remove (fixture->gallery));
  write_gallery (fixture->gallery, "Ada");
  show_until (fixture, 0, "1 Ada");
}

static void
test_ignore_changes_while_playing (Fixture *fixture, gconstpointer mode)
{
  show_until (fixture, 0, "1 Ada");
  g_object_set (
      fixture->harness->element, "ignore", "100,100,5,5; 0, 0, 48, 48;", NULL);
  show_until (fixture, 0, "");
}

static void (*const trials[]) (GstElement *) = { stress_with_restarts,
  stress_with_odd_streams, stress_with_seeks_and_properties };

static void
test_stress (Fixture *fixture, gconstpointer mode)
{
  for (gsize i = 0; i < G_N_ELEMENTS (trials); i++) {
    g_autoptr (GstElement) element = new_recogniser (fixture, mode);

    trials[i](element);
  }
}

static void
test_encoder_stress (gconstpointer format)
{
  for (gsize i = 0; i < G_N_ELEMENTS (trials); i++) {
    g_autoptr (GstElement) element =
        gst_object_ref_sink (gst_element_factory_make ("srcirlsenc", NULL));

    gst_util_set_object_arg (G_OBJECT (element), "format", format);
    trials[i](element);
  }
}

static void
add (const gchar *name, const gchar *mode,
    void (*test) (Fixture *, gconstpointer))
{
  g_autofree gchar *path = g_strdup_printf ("/rec/%s/%s", mode, name);

  g_test_add (path, Fixture, mode, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  static const gchar *const modes[] = { "offline", "live" };

  staging_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++) {
    add ("no-copy", modes[i], test_pixels_are_not_copied);
    add ("stream-ends", modes[i], test_tracks_end_with_the_stream);
    add ("gallery-changes", modes[i], test_gallery_changes);
    add ("ignore", modes[i], test_ignore_changes_while_playing);
    add ("slow-frames", modes[i], test_slow_frames_are_judged_alone);
    add ("stress", modes[i], test_stress);
  }
  add ("sparse-boxes", "offline", test_boxes_on_some_frames);
  add ("joining", "offline", test_joining_a_playing_pipeline);
  add ("cut", "live", test_a_live_name_stops_at_a_cut);
  add ("stall", "live", test_no_stale_name_after_a_stall);
  add ("cut", "offline", test_a_name_needs_views_and_stops_at_a_cut);
  /* A harness says that it is live. */
  add ("later", "auto", test_live_results_come_later);
  g_test_add_data_func ("/enc/frames/stress", "frames", test_encoder_stress);
  g_test_add_data_func ("/enc/events/stress", "events", test_encoder_stress);
  return staging_run ();
}
