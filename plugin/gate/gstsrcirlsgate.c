/* srcirlsgate: between a parser and a decoder, holds back H.264 and H.265 in
 * which nothing happens, so that only its key frames are decoded.
 *
 *   gst-launch-1.0 rtspsrc location=rtsp://camera/live ! rtph264depay ! \
 *       h264parse ! srcirlsgate ! avdec_h264 ! \
 *       srcirlsrec gallery=home.gallery ! srcirlsenc ! fdsink sync=false | cat
 */
#include "plugin/elements.h"
#include "plugin/gate/gate.h"

enum {
  PROP_MAX_GAP = 1,
};

static GstStaticPadTemplate sink_template = GST_STATIC_PAD_TEMPLATE (
    "sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS_ANY);
static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE (
    "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS_ANY);

G_DECLARE_FINAL_TYPE (
    GstSrcirlsGate, gst_srcirls_gate, GST, SRCIRLS_GATE, GstElement)

struct _GstSrcirlsGate {
  GstElement parent;
  GstPad *sinkpad, *srcpad;

  SrcirlsGateOptions options; /* under the object lock */

  /* The streaming thread's own. */
  gboolean started;  /* frames have come since the stream last changed */
  SrcirlsGate *gate; /* NULL while everything passes */
  gboolean forwards; /* the segment plays */
};

G_DEFINE_TYPE (GstSrcirlsGate, gst_srcirls_gate, GST_TYPE_ELEMENT)
GST_ELEMENT_REGISTER_DEFINE (
    srcirlsgate, "srcirlsgate", GST_RANK_NONE, gst_srcirls_gate_get_type ())

static void
gst_srcirls_gate_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstSrcirlsGate *self = GST_SRCIRLS_GATE (object);

  GST_OBJECT_LOCK (self);
  self->options.max_gap = g_value_get_uint64 (value);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_srcirls_gate_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstSrcirlsGate *self = GST_SRCIRLS_GATE (object);

  GST_OBJECT_LOCK (self);
  g_value_set_uint64 (value, self->options.max_gap);
  GST_OBJECT_UNLOCK (self);
}

/* Only once frames flow can a source be asked whether it is live. */
static void
start_stream (GstSrcirlsGate *self)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (self->sinkpad);
  g_autoptr (GstQuery) latency = gst_query_new_latency ();

  GST_OBJECT_LOCK (self);
  SrcirlsGateOptions options = self->options;
  GST_OBJECT_UNLOCK (self);

  if (gst_pad_peer_query (self->sinkpad, latency))
    gst_query_parse_latency (latency, &options.live, NULL, NULL);
  if (caps && self->forwards)
    self->gate = srcirls_gate_new (self->srcpad, caps, &options);
  self->started = TRUE;
}

static void
stop_stream (GstSrcirlsGate *self)
{
  g_clear_pointer (&self->gate, srcirls_gate_free);
  self->started = FALSE;
}

static GstFlowReturn
gst_srcirls_gate_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstSrcirlsGate *self = GST_SRCIRLS_GATE (parent);

  if (!self->started)
    start_stream (self);
  return self->gate ? srcirls_gate_step (self->gate, buffer)
                    : gst_pad_push (self->srcpad, buffer);
}

/* Parsers repeat their caps. */
static gboolean
changes_stream (GstPad *pad, GstEvent *event)
{
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (pad);
  GstCaps *caps;

  if (GST_EVENT_TYPE (event) != GST_EVENT_CAPS)
    return TRUE;
  gst_event_parse_caps (event, &caps);
  return !current || !gst_caps_is_equal (current, caps);
}

/* Other events, such as tags, may overtake the frames that are held. A failure
 * to push those is met again by the next frame. */
static gboolean
gst_srcirls_gate_sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstSrcirlsGate *self = GST_SRCIRLS_GATE (parent);
  const GstSegment *segment;

  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_SEGMENT:
      gst_event_parse_segment (event, &segment);
      self->forwards = segment->format == GST_FORMAT_TIME && segment->rate > 0;
      G_GNUC_FALLTHROUGH;
    case GST_EVENT_STREAM_START:
    case GST_EVENT_CAPS:
      if (self->started && changes_stream (pad, event)) {
        if (self->gate)
          srcirls_gate_release (self->gate);
        stop_stream (self);
      }
      break;
    case GST_EVENT_SEGMENT_DONE:
    case GST_EVENT_EOS:
      if (self->gate)
        srcirls_gate_finish (self->gate);
      break;
    case GST_EVENT_FLUSH_STOP:
      stop_stream (self);
      break;
    default:
      break;
  }
  return gst_pad_event_default (pad, parent, event);
}

static GstStateChangeReturn
gst_srcirls_gate_change_state (GstElement *element, GstStateChange transition)
{
  GstStateChangeReturn result =
      GST_ELEMENT_CLASS (gst_srcirls_gate_parent_class)
          ->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    stop_stream (GST_SRCIRLS_GATE (element));
  return result;
}

static GstPad *
add_pad (GstSrcirlsGate *self, GstStaticPadTemplate *template)
{
  GstPad *pad =
      gst_pad_new_from_static_template (template, template->name_template);

  GST_PAD_SET_PROXY_CAPS (pad);
  GST_PAD_SET_PROXY_ALLOCATION (pad);
  gst_element_add_pad (GST_ELEMENT (self), pad);
  return pad;
}

static void
gst_srcirls_gate_init (GstSrcirlsGate *self)
{
  self->sinkpad = add_pad (self, &sink_template);
  self->srcpad = add_pad (self, &src_template);
  gst_pad_set_chain_function (self->sinkpad, gst_srcirls_gate_chain);
  gst_pad_set_event_function (self->sinkpad, gst_srcirls_gate_sink_event);
}

static void
gst_srcirls_gate_class_init (GstSrcirlsGateClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GParamFlags flags =
      G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY;

  object_class->set_property = gst_srcirls_gate_set_property;
  object_class->get_property = gst_srcirls_gate_get_property;
  element_class->change_state = gst_srcirls_gate_change_state;

  g_object_class_install_property (object_class, PROP_MAX_GAP,
      g_param_spec_uint64 ("max-gap", "Longest gap",
          "While open, leave out frames that no other refers to, as long as "
          "the rest are at most this many nanoseconds apart (0 = pass all)",
          0, GST_SECOND, 0, flags));

  gst_element_class_add_static_pad_template (element_class, &sink_template);
  gst_element_class_add_static_pad_template (element_class, &src_template);
  gst_element_class_set_static_metadata (element_class, "Activity gate",
      "Filter/Video",
      "Holds back H.264 and H.265 in which nothing happens, to save decoding",
      GST_SRCIRLS_AUTHOR);
}
