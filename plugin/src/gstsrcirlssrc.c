/* srcirlssrc: the video input of the srcirls tools, for a launch line. It gives
 * the decoded frames of a file, a camera's URI or a device. It can seek
 * in a file.
 *
 *   gst-launch-1.0 srcirlssrc location=in.mp4 ! srcirlsrec gallery=home.gallery
 *       ! srcirlsenc ! filesink location=faces.jsonl
 */
#include <gio/gio.h>

#include "base/error.h"
#include "input/input.h"
#include "plugin/elements.h"

#define GST_TYPE_SRCIRLS_SRC (gst_srcirls_src_get_type ())
G_DECLARE_FINAL_TYPE (GstSrcirlsSrc, gst_srcirls_src, GST, SRCIRLS_SRC, GstBin)

static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE (
    "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/x-raw"));

struct _GstSrcirlsSrc {
  GstBin parent;

  GstPad *pad;
  SrcirlsInputBin *input; /* above the state READY; under the state lock */

  /* Under the object lock. */
  gchar *location;
  gboolean can_seek;

  /* Of the latest seek. They change only while there is no input. */
  GstSegment segment;
  guint32 seqnum;
};

enum {
  PROP_LOCATION = 1,
};

G_DEFINE_TYPE (GstSrcirlsSrc, gst_srcirls_src, GST_TYPE_BIN)
GST_ELEMENT_REGISTER_DEFINE (
    srcirlssrc, "srcirlssrc", GST_RANK_NONE, GST_TYPE_SRCIRLS_SRC)

static void
gst_srcirls_src_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstSrcirlsSrc *self = GST_SRCIRLS_SRC (object);

  GST_OBJECT_LOCK (self);
  g_free (self->location);
  self->location = g_value_dup_string (value);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_srcirls_src_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GST_OBJECT_LOCK (object);
  g_value_set_string (value, GST_SRCIRLS_SRC (object)->location);
  GST_OBJECT_UNLOCK (object);
}

static GError *
error_for_application (const GError *error)
{
  static const struct {
    SrcirlsError ours;
    GstStreamError theirs;
  } codes[] = {
    { SRCIRLS_ERROR_INVALID, GST_STREAM_ERROR_TYPE_NOT_FOUND },
    { SRCIRLS_ERROR_DAMAGED, GST_STREAM_ERROR_DEMUX },
    { SRCIRLS_ERROR_UNSUPPORTED, GST_STREAM_ERROR_CODEC_NOT_FOUND },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (codes); i++)
    if (g_error_matches (error, SRCIRLS_ERROR, (gint) codes[i].ours))
      return g_error_new_literal (
          GST_STREAM_ERROR, codes[i].theirs, error->message);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE))
    return g_error_new_literal (
        GST_STREAM_ERROR, GST_STREAM_ERROR_WRONG_TYPE, error->message);
  return g_error_new_literal (
      GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_OPEN_READ, error->message);
}

/* Posts an error if it fails. */
static SrcirlsInputBin *
make_input (GstSrcirlsSrc *self)
{
  g_auto (SrcirlsAddress) address = { 0 };
  g_autofree gchar *location = NULL;
  g_autoptr (GError) error = NULL;

  g_object_get (self, "location", &location, NULL);
  if (!location || !srcirls_address_init (&address, location, &error)) {
    GST_ELEMENT_ERROR (self, RESOURCE, SETTINGS,
        ("%s", error ? error->message : "the property location is not set"),
        (NULL));
    return NULL;
  }

  SrcirlsInputOptions options = { .live = !address.is_file,
    .start = self->segment.start };
  SrcirlsInputBin *input = srcirls_input_new (&address, &options, &error);

  if (input)
    return input;

  g_autofree gchar *name = srcirls_location_name (location);
  g_autoptr (GError) shown = error_for_application (error);

  g_prefix_error (&shown, "%s: ", name);
  gst_element_post_message (GST_ELEMENT (self),
      gst_message_new_error (GST_OBJECT (self), shown, NULL));
  return NULL;
}

/* After a seek, lets only the frames of its segment through. */
static GstPadProbeReturn
keep_to_segment (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  const GstSrcirlsSrc *self = data;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    GstBuffer *frame = info->data;

    if (frame->pts + frame->duration <= self->segment.start)
      return GST_PAD_PROBE_DROP;
    if (frame->pts < self->segment.stop)
      return GST_PAD_PROBE_OK;
    gst_buffer_unref (frame);
    GST_PAD_PROBE_INFO_FLOW_RETURN (info) = GST_FLOW_EOS;
    return GST_PAD_PROBE_HANDLED;
  }
  if (GST_EVENT_TYPE (info->data) == GST_EVENT_SEGMENT)
    gst_event_take (
        (GstEvent **) &info->data, gst_event_new_segment (&self->segment));
  else if (GST_EVENT_TYPE (info->data) == GST_EVENT_EOS)
    info->data = gst_event_make_writable (info->data);
  else
    return GST_PAD_PROBE_OK;
  gst_event_set_seqnum (info->data, self->seqnum);
  return GST_PAD_PROBE_OK;
}

static gboolean
open_input (GstSrcirlsSrc *self)
{
  if (!(self->input = make_input (self)))
    return FALSE;

  gboolean can_seek = srcirls_input_get_info (self->input).can_seek;
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (GST_ELEMENT (self->input), "src");

  GST_OBJECT_LOCK (self);
  self->can_seek = can_seek;
  GST_OBJECT_UNLOCK (self);
  if (self->seqnum != GST_SEQNUM_INVALID)
    gst_pad_add_probe (pad,
        GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
        keep_to_segment, self, NULL);
  gst_bin_add (GST_BIN (self), GST_ELEMENT (self->input));
  return gst_ghost_pad_set_target (GST_GHOST_PAD (self->pad), pad);
}

static void
close_input (GstSrcirlsSrc *self)
{
  g_autoptr (SrcirlsInputBin) input = g_steal_pointer (&self->input);

  if (input) {
    srcirls_input_stop (input);
    gst_ghost_pad_set_target (GST_GHOST_PAD (self->pad), NULL);
    gst_bin_remove (GST_BIN (self), GST_ELEMENT (input));
  }
}

static void
push_flush (GstSrcirlsSrc *self, GstEvent *flush, GstEvent *seek)
{
  gst_event_set_seqnum (flush, gst_event_get_seqnum (seek));
  gst_pad_push_event (self->pad, flush);
}

/* An input plays once, so a seek replaces it with one that starts later. */
static gboolean
seek (GstSrcirlsSrc *self, GstEvent *event)
{
  GstSegment segment = self->segment;
  GstSeekType start_type, stop_type;
  GstSeekFlags flags;
  GstFormat format;
  gint64 start, stop;
  gdouble rate;

  if (!self->input || !self->can_seek)
    return FALSE;
  /* Each sink of a pipeline sends the same seek. */
  if (gst_event_get_seqnum (event) == self->seqnum)
    return TRUE;
  gst_event_parse_seek (
      event, &rate, &format, &flags, &start_type, &start, &stop_type, &stop);
  segment.duration = srcirls_input_get_info (self->input).duration;
  if (format != GST_FORMAT_TIME || rate < 0 ||
      start_type == GST_SEEK_TYPE_NONE || !(flags & GST_SEEK_FLAG_FLUSH) ||
      flags & GST_SEEK_FLAG_SEGMENT ||
      !gst_segment_do_seek (&segment, rate, format, flags, start_type, start,
          stop_type, stop, NULL))
    return FALSE;

  srcirls_input_ignore_errors (self->input);
  push_flush (self, gst_event_new_flush_start (), event);
  close_input (self);
  push_flush (self, gst_event_new_flush_stop (TRUE), event);
  self->segment = segment;
  self->seqnum = gst_event_get_seqnum (event);
  return open_input (self) &&
      gst_element_sync_state_with_parent (GST_ELEMENT (self->input));
}

static gboolean
gst_srcirls_src_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) != GST_EVENT_SEEK)
    return gst_pad_event_default (pad, parent, event);

  GST_STATE_LOCK (parent);
  gboolean done = seek (GST_SRCIRLS_SRC (parent), event);
  GST_STATE_UNLOCK (parent);

  gst_event_unref (event);
  return done;
}

static gboolean
gst_srcirls_src_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstFormat format;
  gint64 duration = -1;

  if (GST_QUERY_TYPE (query) != GST_QUERY_SEEKING)
    return gst_pad_query_default (pad, parent, query);

  GST_OBJECT_LOCK (parent);
  gboolean can_seek = GST_SRCIRLS_SRC (parent)->can_seek;
  GST_OBJECT_UNLOCK (parent);

  gst_query_parse_seeking (query, &format, NULL, NULL, NULL);
  gst_pad_query_duration (pad, format, &duration);
  gst_query_set_seeking (
      query, format, can_seek && format == GST_FORMAT_TIME, 0, duration);
  return TRUE;
}

static GstStateChangeReturn
gst_srcirls_src_change_state (GstElement *element, GstStateChange transition)
{
  GstSrcirlsSrc *self = GST_SRCIRLS_SRC (element);

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED) {
    gst_segment_init (&self->segment, GST_FORMAT_TIME);
    self->seqnum = GST_SEQNUM_INVALID;
    if (!open_input (self))
      return GST_STATE_CHANGE_FAILURE;
  }
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    close_input (self);

  GstStateChangeReturn result = GST_ELEMENT_CLASS (gst_srcirls_src_parent_class)
                                    ->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED &&
      result == GST_STATE_CHANGE_FAILURE)
    close_input (self);
  return result;
}

static void
gst_srcirls_src_finalize (GObject *object)
{
  g_free (GST_SRCIRLS_SRC (object)->location);
  G_OBJECT_CLASS (gst_srcirls_src_parent_class)->finalize (object);
}

static void
gst_srcirls_src_class_init (GstSrcirlsSrcClass *class)
{
  GObjectClass *object = G_OBJECT_CLASS (class);
  GstElementClass *element = GST_ELEMENT_CLASS (class);

  object->set_property = gst_srcirls_src_set_property;
  object->get_property = gst_srcirls_src_get_property;
  object->finalize = gst_srcirls_src_finalize;
  element->change_state = gst_srcirls_src_change_state;
  g_object_class_install_property (object, PROP_LOCATION,
      g_param_spec_string ("location", "Location",
          "A video file, a camera's URI, or a device such as /dev/video0", NULL,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_READY));
  gst_element_class_add_static_pad_template (element, &src_template);
  gst_element_class_set_static_metadata (element, "Video input", "Source/Video",
      "Gives every frame of a file or a camera, decoded", GST_SRCIRLS_AUTHOR);
}

static void
gst_srcirls_src_init (GstSrcirlsSrc *self)
{
  self->pad = gst_ghost_pad_new_no_target_from_template (
      "src", gst_element_get_pad_template (GST_ELEMENT (self), "src"));
  gst_pad_set_event_function (self->pad, gst_srcirls_src_event);
  gst_pad_set_query_function (self->pad, gst_srcirls_src_query);
  gst_element_add_pad (GST_ELEMENT (self), self->pad);
}
