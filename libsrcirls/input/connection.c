#include "input/connection.h"

/* Milliseconds that an RTSP source may wait for a packet. */
#define RTSP_LATENCY 200

static gboolean
has_property (GstElement *element, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (element), name) !=
      NULL;
}

GstElement *
srcirls_connection_new (
    const SrcirlsAddress *address, gboolean live, GError **error)
{
  GstElement *source =
      gst_element_make_from_uri (GST_URI_SRC, address->uri, NULL, error);

  if (!source)
    return NULL;
  if (address->user && has_property (source, "user-pw"))
    g_object_set (source, "user-id", address->user, "user-pw",
        address->password ? address->password : "", NULL);
  if (live && has_property (source, "is-live") &&
      has_property (source, "retries"))
    g_object_set (
        source, "is-live", TRUE, "do-timestamp", TRUE, "retries", 0, NULL);
  if (g_str_has_prefix (g_uri_peek_scheme (address->uri), "rtsp"))
    g_object_set (source, "latency", RTSP_LATENCY, NULL);
  /* Over UDP a busy machine loses packets, and a smeared face is no use. */
  if (gst_uri_has_protocol (address->uri, "rtsp"))
    gst_util_set_object_arg (G_OBJECT (source), "protocols", "tcp");
  return gst_object_ref_sink (source);
}

static GstPadProbeReturn
discard (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  return GST_PAD_PROBE_DROP;
}

/* Sound and any second picture are received and dropped, since gst-rtsp-server,
 * which cameras run too, may send nothing if asked for only some streams. */
static void
link_stream (GstElement *source, GstPad *pad, GstElement *next)
{
  g_autoptr (GstPad) input = gst_element_get_static_pad (next, "sink");
  g_autoptr (GstCaps) caps = gst_pad_query_caps (pad, NULL);
  const gchar *media = gst_caps_get_size (caps) > 0
      ? gst_structure_get_string (gst_caps_get_structure (caps, 0), "media")
      : NULL;

  if ((media && !g_str_equal (media, "video")) ||
      gst_pad_link (pad, input) != GST_PAD_LINK_OK)
    gst_pad_add_probe (pad,
        GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_BUFFER_LIST, discard,
        NULL, NULL);
}

void
srcirls_connection_link (GstElement *source, GstElement *next)
{
  if (source->numsrcpads > 0)
    gst_element_link (source, next);
  else
    g_signal_connect (source, "pad-added", G_CALLBACK (link_stream), next);
}

static void
flush_element (const GValue *item, gpointer data)
{
  g_autoptr (GstPad) input =
      gst_element_get_static_pad (g_value_get_object (item), "sink");

  gst_pad_send_event (input, gst_event_new_flush_start ());
}

/* In GStreamer 1.22.0, a jitter buffer that meets the end of its stream while
 * paused can never be stopped. Flushing, it takes no more events. */
void
srcirls_connection_prepare_to_close (GstElement *source)
{
  if (!GST_IS_BIN (source))
    return;

  g_autoptr (GstIterator) buffers =
      gst_bin_iterate_all_by_element_factory_name (
          GST_BIN (source), "rtpjitterbuffer");

  while (gst_iterator_foreach (buffers, flush_element, NULL) ==
      GST_ITERATOR_RESYNC)
    gst_iterator_resync (buffers);
}
