#include "label/rendering/annotate.h"

#include "gallery-tools/common/console.h"
#include "input/input.h"
#include "label/rendering/encoder.h"
#include "plugin/meta/meta.h"

/* The encoder wants even sides. */
static const gchar filter[] =
    "videoscale add-borders=false ! videoconvert ! "
    "video/x-raw, format=I420, pixel-aspect-ratio=1/1, "
    "width=[16,32768,2], height=[16,32768,2] ! srcirlsoverlay name=overlay";

/* For the video's streaming thread. */
typedef struct {
  const LabelVideo *video;
  GstVideoInfo info;
  GstClockTime time; /* of the latest frame */
  GArray *parts;     /* Part: those still to come, the earliest last */
  GArray *current;   /* Part: those that have begun and are not over */
} Copy;

/* A time for which a trace is drawn as that appearance. */
typedef struct {
  SrcirlsTracePart part;
  const SrcirlsAppearance *appearance;
} Part;

static gint
by_falling_start (gconstpointer a, gconstpointer b)
{
  GstClockTime x = ((const Part *) a)->part.start;
  GstClockTime y = ((const Part *) b)->part.start;

  return (x < y) - (x > y);
}

static GArray *
list_parts (const SrcirlsListing *listing)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (Part));

  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    for (guint j = 0; j < appearance->parts->len; j++) {
      SrcirlsTracePart part =
          g_array_index (appearance->parts, SrcirlsTracePart, j);

      part.start = MAX (part.start, appearance->start);
      part.end = MIN (part.end, appearance->end);
      if (part.start < part.end)
        g_array_append_vals (parts, &(Part){ part, appearance }, 1);
    }
  }
  g_array_sort (parts, by_falling_start);
  return parts;
}

static void
add_face (const Copy *copy, const Part *shown, GstClockTime time, GArray *faces)
{
  guint trace = shown->part.trace;
  SrcirlsBox box =
      srcirls_trace_box_at (copy->video->record->traces->pdata[trace], time);
  SrcirlsFace face = {
    .track = trace + 1,
    .box = srcirls_affine_apply_box (
        srcirls_affine_scaling (copy->info.width, copy->info.height, 0, 0),
        box),
    .status = shown->appearance->status,
    .best = (gchar *) shown->appearance->name,
    .score = shown->appearance->score,
  };

  if (box.width > 0)
    srcirls_faces_append (faces, &face);
}

static SrcirlsState *
state_at (Copy *copy, GstClockTime time)
{
  const Part *parts = (gpointer) copy->parts->data;
  guint n_to_come = copy->parts->len;
  SrcirlsState *state = srcirls_state_new ();

  while (n_to_come > 0 && parts[n_to_come - 1].part.start <= time)
    g_array_append_vals (copy->current, &parts[--n_to_come], 1);
  g_array_set_size (copy->parts, n_to_come);
  for (guint i = copy->current->len; i-- > 0;) {
    const Part *shown = &g_array_index (copy->current, Part, i);

    if (shown->part.end <= time)
      g_array_remove_index (copy->current, i);
    else
      add_face (copy, shown, time, state->faces);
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
  srcirls_progress_advance (copy->video->input->weight *
      (frame->pts - copy->time) / copy->video->record->duration);
  copy->time = frame->pts;
  return GST_PAD_PROBE_OK;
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
  g_auto (SrcirlsAddress) address = { 0 };
  g_auto (LabelEncoder) encoder = { 0 };
  g_autoptr (GstElement) input = NULL;

  if (!label_encoder_open (&encoder, filter, threads, fd, error) ||
      !srcirls_address_init (&address, copy->video->input->location, error) ||
      !(input = GST_ELEMENT (srcirls_input_new (&address, &options, error))))
    return FALSE;

  g_autoptr (GstElement) video = label_encoder_find (&encoder, "video");
  g_autoptr (GstElement) overlay = label_encoder_find (&encoder, "overlay");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (overlay, "sink");

  srcirls_meta_register ();
  gst_bin_add (GST_BIN (encoder.pipeline), input);
  gst_element_link (input, video);
  g_signal_connect (input, "pad-added", G_CALLBACK (link_sound), &encoder);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, label_frame, copy, NULL);
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, follow_caps, copy, NULL);
  if (!label_encoder_finish (&encoder, error))
    return FALSE;

  SrcirlsInputInfo info = srcirls_input_get_info (SRCIRLS_INPUT_BIN (input));

  label_warn_of_lost_sound (copy->video->input->name, &info);
  return TRUE;
}

gboolean
label_annotate (const LabelVideo *video, guint threads, gint fd, GError **error)
{
  g_autoptr (GArray) parts = list_parts (video->listing);
  g_autoptr (GArray) current = g_array_new (FALSE, FALSE, sizeof (Part));
  Copy copy = { .video = video, .parts = parts, .current = current };

  if (write_copy (&copy, threads, fd, error))
    return TRUE;
  g_prefix_error (
      error, "%s: cannot make the annotated copy: ", video->input->name);
  return FALSE;
}
