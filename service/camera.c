#include "service/camera.h"

#include <gst/video/video.h>

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "input/explain.h"
#include "input/input.h"
#include "input/secrets.h"
#include "service/group-values.h"
#include "service/reception.h"

#define CHECK_INTERVAL (GST_SECOND / 2)

/* A camera may be slow to answer, and to send a key frame. */
#define FIRST_FRAME_GRACE (10 * GST_SECOND)

/* The pause before reconnecting doubles, until video has run steadily. */
#define FIRST_PAUSE GST_SECOND
#define LONGEST_PAUSE (16 * GST_SECOND)
#define STEADY (5 * GST_SECOND)

struct _WatchCamera {
  WatchCameraConfig *config;
  GstElement *pipeline, *recogniser, *sink;
  GstBus *bus;
  GstPad *inlet; /* what a feed links to */
  GThread *thread;
  WatchEventFunc on_event;
  gpointer data;
  gint stopping; /* atomic */

  GMutex lock;
  WatchHealth health;

  /* The thread's own. */
  WatchMeter meter;
  gboolean ended; /* the feed's video came to its end */
  gchar *failure; /* why the feed must go, or NULL */
  gchar *reported_failure;
};

const WatchCameraConfig *
watch_camera_get_config (const WatchCamera *camera)
{
  return camera->config;
}

WatchHealth
watch_camera_get_health (WatchCamera *camera)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&camera->lock);

  return camera->health;
}

GstSample *
watch_camera_get_latest (
    WatchCamera *camera, GstVideoOrientationMethod *orientation)
{
  GstSample *sample = NULL;
  GstEvent *event;
  GstTagList *tags;

  *orientation = GST_VIDEO_ORIENTATION_IDENTITY;
  for (guint i = 0;
       (event = gst_pad_get_sticky_event (camera->inlet, GST_EVENT_TAG, i));
       i++) {
    gst_event_parse_tag (event, &tags);
    gst_video_orientation_from_tag (tags, orientation);
    gst_event_unref (event);
  }
  g_object_get (camera->sink, "last-sample", &sample, NULL);
  return sample;
}

static void
set_state (WatchCamera *camera, WatchState state)
{
  g_mutex_lock (&camera->lock);
  camera->health.state = state;
  camera->health.frame_rate = camera->health.analysis_rate =
      camera->health.load = 0;
  camera->health.reconnections += state == WATCH_OFFLINE;
  g_mutex_unlock (&camera->lock);
}

static void
note_error (WatchCamera *camera, const gchar *text)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&camera->lock);
  gchar *kept = camera->health.last_error;
  const gchar *end;

  g_strlcpy (kept, text, sizeof camera->health.last_error);
  g_utf8_validate (kept, -1, &end);
  kept[end - kept] = '\0';
  camera->health.last_error_time =
      (gdouble) g_get_real_time () / G_USEC_PER_SEC;
}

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
  g_autofree gchar *news = NULL;
  const SrcirlsEvent *event = srcirls_event_from_message (message);

  switch (GST_MESSAGE_TYPE (message)) {
    case GST_MESSAGE_ELEMENT:
      if (event && camera->on_event)
        camera->on_event (camera->config->name, event, camera->data);
      break;
    case GST_MESSAGE_INFO:
    case GST_MESSAGE_WARNING:
      news = srcirls_explain_message (message);
      srcirls_warn ("%s: %s", camera->config->name, news);
      if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING)
        note_error (camera, news);
      break;
    case GST_MESSAGE_ERROR:
      fail_feed (camera, srcirls_explain_message (message));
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

static void
ask_to_stop (WatchCamera *camera)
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

  watch_values_apply (config->settings, recogniser);
  gst_util_set_object_arg (G_OBJECT (recogniser), "mode",
      config->address.is_file ? "offline" : "live");
  g_object_set (
      sink, "sync", FALSE, "async", FALSE, "enable-last-sample", TRUE, NULL);
  if (mqtt) {
    watch_values_apply (mqtt, sink);
    g_object_set (sink, "camera", config->name, "start-online", FALSE, NULL);
  }
  gst_bin_add_many (GST_BIN (camera->pipeline), recogniser, sink, NULL);
  gst_element_link (recogniser, sink);
  camera->recogniser = recogniser;
  camera->sink = sink;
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
watch_camera_new (WatchCameraConfig *config, gboolean publish, GError **error)
{
  WatchCamera *camera = g_new0 (WatchCamera, 1);

  g_mutex_init (&camera->lock);
  camera->config = watch_camera_config_ref (config);
  camera->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  camera->bus = gst_element_get_bus (camera->pipeline);
  gst_pipeline_set_auto_flush_bus (GST_PIPELINE (camera->pipeline), FALSE);
  if (build_pipeline (camera, publish ? config->mqtt : NULL, error) &&
      start_pipeline (camera, error))
    return camera;
  g_prefix_error (error, "%s: ", config->name);
  watch_camera_free (camera);
  return NULL;
}

void
watch_camera_free (WatchCamera *camera)
{
  ask_to_stop (camera);
  g_clear_pointer (&camera->thread, g_thread_join);
  gst_element_set_state (camera->pipeline, GST_STATE_NULL);
  drain (camera);
  gst_clear_object (&camera->inlet);
  gst_object_unref (camera->bus);
  gst_object_unref (camera->pipeline);
  g_free (camera->failure);
  g_free (camera->reported_failure);
  watch_camera_config_unref (camera->config);
  g_mutex_clear (&camera->lock);
  g_free (camera);
}

static void
announce_video (WatchCamera *camera)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (camera->inlet);
  GstVideoInfo info;

  set_state (camera, WATCH_ONLINE);
  if (!caps || !gst_video_info_from_caps (&info, caps))
    return;
  srcirls_warn (
      "%s: receiving %dx%d", camera->config->name, info.width, info.height);
  g_mutex_lock (&camera->lock);
  camera->health.width = info.width;
  camera->health.height = info.height;
  g_mutex_unlock (&camera->lock);
}

static void
check_reception (WatchCamera *camera, WatchReading reading)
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
update_health (WatchCamera *camera, WatchReading reading)
{
  g_autoptr (GstStructure) stats = NULL;

  g_object_get (camera->recogniser, "stats", &stats, NULL);
  g_mutex_lock (&camera->lock);
  watch_meter_read (&camera->meter, reading, stats, &camera->health);
  g_mutex_unlock (&camera->lock);
}

static void
supervise (WatchCamera *camera, WatchReception *reception)
{
  gboolean announced = FALSE;

  while (!camera->failure && !camera->ended && !is_stopping (camera)) {
    pump (camera, CHECK_INTERVAL);

    WatchReading reading = watch_reception_read (reception);

    update_health (camera, reading);
    if (reading.decoded > 0 && !announced) {
      announce_video (camera);
      announced = TRUE;
    }
    if (!camera->config->address.is_file)
      check_reception (camera, reading);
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
  SrcirlsInputOptions options = {
    .live = !camera->config->address.is_file,
    .decoder_threads = camera->config->decoder_threads,
    .gated = TRUE,
    .no_playlists = TRUE,
  };
  g_autoptr (GstElement) feed = GST_ELEMENT (
      srcirls_input_new (&camera->config->address, &options, &error));

  if (!feed) {
    fail_feed (camera, srcirls_secrets_hide (error->message));
    return (WatchReading){ 0 };
  }

  g_autoptr (GstPad) outlet = gst_element_get_static_pad (feed, "src");
  WatchReception *reception = watch_reception_new (outlet);

  gst_bin_add (GST_BIN (camera->pipeline), feed);
  gst_pad_link (outlet, camera->inlet);
  gst_element_sync_state_with_parent (feed);
  supervise (camera, reception);
  if (!srcirls_input_stop (SRCIRLS_INPUT_BIN (feed)))
    srcirls_warn ("%s: the connection does not close; leaving it behind",
        camera->config->name);
  gst_bin_remove (GST_BIN (camera->pipeline), feed);

  WatchReading reading = watch_reception_read (reception);

  watch_reception_free (reception);
  close_tracks (camera);
  update_health (camera, reading);
  watch_meter_end_connection (&camera->meter, reading);
  drain (camera);
  return reading;
}

/* A camera that stays away for the same cause is reported once. */
static void
report_loss (WatchCamera *camera, guint64 frames)
{
  fail_feed (camera, g_strdup ("the stream has ended"));
  note_error (camera, camera->failure);
  set_state (camera, WATCH_OFFLINE);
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

static void
read_file (WatchCamera *camera)
{
  run_feed (camera);

  gboolean failed = camera->failure && !is_stopping (camera);

  if (failed) {
    srcirls_warn ("%s: %s", camera->config->name, camera->failure);
    note_error (camera, camera->failure);
  }
  set_state (camera, failed ? WATCH_FAILED : WATCH_ENDED);
  g_main_context_wakeup (NULL);
}

static gpointer
run (gpointer data)
{
  WatchCamera *camera = data;

  if (camera->config->address.is_file)
    read_file (camera);
  else
    follow_camera (camera);
  return NULL;
}

void
watch_camera_start (WatchCamera *camera, WatchEventFunc on_event, gpointer data)
{
  camera->on_event = on_event;
  camera->data = data;
  camera->thread = g_thread_new ("camera", run, camera);
}
