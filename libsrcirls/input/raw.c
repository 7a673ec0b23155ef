#include "input/raw.h"

#include <gst/audio/audio.h>
#include <libavcodec/avcodec.h>
#include <libavutil/imgutils.h>

/* Any other is converted to the one of these that loses the least. */
static const struct {
  enum AVPixelFormat ffmpeg;
  GstVideoFormat gstreamer;
} pixel_formats[] = {
  { AV_PIX_FMT_YUV420P, GST_VIDEO_FORMAT_I420 },
  { AV_PIX_FMT_YUV422P, GST_VIDEO_FORMAT_Y42B },
  { AV_PIX_FMT_YUV444P, GST_VIDEO_FORMAT_Y444 },
  { AV_PIX_FMT_YUV411P, GST_VIDEO_FORMAT_Y41B },
  { AV_PIX_FMT_YUVJ420P, GST_VIDEO_FORMAT_I420 },
  { AV_PIX_FMT_YUVJ422P, GST_VIDEO_FORMAT_Y42B },
  { AV_PIX_FMT_YUVJ444P, GST_VIDEO_FORMAT_Y444 },
  { AV_PIX_FMT_YUV420P10LE, GST_VIDEO_FORMAT_I420_10LE },
  { AV_PIX_FMT_YUV422P10LE, GST_VIDEO_FORMAT_I422_10LE },
  { AV_PIX_FMT_YUV444P10LE, GST_VIDEO_FORMAT_Y444_10LE },
  { AV_PIX_FMT_GRAY8, GST_VIDEO_FORMAT_GRAY8 },
  { AV_PIX_FMT_RGB24, GST_VIDEO_FORMAT_RGB },
  { AV_PIX_FMT_BGRA, GST_VIDEO_FORMAT_BGRA },
};

GstVideoColorimetry
srcirls_raw_colorimetry (enum AVColorRange range, enum AVColorSpace matrix,
    enum AVColorTransferCharacteristic transfer,
    enum AVColorPrimaries primaries)
{
  GstVideoColorimetry colours = {
    .matrix = gst_video_color_matrix_from_iso (matrix),
    .transfer = gst_video_transfer_function_from_iso (transfer),
    .primaries = gst_video_color_primaries_from_iso (primaries),
  };

  if (range != AVCOL_RANGE_UNSPECIFIED)
    colours.range = range == AVCOL_RANGE_JPEG ? GST_VIDEO_COLOR_RANGE_0_255
                                              : GST_VIDEO_COLOR_RANGE_16_235;
  return colours;
}

static gsize
choose_format (enum AVPixelFormat given)
{
  gsize best = 0;

  for (gsize i = 1; i < G_N_ELEMENTS (pixel_formats); i++)
    if (pixel_formats[best].ffmpeg != given &&
        (pixel_formats[i].ffmpeg == given ||
            av_find_best_pix_fmt_of_2 (pixel_formats[best].ffmpeg,
                pixel_formats[i].ffmpeg, given, FALSE,
                NULL) == pixel_formats[i].ffmpeg))
      best = i;
  return best;
}

/* Keeps GStreamer's defaults for what the frame does not say. */
static void
describe_picture (const AVFrame *frame, GstVideoInfo *info)
{
  GstVideoColorimetry *colours = &info->colorimetry;
  GstVideoColorimetry given = srcirls_raw_colorimetry (frame->color_range,
      frame->colorspace, frame->color_trc, frame->color_primaries);
#ifdef AV_FRAME_FLAG_INTERLACED
  gboolean interlaced = frame->flags & AV_FRAME_FLAG_INTERLACED;
  gboolean top_first = frame->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST;
#else
  gboolean interlaced = frame->interlaced_frame;
  gboolean top_first = frame->top_field_first;
#endif

  if (GST_VIDEO_INFO_IS_YUV (info) && given.range)
    colours->range = given.range;
  if (GST_VIDEO_INFO_IS_YUV (info) && given.matrix > GST_VIDEO_COLOR_MATRIX_RGB)
    colours->matrix = given.matrix;
  if (given.transfer && given.primaries) {
    colours->transfer = given.transfer;
    colours->primaries = given.primaries;
  }
  if (frame->sample_aspect_ratio.num > 0) {
    info->par_n = frame->sample_aspect_ratio.num;
    info->par_d = frame->sample_aspect_ratio.den;
  }
  if (interlaced) {
    info->interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;
    GST_VIDEO_INFO_FIELD_ORDER (info) = top_first
        ? GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST
        : GST_VIDEO_FIELD_ORDER_BOTTOM_FIELD_FIRST;
  }
}

GstBuffer *
srcirls_raw_picture (const AVFrame *frame, AVRational rate,
    struct SwsContext **converter, GstCaps **caps)
{
  /* The converter writes whole vectors, even at the end of the last row. */
  const GstAllocationParams padded = { .align = 63, .padding = 256 };
  gsize choice = choose_format (frame->format);
  enum AVPixelFormat format = pixel_formats[choice].ffmpeg;
  guint8 *planes[GST_VIDEO_MAX_PLANES] = { NULL };
  GstVideoInfo info;
  GstMapInfo map;

  if (!gst_video_info_set_format (&info, pixel_formats[choice].gstreamer,
          frame->width, frame->height) ||
      (format != frame->format &&
          !(*converter = sws_getCachedContext (*converter, frame->width,
                frame->height, frame->format, frame->width, frame->height,
                format, SWS_BILINEAR, NULL, NULL, NULL))))
    return NULL;
  describe_picture (frame, &info);
  info.fps_n = rate.num;
  info.fps_d = rate.den;

  GstBuffer *buffer = gst_buffer_new_allocate (
      NULL, info.size, (GstAllocationParams *) &padded);

  gst_buffer_map (buffer, &map, GST_MAP_WRITE);
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (&info); i++)
    planes[i] = map.data + info.offset[i];
  if (format == frame->format)
    av_image_copy (planes, info.stride, (const guint8 **) frame->data,
        frame->linesize, format, frame->width, frame->height);
  else
    sws_scale (*converter, (const guint8 *const *) frame->data, frame->linesize,
        0, frame->height, planes, info.stride);
  gst_buffer_unmap (buffer, &map);
  *caps = gst_video_info_to_caps (&info);
  return buffer;
}

/* The two number the speakers alike, but for GStreamer's second subwoofer. */
static guint64
find_speakers (const AVChannelLayout *layout)
{
  guint64 front_and_back = (AV_CH_BACK_CENTER << 1) - 1;
  guint64 sides = AV_CH_SIDE_LEFT | AV_CH_SIDE_RIGHT;
  guint64 mask = layout->u.mask;

  if (layout->nb_channels == 1)
    return 0;
  if (layout->order != AV_CHANNEL_ORDER_NATIVE ||
      mask & ~(front_and_back | sides))
    return gst_audio_channel_get_fallback_mask (layout->nb_channels);
  return (mask & front_and_back) | (mask & sides) << 1;
}

GstBuffer *
srcirls_raw_sound (const AVFrame *frame, GstCaps **caps)
{
  static const gchar *const formats[AV_SAMPLE_FMT_NB] = {
    [AV_SAMPLE_FMT_U8] = "U8",
    [AV_SAMPLE_FMT_S16] = GST_AUDIO_NE (S16),
    [AV_SAMPLE_FMT_S32] = GST_AUDIO_NE (S32),
    [AV_SAMPLE_FMT_FLT] = GST_AUDIO_NE (F32),
    [AV_SAMPLE_FMT_DBL] = GST_AUDIO_NE (F64),
  };
  const gchar *format = formats[av_get_packed_sample_fmt (frame->format)];
  gsize width = av_get_bytes_per_sample (frame->format);
  gsize n_channels = frame->ch_layout.nb_channels;
  gsize size = frame->nb_samples * n_channels * width;

  if (!format)
    return NULL;

  guint8 *data = g_malloc (size), *next = data;

  if (!av_sample_fmt_is_planar (frame->format))
    memcpy (data, frame->data[0], size);
  else
    for (gint i = 0; i < frame->nb_samples; i++)
      for (gsize channel = 0; channel < n_channels; channel++, next += width)
        memcpy (next, frame->extended_data[channel] + i * width, width);
  *caps = gst_caps_new_simple ("audio/x-raw", "format", G_TYPE_STRING, format,
      "layout", G_TYPE_STRING, "interleaved", "rate", G_TYPE_INT,
      frame->sample_rate, "channels", G_TYPE_INT, (gint) n_channels,
      "channel-mask", GST_TYPE_BITMASK, find_speakers (&frame->ch_layout),
      NULL);
  return gst_buffer_new_wrapped (data, size);
}
