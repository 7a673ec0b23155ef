/* A plugin with a stand-in for a hardware H.264 decoder, which outranks all
 * others and gives grey frames. MOCK_DECODER says how it fails:
 *
 *   open      it finds no device
 *   memory    its frames are in memory that nothing else can read
 *   end       it holds every frame back, and fails at the end of the stream
 *   NUMBER    it fails after so many frames
 */
#include <gst/video/video.h>

#ifndef PACKAGE
#define PACKAGE "srcirls"
#endif

typedef GstVideoDecoder MockDecoder;
typedef GstVideoDecoderClass MockDecoderClass;

GType mock_decoder_get_type (void);
G_DEFINE_TYPE (MockDecoder, mock_decoder, GST_TYPE_VIDEO_DECODER)

static gboolean
fails_at (const gchar *stage)
{
  return g_strcmp0 (g_getenv ("MOCK_DECODER"), stage) == 0;
}

static GstFlowReturn
fail (GstVideoDecoder *self)
{
  GST_ELEMENT_ERROR (self, STREAM, DECODE, ("the device has hung"), (NULL));
  return GST_FLOW_ERROR;
}

static gboolean
open_device (GstVideoDecoder *self)
{
  return !fails_at ("open") || fail (self) == GST_FLOW_OK;
}

static gboolean
set_format (GstVideoDecoder *self, GstVideoCodecState *input)
{
  GstVideoCodecState *output = gst_video_decoder_set_output_state (self,
      GST_VIDEO_FORMAT_GRAY8, input->info.width, input->info.height, input);

  output->caps = gst_video_info_to_caps (&output->info);
  if (fails_at ("memory"))
    gst_caps_set_features_simple (
        output->caps, gst_caps_features_from_string ("memory:Mock"));
  gst_video_codec_state_unref (output);
  return TRUE;
}

static GstFlowReturn
handle_frame (GstVideoDecoder *self, GstVideoCodecFrame *frame)
{
  g_autofree gchar *count = g_strdup_printf ("%u", frame->system_frame_number);
  GstFlowReturn flow = fails_at (count)
      ? fail (self)
      : gst_video_decoder_allocate_output_frame (self, frame);

  if (flow != GST_FLOW_OK || fails_at ("end")) {
    gst_video_decoder_release_frame (self, frame);
    return flow;
  }
  gst_buffer_memset (
      frame->output_buffer, 0, 128, gst_buffer_get_size (frame->output_buffer));
  return gst_video_decoder_finish_frame (self, frame);
}

static GstFlowReturn
finish (GstVideoDecoder *self)
{
  return fails_at ("end") ? fail (self) : GST_FLOW_OK;
}

static void
mock_decoder_class_init (MockDecoderClass *class)
{
  static GstStaticPadTemplate sink =
      GST_STATIC_PAD_TEMPLATE ("sink", GST_PAD_SINK, GST_PAD_ALWAYS,
          GST_STATIC_CAPS ("video/x-h264, alignment=au"));
  static GstStaticPadTemplate src = GST_STATIC_PAD_TEMPLATE (
      "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/x-raw(ANY)"));
  GstElementClass *element = GST_ELEMENT_CLASS (class);

  class->open = open_device;
  class->set_format = set_format;
  class->handle_frame = handle_frame;
  class->finish = finish;
  gst_element_class_add_static_pad_template (element, &sink);
  gst_element_class_add_static_pad_template (element, &src);
  gst_element_class_set_static_metadata (element, "Mock decoder",
      "Codec/Decoder/Video/Hardware", "Fails as it is told", PACKAGE);
}

static void
mock_decoder_init (MockDecoder *self)
{
  gst_video_decoder_set_packetized (self, TRUE);
}

static gboolean
register_decoder (GstPlugin *plugin)
{
  return gst_element_register (
      plugin, "mockh264dec", GST_RANK_PRIMARY + 2, mock_decoder_get_type ());
}

const GstPluginDesc *gst_plugin_mock_decoder_get_desc (void);
void gst_plugin_mock_decoder_register (void);
GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, mock_decoder,
    "A stand-in for a hardware decoder", register_decoder, "1", "LGPL", PACKAGE,
    PACKAGE)
