#include "service/camera.h"

#include "plugin/meta/meta.h"
#include "service/frigate/frigate.h"
#include "service/group-values.h"
#include "service/motion-sensor.h"

/* After this many frames, a gate that has held back less than this share of
 * them is of little use. */
#define FRAMES_TO_JUDGE_GATE 1000
#define LEAST_USEFUL_SAVING 0.2

struct _WatchCamera {
  WatchCameraConfig *config;
  GstElement *sink;
  GstPad *inlet; /* where decoded frames enter the analysis */
  WatchFeed *feed;
  WatchMotionSensor *sensor; /* NULL without a second stream */
};

const WatchCameraConfig *
watch_camera_get_config (const WatchCamera *camera)
{
  return camera->config;
}

/* What would let the gate save more, or NULL. */
static const gchar *
advise (const WatchCamera *camera, const WatchHealth *health)
{
  gboolean decode_all = FALSE;
  gboolean saves_little = health->received >= FRAMES_TO_JUDGE_GATE &&
      (gdouble) health->held < LEAST_USEFUL_SAVING * (gdouble) health->received;

  gst_structure_get_boolean (
      camera->config->settings, "decode-all", &decode_all);
  if (decode_all || health->state != WATCH_ONLINE ||
      camera->config->address.is_file)
    return NULL;
  if (!health->gated)
    return "Every frame is decoded. Set the camera to H.264 or H.265, so that "
           "quiet frames can be skipped.";
  if (frigate_read_trigger (camera->config->name, 0) != SRCIRLS_TRIGGER_NONE)
    return NULL;
  if (!camera->sensor)
    return saves_little
        ? "Most frames are decoded. If this scene is mostly empty, give the "
          "camera's small second stream as motion-uri, or set the camera to a "
          "variable bit rate."
        : NULL;

  switch (watch_motion_sensor_read (camera->sensor, 0)) {
    case WATCH_MOTION_NO_VIDEO:
      return "No video comes from motion-uri, so every frame is decoded. Check "
             "that address.";
    case WATCH_MOTION_TOO_SMALL:
      return "The picture of motion-uri is too small to show a face, so every "
             "frame is decoded. Make that stream larger, or raise min-face.";
    default:
      return saves_little
          ? "Something nearly always moves in this scene. If it is a clock, a "
            "screen or a tree, add its place to ignore."
          : NULL;
  }
}

WatchHealth
watch_camera_get_health (WatchCamera *camera)
{
  WatchHealth health = watch_feed_get_health (camera->feed);

  health.advice = advise (camera, &health);
  return health;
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

static SrcirlsTrigger
read_trigger (gdouble lag, gpointer data)
{
  const WatchCamera *camera = data;
  SrcirlsTrigger frigates = camera->config->address.is_file
      ? SRCIRLS_TRIGGER_NONE
      : frigate_read_trigger (camera->config->name, lag);

  if (frigates != SRCIRLS_TRIGGER_NONE || !camera->sensor)
    return frigates;
  return watch_motion_sensor_read (camera->sensor, lag) == WATCH_MOTION_STILL
      ? SRCIRLS_TRIGGER_STILL
      : SRCIRLS_TRIGGER_ACTIVE;
}

static GstPadProbeReturn
show_to_frigate (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  const gchar *name = ((const WatchCamera *) data)->config->name;

  if (!frigate_has_camera (name))
    return GST_PAD_PROBE_OK;

  g_autoptr (SrcirlsState) state = srcirls_meta_read (info->data);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo format;

  if (state && caps && gst_video_info_from_caps (&format, caps))
    frigate_see (name, state, format.width, format.height);
  return GST_PAD_PROBE_OK;
}

static gboolean
open_feed (WatchCamera *camera, const GstStructure *mqtt, GError **error)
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
  g_object_set (sink, "enable-last-sample", TRUE, NULL);
  if (mqtt) {
    watch_values_apply (mqtt, sink);
    g_object_set (sink, "camera", config->name, "start-online", FALSE, NULL);
  }

  g_autoptr (GstPad) outlet = gst_element_get_static_pad (recogniser, "src");

  gst_pad_add_probe (
      outlet, GST_PAD_PROBE_TYPE_BUFFER, show_to_frigate, camera, NULL);
  camera->sink = sink;
  camera->inlet = gst_element_get_static_pad (recogniser, "sink");
  camera->feed = watch_feed_new (
      &(WatchFeedOptions){
          .name = config->name,
          .address = &config->address,
          .timeout = config->timeout,
          .decoder_threads = config->decoder_threads,
          .first = recogniser,
          .sink = sink,
          .recognises = TRUE,
          .trigger = read_trigger,
          .data = camera,
      },
      error);
  return camera->feed != NULL;
}

WatchCamera *
watch_camera_new (WatchCameraConfig *config, gboolean publish, GError **error)
{
  WatchCamera *camera = g_new0 (WatchCamera, 1);

  camera->config = watch_camera_config_ref (config);
  if (open_feed (camera, publish ? config->mqtt : NULL, error) &&
      (!config->motion_address.uri ||
          (camera->sensor =
                  watch_motion_sensor_new (config, camera->inlet, error))))
    return camera;
  watch_camera_free (camera);
  return NULL;
}

void
watch_camera_free (WatchCamera *camera)
{
  g_clear_pointer (&camera->feed, watch_feed_free);
  g_clear_pointer (&camera->sensor, watch_motion_sensor_free);
  gst_clear_object (&camera->inlet);
  watch_camera_config_unref (camera->config);
  g_free (camera);
}

void
watch_camera_record (WatchCamera *camera, WatchRecording recording)
{
  watch_feed_record (camera->feed, recording);
}

void
watch_camera_start (WatchCamera *camera, WatchEventFunc on_event, gpointer data)
{
  frigate_forget_tracks (camera->config->name);
  watch_feed_start (camera->feed, on_event, data);
  if (camera->sensor)
    watch_motion_sensor_start (camera->sensor);
}
