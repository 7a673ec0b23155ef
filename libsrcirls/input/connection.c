#include "input/connection.h"

#include "base/error.h"
#include "input/poll.h"
#include "input/rtsp.h"
#include "input/trust.h"

/* Milliseconds that an RTSP source may wait for a packet. */
#define RTSP_LATENCY 200

/* Left alone, v4l2src takes the largest raw frames, however few a second. */
#define WEBCAM_MODES \
  "video/x-raw, framerate=[15/1,60/1]; image/jpeg; video/x-h264; video/x-raw"

static gboolean
has_property (GstElement *element, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (element), name) !=
      NULL;
}

static gboolean
set_trust (GstElement *source, const SrcirlsAddress *address, GError **error)
{
  if (!srcirls_address_is_encrypted (address) && !address->ca_file &&
      !address->fingerprint)
    return TRUE;
  if (!has_property (source, "tls-database"))
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "to check a certificate, install the package "
        "gstreamer1.0-plugins-good");

  g_autoptr (SrcirlsTrust) trust = srcirls_trust_new (address, error);

  g_object_set (source, "tls-database", trust, NULL);
  return trust != NULL;
}

GstElement *
srcirls_connection_new (
    const SrcirlsAddress *address, gboolean live, GError **error)
{
  const gchar *scheme = g_uri_peek_scheme (address->uri);
  g_autoptr (GstElement) source =
      gst_element_make_from_uri (GST_URI_SRC, address->uri, NULL, error);

  if (!source || !set_trust (gst_object_ref_sink (source), address, error))
    return NULL;
  if (address->user && has_property (source, "user-pw"))
    g_object_set (source, "user-id", address->user, "user-pw",
        address->password ? address->password : "", NULL);
  if (live && has_property (source, "is-live") &&
      has_property (source, "retries")) {
    g_object_set (
        source, "is-live", TRUE, "do-timestamp", TRUE, "retries", 0, NULL);
    srcirls_poll_pictures (source);
  }
  if (g_str_has_prefix (scheme, "rtsp")) {
    g_object_set (source, "latency", RTSP_LATENCY, NULL);
    srcirls_rtsp_guard_end (source);
  }
  /* Over UDP a busy machine loses packets, and a smeared face is no use. With
   * rtsps, it would also leave the video unencrypted. */
  if (g_str_equal (scheme, "rtsp"))
    gst_util_set_object_arg (G_OBJECT (source), "protocols", "tcp");
  else if (g_str_equal (scheme, "rtsps"))
    gst_util_set_object_arg (G_OBJECT (source), "protocols", "tcp+tls");
  return g_steal_pointer (&source);
}

gchar *
srcirls_connection_explain_refusal (GstElement *source)
{
  g_autoptr (GTlsDatabase) trust = NULL;

  if (has_property (source, "tls-database"))
    g_object_get (source, "tls-database", &trust, NULL);
  return SRCIRLS_IS_TRUST (trust)
      ? srcirls_trust_explain_refusal (SRCIRLS_TRUST (trust))
      : NULL;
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
  g_autoptr (GstCaps) modes = gst_caps_from_string (WEBCAM_MODES);

  if (g_str_equal (G_OBJECT_TYPE_NAME (source), "GstV4l2Src"))
    gst_element_link_filtered (source, next, modes);
  else if (source->numsrcpads > 0)
    gst_element_link (source, next);
  else
    g_signal_connect (source, "pad-added", G_CALLBACK (link_stream), next);
}
