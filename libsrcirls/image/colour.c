/* Red, green and blue are each sampled as a grey picture. Of a YUV frame,
 * GStreamer first converts the part that is wanted. */
#include "image/colour.h"

#include <string.h>

#include "image/hdr.h"

#define N_COLOURS 3

/* No format shares a colour between more pixels than this, either way. */
#define CHROMA_STEP 4

gboolean
srcirls_luma_has_colour (const SrcirlsLuma *luma)
{
  return !GST_VIDEO_FORMAT_INFO_IS_GRAY (luma->format);
}

/* The pixels from @first to before @end that a span needs, or the nearest. */
static void
cover (gfloat from, gfloat length, gint first, gint end, gint *start, gint *n)
{
  gint low = (gint) CLAMP (from - 1, (gfloat) first, (gfloat) end - 1);

  *start = low / CHROMA_STEP * CHROMA_STEP;
  *n =
      (gint) CLAMP (from + length + 2, (gfloat) low + 1, (gfloat) end) - *start;
}

static GstVideoRectangle
stored_part (const SrcirlsLuma *luma, SrcirlsBox reach)
{
  GstVideoRectangle area = luma->area, part;

  cover (reach.x, reach.width, area.x, area.x + area.w, &part.x, &part.w);
  cover (reach.y, reach.height, area.y, area.y + area.h, &part.y, &part.h);

  /* GStreamer 1.22 unpacks several packed formats only from a row's start. */
  if (luma->format->n_planes == 1) {
    part.w += part.x;
    part.x = 0;
  }
  return part;
}

static GstVideoFrame
stored_frame (const SrcirlsLuma *luma)
{
  GstVideoFrame frame = { 0 };

  gst_video_info_set_format (&frame.info, luma->format->format,
      luma->area.x + luma->area.w, luma->area.y + luma->area.h);
  frame.info.colorimetry.matrix = luma->matrix;
  frame.info.colorimetry.range = luma->limited_range
      ? GST_VIDEO_COLOR_RANGE_16_235
      : GST_VIDEO_COLOR_RANGE_0_255;
  memcpy (frame.info.stride, luma->strides, sizeof luma->strides);
  memcpy (frame.data, luma->planes, sizeof luma->planes);
  return frame;
}

/* The stored pixels @part, as RGB in rows of @stride bytes. */
static guint8 *
convert (const SrcirlsLuma *luma, GstVideoRectangle part, gint *stride)
{
  GstVideoFrame stored = stored_frame (luma), rgb = { 0 };
  gboolean is_hdr = srcirls_transfer_is_hdr (luma->transfer);

  gst_video_info_set_format (&rgb.info,
      is_hdr ? GST_VIDEO_FORMAT_ARGB64 : GST_VIDEO_FORMAT_RGBx, part.w, part.h);
  rgb.data[0] = g_malloc (rgb.info.size);

  GstVideoConverter *converter =
      gst_video_converter_new (&stored.info, &rgb.info,
          gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_SRC_X,
              G_TYPE_INT, part.x, GST_VIDEO_CONVERTER_OPT_SRC_Y, G_TYPE_INT,
              part.y, GST_VIDEO_CONVERTER_OPT_SRC_WIDTH, G_TYPE_INT, part.w,
              GST_VIDEO_CONVERTER_OPT_SRC_HEIGHT, G_TYPE_INT, part.h,
              GST_VIDEO_CONVERTER_OPT_DITHER_METHOD,
              GST_TYPE_VIDEO_DITHER_METHOD, GST_VIDEO_DITHER_NONE, NULL));

  gst_video_converter_frame (converter, &stored, &rgb);
  gst_video_converter_free (converter);
  if (is_hdr)
    srcirls_hdr_map (luma->transfer, rgb.data[0], (gsize) part.w * part.h);
  *stride = 4 * part.w;
  return rgb.data[0];
}

/* For RGB or grey pixels. */
static guint8 *
sample_components (const SrcirlsLuma *luma, SrcirlsAffine out_to_scene,
    gint width, gint height)
{
  g_autoptr (SrcirlsImage) sampled = srcirls_image_new (width, height);
  gsize n_pixels = (gsize) width * height;
  guint8 *rgb = g_malloc_n (n_pixels, N_COLOURS);

  for (gint colour = 0; colour < N_COLOURS; colour++) {
    SrcirlsLuma component = *luma;
    GstVideoFormatInfo alone = *luma->format;

    if (GST_VIDEO_FORMAT_INFO_IS_RGB (&alone)) {
      alone.flags = GST_VIDEO_FORMAT_FLAG_GRAY;
      alone.plane[0] = alone.plane[colour];
      alone.poffset[0] = alone.poffset[colour];
    }
    component.format = &alone;
    srcirls_luma_sample (&component, out_to_scene, sampled);
    for (gsize i = 0; i < n_pixels; i++)
      rgb[i * N_COLOURS + colour] = sampled->pixels[i];
  }
  return rgb;
}

guint8 *
srcirls_luma_sample_rgb (const SrcirlsLuma *luma, SrcirlsAffine out_to_scene,
    gint width, gint height)
{
  if (!GST_VIDEO_FORMAT_INFO_IS_YUV (luma->format))
    return sample_components (luma, out_to_scene, width, height);

  SrcirlsAffine map = srcirls_affine_then (out_to_scene, luma->scene_to_stored);
  GstVideoRectangle part = stored_part (luma,
      srcirls_affine_apply_box (
          map, (SrcirlsBox){ 0, 0, (gfloat) width, (gfloat) height }));
  gint stride;
  g_autofree guint8 *pixels = convert (luma, part, &stride);
  SrcirlsLuma converted = srcirls_luma_from_pixels (
      GST_VIDEO_FORMAT_RGBx, pixels, part.w, part.h, stride);

  map.x0 -= (gfloat) part.x;
  map.y0 -= (gfloat) part.y;
  return sample_components (&converted, map, width, height);
}
