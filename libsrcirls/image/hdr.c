/* The constants are those of ITU-R BT.2100, BT.2087, BT.2408 and BT.1886. Light
 * is counted in paper whites. */
#include "image/hdr.h"

#include <math.h>

#define WHITE_NITS 203.0
#define PQ_PEAK_NITS 10000.0
#define HLG_PEAK_NITS 1000.0
#define HLG_GAMMA 1.2
#define SCREEN_GAMMA 2.4

/* Light above this shares what is left of the screen's range. */
#define KNEE 0.8F

#define LEVEL_BITS 12
#define LEVELS (1 << LEVEL_BITS)

typedef struct {
  /* By the signal's level. */
  gfloat pq[LEVELS], hlg[LEVELS];
  /* By the square root of light from 0 to 1, which keeps the shadows fine. */
  guint8 screen[LEVELS];
} Tables;

static const Tables *
get_tables (void)
{
  static Tables tables;
  static gsize filled;

  if (g_once_init_enter (&filled)) {
    for (gint i = 0; i < LEVELS; i++) {
      gdouble level = (gdouble) i / (LEVELS - 1), light = level * level;

      tables.pq[i] = (gfloat) (PQ_PEAK_NITS / WHITE_NITS *
          gst_video_transfer_function_decode (
              GST_VIDEO_TRANSFER_SMPTE2084, level));
      /* The gamma is applied to each colour, as FFmpeg's zscale does. */
      tables.hlg[i] = (gfloat) (HLG_PEAK_NITS / WHITE_NITS *
          pow (gst_video_transfer_function_decode (
                   GST_VIDEO_TRANSFER_ARIB_STD_B67, level),
              HLG_GAMMA));
      tables.screen[i] = (guint8) lround (255 * pow (light, 1 / SCREEN_GAMMA));
    }
    g_once_init_leave (&filled, TRUE);
  }
  return &tables;
}

static gint
index_of (gfloat light)
{
  return (gint) (sqrtf (CLAMP (light, 0, 1)) * (LEVELS - 1) + 0.5F);
}

gboolean
srcirls_transfer_is_hdr (GstVideoTransferFunction transfer)
{
  return transfer == GST_VIDEO_TRANSFER_SMPTE2084 ||
      transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67;
}

/* One factor for all three colours keeps the hue. */
static gfloat
compression (gfloat peak)
{
  gfloat over = peak - KNEE, room = 1 - KNEE;

  return over > 0 ? (KNEE + room * over / (room + over)) / peak : 1;
}

void
srcirls_hdr_map (
    GstVideoTransferFunction transfer, gpointer pixels, gsize n_pixels)
{
  const Tables *tables = get_tables ();
  const gfloat *to_light =
      transfer == GST_VIDEO_TRANSFER_SMPTE2084 ? tables->pq : tables->hlg;
  const guint16 *in = pixels;
  guint8 *out = pixels;

  for (gsize i = 0; i < n_pixels; i++, in += 4, out += 4) {
    gfloat r = to_light[in[1] >> (16 - LEVEL_BITS)];
    gfloat g = to_light[in[2] >> (16 - LEVEL_BITS)];
    gfloat b = to_light[in[3] >> (16 - LEVEL_BITS)];
    gfloat red = 1.6605F * r - 0.5876F * g - 0.0728F * b;
    gfloat green = -0.1246F * r + 1.1329F * g - 0.0083F * b;
    gfloat blue = -0.0182F * r - 0.1006F * g + 1.1187F * b;
    gfloat gain = compression (MAX (red, MAX (green, blue)));

    out[0] = tables->screen[index_of (gain * red)];
    out[1] = tables->screen[index_of (gain * green)];
    out[2] = tables->screen[index_of (gain * blue)];
    out[3] = G_MAXUINT8;
  }
}

static GstVideoInfo
in_format (const GstVideoInfo *like, GstVideoFormat format)
{
  GstVideoInfo info;

  gst_video_info_set_interlaced_format (
      &info, format, like->interlace_mode, like->width, like->height);
  info.fps_n = like->fps_n;
  info.fps_d = like->fps_d;
  info.par_n = like->par_n;
  info.par_d = like->par_d;
  info.colorimetry.transfer = GST_VIDEO_TRANSFER_BT709;
  return info;
}

/* Returns NULL if @buffer is no frame of @info. */
static GstBuffer *
map_frame (const GstVideoInfo *info, GstBuffer *buffer)
{
  GstVideoFrame frame,
      deep = { .info = in_format (info, GST_VIDEO_FORMAT_ARGB64) };
  gsize n_pixels = (gsize) info->width * info->height;

  if (!gst_video_frame_map (&frame, info, buffer, GST_MAP_READ))
    return NULL;

  GstVideoConverter *converter =
      gst_video_converter_new (info, &deep.info, NULL);

  deep.data[0] = g_malloc (deep.info.size);
  gst_video_converter_frame (converter, &frame, &deep);
  gst_video_converter_free (converter);
  gst_video_frame_unmap (&frame);
  srcirls_hdr_map (info->colorimetry.transfer, deep.data[0], n_pixels);

  GstBuffer *mapped = gst_buffer_new_wrapped (deep.data[0], 4 * n_pixels);

  gst_buffer_copy_into (mapped, buffer,
      GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  return mapped;
}

static GstPadProbeReturn
map_stream (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstVideoInfo *info = data;
  GstCaps *caps = NULL;

  if (GST_IS_EVENT (probe->data) &&
      GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (probe->data, &caps);
    gst_video_info_from_caps (info, caps);
  }
  if (!srcirls_transfer_is_hdr (info->colorimetry.transfer))
    return GST_PAD_PROBE_OK;
  if (caps) {
    GstVideoInfo sdr = in_format (info, GST_VIDEO_FORMAT_RGBx);
    g_autoptr (GstCaps) sdr_caps = gst_video_info_to_caps (&sdr);

    gst_event_take ((GstEvent **) &probe->data, gst_event_new_caps (sdr_caps));
  } else if (GST_IS_BUFFER (probe->data)) {
    GstBuffer *mapped = map_frame (info, probe->data);

    if (!mapped)
      return GST_PAD_PROBE_DROP;
    gst_buffer_unref (probe->data);
    probe->data = mapped;
  }
  return GST_PAD_PROBE_OK;
}

void
srcirls_hdr_map_input_of (GstElement *element)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (element, "sink");

  gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
      map_stream, gst_video_info_new (), (GDestroyNotify) gst_video_info_free);
}
