#include "input/timeline.h"

#include "base/log.h"
#include "input/demuxers.h"

SRCIRLS_LOG_CATEGORY ("srcirlsinput", "The video input");

#define USUAL_FRAME_DURATION (GST_SECOND / 25)

/* Where two recordings are joined, the timestamps jump. A smaller step back is
 * the order of decoding, and a smaller step on is a pause. */
#define SEAM_BACK GST_SECOND
#define SEAM_ON (10 * GST_SECOND)

/* The earliest stream shows itself within the first few packets of a file. */
#define OPENING_PACKETS 5
#define OPENING_TIMEOUT (G_TIME_SPAN_SECOND / 4)

struct _SrcirlsTimeline {
  GMutex lock;
  GCond opened;
  SrcirlsContainer container;

  /* In the file's own time. */
  GstClockTime origin, first_picture, reached;
  guint n_awaited;  /* packets that may yet move the origin */
  gboolean settled; /* the origin is in use */

  /* The video's seams, which the sound follows. */
  guint n_seams;
  GstClockTimeDiff shift;

  GPtrArray *streams;
};

typedef struct {
  SrcirlsTimeline *timeline;
  gboolean is_video;

  /* Before the decoder. */
  GstClockTime expected; /* the next packet's timestamp, unshifted */
  GstClockTime last_step;
  guint n_seams;
  GstClockTimeDiff shift;
  GstClockTime gif_pts, gif_duration;

  /* After it. */
  GstSegment segment;
  GstClockTime start, end; /* of the latest buffer */
} Stream;

SrcirlsTimeline *
srcirls_timeline_new (void)
{
  SrcirlsTimeline *self = g_new0 (SrcirlsTimeline, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->opened);
  self->origin = self->first_picture = GST_CLOCK_TIME_NONE;
  self->streams = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
srcirls_timeline_free (SrcirlsTimeline *self)
{
  g_ptr_array_unref (self->streams);
  g_cond_clear (&self->opened);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* As a rule this is the stream time, but matroskademux moves that as it reads.
 * What comes before the segment counts as its start. */
static GstClockTime
file_time (const SrcirlsTimeline *self, const GstSegment *segment,
    GstClockTime timestamp)
{
  guint64 time;

  if (self->container == SRCIRLS_CONTAINER_MATROSKA)
    return timestamp;
  if (segment->format != GST_FORMAT_TIME ||
      !GST_CLOCK_TIME_IS_VALID (timestamp))
    return GST_CLOCK_TIME_NONE;
  return gst_segment_to_stream_time_full (
             segment, GST_FORMAT_TIME, timestamp, &time) > 0
      ? time
      : 0;
}

static gboolean
carries_pictures (GstPad *pad)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  const gchar *type =
      caps ? gst_structure_get_name (gst_caps_get_structure (caps, 0)) : "";

  return g_str_has_prefix (type, "video/") || g_str_has_prefix (type, "image/");
}

static GstBuffer *
get_packet (const GstPadProbeInfo *info)
{
  return info->type & GST_PAD_PROBE_TYPE_BUFFER
      ? info->data
      : gst_buffer_list_get (info->data, 0);
}

static GstClockTime
packet_time (const SrcirlsTimeline *self, GstPad *pad, const GstBuffer *packet)
{
  g_autoptr (GstEvent) event =
      gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  const GstSegment *segment;

  if (!event)
    return GST_CLOCK_TIME_NONE;
  gst_event_parse_segment (event, &segment);
  return file_time (self, segment,
      GST_BUFFER_PTS_IS_VALID (packet) ? packet->pts : packet->dts);
}

/* MPEG gathers sound into packets that come late, but before any frame. */
static GstPadProbeReturn
note_first_packet (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  SrcirlsTimeline *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GstClockTime time = packet_time (self, pad, get_packet (info));

  if (!self->settled)
    self->origin = MIN (self->origin, time);
  return GST_PAD_PROBE_REMOVE;
}

static GstPadProbeReturn
note_packet (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  SrcirlsTimeline *self = data;
  GstBuffer *packet = get_packet (info);
  GstClockTime time = packet_time (self, pad, packet);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->n_awaited > 0) {
    self->origin = MIN (self->origin, time);
    self->n_awaited--;
    g_cond_broadcast (&self->opened);
  }
  if (!GST_CLOCK_TIME_IS_VALID (time))
    return GST_PAD_PROBE_OK;
  self->reached = MAX (self->reached,
      time + (GST_BUFFER_DURATION_IS_VALID (packet) ? packet->duration : 0));
  if (time < self->first_picture && carries_pictures (pad))
    self->first_picture = time;
  return GST_PAD_PROBE_OK;
}

/* A clip of one frame has fewer packets than are awaited. */
static GstPadProbeReturn
note_end (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  SrcirlsTimeline *self = data;

  if (GST_EVENT_TYPE (info->data) == GST_EVENT_EOS && carries_pictures (pad)) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

    self->n_awaited = 0;
    g_cond_broadcast (&self->opened);
  }
  return GST_PAD_PROBE_OK;
}

static void
watch_pad (GstElement *demuxer, GstPad *pad, SrcirlsTimeline *self)
{
  GstPadProbeType packets =
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_BUFFER_LIST;

  if (self->container == SRCIRLS_CONTAINER_MPEG)
    gst_pad_add_probe (pad, packets, note_first_packet, self, NULL);
  gst_pad_add_probe (pad, packets, note_packet, self, NULL);
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, note_end, self, NULL);
}

void
srcirls_timeline_watch (SrcirlsTimeline *self, GstElement *demuxer)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->container = srcirls_demuxer_get_container (demuxer);
  self->n_awaited = OPENING_PACKETS;
  g_signal_connect (demuxer, "pad-added", G_CALLBACK (watch_pad), self);
}

/* @fallback serves where no demuxer has given a time. Hold the lock. */
static GstClockTime
settle_origin (SrcirlsTimeline *self, GstClockTime fallback)
{
  gint64 deadline = g_get_monotonic_time () + OPENING_TIMEOUT;

  while (self->n_awaited > 0 &&
      g_cond_wait_until (&self->opened, &self->lock, deadline))
    continue;
  self->n_awaited = 0;
  self->settled = TRUE;
  if (!GST_CLOCK_TIME_IS_VALID (self->origin))
    self->origin = fallback;
  return self->origin;
}

static GstClockTime
since (GstClockTime origin, GstClockTime time)
{
  return GST_CLOCK_TIME_IS_VALID (time) && time > origin ? time - origin : 0;
}

static void
shift_timestamp (GstClockTime *timestamp, GstClockTimeDiff shift)
{
  if (GST_CLOCK_TIME_IS_VALID (*timestamp))
    *timestamp = MAX ((GstClockTimeDiff) *timestamp + shift, 0);
}

/* This must come before the decoder, which flattens times that go back. */
static void
close_seam (Stream *stream, GstBuffer *packet)
{
  SrcirlsTimeline *timeline = stream->timeline;
  GstClockTime time = GST_BUFFER_DTS_OR_PTS (packet);

  if (!GST_CLOCK_TIME_IS_VALID (time))
    time = stream->expected;
  if (!GST_CLOCK_TIME_IS_VALID (time))
    return;
  if (GST_CLOCK_TIME_IS_VALID (stream->expected) &&
      (time + SEAM_BACK < stream->expected ||
          time > stream->expected + SEAM_ON + 2 * stream->last_step)) {
    GST_INFO ("a seam: %" GST_TIME_FORMAT " comes for %" GST_TIME_FORMAT,
        GST_TIME_ARGS (time), GST_TIME_ARGS (stream->expected));
    stream->shift += GST_CLOCK_DIFF (time, stream->expected);
    stream->n_seams++;
  }
  if (GST_BUFFER_DURATION_IS_VALID (packet))
    stream->last_step = packet->duration;
  stream->expected = time + stream->last_step;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);

  if (stream->is_video) {
    timeline->n_seams = stream->n_seams;
    timeline->shift = stream->shift;
  } else if (stream->n_seams == timeline->n_seams) {
    stream->shift = timeline->shift;
  }
  shift_timestamp (&packet->pts, stream->shift);
  shift_timestamp (&packet->dts, stream->shift);
}

static GstPadProbeReturn
time_packet (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Stream *stream = data;
  SrcirlsContainer container = stream->timeline->container;

  if (container == SRCIRLS_CONTAINER_MPEG) {
    info->data = gst_buffer_make_writable (info->data);
    close_seam (stream, info->data);
  } else if (container == SRCIRLS_CONTAINER_GIF) {
    /* Its decoder gives each frame the times of the first. */
    stream->gif_pts = GST_BUFFER_PTS (info->data);
    stream->gif_duration = GST_BUFFER_DURATION (info->data);
  }
  return GST_PAD_PROBE_OK;
}

static void
time_buffer (Stream *stream, GstBuffer *buffer)
{
  SrcirlsTimeline *timeline = stream->timeline;

  if (GST_CLOCK_TIME_IS_VALID (stream->gif_pts)) {
    buffer->pts = stream->gif_pts;
    buffer->duration = stream->gif_duration;
  }

  GstClockTime time = file_time (timeline, &stream->segment, buffer->pts);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);

  if (GST_CLOCK_TIME_IS_VALID (time))
    time = since (settle_origin (timeline, time), time);
  /* A time that is missing or stands still says nothing. */
  if (!GST_CLOCK_TIME_IS_VALID (time) ||
      (stream->is_video && stream->end > 0 && time <= stream->start))
    time = GST_CLOCK_TIME_IS_VALID (time) ? stream->start + 1 : stream->end;
  if (!GST_BUFFER_DURATION_IS_VALID (buffer) || buffer->duration == 0)
    buffer->duration = USUAL_FRAME_DURATION;
  buffer->pts = stream->start = time;
  buffer->dts = GST_CLOCK_TIME_NONE;
  stream->end = time + buffer->duration;
}

/* What leaves has one segment, from 0, so that a PTS is also the stream time
 * and the running time. */
static GstPadProbeReturn
time_decoded (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Stream *stream = data;
  GstSegment whole;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    info->data = gst_buffer_make_writable (info->data);
    time_buffer (stream, info->data);
    return GST_PAD_PROBE_OK;
  }
  switch (GST_EVENT_TYPE (info->data)) {
    case GST_EVENT_SEGMENT:
      gst_event_copy_segment (info->data, &stream->segment);
      gst_segment_init (&whole, GST_FORMAT_TIME);
      gst_event_take (
          (GstEvent **) &info->data, gst_event_new_segment (&whole));
      return GST_PAD_PROBE_OK;
    /* Their times would be misread on the other side. */
    case GST_EVENT_GAP:
    case GST_EVENT_QOS:
    case GST_EVENT_SEEK:
      return GST_PAD_PROBE_DROP;
    default:
      return GST_PAD_PROBE_OK;
  }
}

void
srcirls_timeline_add_stream (
    SrcirlsTimeline *self, GstPad *parsed, GstPad *decoded, gboolean is_video)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Stream *stream = g_new0 (Stream, 1);

  stream->timeline = self;
  stream->is_video = is_video;
  stream->expected = stream->gif_pts = GST_CLOCK_TIME_NONE;
  g_ptr_array_add (self->streams, stream);
  gst_pad_add_probe (
      parsed, GST_PAD_PROBE_TYPE_BUFFER, time_packet, stream, NULL);
  gst_pad_add_probe (decoded,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_BOTH, time_decoded,
      stream, NULL);
}

GstClockTime
srcirls_timeline_to_stream_time (SrcirlsTimeline *self, GstClockTime time)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GstClockTime origin = settle_origin (self, 0);

  return self->container == SRCIRLS_CONTAINER_MATROSKA ? time : origin + time;
}

GstClockTime
srcirls_timeline_get_first_picture (SrcirlsTimeline *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return since (self->origin, self->first_picture);
}

GstClockTime
srcirls_timeline_get_reached (SrcirlsTimeline *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return since (self->origin, self->reached);
}

GstClockTime
srcirls_timeline_get_end (SrcirlsTimeline *self, GstClockTime duration)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  /* Most containers count their length from a timestamp of 0. */
  return self->container != SRCIRLS_CONTAINER_MPEG && self->origin < duration
      ? duration - self->origin
      : duration;
}
