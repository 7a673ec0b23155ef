#include "gallery-tools/watch/report.h"

#include <string.h>

#include "base/json.h"
#include "gallery-tools/watch/secrets.h"

gchar *
watch_describe_event (const gchar *camera, const SrcirlsEvent *event)
{
  g_autoptr (JsonObject) object = json_object_new ();

  json_object_set_string_member (object, "camera", camera);
  srcirls_event_add_to_json (event, object);
  return srcirls_json_line (object);
}

gchar *
watch_describe_message (GstMessage *message)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *debug = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &error, &debug);
  else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING)
    gst_message_parse_warning (message, &error, &debug);
  else
    gst_message_parse_info (message, &error, &debug);

  /* All that the HTTP source says of a host that is not there. */
  if (g_error_matches (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED) &&
      debug && strstr (debug, "GstSoupHTTPSrc") &&
      strstr (debug, "reason error"))
    return g_strdup ("cannot connect to the camera, or read from it");

  /* The first line of the debug text is a place in the source. The second often
   * has the real cause. */
  const gchar *detail = debug ? strchr (debug, '\n') : NULL;
  g_autofree gchar *text = detail && detail[1]
      ? g_strdup_printf ("%s (%s)", error->message, detail + 1)
      : g_strdup (error->message);

  return g_strdelimit (watch_secrets_hide (text), "\r\n", ' ');
}
