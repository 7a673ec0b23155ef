#include "gallery-tools/watch/feed.h"

#include "gallery-tools/common/decoder.h"
#include "gallery-tools/watch/settings.h"

/* Milliseconds that an RTSP source may wait for a packet. */
#define RTSP_LATENCY 200

#define STOP_TIMEOUT (10 * G_TIME_SPAN_SECOND)

static GstPadProbeReturn
discard (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  return GST_PAD_PROBE_DROP;
}

/* Sound and any second picture are received and dropped, since gst-rtsp-server,
 * which cameras run too, may send nothing if asked for only some streams. */
static void
link_source (GstElement *source, GstPad *pad, GstElement *decoder)
{
  g_autoptr (GstPad) sink = gst_element_get_static_pad (decoder, "sink");
  g_autoptr (GstCaps) caps = gst_pad_query_caps (pad, NULL);
  const gchar *media = gst_caps_get_size (caps) > 0
      ? gst_structure_get_string (gst_caps_get_structure (caps, 0), "media")
      : NULL;

  if ((media && !g_str_equal (media, "video")) ||
      gst_pad_link (pad, sink) != GST_PAD_LINK_OK)
    gst_pad_add_probe (pad,
        GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_BUFFER_LIST, discard,
        NULL, NULL);
}

static void
set_up_source (GstElement *source, const WatchAddress *address)
{
  g_autoptr (GstStructure) settings = gst_structure_new_empty ("settings");

  if (address->user)
    gst_structure_set (settings, "user-id", G_TYPE_STRING, address->user,
        "user-pw", G_TYPE_STRING, address->password ? address->password : "",
        NULL);
  /* Motion JPEG over HTTP carries no times. */
  if (g_str_has_prefix (address->uri, "http"))
    gst_structure_set (settings, "is-live", G_TYPE_BOOLEAN, TRUE,
        "do-timestamp", G_TYPE_BOOLEAN, TRUE, "retries", G_TYPE_INT, 0, NULL);
  if (g_str_has_prefix (address->uri, "rtsp"))
    gst_structure_set (settings, "latency", G_TYPE_UINT, RTSP_LATENCY, NULL);
  watch_settings_apply (settings, source);
  /* Over UDP a busy machine loses packets, and a smeared face is no use. */
  if (gst_uri_has_protocol (address->uri, "rtsp"))
    gst_util_set_object_arg (G_OBJECT (source), "protocols", "tcp");
}

static GstPadProbeReturn
keep_flush_inside (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  return info->type & GST_PAD_PROBE_TYPE_EVENT_FLUSH ? GST_PAD_PROBE_DROP
                                                     : GST_PAD_PROBE_OK;
}

GstElement *
watch_feed_new (
    const WatchAddress *address, guint decoder_threads, GError **error)
{
  g_autoptr (GstElement) decoder = NULL;
  g_autoptr (GstElement) convert = NULL;
  GstElement *source;

  if (!(decoder = watch_make_element ("decodebin", error)) ||
      !(convert = watch_make_element ("videoconvert", error)) ||
      !(source = gst_element_make_from_uri (
            GST_URI_SRC, address->uri, NULL, error)))
    return NULL;

  GstElement *feed = gst_object_ref_sink (gst_bin_new (NULL));
  g_autoptr (GstPad) out = gst_element_get_static_pad (convert, "src");

  set_up_source (source, address);
  /* The rest of the pipeline plays on while this starts. */
  g_object_set (feed, "async-handling", TRUE, NULL);
  gst_bin_add_many (GST_BIN (feed), source, decoder, convert, NULL);
  gst_pad_add_probe (out,
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM | GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      keep_flush_inside, NULL, NULL);
  gst_element_add_pad (feed, gst_ghost_pad_new ("src", out));
  if (source->numsrcpads > 0)
    gst_element_link (source, decoder);
  else
    g_signal_connect (source, "pad-added", G_CALLBACK (link_source), decoder);
  srcirls_decoder_send_video (
      decoder, convert, address->is_file, decoder_threads);
  return feed;
}

static void
flush_element (const GValue *item, gpointer data)
{
  g_autoptr (GstPad) sink =
      gst_element_get_static_pad (g_value_get_object (item), "sink");

  gst_pad_send_event (sink, gst_event_new_flush_start ());
}

static void
stop_now (GstElement *feed, gpointer stopped)
{
  GstIterator *buffers = gst_bin_iterate_all_by_element_factory_name (
      GST_BIN (feed), "rtpjitterbuffer");

  /* In GStreamer 1.22.0, one that meets the end of its stream while paused can
   * never be stopped. Flushing, it takes no more events. */
  while (gst_iterator_foreach (buffers, flush_element, NULL) ==
      GST_ITERATOR_RESYNC)
    gst_iterator_resync (buffers);
  gst_iterator_free (buffers);
  gst_element_set_state (feed, GST_STATE_NULL);
  g_async_queue_push (stopped, feed);
}

gboolean
watch_feed_stop (GstElement *feed)
{
  g_autoptr (GAsyncQueue) stopped = g_async_queue_new ();

  gst_element_call_async (feed, stop_now, g_async_queue_ref (stopped),
      (GDestroyNotify) g_async_queue_unref);
  return g_async_queue_timeout_pop (stopped, STOP_TIMEOUT) != NULL;
}
