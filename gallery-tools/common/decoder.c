#include "gallery-tools/common/decoder.h"

#include <gst/video/video.h>
#include <string.h>

/* GstAutoplugSelectResult, which is in no installed header. */
enum {
  AUTOPLUG_TRY,
  AUTOPLUG_EXPOSE,
  AUTOPLUG_SKIP,
};

static gint
select_element (GstElement *decoder, GstPad *pad, GstCaps *caps,
    GstElementFactory *factory, gpointer is_file)
{
  const gchar *class =
      gst_element_factory_get_metadata (factory, GST_ELEMENT_METADATA_KLASS);

  /* A playlist or a session description names streams on the network. */
  if (is_file && (strstr (class, "Adaptive") || strstr (class, "Network")))
    return AUTOPLUG_SKIP;
  return strstr (class, "Audio") && !strstr (class, "Demux") ? AUTOPLUG_EXPOSE
                                                             : AUTOPLUG_TRY;
}

static void
limit_threads (
    GstBin *decoder, GstBin *parent, GstElement *element, gpointer threads)
{
  static const gchar *const names[] = { "max-threads", "threads", "n-threads" };

  for (gsize i = 0; GST_IS_VIDEO_DECODER (element) && i < G_N_ELEMENTS (names);
       i++) {
    if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), names[i]))
      g_object_set (element, names[i], GPOINTER_TO_UINT (threads), NULL);
  }
}

static void
link_video (GstElement *decoder, GstPad *pad, GstElement *next)
{
  g_autoptr (GstPad) input = gst_element_get_static_pad (next, "sink");
  g_autoptr (GstCaps) caps = gst_pad_query_caps (pad, NULL);

  /* For a second video stream this fails, and the stream is dropped. */
  if (gst_caps_get_size (caps) > 0 &&
      gst_structure_has_name (gst_caps_get_structure (caps, 0), "video/x-raw"))
    gst_pad_link (pad, input);
}

static void
check_for_video (GstElement *decoder, GstElement *next)
{
  g_autoptr (GstPad) input = gst_element_get_static_pad (next, "sink");

  if (!gst_pad_is_linked (input))
    GST_ELEMENT_ERROR (decoder, STREAM, WRONG_TYPE,
        ("it holds no video that an installed decoder can read"), (NULL));
}

static void
ignore_system_clock (GstBin *bin, GstBin *parent, GstElement *element)
{
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), "ignore-scr"))
    g_object_set (element, "ignore-scr", TRUE, NULL);
}

void
srcirls_keep_true_times (GstElement *bin)
{
  g_signal_connect (
      bin, "deep-element-added", G_CALLBACK (ignore_system_clock), NULL);
}

void
srcirls_decoder_send_video (
    GstElement *decoder, GstElement *next, gboolean is_file, guint threads)
{
  g_signal_connect (decoder, "autoplug-select", G_CALLBACK (select_element),
      GINT_TO_POINTER (is_file));
  g_signal_connect (decoder, "pad-added", G_CALLBACK (link_video), next);
  g_signal_connect (
      decoder, "no-more-pads", G_CALLBACK (check_for_video), next);
  srcirls_keep_true_times (decoder);
  if (threads > 0)
    g_signal_connect (decoder, "deep-element-added", G_CALLBACK (limit_threads),
        GUINT_TO_POINTER (threads));
}
