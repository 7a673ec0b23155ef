#include "gallery-tools/label/annotate.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "input/clip.h"
#include "plugin/meta/meta.h"

#define STALL_SECONDS 30

/* The encoder wants even sides, and its default bitrate suits a postage stamp.
 */
static const gchar copy_description[] =
    "queue name=video ! videoconvert ! deinterlace fields=top ! "
    "videoflip video-direction=auto ! videoscale add-borders=false ! "
    "videoconvert ! video/x-raw, format=I420, pixel-aspect-ratio=1/1, "
    "width=[16,32768,2], height=[16,32768,2] ! srcirlsoverlay name=overlay ! "
    "openh264enc qp-min=22 qp-max=22 name=encoder ! h264parse ! queue ! "
    "mp4mux name=muxer ! fdsink name=sink sync=false async=false";

static const gchar sound_description[] =
    "queue ! audioconvert ! audioresample ! avenc_aac bitrate=192000 ! queue";

typedef struct {
  const LabelInput *input;
  const SrcirlsRecord *record;
  const SrcirlsListing *listing;
  GstElement *pipeline;
  gint n_frames; /* atomic */

  /* For the video's streaming thread. */
  GstVideoInfo info;
  GstClockTime time; /* of the latest frame */
  guint n_begun;     /* appearances */
  GArray *current;   /* guint: appearances that have begun and are not over */
} Copy;

static GstElement *
find (const Copy *copy, const gchar *name)
{
  return gst_bin_get_by_name (GST_BIN (copy->pipeline), name);
}

static void
add_faces (const Copy *copy, guint index, GstClockTime time, GArray *faces)
{
  const SrcirlsAppearance *appearance =
      copy->listing->appearances->pdata[index];
  SrcirlsAffine to_pixels =
      srcirls_affine_scaling (copy->info.width, copy->info.height, 0, 0);

  for (guint i = 0; i < appearance->parts->len; i++) {
    SrcirlsTracePart part =
        g_array_index (appearance->parts, SrcirlsTracePart, i);

    if (time < part.start || time >= part.end)
      continue;

    SrcirlsBox box =
        srcirls_trace_box_at (copy->record->traces->pdata[part.trace], time);
    SrcirlsFace face = {
      .track = part.trace + 1,
      .box = srcirls_affine_apply_box (to_pixels, box),
      .status = appearance->status,
      .best = (gchar *) appearance->name,
      .score = appearance->score,
    };

    if (box.width > 0)
      srcirls_faces_append (faces, &face);
  }
}

static SrcirlsState *
state_at (Copy *copy, GstClockTime time)
{
  SrcirlsAppearance **all = (gpointer) copy->listing->appearances->pdata;
  SrcirlsState *state = srcirls_state_new ();

  for (; copy->n_begun < copy->listing->appearances->len &&
       all[copy->n_begun]->start <= time;
       copy->n_begun++)
    g_array_append_val (copy->current, copy->n_begun);
  for (guint i = copy->current->len; i-- > 0;) {
    guint index = g_array_index (copy->current, guint, i);

    if (all[index]->end <= time)
      g_array_remove_index (copy->current, i);
    else
      add_faces (copy, index, time, state->faces);
  }
  return state;
}

static GstPadProbeReturn
label_frame (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Copy *copy = data;
  GstBuffer *frame = gst_buffer_make_writable (info->data);
  /* A little into the frame, which allows for rounded timestamps. */
  g_autoptr (SrcirlsState) state = state_at (copy, frame->pts + GST_MSECOND);

  srcirls_meta_attach (frame, state);
  info->data = frame;
  g_atomic_int_inc (&copy->n_frames);
  srcirls_progress_advance (
      copy->input->weight * (frame->pts - copy->time) / copy->record->duration);
  copy->time = frame->pts;
  return GST_PAD_PROBE_OK;
}

/* The encoder holds no frame back, yet prints an error when told to finish. */
static void
end_after_encoder (const Copy *copy)
{
  g_autoptr (GstElement) encoder = find (copy, "encoder");
  g_autoptr (GstPad) output = gst_element_get_static_pad (encoder, "src");

  gst_pad_push_event (output, gst_event_new_eos ());
}

static GstPadProbeReturn
follow_events (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Copy *copy = data;
  GstEvent *event = gst_pad_probe_info_get_event (info);
  GstCaps *caps;

  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_CAPS:
      gst_event_parse_caps (event, &caps);
      gst_video_info_from_caps (&copy->info, caps);
      break;
    case GST_EVENT_TAG:
      /* A player would turn the picture once more. */
      return GST_PAD_PROBE_DROP;
    case GST_EVENT_EOS:
      end_after_encoder (copy);
      return GST_PAD_PROBE_DROP;
    default:
      break;
  }
  return GST_PAD_PROBE_OK;
}

static void
link_sound (GstElement *input_bin, GstPad *pad, Copy *copy)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstElement) muxer = find (copy, "muxer");
  GstElement *sound = gst_parse_bin_from_description_full (
      sound_description, TRUE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  if (!sound) {
    gst_element_post_message (
        muxer, gst_message_new_error (GST_OBJECT (muxer), error, NULL));
    return;
  }

  g_autoptr (GstPad) input = gst_element_get_static_pad (sound, "sink");

  gst_bin_add (GST_BIN (copy->pipeline), sound);
  gst_element_link_pads (sound, "src", muxer, "audio_%u");
  gst_element_sync_state_with_parent (sound);
  gst_pad_link (pad, input);
}

static gboolean
build (Copy *copy, gint fd, GError **error)
{
  g_auto (SrcirlsAddress) address = { 0 };
  g_autoptr (GstElement) decoder = NULL;

  if (!gst_init_check (NULL, NULL, error) ||
      !srcirls_address_init (&address, copy->input->location, error) ||
      !(decoder = GST_ELEMENT (srcirls_input_new (
            &address, &(SrcirlsInputOptions){ .sound = TRUE }, error))))
    return FALSE;
  srcirls_meta_register ();
  copy->pipeline = gst_parse_launch_full (
      copy_description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (!copy->pipeline)
    return FALSE;
  gst_object_ref_sink (copy->pipeline);

  g_autoptr (GstElement) video = find (copy, "video");
  g_autoptr (GstElement) overlay = find (copy, "overlay");
  g_autoptr (GstElement) sink = find (copy, "sink");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (overlay, "sink");

  gst_bin_add (GST_BIN (copy->pipeline), decoder);
  gst_element_link (decoder, video);
  g_object_set (sink, "fd", fd, NULL);
  g_signal_connect (decoder, "pad-added", G_CALLBACK (link_sound), copy);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, label_frame, copy, NULL);
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, follow_events, copy, NULL);
  return TRUE;
}

static gboolean
run (Copy *copy, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (copy->pipeline);
  g_autoptr (GstMessage) message = NULL;
  gint n_frames;

  gst_element_set_state (copy->pipeline, GST_STATE_PLAYING);
  do {
    n_frames = g_atomic_int_get (&copy->n_frames);
    message = gst_bus_timed_pop_filtered (
        bus, STALL_SECONDS * GST_SECOND, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  } while (!message && n_frames != g_atomic_int_get (&copy->n_frames));
  gst_element_set_state (copy->pipeline, GST_STATE_NULL);

  if (!message)
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
        "no frame came for %d seconds", STALL_SECONDS);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    return TRUE;
  gst_message_parse_error (message, error, NULL);
  return FALSE;
}

gboolean
label_annotate (const LabelInput *input, const SrcirlsRecord *record,
    const SrcirlsListing *listing, gint fd, GError **error)
{
  g_autoptr (GArray) current = g_array_new (FALSE, FALSE, sizeof (guint));
  Copy copy = {
    .input = input, .record = record, .listing = listing, .current = current
  };
  gboolean done = build (&copy, fd, error) && run (&copy, error);

  if (!done)
    g_prefix_error (error, "%s: cannot make the annotated copy: ", input->name);
  gst_clear_object (&copy.pipeline);
  return done;
}
