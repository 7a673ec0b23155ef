/* Enrols each stranger in a video as "Guest N".
 *
 *   cc enrol-guests.c $(pkg-config --cflags --libs gstreamer-1.0)
 *   ./a.out GALLERY VIDEO
 */
#include <gst/gst.h>
#include <stdio.h>

static void
enrol_if_unknown (GstMessage *message)
{
  const GstStructure *event = gst_message_get_structure (message);
  guint track = 0, stranger = 0;
  gboolean done = FALSE;

  if (!gst_structure_has_name (event, "srcirls") ||
      g_strcmp0 (gst_structure_get_string (event, "event"), "unknown") != 0)
    return;
  gst_structure_get_uint (event, "track", &track);
  gst_structure_get_uint (event, "stranger", &stranger);

  g_autofree gchar *name = g_strdup_printf ("Guest %u", stranger);

  g_signal_emit_by_name (message->src, "enrol", track, name, &done);
  printf ("%s: %s\n", name, done ? "enrolled" : "not enrolled");
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autoptr (GstElement) pipeline = gst_parse_launch (
      "srcirlssrc name=source ! srcirlsrec name=rec ! fakesink", NULL);
  g_autoptr (GError) error = NULL;
  GstMessageType type;

  gst_child_proxy_set (GST_CHILD_PROXY (pipeline), "rec::gallery", argv[1],
      "source::location", argc == 3 ? argv[2] : NULL, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  do {
    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), -1,
            GST_MESSAGE_ELEMENT | GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

    type = GST_MESSAGE_TYPE (message);
    if (type == GST_MESSAGE_ELEMENT)
      enrol_if_unknown (message);
    else if (type == GST_MESSAGE_ERROR)
      gst_message_parse_error (message, &error, NULL);
  } while (type == GST_MESSAGE_ELEMENT);
  gst_element_set_state (pipeline, GST_STATE_NULL);

  if (g_error_matches (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND))
    g_printerr ("Something is missing: ");
  if (error)
    g_printerr ("%s\n", error->message);
  return error != NULL;
}
