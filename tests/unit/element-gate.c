/* srcirlsgate with a stand-in for the analysis: faces, overload, damage, seeks
 * and the bound on its memory. tests/cli/gate.bats tries real streams. */
#include <gst/check/gstharness.h>

#include "live/demand.h"

#define GROUP 25
#define FRAME_TIME (GST_SECOND / GROUP)

typedef struct {
  GstHarness *gate;
  SrcirlsDemand *demand;
  GstBuffer *key, *quiet, *busy;
  guint n_sent;
} Camera;

static void
encode (
    const gchar *pattern, GstBuffer **key, GstBuffer **delta, GstCaps **caps)
{
  g_autofree gchar *launch = g_strdup_printf (
      "videotestsrc num-buffers=2 pattern=%s ! "
      "video/x-raw,format=I420,width=96,height=96,"
      "framerate=25/1 ! x264enc tune=zerolatency threads=1 pass=quant "
      "option-string=scenecut=0 ! video/x-h264,stream-format=byte-stream ! "
      "appsink name=out sync=false",
      pattern);
  g_autoptr (GstElement) pipeline = gst_parse_launch (launch, NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "out");
  g_autoptr (GstSample) first = NULL, second = NULL;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  g_signal_emit_by_name (sink, "pull-sample", &first);
  g_signal_emit_by_name (sink, "pull-sample", &second);
  *key = gst_buffer_ref (gst_sample_get_buffer (first));
  *delta = gst_buffer_ref (gst_sample_get_buffer (second));
  *caps = gst_caps_ref (gst_sample_get_caps (first));
  gst_element_set_state (pipeline, GST_STATE_NULL);
}

static gboolean
camera_start (Camera *camera)
{
  g_autoptr (GstBuffer) unused_key = NULL;
  g_autoptr (GstCaps) unused_caps = NULL;
  GstCaps *caps;

  if (!gst_registry_check_feature_version (
          gst_registry_get (), "x264enc", 1, 0, 0)) {
    g_test_skip ("needs the GStreamer element x264enc");
    return FALSE;
  }
  encode ("black", &camera->key, &camera->quiet, &caps);
  encode ("snow", &unused_key, &camera->busy, &unused_caps);
  camera->gate = gst_harness_new ("srcirlsgate");
  camera->demand = srcirls_demand_new (camera->gate->sinkpad, FALSE);
  gst_harness_set_src_caps (camera->gate, caps);
  return TRUE;
}

static void
camera_clear (Camera *camera)
{
  g_clear_pointer (&camera->demand, srcirls_demand_free);
  g_clear_pointer (&camera->gate, gst_harness_teardown);
  gst_clear_buffer (&camera->key);
  gst_clear_buffer (&camera->quiet);
  gst_clear_buffer (&camera->busy);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Camera, camera_clear)

/* Returns how many frames came out. */
static guint
send (Camera *camera, GstBuffer *frame, guint count)
{
  guint n_out = 0;

  for (guint i = 0; i < count; i++) {
    GstBuffer *copy = gst_buffer_copy (frame), *out;

    copy->pts = copy->dts = camera->n_sent++ * FRAME_TIME;
    copy->duration = FRAME_TIME;
    g_assert_cmpint (gst_harness_push (camera->gate, copy), ==, GST_FLOW_OK);
    for (; (out = gst_harness_try_pull (camera->gate)); n_out++)
      gst_buffer_unref (out);
  }
  return n_out;
}

static guint
send_group (Camera *camera, GstBuffer *delta)
{
  guint n_out = send (camera, camera->key, 1);

  return n_out + send (camera, delta, GROUP - 1);
}

static SrcirlsSupply
supply_of (const Camera *camera)
{
  SrcirlsSupply supply;

  g_assert_true (srcirls_demand_get_supply (camera->demand, &supply));
  return supply;
}

static void
test_face_holds_it_open (void)
{
  g_auto (Camera) camera = { 0 };

  if (!camera_start (&camera))
    return;
  g_assert_cmpuint (send_group (&camera, camera.quiet), ==, 1);
  g_assert_cmpuint (supply_of (&camera).received, ==, GROUP);
  g_assert_cmpuint (supply_of (&camera).end, ==, GST_SECOND);

  /* The analysis of a key frame takes a while. */
  g_assert_cmpuint (send (&camera, camera.key, 1), ==, 1);
  g_assert_cmpuint (send (&camera, camera.quiet, 4), ==, 0);
  srcirls_demand_report (camera.demand, TRUE);
  g_assert_cmpuint (send (&camera, camera.quiet, GROUP - 5), ==, GROUP - 1);
  g_assert_cmpuint (send_group (&camera, camera.quiet), ==, GROUP);

  srcirls_demand_report (camera.demand, FALSE);
  g_assert_cmpuint (send_group (&camera, camera.quiet), <, GROUP / 2);
  g_assert_cmpuint (send_group (&camera, camera.quiet), ==, 1);
}

static GstPadProbeReturn
give_trigger (GstPad *pad, GstPadProbeInfo *info, gpointer trigger)
{
  SrcirlsSupply supply;

  if (srcirls_supply_from_query (GST_PAD_PROBE_INFO_QUERY (info), &supply))
    srcirls_demand_add_trigger (
        GST_PAD_PROBE_INFO_QUERY (info), *(const SrcirlsTrigger *) trigger);
  return GST_PAD_PROBE_OK;
}

static void
test_triggers (void)
{
  g_auto (Camera) camera = { 0 };
  static SrcirlsTrigger trigger = SRCIRLS_TRIGGER_STILL;

  if (!camera_start (&camera))
    return;

  g_autoptr (GstPad) outlet =
      gst_element_get_static_pad (camera.gate->element, "src");

  gst_pad_add_probe (outlet,
      GST_PAD_PROBE_TYPE_PUSH | GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
      give_trigger, &trigger, NULL);
  g_assert_cmpuint (send_group (&camera, camera.busy), ==, 1);
  g_assert_cmpuint (send (&camera, camera.key, 1), ==, 1);
  g_assert_cmpuint (send (&camera, camera.quiet, 10), ==, 0);

  /* The group is decoded from its start. */
  trigger = SRCIRLS_TRIGGER_ACTIVE;
  g_assert_cmpuint (send (&camera, camera.quiet, GROUP - 11), ==, GROUP - 1);

  trigger = SRCIRLS_TRIGGER_STILL;
  srcirls_demand_report (camera.demand, TRUE);
  g_assert_cmpuint (send_group (&camera, camera.busy), ==, GROUP);
  srcirls_demand_report (camera.demand, FALSE);
  send_group (&camera, camera.busy);
  g_assert_cmpuint (send_group (&camera, camera.busy), ==, 1);

  trigger = SRCIRLS_TRIGGER_NONE;
  g_assert_cmpuint (send_group (&camera, camera.busy), ==, GROUP);
}

static void
test_overload (void)
{
  g_auto (Camera) camera = { 0 };

  if (!camera_start (&camera))
    return;
  send_group (&camera, camera.busy);
  srcirls_demand_set_shed (camera.demand, SRCIRLS_SHED_DELTA);
  g_assert_cmpuint (send_group (&camera, camera.busy), ==, 1);
  g_assert_true (supply_of (&camera).active);

  /* A short delay is made up. */
  g_assert_cmpuint (send (&camera, camera.key, 1), ==, 1);
  g_assert_cmpuint (send (&camera, camera.busy, 5), ==, 0);
  g_assert_cmpuint (supply_of (&camera).shed, ==, GROUP - 1);
  srcirls_demand_set_shed (camera.demand, SRCIRLS_SHED_NOTHING);
  g_assert_cmpuint (send (&camera, camera.busy, 1), ==, 6);

  /* After a long one, nothing can be decoded before the next key frame. */
  srcirls_demand_set_shed (camera.demand, SRCIRLS_SHED_DELTA);
  g_assert_cmpuint (send (&camera, camera.busy, 15), ==, 0);
  srcirls_demand_set_shed (camera.demand, SRCIRLS_SHED_NOTHING);
  g_assert_cmpuint (send (&camera, camera.busy, 3), ==, 0);
  g_assert_cmpuint (send_group (&camera, camera.busy), ==, GROUP);
  g_assert_cmpuint (supply_of (&camera).shed, ==, GROUP - 1 + 18);
}

static void
test_no_key_frames (void)
{
  g_auto (Camera) camera = { 0 };

  if (!camera_start (&camera))
    return;
  srcirls_demand_set_shed (camera.demand, SRCIRLS_SHED_DELTA);
  g_assert_cmpuint (send (&camera, camera.key, 1), ==, 1);
  g_assert_cmpuint (send (&camera, camera.quiet, 4000), >=, 1000);
  g_assert_cmpuint (supply_of (&camera).shed, ==, 0);
}

static void
test_bytes_are_bounded (void)
{
  static const guint8 filler_unit[] = { 0, 0, 1, 12 };
  const gsize size = 1 << 20;
  g_auto (Camera) camera = { 0 };

  if (!camera_start (&camera))
    return;

  g_autoptr (GstBuffer) padded = gst_buffer_new_allocate (NULL, size, NULL);

  gst_buffer_memset (padded, 0, 0xff, size);
  gst_buffer_fill (padded, 0, filler_unit, sizeof filler_unit);
  padded = gst_buffer_append (gst_buffer_ref (camera.quiet), padded);
  send (&camera, camera.key, 1);
  g_assert_cmpuint (send (&camera, padded, 7), ==, 0);
  g_assert_cmpuint (send (&camera, padded, 5), ==, 5);
}

static void
test_seek_and_new_times (void)
{
  g_auto (Camera) camera = { 0 };
  GstSegment segment;

  if (!camera_start (&camera))
    return;
  for (guint i = 0; i < 4; i++)
    send_group (&camera, camera.quiet);
  camera.n_sent = 0;
  g_assert_cmpuint (send (&camera, camera.key, 1), ==, GROUP);
  send (&camera, camera.quiet, GROUP - 1);
  g_assert_cmpuint (send_group (&camera, camera.quiet), ==, 1);

  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_harness_push_event (camera.gate, gst_event_new_flush_start ());
  gst_harness_push_event (camera.gate, gst_event_new_flush_stop (TRUE));
  gst_harness_push_event (camera.gate, gst_event_new_segment (&segment));
  g_assert_cmpuint (send_group (&camera, camera.busy), ==, GROUP);
}

/* Whatever the bytes are, a later visit gets through. */
static void
test_damage (void)
{
  g_auto (Camera) camera = { 0 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  if (!camera_start (&camera))
    return;
  for (guint i = 0; i < 3000; i++) {
    g_autoptr (GstBuffer) frame =
        gst_buffer_copy_deep (i % 3 ? camera.quiet : camera.key);
    gint size = (gint) MIN (gst_buffer_get_size (frame), 60);

    gst_buffer_memset (frame, g_rand_int_range (random, 0, size),
        (guint8) g_rand_int (random), 1);
    if (i % 5 == 0)
      gst_buffer_set_size (frame, g_rand_int_range (random, 0, size));
    send (&camera, frame, 1);
  }
  g_assert_cmpuint (send_group (&camera, camera.busy), >=, GROUP);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gst_init (&argc, &argv);
  g_test_add_func ("/gate/face-holds-it-open", test_face_holds_it_open);
  g_test_add_func ("/gate/triggers", test_triggers);
  g_test_add_func ("/gate/overload", test_overload);
  g_test_add_func ("/gate/no-key-frames", test_no_key_frames);
  g_test_add_func ("/gate/bytes-are-bounded", test_bytes_are_bounded);
  g_test_add_func ("/gate/seek-and-new-times", test_seek_and_new_times);
  g_test_add_func ("/gate/damage", test_damage);

  gint status = g_test_run ();

  gst_deinit ();
  return status;
}
