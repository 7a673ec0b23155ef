#include "live/demand.h"

#include "live/contrast.h"

#define STAMP_NAME "SrcirlsGateStamp"
#define QUERY_NAME "srcirls-demand"
#define QUERY_AT_ONCE GST_QUERY_CUSTOM
/* GStreamer has no type for a custom query that keeps its place in queues. */
#define QUERY_IN_TURN                   \
  ((GstQueryType) GST_QUERY_MAKE_TYPE ( \
      0x5C1, GST_QUERY_TYPE_DOWNSTREAM | GST_QUERY_TYPE_SERIALIZED))

/* Counted, since the probe may be running when the owner frees it. */
struct _SrcirlsDemand {
  GstPad *pad;
  gulong probe;
  gboolean every_frame;

  GMutex lock;
  GCond changed;
  GArray *unreported; /* the frames' times, oldest first */
  gboolean flushing, freed, in_view, supplied;
  SrcirlsNeed need;
  SrcirlsSupply supply;
};

static gpointer
register_stamp (gpointer unused)
{
  /* With no tags, decoders and converters copy it to their output. */
  static const gchar *tags[] = { NULL };

  return (gpointer) gst_meta_register_custom (
      STAMP_NAME, tags, NULL, NULL, NULL);
}

static GstCustomMeta *
find_stamp (GstBuffer *frame)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, register_stamp, NULL);
  return gst_buffer_get_custom_meta (frame, STAMP_NAME);
}

void
srcirls_demand_stamp (GstBuffer *frame, GstClockTime time, gboolean key)
{
  GstCustomMeta *stamp = find_stamp (frame);

  if (!stamp)
    stamp = gst_buffer_add_custom_meta (frame, STAMP_NAME);
  gst_structure_set (gst_custom_meta_get_structure (stamp), "time",
      G_TYPE_UINT64, time, "key", G_TYPE_BOOLEAN, key, NULL);
}

GstClockTime
srcirls_demand_read_stamp (GstBuffer *frame)
{
  GstCustomMeta *stamp = find_stamp (frame);
  GstClockTime time = GST_CLOCK_TIME_NONE;

  if (stamp)
    gst_structure_get_uint64 (
        gst_custom_meta_get_structure (stamp), "time", &time);
  return time;
}

gboolean
srcirls_demand_was_key_frame (GstBuffer *frame)
{
  GstCustomMeta *stamp = find_stamp (frame);
  gboolean key = FALSE;

  if (stamp)
    gst_structure_get_boolean (
        gst_custom_meta_get_structure (stamp), "key", &key);
  return key;
}

static const GstStructure *
fields_of (GstQuery *query)
{
  const GstStructure *fields = gst_query_get_structure (query);

  return fields && gst_structure_has_name (fields, QUERY_NAME) ? fields : NULL;
}

gboolean
srcirls_supply_from_query (GstQuery *query, SrcirlsSupply *supply)
{
  const GstStructure *fields = fields_of (query);

  return fields && !gst_structure_has_field (fields, "arrived") &&
      gst_structure_get (fields, "time", G_TYPE_UINT64, &supply->time, "end",
          G_TYPE_UINT64, &supply->end, "interval", G_TYPE_UINT64,
          &supply->interval, "active", G_TYPE_BOOLEAN, &supply->active,
          "received", G_TYPE_UINT64, &supply->received, "shed-frames",
          G_TYPE_UINT64, &supply->shed, NULL);
}

void
srcirls_demand_add_trigger (GstQuery *query, SrcirlsTrigger trigger)
{
  gst_structure_set (gst_query_writable_structure (query), "trigger",
      G_TYPE_UINT, trigger, NULL);
}

gboolean
srcirls_demand_ask (GstPad *pad, const SrcirlsSupply *supply, SrcirlsNeed *need)
{
  /* A sensor is asked only as a frame is announced, so its word lasts. */
  GstStructure *fields = gst_structure_new (QUERY_NAME, "trigger", G_TYPE_UINT,
      supply ? SRCIRLS_TRIGGER_NONE : need->trigger, NULL);

  if (supply)
    gst_structure_set (fields, "time", G_TYPE_UINT64, supply->time, "end",
        G_TYPE_UINT64, supply->end, "interval", G_TYPE_UINT64, supply->interval,
        "active", G_TYPE_BOOLEAN, supply->active, "received", G_TYPE_UINT64,
        supply->received, "shed-frames", G_TYPE_UINT64, supply->shed, NULL);

  g_autoptr (GstQuery) query =
      gst_query_new_custom (supply ? QUERY_AT_ONCE : QUERY_IN_TURN, fields);

  return gst_pad_peer_query (pad, query) &&
      gst_structure_get (gst_query_get_structure (query), "arrived",
          G_TYPE_UINT64, &need->arrived, "face", G_TYPE_UINT64, &need->face,
          "shed", G_TYPE_UINT, &need->shed, "trigger", G_TYPE_UINT,
          &need->trigger, "min-face", G_TYPE_UINT, &need->min_face, "contrast",
          G_TYPE_FLOAT, &need->contrast, "decode-all", G_TYPE_BOOLEAN,
          &need->decode_all, NULL);
}

static void
answer (SrcirlsDemand *self, GstQuery *query)
{
  self->supplied |= srcirls_supply_from_query (query, &self->supply);
  while (GST_QUERY_IS_SERIALIZED (query) && self->unreported->len > 0 &&
      !self->flushing && !self->freed)
    g_cond_wait (&self->changed, &self->lock);

  /* Live analysis skips frames: a face is there until it says otherwise. */
  if (self->in_view && !self->every_frame)
    self->need.face = self->need.arrived;
  gst_structure_set (gst_query_writable_structure (query), "arrived",
      G_TYPE_UINT64, self->need.arrived, "face", G_TYPE_UINT64, self->need.face,
      "shed", G_TYPE_UINT, self->need.shed, "min-face", G_TYPE_UINT,
      self->need.min_face, "contrast", G_TYPE_FLOAT, self->need.contrast,
      "decode-all", G_TYPE_BOOLEAN, self->need.decode_all, NULL);
}

static void
forget_stream (SrcirlsDemand *self)
{
  self->need.arrived = self->need.face = GST_CLOCK_TIME_NONE;
  self->need.contrast = 1;
  self->in_view = FALSE;
}

static void
follow_event (SrcirlsDemand *self, GstEvent *event)
{
  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_FLUSH_START:
      self->flushing = TRUE;
      g_cond_broadcast (&self->changed);
      break;
    case GST_EVENT_FLUSH_STOP:
      self->flushing = FALSE;
      g_array_set_size (self->unreported, 0);
      forget_stream (self);
      break;
    case GST_EVENT_STREAM_START:
      self->supplied = FALSE;
      forget_stream (self);
      break;
    default:
      break;
  }
}

/* It is 1 if the @buffer holds no picture that we can read. */
static gfloat
measure_contrast (GstPad *pad, GstBuffer *buffer)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;
  GstVideoFrame frame;

  if (!caps || !gst_video_info_from_caps (&info, caps) ||
      GST_VIDEO_INFO_FORMAT (&info) == GST_VIDEO_FORMAT_ENCODED ||
      !gst_video_frame_map (&frame, &info, buffer,
          GST_MAP_READ | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return 1;

  SrcirlsLuma luma = srcirls_luma_from_frame (&frame);
  gfloat contrast = srcirls_measure_contrast (&luma);

  gst_video_frame_unmap (&frame);
  return contrast;
}

static GstPadProbeReturn
watch_pad (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  SrcirlsDemand *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    self->need.arrived =
        srcirls_demand_read_stamp (GST_PAD_PROBE_INFO_BUFFER (info));
    if (srcirls_demand_was_key_frame (GST_PAD_PROBE_INFO_BUFFER (info)))
      self->need.contrast =
          measure_contrast (pad, GST_PAD_PROBE_INFO_BUFFER (info));
    if (self->every_frame)
      g_array_append_val (self->unreported, self->need.arrived);
  } else if (info->type & GST_PAD_PROBE_TYPE_EVENT_UPSTREAM) {
    /* Released frames are late, and a decoder that heard so from a sink would
     * skip the frames to come, visitor and all. */
    if (self->supplied &&
        GST_EVENT_TYPE (GST_PAD_PROBE_INFO_EVENT (info)) == GST_EVENT_QOS)
      return GST_PAD_PROBE_DROP;
  } else if (!(info->type & GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM)) {
    follow_event (self, GST_PAD_PROBE_INFO_EVENT (info));
  } else if (fields_of (GST_PAD_PROBE_INFO_QUERY (info))) {
    answer (self, GST_PAD_PROBE_INFO_QUERY (info));
    return GST_PAD_PROBE_HANDLED;
  }
  return GST_PAD_PROBE_OK;
}

static void
clear (gpointer data)
{
  SrcirlsDemand *self = data;

  g_array_unref (self->unreported);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
}

static void
release (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

SrcirlsDemand *
srcirls_demand_new (GstPad *pad, gboolean every_frame)
{
  SrcirlsDemand *self = g_atomic_rc_box_new0 (SrcirlsDemand);

  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->unreported = g_array_new (FALSE, FALSE, sizeof (GstClockTime));
  forget_stream (self);
  self->every_frame = every_frame;
  self->pad = gst_object_ref (pad);
  self->probe = gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_PUSH | GST_PAD_PROBE_TYPE_BUFFER |
          GST_PAD_PROBE_TYPE_EVENT_BOTH | GST_PAD_PROBE_TYPE_EVENT_FLUSH |
          GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
      watch_pad, g_atomic_rc_box_acquire (self), release);
  return self;
}

void
srcirls_demand_free (SrcirlsDemand *demand)
{
  g_mutex_lock (&demand->lock);
  demand->freed = TRUE;
  g_cond_broadcast (&demand->changed);
  g_mutex_unlock (&demand->lock);
  gst_pad_remove_probe (demand->pad, demand->probe);
  gst_object_unref (demand->pad);
  release (demand);
}

void
srcirls_demand_configure (
    SrcirlsDemand *demand, guint min_face, gboolean decode_all)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&demand->lock);

  demand->need.min_face = min_face;
  demand->need.decode_all = decode_all;
}

void
srcirls_demand_report (SrcirlsDemand *demand, gboolean face_in_view)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&demand->lock);

  GstClockTime time = demand->need.arrived;

  if (demand->unreported->len > 0) {
    time = g_array_index (demand->unreported, GstClockTime, 0);
    g_array_remove_index (demand->unreported, 0);
    g_cond_broadcast (&demand->changed);
  }
  demand->in_view = face_in_view;
  if (face_in_view)
    demand->need.face = time;
}

void
srcirls_demand_set_shed (SrcirlsDemand *demand, SrcirlsShed shed)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&demand->lock);

  demand->need.shed = shed;
}

gboolean
srcirls_demand_get_supply (SrcirlsDemand *demand, SrcirlsSupply *supply)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&demand->lock);

  *supply = demand->supply;
  return demand->supplied;
}
