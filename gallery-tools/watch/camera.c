#include "gallery-tools/watch/camera.h"

#include <gst/video/video.h>

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/watch/feed.h"
#include "gallery-tools/watch/pulse.h"
#include "gallery-tools/watch/report.h"
#include "gallery-tools/watch/secrets.h"
#include "gallery-tools/watch/settings.h"

#define CHECK_INTERVAL (GST_SECOND / 2)

/* A camera may be slow to answer, and to send a key frame. */
#define FIRST_FRAME_GRACE (10 * GST_SECOND)

/* The pause before reconnecting doubles, until video has run steadily. */
#define FIRST_PAUSE GST_SECOND
#define LONGEST_PAUSE (16 * GST_SECOND)
#define STEADY (5 * GST_SECOND)

struct _WatchCamera {
  const WatchCameraConfig *config;
  GstElement *pipeline;
  GstBus *bus;
  GstPad *inlet; /* what a feed links to */
  gint stopping; /* atomic */

  /* The running thread's own. */
  gboolean output_failed;
  gboolean ended; /* the feed's video came to its end */
  gchar *failure; /* why the feed must go, or NULL */
  gchar *reported_failure;
};

static void
fail_feed (WatchCamera *camera, gchar *failure)
{
  if (camera->failure)
    g_free (failure);
  else
    camera->failure = failure;
}

static void
handle_message (WatchCamera *camera, GstMessage *message)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *news = NULL;
  const SrcirlsEvent *event = srcirls_event_from_message (message);

  switch (GST_MESSAGE_TYPE (message)) {
    case GST_MESSAGE_ELEMENT:
      if (event && !camera->output_failed &&
          !watch_report_event (camera->config->name, event, &error)) {
        srcirls_warn ("%s: %s", camera->config->name, error->message);
        camera->output_failed = TRUE;
        watch_camera_stop (camera);
      }
      break;
    case GST_MESSAGE_INFO:
    case GST_MESSAGE_WARNING:
      news = watch_describe_message (message);
      srcirls_warn ("%s: %s", camera->config->name, news);
      break;
    case GST_MESSAGE_ERROR:
      fail_feed (camera, watch_describe_message (message));
      break;
    case GST_MESSAGE_EOS:
      camera->ended = TRUE;
      break;
    default:
      break;
  }
}

/* Handles the next message, and returns FALSE if none came in @timeout. */
static gboolean
pump (WatchCamera *camera, GstClockTime timeout)
{
  g_autoptr (GstMessage) message = gst_bus_timed_pop (camera->bus, timeout);

  if (message)
    handle_message (camera, message);
  return message != NULL;
}

static void
drain (WatchCamera *camera)
{
  while (pump (camera, 0))
    continue;
}

static gboolean
is_stopping (WatchCamera *camera)
{
  return g_atomic_int_get (&camera->stopping);
}

void
watch_camera_stop (WatchCamera *camera)
{
  g_atomic_int_set (&camera->stopping, TRUE);
  gst_bus_post (camera->bus,
      gst_message_new_application (NULL, gst_structure_new_empty ("wake")));
}

static gboolean
build_pipeline (WatchCamera *camera, const GstStructure *mqtt, GError **error)
{
  const WatchCameraConfig *config = camera->config;
  g_autoptr (GstElement) recogniser = NULL;
  g_autoptr (GstElement) sink = NULL;

  if (!(recogniser = watch_make_element ("srcirlsrec", error)) ||
      !(sink = watch_make_element (
            mqtt ? "srcirlsmqttsink" : "fakesink", error)))
    return FALSE;

  watch_settings_apply (config->settings, recogniser);
  gst_util_set_object_arg (G_OBJECT (recogniser), "mode",
      config->address.is_file ? "offline" : "live");
  g_object_set (
      sink, "sync", FALSE, "async", FALSE, "enable-last-sample", FALSE, NULL);
  if (mqtt) {
    watch_settings_apply (mqtt, sink);
    g_object_set (sink, "camera", config->name, NULL);
  }
  gst_bin_add_many (GST_BIN (camera->pipeline), recogniser, sink, NULL);
  gst_element_link (recogniser, sink);
  camera->inlet = gst_element_get_static_pad (recogniser, "sink");
  return TRUE;
}

static gboolean
start_pipeline (WatchCamera *camera, GError **error)
{
  g_autoptr (GstClock) clock = gst_system_clock_obtain ();

  /* Not a feed's clock, which goes with it. */
  gst_pipeline_use_clock (GST_PIPELINE (camera->pipeline), clock);
  if (gst_element_set_state (camera->pipeline, GST_STATE_PLAYING) !=
      GST_STATE_CHANGE_FAILURE)
    return TRUE;
  drain (camera);
  return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s",
      camera->failure ? camera->failure : "the pipeline does not start");
}

WatchCamera *
watch_camera_new (
    const WatchCameraConfig *config, const GstStructure *mqtt, GError **error)
{
  WatchCamera *camera = g_new0 (WatchCamera, 1);

  camera->config = config;
  camera->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  camera->bus = gst_element_get_bus (camera->pipeline);
  gst_pipeline_set_auto_flush_bus (GST_PIPELINE (camera->pipeline), FALSE);
  if (build_pipeline (camera, mqtt, error) && start_pipeline (camera, error))
    return camera;
  g_prefix_error (error, "%s: ", config->name);
  watch_camera_free (camera);
  return NULL;
}

void
watch_camera_free (WatchCamera *camera)
{
  gst_element_set_state (camera->pipeline, GST_STATE_NULL);
  drain (camera);
  gst_clear_object (&camera->inlet);
  gst_object_unref (camera->bus);
  gst_object_unref (camera->pipeline);
  g_free (camera->failure);
  g_free (camera->reported_failure);
  g_free (camera);
}

static void
announce_video (WatchCamera *camera)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (camera->inlet);
  GstVideoInfo info;

  if (caps && gst_video_info_from_caps (&info, caps))
    srcirls_warn (
        "%s: receiving %dx%d", camera->config->name, info.width, info.height);
}

static void
check_pulse (WatchCamera *camera, WatchReading reading)
{
  GstClockTime patience =
      camera->config->timeout + (reading.frames ? 0 : FIRST_FRAME_GRACE);

  if (reading.silence > patience)
    fail_feed (camera,
        g_strdup_printf ("no video for %g s", (gdouble) patience / GST_SECOND));
  else if (reading.delay > WATCH_MAX_DELAY)
    fail_feed (camera,
        g_strdup_printf ("the video has fallen %d s behind: the processor or "
                         "the network is overloaded",
            (gint) (WATCH_MAX_DELAY / GST_SECOND)));
}

static void
supervise (WatchCamera *camera, WatchPulse *pulse)
{
  gboolean announced = FALSE;

  while (!camera->failure && !camera->ended && !is_stopping (camera)) {
    pump (camera, CHECK_INTERVAL);

    WatchReading reading = watch_pulse_read (pulse);

    if (reading.frames > 0 && !announced) {
      announce_video (camera);
      announced = TRUE;
    }
    if (!camera->config->address.is_file)
      check_pulse (camera, reading);
  }
}

/* The end of the stream makes every track leave; the flush then readies the
 * elements for another. */
static void
close_tracks (WatchCamera *camera)
{
  gst_pad_send_event (camera->inlet, gst_event_new_eos ());
  gst_pad_send_event (camera->inlet, gst_event_new_flush_start ());
  gst_pad_send_event (camera->inlet, gst_event_new_flush_stop (FALSE));
}

/* Runs one connection to its end. */
static WatchReading
run_feed (WatchCamera *camera)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstElement) feed = watch_feed_new (
      &camera->config->address, camera->config->decoder_threads, &error);

  if (!feed) {
    fail_feed (camera, watch_secrets_hide (error->message));
    return (WatchReading){ 0 };
  }

  g_autoptr (GstPad) outlet = gst_element_get_static_pad (feed, "src");
  WatchPulse *pulse = watch_pulse_new (camera->inlet);

  gst_bin_add (GST_BIN (camera->pipeline), feed);
  gst_pad_link (outlet, camera->inlet);
  gst_element_sync_state_with_parent (feed);
  supervise (camera, pulse);
  if (!watch_feed_stop (feed))
    srcirls_warn ("%s: the connection does not close; leaving it behind",
        camera->config->name);
  gst_bin_remove (GST_BIN (camera->pipeline), feed);

  WatchReading reading = watch_pulse_read (pulse);

  watch_pulse_free (pulse);
  close_tracks (camera);
  drain (camera);
  return reading;
}

/* A camera that stays away for the same cause is reported once. */
static void
report_loss (WatchCamera *camera, guint64 frames)
{
  fail_feed (camera, g_strdup ("the stream has ended"));
  if (frames > 0)
    srcirls_warn ("%s: reconnecting after %" G_GUINT64_FORMAT " frames: %s",
        camera->config->name, frames, camera->failure);
  else if (g_strcmp0 (camera->failure, camera->reported_failure) != 0)
    srcirls_warn (
        "%s: reconnecting: %s", camera->config->name, camera->failure);
  g_free (camera->reported_failure);
  camera->reported_failure = g_steal_pointer (&camera->failure);
  camera->ended = FALSE;
}

static void
rest (WatchCamera *camera, GstClockTime pause)
{
  GstClockTime now = gst_util_get_timestamp (), end = now + pause;

  for (; now < end && !is_stopping (camera); now = gst_util_get_timestamp ())
    pump (camera, end - now);
}

static void
follow_camera (WatchCamera *camera)
{
  for (GstClockTime pause = FIRST_PAUSE; !is_stopping (camera);
       pause = MIN (2 * pause, LONGEST_PAUSE)) {
    WatchReading reading = run_feed (camera);

    if (is_stopping (camera))
      break;
    if (reading.streamed >= STEADY)
      pause = FIRST_PAUSE;
    report_loss (camera, reading.frames);
    rest (camera, pause);
  }
}

WatchOutcome
watch_camera_run (WatchCamera *camera)
{
  gboolean is_file = camera->config->address.is_file;

  if (is_file)
    run_feed (camera);
  else
    follow_camera (camera);

  if (camera->output_failed)
    return WATCH_OUTPUT_FAILED;
  if (!is_file || !camera->failure || is_stopping (camera))
    return WATCH_DONE;
  srcirls_warn ("%s: %s", camera->config->name, camera->failure);
  return WATCH_FILE_FAILED;
}
