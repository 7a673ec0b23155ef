/* srcirlsenc: turns the metadata of srcirlsrec into JSON Lines.
 *
 *   gst-launch-1.0 -q filesrc location=in.mp4 ! decodebin ! \
 *       srcirlsrec gallery=home.gallery ! srcirlsenc format=events ! fdsink |
 * cat
 */
#include <string.h>
#include <unistd.h>

#include "face/face-json.h"
#include "plugin/elements.h"
#include "plugin/meta/meta.h"
#include "stream/events.h"

static GstStaticPadTemplate sink_template = GST_STATIC_PAD_TEMPLATE (
    "sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/x-raw(ANY)"));
static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE ("src",
    GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS ("application/x-ndjson"));

typedef enum {
  FORMAT_FRAMES,
  FORMAT_EVENTS
} Format;

G_DECLARE_FINAL_TYPE (
    GstSrcirlsEnc, gst_srcirls_enc, GST, SRCIRLS_ENC, GstElement)

struct _GstSrcirlsEnc {
  GstElement parent;
  GstPad *srcpad;
  gint format; /* atomic */

  /* The streaming thread's own. */
  GstSegment segment;
  GstClockTime last_pts;
  gint64 n_frames;
  gboolean warned;
  SrcirlsEvents *events;
  GString *lines;
};

G_DEFINE_TYPE (GstSrcirlsEnc, gst_srcirls_enc, GST_TYPE_ELEMENT)
GST_ELEMENT_REGISTER_DEFINE (
    srcirlsenc, "srcirlsenc", GST_RANK_NONE, gst_srcirls_enc_get_type ())

enum {
  PROP_FORMAT = 1
};

static void
gst_srcirls_enc_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_atomic_int_set (
      &GST_SRCIRLS_ENC (object)->format, g_value_get_enum (value));
}

static void
gst_srcirls_enc_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_enum (
      value, g_atomic_int_get (&GST_SRCIRLS_ENC (object)->format));
}

static void
add_line (GstSrcirlsEnc *self, JsonObject *object)
{
  g_autofree gchar *line = srcirls_json_line (object);

  g_string_append (self->lines, line);
}

static void
add_event (const SrcirlsEvent *event, gpointer self)
{
  g_autoptr (JsonObject) object = srcirls_event_to_json (event);

  add_line (self, object);
}

static void
add_frame (GstSrcirlsEnc *self, const SrcirlsState *state, GstClockTime time)
{
  g_autoptr (JsonObject) object = json_object_new ();

  json_object_set_int_member (object, "frame", self->n_frames);
  srcirls_json_set_time (object, "time", time);
  json_object_set_array_member (
      object, "faces", srcirls_faces_to_json (state->faces));
  add_line (self, object);
}

/* With no lines it sends a gap, or a sink would wait for ever to preroll. */
static GstFlowReturn
push_lines (GstSrcirlsEnc *self, GstClockTime pts, GstClockTime duration)
{
  if (self->lines->len == 0) {
    gst_pad_push_event (self->srcpad,
        gst_event_new_gap (
            GST_CLOCK_TIME_IS_VALID (pts) ? pts : self->segment.start,
            duration));
    return GST_PAD_IS_FLUSHING (self->srcpad) ? GST_FLOW_FLUSHING : GST_FLOW_OK;
  }

  GstBuffer *buffer =
      gst_buffer_new_memdup (self->lines->str, self->lines->len);

  g_string_truncate (self->lines, 0);
  GST_BUFFER_PTS (buffer) = pts;
  GST_BUFFER_DURATION (buffer) = duration;
  return gst_pad_push (self->srcpad, buffer);
}

static GstFlowReturn
gst_srcirls_enc_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstSrcirlsEnc *self = GST_SRCIRLS_ENC (parent);
  g_autoptr (SrcirlsState) state =
      srcirls_meta_require (buffer, GST_ELEMENT (self), &self->warned);
  GstClockTime duration = GST_BUFFER_DURATION (buffer);
  GstClockTime time = srcirls_stream_time (&self->segment, buffer);

  self->last_pts = GST_BUFFER_PTS (buffer);
  gst_buffer_unref (buffer);
  if (g_atomic_int_get (&self->format) == FORMAT_FRAMES)
    add_frame (self, state, time);
  else
    srcirls_events_step (self->events, state, time);
  self->n_frames++;
  return push_lines (self, self->last_pts, duration);
}

static void
push_last_events (GstSrcirlsEnc *self)
{
  g_autoptr (GstEvent) segment =
      gst_pad_get_sticky_event (self->srcpad, GST_EVENT_SEGMENT, 0);

  srcirls_events_finish (self->events);
  if (self->lines->len == 0)
    return;
  /* A seek past the end leaves none. */
  if (!segment)
    gst_pad_push_event (self->srcpad, gst_event_new_segment (&self->segment));
  push_lines (self, self->last_pts, GST_CLOCK_TIME_NONE);
}

static gboolean
gst_srcirls_enc_sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstSrcirlsEnc *self = GST_SRCIRLS_ENC (parent);

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    g_autoptr (GstCaps) caps = gst_pad_get_pad_template_caps (self->srcpad);

    gst_event_unref (event);
    return gst_pad_set_caps (self->srcpad, caps);
  }
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT)
    gst_event_copy_segment (event, &self->segment);
  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS)
    push_last_events (self);
  return gst_pad_event_default (pad, parent, event);
}

static gboolean
gst_srcirls_enc_sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return gst_pad_query_default (pad, parent, query);

  /* Any strides will do, which spares the decoder a copy of each frame. */
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  return TRUE;
}

static void
restart (GstSrcirlsEnc *self)
{
  gst_segment_init (&self->segment, GST_FORMAT_TIME);
  self->n_frames = 0;
  self->warned = FALSE;
  g_clear_pointer (&self->events, srcirls_events_free);
  self->events = srcirls_events_new (add_event, self);
}

/* fdsink rewinds its file when it starts, so the lines would overwrite what a
 * shell had already sent there. This moves it to the end again. */
static void
append_to_fdsink (GstSrcirlsEnc *self)
{
  g_autoptr (GstQuery) query = gst_query_new_uri ();
  g_autofree gchar *uri = NULL;

  if (gst_pad_peer_query (self->srcpad, query))
    gst_query_parse_uri (query, &uri);
  if (uri && g_str_has_prefix (uri, "fd://"))
    lseek (
        (gint) g_ascii_strtoll (uri + strlen ("fd://"), NULL, 10), 0, SEEK_END);
}

static GstStateChangeReturn
gst_srcirls_enc_change_state (GstElement *element, GstStateChange transition)
{
  if (transition == GST_STATE_CHANGE_NULL_TO_READY)
    append_to_fdsink (GST_SRCIRLS_ENC (element));
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED)
    restart (GST_SRCIRLS_ENC (element));
  return GST_ELEMENT_CLASS (gst_srcirls_enc_parent_class)
      ->change_state (element, transition);
}

static void
gst_srcirls_enc_finalize (GObject *object)
{
  GstSrcirlsEnc *self = GST_SRCIRLS_ENC (object);

  g_clear_pointer (&self->events, srcirls_events_free);
  g_string_free (self->lines, TRUE);
  G_OBJECT_CLASS (gst_srcirls_enc_parent_class)->finalize (object);
}

static void
gst_srcirls_enc_init (GstSrcirlsEnc *self)
{
  GstPad *sinkpad = gst_pad_new_from_static_template (&sink_template, "sink");

  gst_pad_set_chain_function (sinkpad, gst_srcirls_enc_chain);
  gst_pad_set_event_function (sinkpad, gst_srcirls_enc_sink_event);
  gst_pad_set_query_function (sinkpad, gst_srcirls_enc_sink_query);
  gst_element_add_pad (GST_ELEMENT (self), sinkpad);

  self->srcpad = gst_pad_new_from_static_template (&src_template, "src");
  gst_pad_use_fixed_caps (self->srcpad);
  gst_element_add_pad (GST_ELEMENT (self), self->srcpad);
  self->lines = g_string_new (NULL);
}

static void
gst_srcirls_enc_class_init (GstSrcirlsEncClass *klass)
{
  static const GEnumValue formats[] = {
    { FORMAT_FRAMES, "A line for every frame", "frames" },
    { FORMAT_EVENTS, "A line when someone enters, is judged or leaves",
        "events" },
    { 0 },
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);

  object_class->set_property = gst_srcirls_enc_set_property;
  object_class->get_property = gst_srcirls_enc_get_property;
  object_class->finalize = gst_srcirls_enc_finalize;
  element_class->change_state = gst_srcirls_enc_change_state;

  g_object_class_install_property (object_class, PROP_FORMAT,
      g_param_spec_enum ("format", "Format", "What each line describes",
          g_enum_register_static ("GstSrcirlsEncFormat", formats),
          FORMAT_FRAMES,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_READY));

  gst_element_class_add_static_pad_template (element_class, &sink_template);
  gst_element_class_add_static_pad_template (element_class, &src_template);
  gst_element_class_set_static_metadata (element_class, "Face metadata encoder",
      "Encoder/Metadata",
      "Writes the faces that srcirlsrec found as JSON Lines",
      GST_SRCIRLS_AUTHOR);
}
