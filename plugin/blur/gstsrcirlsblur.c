/* srcirlsblur: hides every face but those of enrolled people.
 *
 *   gst-launch-1.0 v4l2src ! srcirlsrec gallery=home.gallery ! \
 *       srcirlsblur ! videoconvert ! autovideosink
 *
 * It holds frames back for a moment, so that a face is also hidden in the
 * frames before it was found. */
#include "gallery/name.h"
#include "plugin/blur/covers.h"
#include "plugin/elements.h"
#include "plugin/meta/meta.h"
#include "plugin/overlay/paint.h"

#define DEFAULT_KEEP "known"
#define DEFAULT_DELAY (GST_SECOND / 2)
#define USUAL_FRAME_TIME (GST_SECOND / 30)

/* A live result that is older says too little of the frame that carries it. */
#define MAX_AGE (GST_SECOND / 2)

/* Faces with no track, and regions, are numbered from here in each frame. */
#define FIRST_LOOSE_TRACK (1U << 31)
#define FIRST_REGION_TRACK (3U << 30)

enum {
  PROP_KEEP = 1,
  PROP_DELAY,
};

typedef struct {
  GstBuffer *buffer;
  GstClockTime time; /* on the element's own clock, which only rises */
  gboolean has_recent_result;
} Held;

G_DECLARE_FINAL_TYPE (
    GstSrcirlsBlur, gst_srcirls_blur, GST, SRCIRLS_BLUR, GstElement)

struct _GstSrcirlsBlur {
  GstElement parent;
  GstPad *sinkpad, *srcpad;

  /* Under the object lock. */
  gchar *keep;
  GHashTable *names; /* those that it lists, normalised */
  GstClockTime delay, interval;

  /* The streaming thread's own. */
  GstVideoInfo info;
  SrcirlsCovers *covers;
  GQueue held; /* Held */
  GstClockTime now, last_pts;
  GstClockTime analysed; /* the latest frame that analysis has seen */
  gboolean warned;
};

G_DEFINE_TYPE (GstSrcirlsBlur, gst_srcirls_blur, GST_TYPE_ELEMENT)
GST_ELEMENT_REGISTER_DEFINE (
    srcirlsblur, "srcirlsblur", GST_RANK_NONE, gst_srcirls_blur_get_type ())

/* Commas separate the names, unless they follow a backslash. */
static void
list_names (const gchar *keep, GHashTable *names)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("(?<!\\\\),", keep, G_REGEX_RAW, 0);

  g_hash_table_remove_all (names);
  for (gchar **part = parts; *part && !g_str_equal (keep, "none"); part++) {
    g_autoptr (GString) text = g_string_new (*part);

    g_string_replace (text, "\\,", ",", 0);

    gchar *name = srcirls_name_normalise (g_strstrip (text->str), NULL);

    if (name)
      g_hash_table_add (names, name);
  }
}

static void
gst_srcirls_blur_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstSrcirlsBlur *self = GST_SRCIRLS_BLUR (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_DELAY) {
    self->delay = g_value_get_uint64 (value);
  } else {
    const gchar *keep = g_value_get_string (value);

    g_free (self->keep);
    self->keep = g_strdup (keep ? keep : "none");
    list_names (self->keep, self->names);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
gst_srcirls_blur_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstSrcirlsBlur *self = GST_SRCIRLS_BLUR (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_DELAY)
    g_value_set_uint64 (value, self->delay);
  else
    g_value_set_string (value, self->keep);
  GST_OBJECT_UNLOCK (self);
}

static gboolean
is_kept (GstSrcirlsBlur *self, const SrcirlsFace *face)
{
  const gchar *name = srcirls_face_name (face);

  GST_OBJECT_LOCK (self);
  gboolean kept = name &&
      (g_str_equal (self->keep, "known") ||
          g_hash_table_contains (self->names, name));
  GST_OBJECT_UNLOCK (self);
  return kept;
}

/* @box is in pixels, and holds for the present frame alone. */
static void
place (GstSrcirlsBlur *self, guint track, SrcirlsBox box, SrcirlsCoverKind kind)
{
  SrcirlsAffine to_fractions =
      srcirls_affine_scaling (1.0F / (gfloat) self->info.width,
          1.0F / (gfloat) self->info.height, 0, 0);

  srcirls_covers_add (self->covers,
      &(SrcirlsPlacing){ self->now, self->now + 1, track,
          srcirls_affine_apply_box (to_fractions, box), kind });
}

static void
place_faces (GstSrcirlsBlur *self, const SrcirlsState *state)
{
  for (guint i = 0; i < state->faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);

    place (self, face->track ? face->track : FIRST_LOOSE_TRACK + i, face->box,
        is_kept (self, face) ? SRCIRLS_COVER_KEEP : SRCIRLS_COVER_HIDE);
  }
  for (guint i = 0; i < state->unreported->len; i++)
    place (self, FIRST_REGION_TRACK + i,
        g_array_index (state->unreported, SrcirlsBox, i), SRCIRLS_COVER_REGION);
}

static gboolean
hide_whole (GstSrcirlsBlur *self, GstBuffer *buffer)
{
  g_autoptr (SrcirlsCovers) whole = srcirls_covers_new ();

  srcirls_covers_add (whole,
      &(SrcirlsPlacing){
          .end = 1, .box = { 0, 0, 1, 1 }, .kind = SRCIRLS_COVER_REGION });
  return srcirls_covers_apply (whole, &self->info, buffer, 0);
}

/* In live mode analysis passes over frames. One is shown only if analysis has
 * seen another shortly before it, and one after it. */
static gboolean
is_analysed (GstSrcirlsBlur *self, const Held *held)
{
  return held->has_recent_result && held->time <= self->analysed;
}

static GstFlowReturn
push_oldest (GstSrcirlsBlur *self)
{
  g_autofree Held *held = g_queue_pop_head (&self->held);
  GstBuffer *buffer = gst_buffer_make_writable (held->buffer);

  if (srcirls_covers_apply (self->covers, &self->info, buffer, held->time) &&
      (is_analysed (self, held) || hide_whole (self, buffer)))
    return gst_pad_push (self->srcpad, buffer);
  gst_buffer_unref (buffer);
  GST_ELEMENT_ERROR (self, STREAM, FORMAT,
      ("A frame cannot be written to, or is smaller than its caps say"),
      (NULL));
  return GST_FLOW_ERROR;
}

static void
push_all (GstSrcirlsBlur *self)
{
  while (self->held.length > 0)
    push_oldest (self);
}

static void
advance_clock (GstSrcirlsBlur *self, GstClockTime pts)
{
  self->now += GST_CLOCK_TIME_IS_VALID (pts) && pts > self->last_pts
      ? CLAMP (pts - self->last_pts, GST_MSECOND, 3600 * GST_SECOND)
      : USUAL_FRAME_TIME;
  self->last_pts = pts;
}

static GstFlowReturn
gst_srcirls_blur_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstSrcirlsBlur *self = GST_SRCIRLS_BLUR (parent);
  GstFlowReturn flow = GST_FLOW_OK;

  if (self->info.width == 0) {
    gst_buffer_unref (buffer);
    return GST_FLOW_NOT_NEGOTIATED;
  }

  g_autoptr (SrcirlsState) state =
      srcirls_meta_require (buffer, GST_ELEMENT (self), &self->warned);
  Held held = { .buffer = buffer };

  advance_clock (self, buffer->pts);
  held.time = self->now;
  held.has_recent_result =
      gst_buffer_get_custom_meta (buffer, SRCIRLS_META_NAME) &&
      state->age <= MAX_AGE;
  if (held.has_recent_result)
    self->analysed =
        MAX (self->analysed, self->now - MIN (state->age, self->now));
  place_faces (self, state);
  g_queue_push_tail (&self->held, g_memdup2 (&held, sizeof held));

  GST_OBJECT_LOCK (self);
  GstClockTime delay = self->delay;
  GST_OBJECT_UNLOCK (self);

  while (flow == GST_FLOW_OK && self->held.length > 0 &&
      ((Held *) self->held.head->data)->time + delay <= self->now)
    flow = push_oldest (self);
  return flow;
}

static void
held_free (gpointer held)
{
  gst_buffer_unref (((Held *) held)->buffer);
  g_free (held);
}

static void
forget_stream (GstSrcirlsBlur *self)
{
  g_queue_clear_full (&self->held, held_free);
  g_clear_pointer (&self->covers, srcirls_covers_free);
  self->covers = srcirls_covers_new ();
  self->last_pts = GST_CLOCK_TIME_NONE;
}

static gboolean
take_caps (GstSrcirlsBlur *self, GstEvent *event)
{
  GstCaps *caps;

  gst_event_parse_caps (event, &caps);
  if (!gst_video_info_from_caps (&self->info, caps))
    return FALSE;
  GST_OBJECT_LOCK (self);
  self->interval = self->info.fps_n > 0
      ? gst_util_uint64_scale_int (
            GST_SECOND, self->info.fps_d, self->info.fps_n)
      : USUAL_FRAME_TIME;
  GST_OBJECT_UNLOCK (self);
  gst_element_post_message (
      GST_ELEMENT (self), gst_message_new_latency (GST_OBJECT (self)));
  return TRUE;
}

/* Other events, such as tags, may overtake the frames that are held. */
static gboolean
gst_srcirls_blur_sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstSrcirlsBlur *self = GST_SRCIRLS_BLUR (parent);

  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_STREAM_START:
    case GST_EVENT_CAPS:
    case GST_EVENT_SEGMENT:
    case GST_EVENT_SEGMENT_DONE:
    case GST_EVENT_GAP:
    case GST_EVENT_EOS:
      push_all (self);
      break;
    case GST_EVENT_FLUSH_STOP:
      forget_stream (self);
      break;
    default:
      break;
  }
  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS && !take_caps (self, event)) {
    gst_event_unref (event);
    return FALSE;
  }
  return gst_pad_event_default (pad, parent, event);
}

/* A sink's pool may have fewer buffers than are held here. A crop meta would
 * shift the boxes. */
static gboolean
gst_srcirls_blur_sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  guint index;

  if (GST_QUERY_TYPE (query) == GST_QUERY_DRAIN)
    push_all (GST_SRCIRLS_BLUR (parent));

  gboolean answered = gst_pad_query_default (pad, parent, query);

  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return answered;
  while (gst_query_get_n_allocation_pools (query) > 0)
    gst_query_remove_nth_allocation_pool (query, 0);
  if (gst_query_find_allocation_meta (
          query, GST_VIDEO_CROP_META_API_TYPE, &index))
    gst_query_remove_nth_allocation_meta (query, index);
  return answered;
}

static gboolean
gst_srcirls_blur_src_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstSrcirlsBlur *self = GST_SRCIRLS_BLUR (parent);
  GstClockTime least, most;
  gboolean live;

  if (!gst_pad_query_default (pad, parent, query))
    return FALSE;
  if (GST_QUERY_TYPE (query) != GST_QUERY_LATENCY)
    return TRUE;

  /* A frame leaves when the first frame after its delay comes. */
  GST_OBJECT_LOCK (self);
  GstClockTime own = self->delay + self->interval;
  GST_OBJECT_UNLOCK (self);

  gst_query_parse_latency (query, &live, &least, &most);
  gst_query_set_latency (query, live, least + own,
      GST_CLOCK_TIME_IS_VALID (most) ? most + own : most);
  return TRUE;
}

static GstStateChangeReturn
gst_srcirls_blur_change_state (GstElement *element, GstStateChange transition)
{
  GstSrcirlsBlur *self = GST_SRCIRLS_BLUR (element);
  GstStateChangeReturn result =
      GST_ELEMENT_CLASS (gst_srcirls_blur_parent_class)
          ->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    forget_stream (self);
    self->warned = FALSE;
  }
  return result;
}

static void
gst_srcirls_blur_finalize (GObject *object)
{
  GstSrcirlsBlur *self = GST_SRCIRLS_BLUR (object);

  srcirls_covers_free (self->covers);
  g_hash_table_unref (self->names);
  g_free (self->keep);
  G_OBJECT_CLASS (gst_srcirls_blur_parent_class)->finalize (object);
}

static GstPad *
add_pad (GstElement *element, const gchar *name)
{
  GstPad *pad = gst_pad_new_from_template (
      gst_element_get_pad_template (element, name), name);

  GST_PAD_SET_PROXY_CAPS (pad);
  GST_PAD_SET_PROXY_ALLOCATION (pad);
  gst_element_add_pad (element, pad);
  return pad;
}

static void
gst_srcirls_blur_init (GstSrcirlsBlur *self)
{
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->sinkpad = add_pad (GST_ELEMENT (self), "sink");
  self->srcpad = add_pad (GST_ELEMENT (self), "src");
  gst_pad_set_chain_function (self->sinkpad, gst_srcirls_blur_chain);
  gst_pad_set_event_function (self->sinkpad, gst_srcirls_blur_sink_event);
  gst_pad_set_query_function (self->sinkpad, gst_srcirls_blur_sink_query);
  gst_pad_set_query_function (self->srcpad, gst_srcirls_blur_src_query);
  forget_stream (self);
}

static void
gst_srcirls_blur_class_init (GstSrcirlsBlurClass *klass)
{
  const GParamFlags flags =
      G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);

  object_class->set_property = gst_srcirls_blur_set_property;
  object_class->get_property = gst_srcirls_blur_get_property;
  object_class->finalize = gst_srcirls_blur_finalize;
  element_class->change_state = gst_srcirls_blur_change_state;

  g_object_class_install_property (object_class, PROP_KEEP,
      g_param_spec_string ("keep", "Keep",
          "Whose faces stay visible: known, none, or names separated by commas",
          DEFAULT_KEEP, flags | GST_PARAM_MUTABLE_PLAYING));
  g_object_class_install_property (object_class, PROP_DELAY,
      g_param_spec_uint64 ("delay", "Delay",
          "Nanoseconds for which frames are held, to hide a face before it is "
          "found",
          0, SRCIRLS_COVERS_LOOK_AHEAD, DEFAULT_DELAY,
          flags | GST_PARAM_MUTABLE_READY));

  srcirls_paint_add_pad_templates (element_class);
  gst_element_class_set_static_metadata (element_class, "Face blur",
      "Filter/Effect/Video", "Hides every face but those of enrolled people",
      GST_SRCIRLS_AUTHOR);
}
