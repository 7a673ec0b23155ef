#include "image/luma.h"

#include <math.h>
#include <string.h>

/* A pixel aspect beyond this is a fault in the stream, and would only make the
 * scene huge. */
#define MAX_PIXEL_ASPECT 4.0F

static void
fit_scene_to_area (SrcirlsLuma *luma)
{
  GstVideoRectangle area = luma->area;

  luma->scene_to_stored =
      srcirls_affine_scaling ((gfloat) area.w / (gfloat) luma->width,
          (gfloat) area.h / (gfloat) luma->height, (gfloat) area.x,
          (gfloat) area.y);
}

static void
set_scene (SrcirlsLuma *luma, GstVideoRectangle area, gfloat pixel_aspect)
{
  luma->area = area;
  luma->width = (gint) lroundf ((gfloat) area.w * MAX (pixel_aspect, 1));
  luma->height = (gint) lroundf ((gfloat) area.h / MIN (pixel_aspect, 1));
  fit_scene_to_area (luma);
}

SrcirlsLuma
srcirls_luma_from_pixels (GstVideoFormat format, const guint8 *pixels,
    gint width, gint height, gint stride)
{
  SrcirlsLuma luma = {
    .format = gst_video_format_get_info (format),
    .planes = { (gpointer) pixels },
    .strides = { stride },
    .matrix = GST_VIDEO_COLOR_MATRIX_RGB,
  };

  set_scene (&luma, (GstVideoRectangle){ 0, 0, width, height }, 1);
  return luma;
}

SrcirlsLuma
srcirls_luma_from_image (const SrcirlsImage *image)
{
  return srcirls_luma_from_pixels (GST_VIDEO_FORMAT_GRAY8, image->pixels,
      image->width, image->height, image->width);
}

static GstVideoRectangle
visible_area (const GstVideoFrame *frame)
{
  const GstVideoCropMeta *crop = gst_buffer_get_video_crop_meta (frame->buffer);
  guint width = GST_VIDEO_FRAME_WIDTH (frame);
  guint height = GST_VIDEO_FRAME_HEIGHT (frame);

  if (!crop || crop->x >= width || crop->y >= height || crop->width == 0 ||
      crop->height == 0)
    return (GstVideoRectangle){ 0, 0, (gint) width, (gint) height };
  return (GstVideoRectangle){ (gint) crop->x, (gint) crop->y,
    (gint) MIN (crop->width, width - crop->x),
    (gint) MIN (crop->height, height - crop->y) };
}

SrcirlsLuma
srcirls_luma_from_frame (const GstVideoFrame *frame)
{
  const GstVideoInfo *info = &frame->info;
  gfloat aspect = (gfloat) info->par_n / (gfloat) info->par_d;
  SrcirlsLuma luma = {
    .format = info->finfo,
    .matrix = info->colorimetry.matrix,
    .transfer = info->colorimetry.transfer,
    .limited_range = info->colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235 ||
        (info->colorimetry.range == GST_VIDEO_COLOR_RANGE_UNKNOWN &&
            GST_VIDEO_INFO_IS_YUV (info)),
    .one_field = GST_VIDEO_FRAME_IS_INTERLACED (frame),
  };

  memcpy (luma.planes, frame->data, sizeof luma.planes);
  memcpy (luma.strides, info->stride, sizeof luma.strides);
  set_scene (&luma, visible_area (frame),
      CLAMP (aspect, 1 / MAX_PIXEL_ASPECT, MAX_PIXEL_ASPECT));
  return luma;
}

SrcirlsLuma
srcirls_luma_turn (const SrcirlsLuma *luma, GstVideoOrientationMethod method)
{
  gfloat width = (gfloat) luma->width, height = (gfloat) luma->height;
  const SrcirlsAffine turned_to_scene[] = {
    [GST_VIDEO_ORIENTATION_IDENTITY] = { 1, 0, 0, 0, 1, 0 },
    [GST_VIDEO_ORIENTATION_90R] = { 0, 1, 0, -1, 0, height },
    [GST_VIDEO_ORIENTATION_180] = { -1, 0, width, 0, -1, height },
    [GST_VIDEO_ORIENTATION_90L] = { 0, -1, width, 1, 0, 0 },
    [GST_VIDEO_ORIENTATION_HORIZ] = { -1, 0, width, 0, 1, 0 },
    [GST_VIDEO_ORIENTATION_VERT] = { 1, 0, 0, 0, -1, height },
    [GST_VIDEO_ORIENTATION_UL_LR] = { 0, 1, 0, 1, 0, 0 },
    [GST_VIDEO_ORIENTATION_UR_LL] = { 0, -1, width, -1, 0, height },
  };
  SrcirlsLuma turned = *luma;

  g_return_val_if_fail (method < G_N_ELEMENTS (turned_to_scene), turned);
  turned.scene_to_stored =
      srcirls_affine_then (turned_to_scene[method], luma->scene_to_stored);
  if (turned_to_scene[method].xx == 0) {
    turned.width = luma->height;
    turned.height = luma->width;
  }
  return turned;
}

static gboolean
is_on_its_side (const SrcirlsLuma *luma)
{
  return luma->scene_to_stored.xx == 0;
}

SrcirlsLuma
srcirls_luma_unturn (const SrcirlsLuma *luma)
{
  SrcirlsLuma stored = *luma;

  if (is_on_its_side (luma)) {
    stored.width = luma->height;
    stored.height = luma->width;
  }
  fit_scene_to_area (&stored);
  return stored;
}

SrcirlsLuma
srcirls_luma_widen (const SrcirlsLuma *luma, gfloat factor)
{
  SrcirlsLuma wide = *luma;
  gint *side = is_on_its_side (luma) ? &wide.height : &wide.width;

  *side = MAX ((gint) lroundf ((gfloat) *side * factor), 1);
  wide.scene_to_stored = srcirls_affine_then (
      srcirls_affine_scaling ((gfloat) luma->width / (gfloat) wide.width,
          (gfloat) luma->height / (gfloat) wide.height, 0, 0),
      luma->scene_to_stored);
  return wide;
}

SrcirlsBox
srcirls_luma_bounds (const SrcirlsLuma *luma)
{
  return (SrcirlsBox){ 0, 0, (gfloat) luma->width, (gfloat) luma->height };
}

SrcirlsBox
srcirls_luma_box_to_stored (const SrcirlsLuma *luma, SrcirlsBox box)
{
  return srcirls_affine_apply_box (luma->scene_to_stored,
      srcirls_box_intersect (box, srcirls_luma_bounds (luma)));
}

SrcirlsBox
srcirls_luma_box_to_scene (const SrcirlsLuma *luma, SrcirlsBox box)
{
  return srcirls_affine_apply_box (
      srcirls_affine_invert (luma->scene_to_stored), box);
}
