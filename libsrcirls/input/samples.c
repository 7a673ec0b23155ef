#include "input/samples.h"

#include <gst/video/video.h>
#include <libavcodec/avcodec.h>

#include "base/error.h"
#include "base/limits.h"
#include "input/raw.h"

/* GStreamer has no negative times, so the segment starts this late. */
#define LEAD ((gint64) (1000 * 3600 * GST_SECOND))

/* Names the meta that marks a hidden frame. Decoders copy it to their output.
 */
static GstStaticCaps hidden = GST_STATIC_CAPS ("timestamp/x-srcirls-hidden");

typedef struct {
  enum AVCodecID id;
  const gchar *caps;
  /* For H.264 and H.265, the stream-format that has a configuration record. */
  const gchar *packetized;
} Codec;

static const Codec compressed[] = {
  { AV_CODEC_ID_H264, "video/x-h264, alignment=au", "avc" },
  { AV_CODEC_ID_HEVC, "video/x-h265, alignment=au", "hvc1" },
  { AV_CODEC_ID_AV1, "video/x-av1, stream-format=obu-stream, alignment=tu",
      NULL },
  { AV_CODEC_ID_VP8, "video/x-vp8", NULL },
  { AV_CODEC_ID_VP9, "video/x-vp9", NULL },
  { AV_CODEC_ID_MPEG1VIDEO, "video/mpeg, mpegversion=1, systemstream=false",
      NULL },
  { AV_CODEC_ID_MPEG2VIDEO, "video/mpeg, mpegversion=2, systemstream=false",
      NULL },
  { AV_CODEC_ID_MPEG4, "video/mpeg, mpegversion=4, systemstream=false", NULL },
  { AV_CODEC_ID_MJPEG, "image/jpeg", NULL },
};

struct _SrcirlsSamples {
  SrcirlsPackets *packets;
  const AVStream *track;
  AVRational rate;
  const gchar *orientation;
  GstCaps *caps;

  /* If it stays compressed. */
  const Codec *codec;
  GstBuffer *headers; /* to go before the next packet, or NULL */

  /* If it is decoded here. */
  AVCodecContext *decoder;
  AVFrame *frame;
  struct SwsContext *converter;
  gint64 end, duration; /* of the latest frame, and of the latest packet */
};

/* The nearest of the eight ways to turn and mirror a picture. */
static const gchar *
name_orientation (const gint32 *matrix)
{
  static const gchar *const names[] = { "rotate-0", "flip-rotate-0",
    "flip-rotate-180", "rotate-180", "flip-rotate-270", "rotate-270",
    "rotate-90", "flip-rotate-90" };

  if (!matrix)
    return names[0];
  return llabs (matrix[0]) >= llabs (matrix[1])
      ? names[(matrix[0] < 0) + 2 * (matrix[4] < 0)]
      : names[4 + (matrix[1] < 0) + 2 * (matrix[3] < 0)];
}

static GstClockTime
to_timestamp (gint64 time)
{
  return time == AV_NOPTS_VALUE ? GST_CLOCK_TIME_NONE
                                : (GstClockTime) MAX (time + LEAD, 0);
}

/* Compressed video */

/* Says only what the container knows better than the stream itself. */
static void
describe (SrcirlsSamples *self, const guint8 *headers, gsize size)
{
  const AVCodecParameters *codec = self->track->codecpar;
  AVRational pixel = self->track->sample_aspect_ratio;
  GstCaps *caps = gst_caps_from_string (self->codec->caps);
  GstVideoColorimetry colours = srcirls_raw_colorimetry (codec->color_range,
      codec->color_space, codec->color_trc, codec->color_primaries);
  g_autoptr (GstBuffer) data =
      size > 0 ? gst_buffer_new_memdup (headers, size) : NULL;
  gboolean belongs_in_stream = self->codec->packetized &&
      (size < 4 || GST_READ_UINT24_BE (headers) <= 1);

  gst_caps_set_simple (caps, "framerate", GST_TYPE_FRACTION, self->rate.num,
      self->rate.den, NULL);
  if (pixel.num > 0 && pixel.den > 0)
    gst_caps_set_simple (caps, "pixel-aspect-ratio", GST_TYPE_FRACTION,
        pixel.num, pixel.den, NULL);
  if (colours.range && colours.matrix && colours.transfer &&
      colours.primaries) {
    g_autofree gchar *text = gst_video_colorimetry_to_string (&colours);

    gst_caps_set_simple (caps, "colorimetry", G_TYPE_STRING, text, NULL);
  }
  if (self->codec->packetized)
    gst_caps_set_simple (caps, "stream-format", G_TYPE_STRING,
        belongs_in_stream ? "byte-stream" : self->codec->packetized, NULL);
  if (belongs_in_stream)
    gst_buffer_replace (&self->headers, data);
  /* MPEG-2 repeats its headers, and as codec_data they pass for MPEG-1's. */
  else if (data && codec->codec_id != AV_CODEC_ID_MPEG2VIDEO)
    gst_caps_set_simple (caps, "codec_data", GST_TYPE_BUFFER, data, NULL);
  gst_caps_take (&self->caps, caps);
}

static GstBuffer *
read_compressed (SrcirlsSamples *self, GError **error)
{
  const AVPacket *packet = srcirls_packets_read (self->packets, error);
  gsize size;

  if (!packet)
    return NULL;

  const guint8 *headers =
      av_packet_get_side_data (packet, AV_PKT_DATA_NEW_EXTRADATA, &size);
  GstBuffer *buffer = gst_buffer_new_memdup (packet->data, packet->size);

  if (headers)
    describe (self, headers, size);
  if (self->headers)
    buffer = gst_buffer_append (g_steal_pointer (&self->headers), buffer);
  buffer->pts = to_timestamp (packet->pts);
  buffer->dts = to_timestamp (packet->dts);
  buffer->duration = packet->duration;
  if (!(packet->flags & AV_PKT_FLAG_KEY))
    GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_DELTA_UNIT);
  if (packet->flags & AV_PKT_FLAG_DISCARD) {
    g_autoptr (GstCaps) mark = gst_static_caps_get (&hidden);

    gst_buffer_add_reference_timestamp_meta (buffer, mark, 0, 0);
  }
  return buffer;
}

gboolean
srcirls_samples_is_hidden (GstBuffer *frame)
{
  g_autoptr (GstCaps) mark = gst_static_caps_get (&hidden);

  return gst_buffer_get_reference_timestamp_meta (frame, mark) != NULL;
}

/* All else */

static gboolean
open_decoder (SrcirlsSamples *self, guint threads, GError **error)
{
  const AVCodecParameters *codec = self->track->codecpar;
  const AVCodec *kind = avcodec_find_decoder (codec->codec_id);

  self->frame = av_frame_alloc ();
  self->decoder = avcodec_alloc_context3 (kind);
  avcodec_parameters_to_context (self->decoder, codec);
  self->decoder->pkt_timebase = SRCIRLS_PACKET_TIME_BASE;
  self->decoder->thread_count = (gint) threads;
  self->decoder->max_pixels = SRCIRLS_MAX_PICTURE_PIXELS;
  return (kind && avcodec_open2 (self->decoder, kind, NULL) >= 0) ||
      srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
          "FFmpeg cannot decode its codec (%s)",
          codec->codec_id ? avcodec_get_name (codec->codec_id)
                          : av_fourcc2str (codec->codec_tag));
}

/* A damaged packet is passed over, as in a player. */
static gboolean
decode_frame (SrcirlsSamples *self, GError **error)
{
  gint status;

  while ((status = avcodec_receive_frame (self->decoder, self->frame)) < 0) {
    const AVPacket *packet = srcirls_packets_read (self->packets, error);

    if (status == AVERROR_EOF || (error && *error) ||
        avcodec_send_packet (self->decoder, packet) == AVERROR_EOF)
      return FALSE;
    if (packet)
      self->duration = packet->duration;
  }
  return TRUE;
}

static GstBuffer *
read_decoded (SrcirlsSamples *self, GError **error)
{
  AVFrame *frame = self->frame;
  gint64 time, duration;

  do {
    if (!decode_frame (self, error))
      return NULL;
    time = frame->best_effort_timestamp;
    if (time == AV_NOPTS_VALUE)
      time = self->end;
    duration = frame->sample_rate > 0
        ? av_rescale (frame->nb_samples, GST_SECOND, frame->sample_rate)
        : self->duration;
    self->end = time + duration;
  } while (time + duration / 2 < 0);

  const AVFrameSideData *exif =
      av_frame_get_side_data (frame, AV_FRAME_DATA_DISPLAYMATRIX);
  GstBuffer *buffer;

  if (exif)
    self->orientation = name_orientation ((gconstpointer) exif->data);
  if (self->track->sample_aspect_ratio.num > 0)
    frame->sample_aspect_ratio = self->track->sample_aspect_ratio;
  gst_clear_caps (&self->caps);
  buffer = frame->nb_samples > 0
      ? srcirls_raw_sound (frame, &self->caps)
      : srcirls_raw_picture (frame, self->rate, &self->converter, &self->caps);
  if (!buffer) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "its frames are of a kind that cannot be converted");
    return NULL;
  }
  buffer->pts = to_timestamp (MAX (time, 0));
  buffer->duration = duration;
  return buffer;
}

SrcirlsSamples *
srcirls_samples_new (SrcirlsPackets *packets, guint threads, GError **error)
{
  SrcirlsSamples *self = g_new0 (SrcirlsSamples, 1);
  const SrcirlsContainer *container = srcirls_packets_get_container (packets);
  const AVStream *track = srcirls_packets_get_track (packets);

  self->packets = packets;
  self->track = track;
  self->rate = container->rate;
  self->orientation = name_orientation (srcirls_track_get_matrix (track));
  for (gsize i = 0; i < G_N_ELEMENTS (compressed); i++)
    if (compressed[i].id == track->codecpar->codec_id && !container->is_photo)
      self->codec = &compressed[i];
  if (self->codec)
    describe (
        self, track->codecpar->extradata, track->codecpar->extradata_size);
  else if (!open_decoder (self, threads, error))
    g_clear_pointer (&self, srcirls_samples_free);
  return self;
}

void
srcirls_samples_free (SrcirlsSamples *self)
{
  sws_freeContext (self->converter);
  av_frame_free (&self->frame);
  avcodec_free_context (&self->decoder);
  gst_clear_buffer (&self->headers);
  gst_clear_caps (&self->caps);
  srcirls_packets_free (self->packets);
  g_free (self);
}

GstSample *
srcirls_samples_read (SrcirlsSamples *self, GError **error)
{
  g_autoptr (GstBuffer) buffer =
      (self->codec ? read_compressed : read_decoded) (self, error);
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.start = segment.position = LEAD;
  return buffer ? gst_sample_new (buffer, self->caps, &segment, NULL) : NULL;
}

const gchar *
srcirls_samples_get_orientation (SrcirlsSamples *self)
{
  return self->orientation;
}
