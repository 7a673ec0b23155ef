#include "label/rendering/encoder.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "input/explain.h"

#define STALL_SECONDS 30

/* Each of these passes a frame through untouched if it has nothing to do. */
#define UPRIGHT                                           \
  "queue name=video max-size-buffers=4 ! videoconvert ! " \
  "deinterlace fields=top ! videoflip video-direction=auto"

/* The muxer takes the streams in step. The queues before it let either run far
 * ahead, as it does while the encoder fills or a sound track pauses. Sound from
 * a file always fills its queue, which holds ten minutes. */
#define MUXER_QUEUE(bytes) \
  "queue max-size-time=0 max-size-buffers=0 max-size-bytes=" #bytes
#define VIDEO_QUEUE MUXER_QUEUE (1000000000)
#define SOUND_QUEUE MUXER_QUEUE (15000000)

/* What ffmpeg calls -preset veryfast -crf 23. */
#define H264                                                           \
  "x264enc name=encoder speed-preset=veryfast pass=qual quantizer=23 " \
  "vbv-buf-capacity=0"

#define AAC "avenc_aac bitrate=192000"

/* They may name people and places, and a player would turn the picture again.
 */
static GstPadProbeReturn
drop_tags (GstPad *pad, GstPadProbeInfo *info, gpointer unused)
{
  return GST_EVENT_TYPE (info->data) == GST_EVENT_TAG ? GST_PAD_PROBE_DROP
                                                      : GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
count_frame (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  g_atomic_int_inc (&((LabelEncoder *) data)->n_frames);
  return GST_PAD_PROBE_OK;
}

static gboolean
check_installed (const gchar *factory, const gchar *package, GError **error)
{
  g_autoptr (GstElement) trial = srcirls_element_new (factory, package, error);

  return trial != NULL;
}

gboolean
label_encoder_open (LabelEncoder *encoder, const gchar *filter, guint threads,
    gint fd, GError **error)
{
  g_autofree gchar *description = g_strdup_printf (UPRIGHT
      " ! %s ! " H264 " threads=%u ! video/x-h264, profile=high ! " VIDEO_QUEUE
      " ! mp4mux name=muxer ! fdsink fd=%d sync=false async=false",
      filter, threads, fd);

  if (!gst_init_check (NULL, NULL, error) ||
      !check_installed ("x264enc", "gstreamer1.0-plugins-ugly", error) ||
      !check_installed ("avenc_aac", "gstreamer1.0-libav", error) ||
      !(encoder->pipeline = gst_parse_launch_full (
            description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error)))
    return FALSE;
  gst_object_ref_sink (encoder->pipeline);

  g_autoptr (GstElement) h264 = label_encoder_find (encoder, "encoder");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (h264, "sink");

  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_BUFFER, count_frame, encoder, NULL);
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, drop_tags, NULL, NULL);
  return TRUE;
}

void
label_encoder_clear (LabelEncoder *encoder)
{
  if (encoder->pipeline)
    gst_element_set_state (encoder->pipeline, GST_STATE_NULL);
  gst_clear_object (&encoder->pipeline);
}

GstElement *
label_encoder_find (const LabelEncoder *encoder, const gchar *name)
{
  return gst_bin_get_by_name (GST_BIN (encoder->pipeline), name);
}

void
label_encoder_add_sound (
    LabelEncoder *encoder, GstPad *source, const gchar *filter)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstElement) muxer = label_encoder_find (encoder, "muxer");
  g_autofree gchar *description = g_strdup_printf (
      "queue ! audioconvert ! audioresample ! %s ! " AAC " ! " SOUND_QUEUE,
      filter);
  GstElement *sound = gst_parse_bin_from_description_full (
      description, TRUE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  if (!sound) {
    gst_element_post_message (
        muxer, gst_message_new_error (GST_OBJECT (muxer), error, NULL));
    return;
  }

  g_autoptr (GstPad) inlet = gst_element_get_static_pad (sound, "sink");

  gst_pad_add_probe (
      inlet, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, drop_tags, NULL, NULL);
  gst_bin_add (GST_BIN (encoder->pipeline), sound);
  gst_element_link_pads (sound, "src", muxer, "audio_%u");
  gst_element_sync_state_with_parent (sound);
  gst_pad_link (source, inlet);
}

void
label_warn_of_lost_sound (const gchar *name, const SrcirlsInputInfo *info)
{
  if (info->n_lost_sounds > 0)
    srcirls_warn ("%s: %u sound %s left out, for lack of a decoder", name,
        SRCIRLS_COUNT (info->n_lost_sounds, "track is", "tracks are"));
}

static GstMessage *
pop_message (LabelEncoder *encoder, GstClockTime timeout, GstMessageType types)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (encoder->pipeline);

  return gst_bus_timed_pop_filtered (bus, timeout, types);
}

gboolean
label_encoder_check (LabelEncoder *encoder, GError **error)
{
  g_autoptr (GstMessage) message = pop_message (encoder, 0, GST_MESSAGE_ERROR);

  if (message)
    gst_message_parse_error (message, error, NULL);
  return !message;
}

gboolean
label_encoder_finish (LabelEncoder *encoder, GError **error)
{
  g_autoptr (GstMessage) message = NULL;
  gint n_frames;

  gst_element_set_state (encoder->pipeline, GST_STATE_PLAYING);
  do {
    n_frames = g_atomic_int_get (&encoder->n_frames);
    message = pop_message (encoder, STALL_SECONDS * GST_SECOND,
        GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  } while (!message && n_frames != g_atomic_int_get (&encoder->n_frames));
  gst_element_set_state (encoder->pipeline, GST_STATE_NULL);

  if (!message)
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
        "no frame came for %d seconds", STALL_SECONDS);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    return TRUE;
  gst_message_parse_error (message, error, NULL);
  return FALSE;
}
