#include "service/recording/mp4.h"

#include <libavformat/avformat.h>

#define TICKS_PER_SECOND 90000

static enum AVCodecID
codec_of (const GstStructure *format)
{
  if (gst_structure_has_name (format, "video/x-h264"))
    return AV_CODEC_ID_H264;
  return gst_structure_has_name (format, "video/x-h265") ? AV_CODEC_ID_HEVC
                                                         : AV_CODEC_ID_NONE;
}

gboolean
watch_mp4_accepts (const GstCaps *caps)
{
  return codec_of (gst_caps_get_structure (caps, 0)) != AV_CODEC_ID_NONE;
}

static gboolean
add_track (AVFormatContext *file, const GstCaps *caps,
    const GstVideoInfo *decoded, GstBuffer *headers)
{
  const GstStructure *format = gst_caps_get_structure (caps, 0);
  AVStream *track = avformat_new_stream (file, NULL);
  gsize size = gst_buffer_get_size (headers);

  if (!track)
    return FALSE;

  AVCodecParameters *codec = track->codecpar;

  track->time_base = (AVRational){ 1, TICKS_PER_SECOND };
  codec->codec_type = AVMEDIA_TYPE_VIDEO;
  codec->codec_id = codec_of (format);
  /* Safari plays H.265 under no other tag. */
  if (codec->codec_id == AV_CODEC_ID_HEVC)
    codec->codec_tag = GST_MAKE_FOURCC ('h', 'v', 'c', '1');
  codec->width = decoded->width;
  codec->height = decoded->height;
  codec->extradata = av_mallocz (size + AV_INPUT_BUFFER_PADDING_SIZE);
  if (codec->extradata)
    codec->extradata_size =
        (gint) gst_buffer_extract (headers, 0, codec->extradata, size);
  return codec->extradata != NULL;
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  gint64 one = *(const gint64 *) a, other = *(const gint64 *) b;

  return (one > other) - (one < other);
}

/* Since the first frame. */
static gint64
shown_at (const GPtrArray *frames, guint index)
{
  return av_rescale (GST_CLOCK_DIFF (GST_BUFFER_PTS (frames->pdata[0]),
                         GST_BUFFER_PTS (frames->pdata[index])),
      TICKS_PER_SECOND, GST_SECOND);
}

/* RTSP carries no decoding times. They are the times of showing in rising
 * order, made early enough that no frame is shown before it is decoded. */
static GArray *
find_decoding_times (const GPtrArray *frames)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (gint64));
  gint64 lead = 0;

  for (guint i = 0; i < frames->len; i++)
    g_array_append_vals (times, &(gint64){ shown_at (frames, i) }, 1);
  g_array_sort (times, compare_times);

  gint64 *time = &g_array_index (times, gint64, 0);

  for (guint i = 0; i < times->len; i++) {
    if (i > 0)
      time[i] = MAX (time[i], time[i - 1] + 1);
    lead = MAX (lead, time[i] - shown_at (frames, i));
  }
  for (guint i = 0; i < times->len; i++)
    time[i] -= lead;
  return times;
}

static gboolean
write_frames (AVFormatContext *file, const GPtrArray *frames)
{
  g_autoptr (GArray) times = find_decoding_times (frames);
  AVPacket *packet = av_packet_alloc ();
  gboolean written = packet != NULL;

  for (guint i = 0; written && i < frames->len; i++) {
    GstBuffer *frame = frames->pdata[i];
    GstMapInfo map;

    gst_buffer_map (frame, &map, GST_MAP_READ);
    packet->data = map.data;
    packet->size = (gint) map.size;
    packet->pts = shown_at (frames, i);
    packet->dts = g_array_index (times, gint64, i);
    /* The muxer uses only the last frame's. */
    packet->duration = packet->dts - g_array_index (times, gint64, i - (i > 0));
    packet->flags = GST_BUFFER_FLAG_IS_SET (frame, GST_BUFFER_FLAG_DELTA_UNIT)
        ? 0
        : AV_PKT_FLAG_KEY;
    written = av_write_frame (file, packet) >= 0;
    gst_buffer_unmap (frame, &map);
  }
  av_packet_free (&packet);
  return written;
}

GBytes *
watch_mp4_write (const GstCaps *caps, const GstVideoInfo *decoded,
    GstBuffer *headers, const GPtrArray *frames)
{
  AVFormatContext *file = NULL;
  guint8 *data = NULL;

  if (avformat_alloc_output_context2 (&file, NULL, "mp4", NULL) < 0)
    return NULL;

  gboolean written = add_track (file, caps, decoded, headers) &&
      avio_open_dyn_buf (&file->pb) >= 0 &&
      avformat_write_header (file, NULL) >= 0 && write_frames (file, frames) &&
      av_write_trailer (file) >= 0;
  gint size = avio_close_dyn_buf (file->pb, &data);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (data, size, av_free, data);

  avformat_free_context (file);
  return written ? g_steal_pointer (&bytes) : NULL;
}
