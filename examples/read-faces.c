/* Prints the name and box of each known face in a video.
 *
 *   cc read-faces.c $(pkg-config --cflags --libs gstreamer-1.0)
 *   ./a.out GALLERY VIDEO
 */
#include <gst/gst.h>
#include <stdio.h>

static void
print_faces (GstElement *sink, GstBuffer *frame, GstPad *pad, gpointer unused)
{
  GstCustomMeta *meta = gst_buffer_get_custom_meta (frame, "SrcirlsMeta");
  const GValue *faces =
      gst_structure_get_value (gst_custom_meta_get_structure (meta), "faces");

  for (guint i = 0; i < gst_value_array_get_size (faces); i++) {
    const GstStructure *face =
        gst_value_get_structure (gst_value_array_get_value (faces, i));
    const gchar *name = gst_structure_get_string (face, "name");
    const GValue *box = gst_structure_get_value (face, "box");
    gint at[4]; /* x, y, width, height */

    for (guint j = 0; j < 4; j++)
      at[j] = g_value_get_int (gst_value_array_get_value (box, j));
    if (name)
      printf ("%s %d %d %d %d\n", name, at[0], at[1], at[2], at[3]);
  }
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("filesrc name=file ! decodebin ! srcirlsrec name=rec ! "
                        "fakesink name=sink signal-handoffs=true",
          NULL);
  g_autoptr (GstElement) sink =
      gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  g_autoptr (GError) error = NULL;

  gst_child_proxy_set (GST_CHILD_PROXY (pipeline), "rec::gallery", argv[1],
      "file::location", argc == 3 ? argv[2] : NULL, NULL);
  g_signal_connect (sink, "handoff", G_CALLBACK (print_faces), NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), -1, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS)
    return 0;
  gst_message_parse_error (end, &error, NULL);
  g_printerr ("%s\n", error->message);
  return 1;
}
