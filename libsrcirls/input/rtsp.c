#include "input/rtsp.h"

#define CHECK_INTERVAL (G_TIME_SPAN_SECOND / 4)

static GstPadProbeReturn
note_packet (GstPad *pad, GstPadProbeInfo *info, gpointer moved)
{
  g_atomic_int_set ((gint *) moved, TRUE);
  return GST_PAD_PROBE_OK;
}

/* Starting to play is what wakes the timers' thread. */
static void
wake_while_idle (GstElement *buffer, gpointer data)
{
  g_autoptr (GstPad) output = gst_element_get_static_pad (buffer, "src");
  gint *moved = g_new0 (gint, 1);

  gst_pad_add_probe (output,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_BUFFER_LIST, note_packet,
      moved, g_free);
  for (gboolean running = TRUE; running;) {
    g_usleep (CHECK_INTERVAL);
    GST_STATE_LOCK (buffer);
    running = GST_STATE (buffer) >= GST_STATE_PAUSED;
    if (!g_atomic_int_and (moved, FALSE) &&
        GST_STATE (buffer) == GST_STATE_PLAYING) {
      gst_element_set_state (buffer, GST_STATE_PAUSED);
      gst_element_set_state (buffer, GST_STATE_PLAYING);
    }
    GST_STATE_UNLOCK (buffer);
  }
}

/* Only a stream that states its length has a timer for its end. */
static GstPadProbeReturn
guard_if_finite (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  if (caps &&
      gst_structure_has_field (gst_caps_get_structure (caps, 0), "npt-stop"))
    gst_element_call_async (GST_PAD_PARENT (pad), wake_while_idle, NULL, NULL);
  return GST_PAD_PROBE_REMOVE;
}

static void
guard_buffer (GstBin *source, GstBin *parent, GstElement *element)
{
  if (g_str_equal (G_OBJECT_TYPE_NAME (element), "GstRtpJitterBuffer")) {
    g_autoptr (GstPad) output = gst_element_get_static_pad (element, "src");

    gst_pad_add_probe (
        output, GST_PAD_PROBE_TYPE_BUFFER, guard_if_finite, NULL, NULL);
  }
}

void
srcirls_rtsp_guard_end (GstElement *source)
{
  g_signal_connect (
      source, "deep-element-added", G_CALLBACK (guard_buffer), NULL);
}

static void
flush_element (const GValue *item, gpointer data)
{
  g_autoptr (GstPad) input =
      gst_element_get_static_pad (g_value_get_object (item), "sink");

  gst_pad_send_event (input, gst_event_new_flush_start ());
}

/* Flushing, a jitter buffer takes no more events. */
void
srcirls_rtsp_prepare_to_close (GstElement *source)
{
  g_autoptr (GstIterator) buffers =
      gst_bin_iterate_all_by_element_factory_name (
          GST_BIN (source), "rtpjitterbuffer");

  while (gst_iterator_foreach (buffers, flush_element, NULL) ==
      GST_ITERATOR_RESYNC)
    gst_iterator_resync (buffers);
}
