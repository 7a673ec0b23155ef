#include "service/reception.h"

#include "live/lag.h"

struct _WatchReception {
  GstPad *pad;
  gulong probe;
  WatchTriggerFunc trigger;
  gpointer data;

  GMutex lock;
  gboolean gated;
  guint64 frames, decoded;
  GstClockTime first, last; /* by our clock */
  SrcirlsLag lag;
};

static void
note_frame (WatchReception *reception, GstClockTime pts)
{
  GstClockTime now = gst_util_get_timestamp ();

  if (reception->frames++ == 0)
    reception->first = now;
  reception->last = now;
  srcirls_lag_note (&reception->lag, pts, (gdouble) now / GST_SECOND);
}

/* A gate tells of each frame that it receives, also of those it holds back. */
static GstPadProbeReturn
watch_pad (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  WatchReception *reception = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reception->lock);
  SrcirlsSupply supply;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    reception->decoded++;
    if (!reception->gated)
      note_frame (reception, GST_BUFFER_PTS (GST_PAD_PROBE_INFO_BUFFER (info)));
  } else if (srcirls_supply_from_query (
                 GST_PAD_PROBE_INFO_QUERY (info), &supply)) {
    reception->gated = TRUE;
    note_frame (reception, supply.end);
    /* Its first words come before the decoder is linked to us. */
    reception->frames = MAX (reception->frames, supply.received);
    if (reception->trigger)
      srcirls_demand_add_trigger (GST_PAD_PROBE_INFO_QUERY (info),
          reception->trigger (reception->lag.seconds, reception->data));
  }
  return GST_PAD_PROBE_OK;
}

WatchReception *
watch_reception_new (GstPad *pad, WatchTriggerFunc trigger, gpointer data)
{
  WatchReception *reception = g_new0 (WatchReception, 1);

  g_mutex_init (&reception->lock);
  reception->first = reception->last = gst_util_get_timestamp ();
  reception->trigger = trigger;
  reception->data = data;
  reception->pad = gst_object_ref (pad);
  reception->probe = gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_PUSH | GST_PAD_PROBE_TYPE_BUFFER |
          GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
      watch_pad, reception, NULL);
  return reception;
}

void
watch_reception_free (WatchReception *reception)
{
  gst_pad_remove_probe (reception->pad, reception->probe);
  gst_object_unref (reception->pad);
  g_mutex_clear (&reception->lock);
  g_free (reception);
}

WatchReading
watch_reception_read (WatchReception *reception)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&reception->lock);

  return (WatchReading){ .frames = reception->frames,
    .decoded = reception->decoded,
    .gated = reception->gated,
    .streamed = reception->last - reception->first,
    .silence = gst_util_get_timestamp () - reception->last,
    .delay = (GstClockTime) (reception->lag.seconds * GST_SECOND) };
}
