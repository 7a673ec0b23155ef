#include "input/retime.h"

#include <stdatomic.h>

#define USUAL_FRAME_DURATION (GST_SECOND / 25)

typedef struct {
  gboolean is_video;
  SrcirlsOrigin *origin;
  GstSegment segment;
  GstClockTime start, end; /* of the latest buffer */
} Stream;

/* A live stream's time includes the wait for it, so it counts from its first
 * buffer. */
static GstClockTime
find_origin (const Stream *stream, GstPad *pad, GstClockTime time)
{
  GstClockTime unset = SRCIRLS_NO_ORIGIN;
  gboolean live = FALSE;

  if (*stream->origin == SRCIRLS_NO_ORIGIN) {
    g_autoptr (GstQuery) latency = gst_query_new_latency ();

    if (gst_pad_query (pad, latency))
      gst_query_parse_latency (latency, &live, NULL, NULL);
    atomic_compare_exchange_strong (stream->origin, &unset, live ? time : 0);
  }
  return *stream->origin;
}

static void
time_buffer (Stream *stream, GstPad *pad, GstBuffer *buffer)
{
  GstClockTime time = stream->segment.format == GST_FORMAT_TIME
      ? gst_segment_to_running_time (
            &stream->segment, GST_FORMAT_TIME, buffer->pts)
      : GST_CLOCK_TIME_NONE;

  if (GST_CLOCK_TIME_IS_VALID (time)) {
    GstClockTime origin = find_origin (stream, pad, time);

    time -= MIN (origin, time);
  } else {
    time = stream->end;
  }
  if (stream->is_video && stream->end > 0 && time <= stream->start)
    time = stream->start + 1;
  if (!GST_BUFFER_DURATION_IS_VALID (buffer) || buffer->duration == 0)
    buffer->duration = USUAL_FRAME_DURATION;
  buffer->pts = stream->start = time;
  buffer->dts = GST_CLOCK_TIME_NONE;
  stream->end = time + buffer->duration;
}

static GstPadProbeReturn
follow_stream (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Stream *stream = data;
  GstSegment whole;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    info->data = gst_buffer_make_writable (info->data);
    time_buffer (stream, pad, info->data);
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
srcirls_retime (GstPad *pad, gboolean is_video, SrcirlsOrigin *origin)
{
  Stream stream = { .is_video = is_video, .origin = origin };

  gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_BOTH, follow_stream,
      g_memdup2 (&stream, sizeof stream), g_free);
}
