#include "service/recording/scenes.h"

#include "image/picture.h"
#include "stream/events.h"

#define SIDE 960
#define QUALITY 75

#define MESSAGE "srcirls-scene"

struct _WatchScenes {
  const gchar *camera;
  const WatchRecording *recording;
  GstBus *bus;
  GstPad *pad;
  gulong probe;

  /* Under the pad's object lock. */
  GArray *tracks; /* that have had an event since the last frame */

  /* The streaming thread's own. */
  GstVideoOrientationMethod orientation;
  GstSegment segment;
};

/* The element posts an event just before it passes the frame on. */
static GstBusSyncReply
note_event (GstBus *bus, GstMessage *message, gpointer data)
{
  WatchScenes *self = data;
  const SrcirlsEvent *event = srcirls_event_from_message (message);

  if (event && event->kind != SRCIRLS_EVENT_LEAVE) {
    GST_OBJECT_LOCK (self->pad);
    g_array_append_val (self->tracks, event->face->track);
    GST_OBJECT_UNLOCK (self->pad);
  }
  return GST_BUS_PASS;
}

static void
post_frame (WatchScenes *self, GstBuffer *buffer)
{
  g_autoptr (GArray) tracks = NULL;

  GST_OBJECT_LOCK (self->pad);
  if (self->tracks->len > 0) {
    tracks = g_array_copy (self->tracks);
    g_array_set_size (self->tracks, 0);
  }
  GST_OBJECT_UNLOCK (self->pad);
  if (!tracks)
    return;

  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (self->pad);
  g_autoptr (GstSample) frame =
      gst_sample_new (buffer, caps, &self->segment, NULL);

  gst_bus_post (self->bus,
      gst_message_new_application (NULL,
          gst_structure_new (MESSAGE, "frame", GST_TYPE_SAMPLE, frame, "tracks",
              G_TYPE_ARRAY, tracks, "orientation", G_TYPE_INT,
              self->orientation, NULL)));
}

static GstPadProbeReturn
watch_pad (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  WatchScenes *self = data;
  GstTagList *tags;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    post_frame (self, info->data);
  } else if (GST_EVENT_TYPE (info->data) == GST_EVENT_SEGMENT) {
    gst_event_copy_segment (info->data, &self->segment);
  } else if (GST_EVENT_TYPE (info->data) == GST_EVENT_TAG) {
    gst_event_parse_tag (info->data, &tags);
    gst_video_orientation_from_tag (tags, &self->orientation);
  }
  return GST_PAD_PROBE_OK;
}

WatchScenes *
watch_scenes_new (GstBus *bus, GstElement *sink, const gchar *camera,
    const WatchRecording *recording)
{
  WatchScenes *self = g_new0 (WatchScenes, 1);

  self->camera = camera;
  self->recording = recording;
  self->bus = gst_object_ref (bus);
  self->pad = gst_element_get_static_pad (sink, "sink");
  self->tracks = g_array_new (FALSE, FALSE, sizeof (guint));
  self->probe = gst_pad_add_probe (self->pad,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
      watch_pad, self, NULL);
  gst_bus_set_sync_handler (bus, note_event, self, NULL);
  return self;
}

void
watch_scenes_free (WatchScenes *self)
{
  gst_bus_set_sync_handler (self->bus, NULL, NULL, NULL);
  gst_pad_remove_probe (self->pad, self->probe);
  gst_object_unref (self->pad);
  gst_object_unref (self->bus);
  g_array_unref (self->tracks);
  g_free (self);
}

static GBytes *
encode (GstSample *frame, GstVideoOrientationMethod orientation)
{
  GstVideoInfo info;
  GstVideoFrame video;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (frame)) ||
      !gst_video_frame_map (
          &video, &info, gst_sample_get_buffer (frame), GST_MAP_READ))
    return NULL;

  SrcirlsLuma stored = srcirls_luma_from_frame (&video);
  SrcirlsLuma luma = srcirls_luma_turn (&stored, orientation);
  g_autoptr (SrcirlsPicture) picture =
      srcirls_picture_cut (&luma, srcirls_luma_bounds (&luma), SIDE);

  gst_video_frame_unmap (&video);
  return srcirls_picture_encode (picture, QUALITY, NULL);
}

void
watch_scenes_handle (WatchScenes *self, GstMessage *message)
{
  g_autoptr (GstSample) frame = NULL;
  g_autoptr (GArray) tracks = NULL;
  gint orientation;

  if (!gst_message_has_name (message, MESSAGE) ||
      !gst_structure_get (gst_message_get_structure (message), "frame",
          GST_TYPE_SAMPLE, &frame, "tracks", G_TYPE_ARRAY, &tracks,
          "orientation", G_TYPE_INT, &orientation, NULL))
    return;

  g_autoptr (GBytes) jpeg = encode (frame, orientation);
  GstClockTime time = srcirls_stream_time (
      gst_sample_get_segment (frame), gst_sample_get_buffer (frame));

  for (guint i = 0; jpeg && i < tracks->len; i++)
    self->recording->on_scene (self->camera, g_array_index (tracks, guint, i),
        time, jpeg, self->recording->data);
}
