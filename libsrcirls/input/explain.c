#include "input/explain.h"

#include <gst/pbutils/pbutils.h>
#include <string.h>

#include "base/error.h"
#include "input/secrets.h"

gchar *
srcirls_explain_message (GstMessage *message)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *debug = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &error, &debug);
  else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING)
    gst_message_parse_warning (message, &error, &debug);
  else
    gst_message_parse_info (message, &error, &debug);

  /* "Internal data stream error", which is also all that the HTTP source says
   * of a host that is not there. */
  if (g_error_matches (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED) &&
      debug && strstr (debug, "reason error"))
    return g_strdup (strstr (debug, "GstSoupHTTPSrc")
            ? "cannot connect to the camera, or read from it"
            : "it is damaged, or of a kind that cannot be decoded");
  if (g_error_matches (
          error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_AUTHORIZED))
    return g_strdup (
        "the camera refuses the login (401 or 403): check the user "
        "and the password, and that it allows an MD5 digest");

  if (debug && strstr (debug, "Failed to connect. (Generic error)"))
    return g_strdup ("cannot connect to the camera");

  /* The first line of the debug text is a place in the source. The second often
   * has the real cause. */
  const gchar *detail = debug ? strchr (debug, '\n') : NULL;
  g_autofree gchar *text = detail && detail[1]
      ? g_strdup_printf ("%s (%s)", error->message, detail + 1)
      : g_strdup (error->message);

  return g_strdelimit (srcirls_secrets_hide (text), "\r\n", ' ');
}

/* By Debian's names, which follow GStreamer's modules. */
static const gchar *
find_package (const GstCaps *caps)
{
  static const struct {
    const gchar *package, *caps;
  } packages[] = {
    { "plugins-base", "application/ogg; video/ogg; video/x-theora" },
    { "plugins-good",
        "video/quicktime; application/x-3gp; video/x-matroska; video/webm; "
        "video/x-msvideo; video/x-flv; video/x-vp8; video/x-vp9; image/jpeg; "
        "video/x-dv; multipart/x-mixed-replace; application/x-rtp" },
    { "plugins-bad",
        "video/mpegts; video/mpeg, systemstream=true; application/mxf; "
        "video/x-av1; application/x-yuv4mpeg; application/x-hls" },
    { "plugins-ugly", "video/x-ms-asf; application/vnd.rn-realmedia" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (packages); i++) {
    g_autoptr (GstCaps) served = gst_caps_from_string (packages[i].caps);

    if (gst_caps_can_intersect (caps, served))
      return packages[i].package;
  }
  return "libav";
}

gchar *
srcirls_explain_missing (const GstCaps *caps)
{
  gst_pb_utils_init ();

  g_autoptr (GstCaps) fixed = gst_caps_fixate (gst_caps_copy (caps));
  g_autofree gchar *element = gst_pb_utils_get_decoder_description (fixed);

  return g_strdup_printf (
      "GStreamer has no %s: install the package gstreamer1.0-%s", element,
      find_package (fixed));
}

gchar *
srcirls_explain_unread (guint n_read, guint n_tracks)
{
  return n_read < n_tracks
      ? g_strdup_printf ("only %u of its %u video tracks %s read; copy each "
                         "other to a file of its own, as with ffmpeg -map",
            n_read, n_tracks, n_read == 1 ? "was" : "were")
      : NULL;
}

GstElement *
srcirls_element_new (const gchar *factory, const gchar *package, GError **error)
{
  GstElement *element = gst_element_factory_make (factory, NULL);

  if (element)
    return gst_object_ref_sink (element);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
      "GStreamer has no element %s: install the package %s", factory, package);
  return NULL;
}
