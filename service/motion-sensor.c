#include "service/motion-sensor.h"

#include "base/processors.h"
#include "face/scan.h"
#include "service/feed.h"
#include "service/group-values.h"
#include "stream/settings.h"
#include "track/motion.h"

/* Seconds: between the frames that are compared; for which motion holds the
 * gate open, since the two streams are not in step; and without a frame, after
 * which the stream has failed. */
#define LOOK_INTERVAL 0.15
#define HOLD_TIME 1.0
#define MAX_SILENCE 1.5

/* The width in this stream's pixels that a face needs to be noticed. */
#define LEAST_FACE 8.0F

struct _WatchMotionSensor {
  WatchFeed *feed;
  GstPad *main_pad;
  guint min_face;
  GArray *ignored; /* SrcirlsBox, in the main stream's stored pixels */

  /* The streaming thread's own. */
  SrcirlsMotion motion;
  gint width, height;
  gfloat face;

  GMutex lock;
  gdouble looked_at, moved_at;
  gboolean too_small;
};

static gboolean
read_format (GstPad *pad, GstVideoInfo *info)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  return caps && gst_video_info_from_caps (info, caps);
}

/* The two streams show the same view, though perhaps at another aspect. */
static GArray *
map_ignored (const WatchMotionSensor *self, const GstVideoInfo *full,
    const GstVideoFrame *frame, const SrcirlsLuma *luma)
{
  GArray *boxes = g_array_copy (self->ignored);
  gfloat across = (gfloat) GST_VIDEO_FRAME_WIDTH (frame) / (gfloat) full->width;
  gfloat down = (gfloat) GST_VIDEO_FRAME_HEIGHT (frame) / (gfloat) full->height;

  for (guint i = 0; i < boxes->len; i++) {
    SrcirlsBox *box = &g_array_index (boxes, SrcirlsBox, i);

    *box = srcirls_luma_box_to_scene (luma,
        (SrcirlsBox){ box->x * across, box->y * down, box->width * across,
            box->height * down });
  }
  return boxes;
}

/* Against the frame of the last motion, so that slow movement adds up. */
static gboolean
has_moved (WatchMotionSensor *self, const GstVideoInfo *full,
    const GstVideoFrame *frame)
{
  SrcirlsLuma luma = srcirls_luma_from_frame (frame);
  SrcirlsLuma main_size = { .width = full->width, .height = full->height };
  gfloat face = srcirls_min_face (&main_size, (gfloat) self->min_face) *
      (gfloat) luma.width / (gfloat) full->width;
  g_autoptr (GArray) ignored = map_ignored (self, full, frame, &luma);

  if (luma.width != self->width || luma.height != self->height ||
      face != self->face)
    srcirls_motion_clear (&self->motion);
  self->width = luma.width;
  self->height = luma.height;
  self->face = face;
  if (srcirls_box_area (
          srcirls_motion_find (&self->motion, &luma, face, ignored)) == 0)
    return FALSE;
  srcirls_motion_accept (&self->motion);
  return TRUE;
}

static void
look (GstElement *sink, GstBuffer *buffer, GstPad *pad, gpointer data)
{
  WatchMotionSensor *self = data;
  gdouble now = srcirls_monotonic_time ();
  GstVideoInfo full, own;
  GstVideoFrame frame;

  if (now - self->looked_at < LOOK_INTERVAL ||
      !read_format (self->main_pad, &full) || !read_format (pad, &own) ||
      !gst_video_frame_map (&frame, &own, buffer, GST_MAP_READ))
    return;

  gboolean moved = has_moved (self, &full, &frame);

  gst_video_frame_unmap (&frame);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->looked_at = now;
  self->too_small = self->face < LEAST_FACE;
  if (moved)
    self->moved_at = now;
}

static gboolean
open_feed (
    WatchMotionSensor *self, const WatchCameraConfig *config, GError **error)
{
  g_autofree gchar *name = g_strdup_printf ("%s (motion-uri)", config->name);
  g_autoptr (GstElement) filter = watch_make_element ("capsfilter", error);
  g_autoptr (GstElement) sink =
      filter ? watch_make_element ("fakesink", error) : NULL;

  if (!sink)
    return FALSE;
  gst_util_set_object_arg (
      G_OBJECT (filter), "caps", "video/x-raw, format=" SRCIRLS_LUMA_FORMATS);
  g_object_set (sink, "signal-handoffs", TRUE, NULL);
  g_signal_connect (sink, "handoff", G_CALLBACK (look), self);
  self->feed = watch_feed_new (
      &(WatchFeedOptions){
          .name = name,
          .address = &config->motion_address,
          .timeout = config->timeout,
          .decoder_threads = 1,
          .first = filter,
          .sink = sink,
      },
      error);
  return self->feed != NULL;
}

WatchMotionSensor *
watch_motion_sensor_new (
    const WatchCameraConfig *config, GstPad *main_pad, GError **error)
{
  WatchMotionSensor *self = g_new0 (WatchMotionSensor, 1);

  g_mutex_init (&self->lock);
  self->main_pad = main_pad;
  gst_structure_get_uint (config->settings, "min-face", &self->min_face);
  self->ignored = srcirls_parse_rectangles (
      gst_structure_get_string (config->settings, "ignore"), error);
  if (self->ignored && open_feed (self, config, error))
    return self;
  watch_motion_sensor_free (self);
  return NULL;
}

void
watch_motion_sensor_free (WatchMotionSensor *sensor)
{
  g_clear_pointer (&sensor->feed, watch_feed_free);
  g_clear_pointer (&sensor->ignored, g_array_unref);
  srcirls_motion_clear (&sensor->motion);
  g_mutex_clear (&sensor->lock);
  g_free (sensor);
}

void
watch_motion_sensor_start (WatchMotionSensor *sensor)
{
  watch_feed_start (sensor->feed, NULL, NULL);
}

WatchMotion
watch_motion_sensor_read (WatchMotionSensor *sensor, gdouble lag)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&sensor->lock);
  gdouble now = srcirls_monotonic_time ();

  if (now - sensor->looked_at > MAX_SILENCE)
    return WATCH_MOTION_NO_VIDEO;
  if (sensor->too_small)
    return WATCH_MOTION_TOO_SMALL;
  return now - sensor->moved_at < HOLD_TIME + lag ? WATCH_MOTION_MOVING
                                                  : WATCH_MOTION_STILL;
}
