#include "gallery-tools/watch/pulse.h"

/* A camera's clock may run slower than ours by one part in this many. */
#define DRIFT 1000

struct _WatchPulse {
  GstPad *pad;
  gulong probe;

  GMutex lock;
  guint64 frames;
  GstClockTime first, last; /* by our clock */
  GstClockTime last_pts, delay;
};

static GstPadProbeReturn
note_frame (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  WatchPulse *pulse = data;
  GstClockTime pts = GST_BUFFER_PTS (GST_PAD_PROBE_INFO_BUFFER (info));
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pulse->lock);
  GstClockTime now = gst_util_get_timestamp ();

  if (pulse->frames++ == 0) {
    pulse->first = now;
  } else if (GST_CLOCK_TIME_IS_VALID (pts) && pts > pulse->last_pts) {
    GstClockTime passed = now - pulse->last;
    GstClockTime played = pts - pulse->last_pts + passed / DRIFT;

    pulse->delay = MAX (pulse->delay + passed, played) - played;
  }
  pulse->last = now;
  pulse->last_pts = pts;
  return GST_PAD_PROBE_OK;
}

WatchPulse *
watch_pulse_new (GstPad *pad)
{
  WatchPulse *pulse = g_new0 (WatchPulse, 1);

  g_mutex_init (&pulse->lock);
  pulse->first = pulse->last = gst_util_get_timestamp ();
  pulse->pad = gst_object_ref (pad);
  pulse->probe = gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_BUFFER, note_frame, pulse, NULL);
  return pulse;
}

void
watch_pulse_free (WatchPulse *pulse)
{
  gst_pad_remove_probe (pulse->pad, pulse->probe);
  gst_object_unref (pulse->pad);
  g_mutex_clear (&pulse->lock);
  g_free (pulse);
}

WatchReading
watch_pulse_read (WatchPulse *pulse)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pulse->lock);

  return (WatchReading){ .frames = pulse->frames,
    .streamed = pulse->last - pulse->first,
    .silence = gst_util_get_timestamp () - pulse->last,
    .delay = pulse->delay };
}
