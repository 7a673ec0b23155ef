#include "service/health.h"

#include "base/processors.h"

/* The seconds that rates are taken over. */
#define RATE_TIME 2.0

const gchar *
watch_state_name (WatchState state)
{
  static const gchar *const names[] = {
    [WATCH_CONNECTING] = "connecting",
    [WATCH_ONLINE] = "online",
    [WATCH_OFFLINE] = "offline",
    [WATCH_ENDED] = "ended",
    [WATCH_FAILED] = "failed",
  };

  return names[state];
}

void
watch_meter_read (WatchMeter *meter, WatchReading reading,
    const GstStructure *stats, WatchHealth *health)
{
  gdouble now = srcirls_monotonic_time (), passed = now - meter->marked_at;
  guint64 skipped, undecoded;
  gdouble seconds;

  gst_structure_get (stats, "analysed", G_TYPE_UINT64, &health->analysed,
      "skipped", G_TYPE_UINT64, &skipped, "undecoded", G_TYPE_UINT64,
      &undecoded, "seconds", G_TYPE_DOUBLE, &seconds, "overloaded",
      G_TYPE_BOOLEAN, &health->overloaded, NULL);
  health->gated = reading.gated;
  health->received = meter->received + reading.frames;
  health->shed = skipped + undecoded;
  health->held = health->received -
      MIN (health->received, meter->decoded + reading.decoded + undecoded);
  if (passed < RATE_TIME)
    return;

  health->frame_rate =
      (gdouble) (health->received - meter->marked_received) / passed;
  health->analysis_rate =
      (gdouble) (health->analysed - meter->marked_analysed) / passed;
  health->load = (seconds - meter->marked_seconds) / passed;
  meter->marked_at = now;
  meter->marked_seconds = seconds;
  meter->marked_received = health->received;
  meter->marked_analysed = health->analysed;
}

void
watch_meter_end_connection (WatchMeter *meter, WatchReading last)
{
  meter->received += last.frames;
  meter->decoded += last.decoded;
}
