#include "label/rendering/copy.h"

#include "gallery-tools/common/console.h"
#include "input/input.h"
#include "label/rendering/encoder.h"
#include "plugin/meta/meta.h"

/* The encoder wants even sides. */
#define FILTER                                         \
  "videoscale add-borders=false ! videoconvert ! "     \
  "video/x-raw, format=I420, pixel-aspect-ratio=1/1, " \
  "width=[16,32768,2], height=[16,32768,2] ! %s name=edit"

/* For the video's streaming thread. */
typedef struct {
  const LabelVideo *video;
  const LabelEdit *edit;
  GstVideoInfo info;
  GstClockTime time; /* of the latest frame */
} Copy;

static GstPadProbeReturn
edit_frame (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Copy *copy = data;
  GstBuffer *frame = info->data = gst_buffer_make_writable (info->data);

  srcirls_progress_advance (copy->video->input->weight *
      (frame->pts - copy->time) / copy->video->record->duration);
  copy->time = frame->pts;
  /* A little into the frame, which allows for rounded timestamps. */
  if (copy->edit->change (
          copy->edit->data, &copy->info, frame, frame->pts + GST_MSECOND))
    return GST_PAD_PROBE_OK;
  GST_ELEMENT_ERROR (GST_PAD_PARENT (pad), STREAM, FORMAT,
      ("a frame cannot be written to"), (NULL));
  return GST_PAD_PROBE_DROP;
}

static GstPadProbeReturn
follow_caps (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstCaps *caps;

  if (GST_EVENT_TYPE (info->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (info->data, &caps);
    gst_video_info_from_caps (&((Copy *) data)->info, caps);
  }
  return GST_PAD_PROBE_OK;
}

static void
link_sound (GstElement *input, GstPad *pad, LabelEncoder *encoder)
{
  label_encoder_add_sound (encoder, pad, "identity");
}

static gboolean
write_copy (Copy *copy, guint threads, gint fd, GError **error)
{
  SrcirlsInputOptions options = {
    .decoder_threads = threads, .sdr = TRUE, .sound = TRUE
  };
  g_autofree gchar *filter = g_strdup_printf (FILTER, copy->edit->element);
  g_auto (SrcirlsAddress) address = { 0 };
  g_auto (LabelEncoder) encoder = { 0 };
  g_autoptr (GstElement) input = NULL;

  if (!label_encoder_open (&encoder, filter, threads, fd, error) ||
      !srcirls_address_init (&address, copy->video->input->location, error) ||
      !(input = GST_ELEMENT (srcirls_input_new (&address, &options, error))))
    return FALSE;

  g_autoptr (GstElement) video = label_encoder_find (&encoder, "video");
  g_autoptr (GstElement) edit = label_encoder_find (&encoder, "edit");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (edit, "sink");

  srcirls_meta_register ();
  gst_bin_add (GST_BIN (encoder.pipeline), input);
  gst_element_link (input, video);
  g_signal_connect (input, "pad-added", G_CALLBACK (link_sound), &encoder);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, edit_frame, copy, NULL);
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, follow_caps, copy, NULL);
  if (!label_encoder_finish (&encoder, error))
    return FALSE;

  SrcirlsInputInfo info = srcirls_input_get_info (SRCIRLS_INPUT_BIN (input));

  label_warn_of_lost_sound (copy->video->input->name, &info);
  return TRUE;
}

gboolean
label_copy (const LabelVideo *video, const LabelEdit *edit, guint threads,
    gint fd, GError **error)
{
  if (write_copy (&(Copy){ .video = video, .edit = edit }, threads, fd, error))
    return TRUE;
  g_prefix_error (
      error, "%s: cannot make the %s copy: ", video->input->name, edit->name);
  return FALSE;
}
