#include "service/feed.h"

#include <gst/video/video.h>

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "input/explain.h"
#include "input/input.h"
#include "input/secrets.h"
#include "service/recording/reel.h"
#include "service/recording/scenes.h"

#define CHECK_INTERVAL (GST_SECOND / 2)

/* A camera may be slow to answer, and to send a key frame. */
#define FIRST_FRAME_GRACE (10 * GST_SECOND)

/* The pause before reconnecting doubles, until video has run steadily. */
#define FIRST_PAUSE GST_SECOND
#define LONGEST_PAUSE (16 * GST_SECOND)
#define STEADY (5 * GST_SECOND)

struct _WatchFeed {
  WatchFeedOptions options;
  gchar *name;
  GstElement *pipeline;
  GstBus *bus;
  GstPad *inlet; /* what each connection links to */
  GThread *thread;
  WatchEventFunc on_event;
  gpointer data;
  WatchRecording recording;
  WatchScenes *scenes; /* NULL unless it records */
  gint stopping;       /* atomic */

  GMutex lock;
  WatchHealth health;

  /* The thread's own. */
  WatchMeter meter;
  WatchReel *reel; /* of the connection; NULL without clips */
  gboolean ended;  /* the connection's video came to its end */
  gchar *failure;  /* why the connection must go, or NULL */
  gchar *reported_failure;
};

WatchHealth
watch_feed_get_health (WatchFeed *feed)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&feed->lock);

  return feed->health;
}

static void
set_state (WatchFeed *feed, WatchState state)
{
  g_mutex_lock (&feed->lock);
  feed->health.state = state;
  feed->health.frame_rate = feed->health.analysis_rate = feed->health.load = 0;
  feed->health.reconnections += state == WATCH_OFFLINE;
  g_mutex_unlock (&feed->lock);
}

static void
note_error (WatchFeed *feed, const gchar *text)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&feed->lock);
  gchar *kept = feed->health.last_error;
  const gchar *end;

  g_strlcpy (kept, text, sizeof feed->health.last_error);
  g_utf8_validate (kept, -1, &end);
  kept[end - kept] = '\0';
  feed->health.last_error_time = (gdouble) g_get_real_time () / G_USEC_PER_SEC;
}

static void
fail (WatchFeed *feed, gchar *failure)
{
  if (feed->failure)
    g_free (failure);
  else
    feed->failure = failure;
}

static void
handle_message (WatchFeed *feed, GstMessage *message)
{
  g_autofree gchar *news = NULL;
  const SrcirlsEvent *event = srcirls_event_from_message (message);

  switch (GST_MESSAGE_TYPE (message)) {
    case GST_MESSAGE_ELEMENT:
      if (event && feed->on_event)
        feed->on_event (feed->name, event, feed->data);
      if (event && feed->reel && event->kind == SRCIRLS_EVENT_ENTER)
        watch_reel_want (feed->reel, event->time);
      break;
    case GST_MESSAGE_APPLICATION:
      if (feed->scenes)
        watch_scenes_handle (feed->scenes, message);
      break;
    case GST_MESSAGE_INFO:
    case GST_MESSAGE_WARNING:
      news = srcirls_explain_message (message);
      srcirls_warn ("%s: %s", feed->name, news);
      if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING)
        note_error (feed, news);
      break;
    case GST_MESSAGE_ERROR:
      fail (feed, srcirls_explain_message (message));
      break;
    case GST_MESSAGE_EOS:
      feed->ended = TRUE;
      break;
    default:
      break;
  }
}

/* Handles the next message, and returns FALSE if none came in @timeout. */
static gboolean
pump (WatchFeed *feed, GstClockTime timeout)
{
  g_autoptr (GstMessage) message = gst_bus_timed_pop (feed->bus, timeout);

  if (message)
    handle_message (feed, message);
  return message != NULL;
}

static void
drain (WatchFeed *feed)
{
  while (pump (feed, 0))
    continue;
}

static gboolean
is_stopping (WatchFeed *feed)
{
  return g_atomic_int_get (&feed->stopping);
}

static void
ask_to_stop (WatchFeed *feed)
{
  g_atomic_int_set (&feed->stopping, TRUE);
  gst_bus_post (feed->bus,
      gst_message_new_application (NULL, gst_structure_new_empty ("wake")));
}

static gboolean
start_pipeline (WatchFeed *feed, GError **error)
{
  g_autoptr (GstClock) clock = gst_system_clock_obtain ();

  /* Not a connection's clock, which goes with it. */
  gst_pipeline_use_clock (GST_PIPELINE (feed->pipeline), clock);
  if (gst_element_set_state (feed->pipeline, GST_STATE_PLAYING) !=
      GST_STATE_CHANGE_FAILURE)
    return TRUE;
  drain (feed);
  return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s",
      feed->failure ? feed->failure : "the pipeline does not start");
}

WatchFeed *
watch_feed_new (const WatchFeedOptions *options, GError **error)
{
  WatchFeed *feed = g_new0 (WatchFeed, 1);

  g_mutex_init (&feed->lock);
  feed->options = *options;
  feed->name = g_strdup (options->name);
  feed->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  feed->bus = gst_element_get_bus (feed->pipeline);
  gst_pipeline_set_auto_flush_bus (GST_PIPELINE (feed->pipeline), FALSE);
  feed->inlet = gst_element_get_static_pad (options->first, "sink");
  g_object_set (options->sink, "sync", FALSE, "async", FALSE, NULL);
  gst_bin_add_many (
      GST_BIN (feed->pipeline), options->first, options->sink, NULL);
  gst_element_link (options->first, options->sink);
  if (start_pipeline (feed, error))
    return feed;
  g_prefix_error (error, "%s: ", options->name);
  watch_feed_free (feed);
  return NULL;
}

void
watch_feed_free (WatchFeed *feed)
{
  ask_to_stop (feed);
  g_clear_pointer (&feed->thread, g_thread_join);
  gst_element_set_state (feed->pipeline, GST_STATE_NULL);
  drain (feed);
  g_clear_pointer (&feed->scenes, watch_scenes_free);
  gst_clear_object (&feed->inlet);
  gst_object_unref (feed->bus);
  gst_object_unref (feed->pipeline);
  g_free (feed->failure);
  g_free (feed->reported_failure);
  g_free (feed->name);
  g_mutex_clear (&feed->lock);
  g_free (feed);
}

static void
announce_video (WatchFeed *feed)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (feed->inlet);
  GstVideoInfo info;

  set_state (feed, WATCH_ONLINE);
  if (!caps || !gst_video_info_from_caps (&info, caps))
    return;
  srcirls_warn ("%s: receiving %dx%d", feed->name, info.width, info.height);
  g_mutex_lock (&feed->lock);
  feed->health.width = info.width;
  feed->health.height = info.height;
  g_mutex_unlock (&feed->lock);
}

static void
check_reception (WatchFeed *feed, WatchReading reading)
{
  GstClockTime patience =
      feed->options.timeout + (reading.frames ? 0 : FIRST_FRAME_GRACE);

  if (reading.silence > patience)
    fail (feed,
        g_strdup_printf ("no video for %g s", (gdouble) patience / GST_SECOND));
  else if (reading.delay > WATCH_MAX_DELAY)
    fail (feed,
        g_strdup_printf ("the video has fallen %d s behind: the processor or "
                         "the network is overloaded",
            (gint) (WATCH_MAX_DELAY / GST_SECOND)));
}

static void
update_health (WatchFeed *feed, SrcirlsInputBin *input, WatchReading reading)
{
  g_autoptr (GstStructure) stats = NULL;

  if (!feed->options.recognises)
    return;
  g_object_get (feed->options.first, "stats", &stats, NULL);
  g_mutex_lock (&feed->lock);
  watch_meter_read (&feed->meter, reading, stats, &feed->health);
  if (reading.decoded > 0)
    feed->health.decoder = srcirls_input_get_decoder (input);
  g_mutex_unlock (&feed->lock);
}

static void
supervise (WatchFeed *feed, SrcirlsInputBin *input, WatchReception *reception)
{
  gboolean announced = FALSE;

  while (!feed->failure && !feed->ended && !is_stopping (feed)) {
    pump (feed, CHECK_INTERVAL);
    if (feed->reel)
      watch_reel_cut_due (feed->reel);

    WatchReading reading = watch_reception_read (reception);

    update_health (feed, input, reading);
    if (reading.decoded > 0 && !announced) {
      announce_video (feed);
      announced = TRUE;
    }
    if (!feed->options.address->is_file)
      check_reception (feed, reading);
  }
}

/* The end of the stream makes every track leave; the flush then readies the
 * elements for another. */
static void
close_tracks (WatchFeed *feed)
{
  gst_pad_send_event (feed->inlet, gst_event_new_eos ());
  gst_pad_send_event (feed->inlet, gst_event_new_flush_start ());
  gst_pad_send_event (feed->inlet, gst_event_new_flush_stop (FALSE));
}

/* Runs one connection to its end. */
static WatchReading
run_connection (WatchFeed *feed)
{
  g_autoptr (GError) error = NULL;
  SrcirlsInputOptions options = {
    .live = !feed->options.address->is_file,
    .decoder_threads = feed->options.decoder_threads,
    .gated = feed->options.recognises,
    .no_playlists = TRUE,
  };
  g_autoptr (GstElement) input =
      GST_ELEMENT (srcirls_input_new (feed->options.address, &options, &error));

  if (!input) {
    fail (feed, srcirls_secrets_hide (error->message));
    return (WatchReading){ 0 };
  }

  g_autoptr (GstPad) outlet = gst_element_get_static_pad (input, "src");
  WatchReception *reception =
      watch_reception_new (outlet, feed->options.trigger, feed->options.data);

  if (feed->recording.on_connect)
    feed->recording.on_connect (feed->name, feed->recording.data);
  if (feed->recording.on_clip)
    feed->reel = watch_reel_new (GST_BIN (input), feed->inlet,
        feed->options.address->is_file, feed->name, &feed->recording);
  gst_bin_add (GST_BIN (feed->pipeline), input);
  gst_pad_link (outlet, feed->inlet);
  gst_element_sync_state_with_parent (input);
  supervise (feed, SRCIRLS_INPUT_BIN (input), reception);
  if (!srcirls_input_stop (SRCIRLS_INPUT_BIN (input)))
    srcirls_warn (
        "%s: the connection does not close; leaving it behind", feed->name);
  gst_bin_remove (GST_BIN (feed->pipeline), input);

  WatchReading reading = watch_reception_read (reception);

  watch_reception_free (reception);
  close_tracks (feed);
  update_health (feed, SRCIRLS_INPUT_BIN (input), reading);
  watch_meter_end_connection (&feed->meter, reading);
  drain (feed);
  g_clear_pointer (&feed->reel, watch_reel_free);
  return reading;
}

/* A camera that stays away for the same cause is reported once. */
static void
report_loss (WatchFeed *feed, guint64 frames)
{
  fail (feed, g_strdup ("the stream has ended"));
  note_error (feed, feed->failure);
  set_state (feed, WATCH_OFFLINE);
  if (frames > 0)
    srcirls_warn ("%s: reconnecting after %" G_GUINT64_FORMAT " frames: %s",
        feed->name, frames, feed->failure);
  else if (g_strcmp0 (feed->failure, feed->reported_failure) != 0)
    srcirls_warn ("%s: reconnecting: %s", feed->name, feed->failure);
  g_free (feed->reported_failure);
  feed->reported_failure = g_steal_pointer (&feed->failure);
  feed->ended = FALSE;
}

static void
rest (WatchFeed *feed, GstClockTime pause)
{
  GstClockTime now = gst_util_get_timestamp (), end = now + pause;

  for (; now < end && !is_stopping (feed); now = gst_util_get_timestamp ())
    pump (feed, end - now);
}

static void
follow_camera (WatchFeed *feed)
{
  for (GstClockTime pause = FIRST_PAUSE; !is_stopping (feed);
       pause = MIN (2 * pause, LONGEST_PAUSE)) {
    WatchReading reading = run_connection (feed);

    if (is_stopping (feed))
      break;
    if (reading.streamed >= STEADY)
      pause = FIRST_PAUSE;
    report_loss (feed, reading.frames);
    rest (feed, pause);
  }
}

static void
read_file (WatchFeed *feed)
{
  run_connection (feed);

  gboolean failed = feed->failure && !is_stopping (feed);

  if (failed) {
    srcirls_warn ("%s: %s", feed->name, feed->failure);
    note_error (feed, feed->failure);
  }
  set_state (feed, failed ? WATCH_FAILED : WATCH_ENDED);
  g_main_context_wakeup (NULL);
}

static gpointer
run (gpointer data)
{
  WatchFeed *feed = data;

  if (feed->options.address->is_file)
    read_file (feed);
  else
    follow_camera (feed);
  return NULL;
}

void
watch_feed_record (WatchFeed *feed, WatchRecording recording)
{
  feed->recording = recording;
  if (recording.on_scene)
    feed->scenes = watch_scenes_new (
        feed->bus, feed->options.sink, feed->name, &feed->recording);
}

void
watch_feed_start (WatchFeed *feed, WatchEventFunc on_event, gpointer data)
{
  feed->on_event = on_event;
  feed->data = data;
  feed->thread = g_thread_new ("camera", run, feed);
}
