/* GstVideoOverlayComposition would unpack and repack each row that a box
 * crosses, over the frame's whole width. This touches only the box's pixels. */
#include "plugin/overlay/paint.h"

#include <math.h>

#include "image/luma.h"

/* The part of one component that an area covers. */
typedef struct {
  guint8 *origin;
  gint width, height;
  gint step, stride;
  guint shift;
  gboolean wide, little_endian;
} Patch;

static gboolean
is_paintable (GstVideoFormat format)
{
  const GstVideoFormatInfo *info = gst_video_format_get_info (format);

  gboolean deep_and_packed =
      info->depth[0] > 8 && info->n_planes == 1 && info->n_components > 1;

  /* Their components share bytes, or are not where GStreamer's table says. */
  return !deep_and_packed && format != GST_VIDEO_FORMAT_VYUY;
}

/* The formats of srcirlsrec that can be painted. */
static GstCaps *
paintable_caps (void)
{
  g_autoptr (GstCaps) readable =
      gst_caps_from_string (GST_VIDEO_CAPS_MAKE (SRCIRLS_LUMA_FORMATS));
  const GValue *names =
      gst_structure_get_value (gst_caps_get_structure (readable, 0), "format");
  g_autoptr (GArray) formats =
      g_array_new (FALSE, FALSE, sizeof (GstVideoFormat));

  for (guint i = 0; i < gst_value_list_get_size (names); i++) {
    GstVideoFormat format = gst_video_format_from_string (
        g_value_get_string (gst_value_list_get_value (names, i)));

    if (is_paintable (format))
      g_array_append_val (formats, format);
  }
  return gst_video_make_raw_caps (
      (GstVideoFormat *) formats->data, formats->len);
}

void
srcirls_paint_add_pad_templates (GstElementClass *element_class)
{
  g_autoptr (GstCaps) caps = paintable_caps ();

  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
}

/* In HDR video the top of the range dazzles: graphics stop at the reference
 * white of ITU-R BT.2408. */
static gdouble
white_level (GstVideoTransferFunction transfer)
{
  if (transfer == GST_VIDEO_TRANSFER_SMPTE2084)
    return 0.58;
  return transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67 ? 0.75 : 1;
}

SrcirlsInk
srcirls_ink_mix (const GstVideoInfo *info, guint32 rgb)
{
  gdouble unit = white_level (info->colorimetry.transfer) / 255;
  gdouble red = unit * (rgb >> 16), green = unit * (rgb >> 8 & 0xff);
  gdouble blue = unit * (rgb & 0xff);
  gdouble levels[] = { red, green, blue, 1 };
  gint offsets[GST_VIDEO_MAX_COMPONENTS], scales[GST_VIDEO_MAX_COMPONENTS];
  SrcirlsInk ink = { 0 };

  if (!GST_VIDEO_INFO_IS_RGB (info)) {
    gdouble kr, kb;

    if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &kr, &kb))
      gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT601, &kr, &kb);
    levels[0] = kr * red + (1 - kr - kb) * green + kb * blue;
    levels[1] = (blue - levels[0]) / (2 * (1 - kb));
    levels[2] = (red - levels[0]) / (2 * (1 - kr));
  }
  gst_video_color_range_offsets (
      info->colorimetry.range, info->finfo, offsets, scales);
  for (guint i = 0; i < GST_VIDEO_INFO_N_COMPONENTS (info); i++)
    ink.components[i] = (guint) lround (offsets[i] + scales[i] * levels[i]);
  return ink;
}

static gboolean
clip (const GstVideoFrame *frame, GstVideoRectangle *area)
{
  gint right = MIN (area->x + area->w, GST_VIDEO_FRAME_WIDTH (frame));
  gint bottom = MIN (area->y + area->h, GST_VIDEO_FRAME_HEIGHT (frame));

  area->x = MAX (area->x, 0);
  area->y = MAX (area->y, 0);
  area->w = right - area->x;
  area->h = bottom - area->y;
  return area->w > 0 && area->h > 0;
}

static Patch
find_patch (GstVideoFrame *frame, guint component, GstVideoRectangle area)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  gint x_shift = (gint) format->w_sub[component];
  gint y_shift = (gint) format->h_sub[component];
  gint left = area.x >> x_shift, top = area.y >> y_shift;
  Patch patch = {
    .width = ((area.x + area.w - 1) >> x_shift) - left + 1,
    .height = ((area.y + area.h - 1) >> y_shift) - top + 1,
    .step = GST_VIDEO_FRAME_COMP_PSTRIDE (frame, component),
    .stride = GST_VIDEO_FRAME_COMP_STRIDE (frame, component),
    .shift = format->shift[component],
    .wide = format->depth[component] > 8,
    .little_endian = GST_VIDEO_FORMAT_INFO_IS_LE (format),
  };

  /* GStreamer 1.22 gives the offset of V in P010 and its kin as 1, not 2. */
  gint offset = GST_ROUND_UP_N (format->poffset[component], patch.wide ? 2 : 1);

  patch.origin = (guint8 *) frame->data[format->plane[component]] + offset +
      (gssize) top * patch.stride + (gssize) left * patch.step;
  return patch;
}

static inline void
put (Patch patch, gint x, gint y, guint value)
{
  guint8 *sample = patch.origin + (gssize) y * patch.stride + x * patch.step;

  if (!patch.wide)
    *sample = (guint8) value;
  else if (patch.little_endian)
    GST_WRITE_UINT16_LE (sample, value << patch.shift);
  else
    GST_WRITE_UINT16_BE (sample, value << patch.shift);
}

static void
fill_patch (Patch patch, guint value)
{
  for (gint y = 0; y < patch.height; y++)
    for (gint x = 0; x < patch.width; x++)
      put (patch, x, y, value);
}

void
srcirls_paint_fill (
    GstVideoFrame *frame, GstVideoRectangle area, const SrcirlsInk *ink)
{
  if (!clip (frame, &area))
    return;
  for (guint i = 0; i < GST_VIDEO_FRAME_N_COMPONENTS (frame); i++)
    fill_patch (find_patch (frame, i, area), ink->components[i]);
}

static void
stencil_patch (
    Patch patch, const guint8 *mask, gint mask_stride, guint ground, guint ink)
{
  for (gint y = 0; y < patch.height; y++, mask += mask_stride)
    for (gint x = 0; x < patch.width; x++)
      put (patch, x, y, (ink * mask[x] + ground * (255 - mask[x])) / 255);
}

void
srcirls_paint_stencil (GstVideoFrame *frame, GstVideoRectangle area,
    const guint8 *mask, gint mask_stride, const SrcirlsInk *ground,
    const SrcirlsInk *ink)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  GstVideoRectangle shown = area;

  if (!clip (frame, &shown))
    return;
  mask += (gssize) (shown.y - area.y) * mask_stride + (shown.x - area.x);
  for (guint i = 0; i < format->n_components; i++) {
    Patch patch = find_patch (frame, i, shown);

    /* Subsampled colour would fray the letters, so it stays the ground's. */
    if (format->w_sub[i] || format->h_sub[i])
      fill_patch (patch, ground->components[i]);
    else
      stencil_patch (
          patch, mask, mask_stride, ground->components[i], ink->components[i]);
  }
}

static guint
find_mean (Patch patch)
{
  guint64 sum = 0;

  for (gint y = 0; y < patch.height; y++) {
    const guint8 *sample = patch.origin + (gssize) y * patch.stride;

    for (gint x = 0; x < patch.width; x++, sample += patch.step)
      if (!patch.wide)
        sum += *sample;
      else
        sum += patch.little_endian ? GST_READ_UINT16_LE (sample)
                                   : GST_READ_UINT16_BE (sample);
  }
  return (guint) (sum / ((guint64) patch.width * patch.height)) >> patch.shift;
}

/* Fills @area but for @holes, from the one at @index on. */
static void
fill_around (GstVideoFrame *frame, GstVideoRectangle area,
    const SrcirlsInk *ink, const GArray *holes, guint index)
{
  for (; holes && index < holes->len && area.w > 0 && area.h > 0; index++) {
    GstVideoRectangle hole = g_array_index (holes, GstVideoRectangle, index);
    gint left = MAX (area.x, hole.x),
         right = MIN (area.x + area.w, hole.x + hole.w);
    gint top = MAX (area.y, hole.y),
         bottom = MIN (area.y + area.h, hole.y + hole.h);
    GstVideoRectangle rest[] = {
      { area.x, area.y, area.w, top - area.y },
      { area.x, bottom, area.w, area.y + area.h - bottom },
      { area.x, top, left - area.x, bottom - top },
      { right, top, area.x + area.w - right, bottom - top },
    };

    if (left >= right || top >= bottom)
      continue;
    for (gsize i = 0; i < G_N_ELEMENTS (rest); i++)
      fill_around (frame, rest[i], ink, holes, index + 1);
    return;
  }
  srcirls_paint_fill (frame, area, ink);
}

void
srcirls_paint_mosaic (GstVideoFrame *frame, GstVideoRectangle area, gint cell,
    const GArray *holes)
{
  if (!clip (frame, &area))
    return;

  /* The cells stretch to fit, since a sliver of one would show detail. */
  gint columns = MAX (area.w / cell, 1), rows = MAX (area.h / cell, 1);

  for (gint row = 0; row < rows; row++)
    for (gint column = 0; column < columns; column++) {
      gint left = area.w * column / columns, top = area.h * row / rows;
      GstVideoRectangle part = { area.x + left, area.y + top,
        area.w * (column + 1) / columns - left,
        area.h * (row + 1) / rows - top };
      SrcirlsInk mean;

      for (guint i = 0; i < GST_VIDEO_FRAME_N_COMPONENTS (frame); i++)
        mean.components[i] = find_mean (find_patch (frame, i, part));
      fill_around (frame, part, &mean, holes, 0);
    }
}
