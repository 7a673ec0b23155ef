#include "archive/thumbnail.h"

#include "visitors/portrait.h"

#define MAX_SIDE 224

/* In lengths of the face; more than a portrait shows. */
#define CONVERTED_SIDE 2.2F

/* Converts @area alone, to the same place in @planes. */
static void
convert_area (
    const GstVideoFrame *frame, GstVideoRectangle area, GstVideoFrame *planes)
{
  /* Whole chroma samples, of both fields. */
  gint x = GST_ROUND_DOWN_4 (area.x), width = area.x + area.w - x;
  gint y = GST_ROUND_DOWN_4 (area.y), height = area.y + area.h - y;
  GstVideoConverter *converter = gst_video_converter_new (&frame->info,
      &planes->info,
      gst_structure_new ("options",                                //
          GST_VIDEO_CONVERTER_OPT_SRC_X, G_TYPE_INT, x,            //
          GST_VIDEO_CONVERTER_OPT_SRC_Y, G_TYPE_INT, y,            //
          GST_VIDEO_CONVERTER_OPT_SRC_WIDTH, G_TYPE_INT, width,    //
          GST_VIDEO_CONVERTER_OPT_SRC_HEIGHT, G_TYPE_INT, height,  //
          GST_VIDEO_CONVERTER_OPT_DEST_X, G_TYPE_INT, x,           //
          GST_VIDEO_CONVERTER_OPT_DEST_Y, G_TYPE_INT, y,           //
          GST_VIDEO_CONVERTER_OPT_DEST_WIDTH, G_TYPE_INT, width,   //
          GST_VIDEO_CONVERTER_OPT_DEST_HEIGHT, G_TYPE_INT, height, //
          GST_VIDEO_CONVERTER_OPT_FILL_BORDER, G_TYPE_BOOLEAN, FALSE, NULL));

  gst_video_converter_frame (converter, frame, planes);
  gst_video_converter_free (converter);
}

/* The portrait in one colour of @planes. */
static SrcirlsImage *
cut_channel (const GstVideoFrame *planes, gint channel, const SrcirlsLuma *luma,
    const SrcirlsDetection *face)
{
  SrcirlsLuma plane = srcirls_luma_from_pixels (GST_VIDEO_FORMAT_GRAY8,
      GST_VIDEO_FRAME_COMP_DATA (planes, channel),
      GST_VIDEO_FRAME_WIDTH (planes), GST_VIDEO_FRAME_HEIGHT (planes),
      GST_VIDEO_FRAME_COMP_STRIDE (planes, channel));

  plane.width = luma->width;
  plane.height = luma->height;
  plane.scene_to_stored = luma->scene_to_stored;
  return srcirls_portrait_cut (&plane, face, MAX_SIDE);
}

static void
put_channel (GdkPixbuf *thumbnail, gint channel, const SrcirlsImage *image)
{
  guint8 *pixels = gdk_pixbuf_get_pixels (thumbnail) + channel;
  gint stride = gdk_pixbuf_get_rowstride (thumbnail);

  for (gint y = 0; y < image->height; y++)
    for (gint x = 0; x < image->width; x++)
      pixels[y * stride + 3 * x] = image->pixels[y * image->width + x];
}

GdkPixbuf *
srcirls_thumbnail_cut (const GstVideoFrame *frame, const SrcirlsLuma *luma,
    const SrcirlsDetection *face)
{
  gfloat side = CONVERTED_SIDE * MAX (face->box.width, face->box.height);
  SrcirlsBox area =
      srcirls_box_around (srcirls_box_centre (face->box), side, side);
  GdkPixbuf *thumbnail = NULL;
  GstVideoFrame planes;
  GstVideoInfo info;

  gst_video_info_set_interlaced_format (&info, GST_VIDEO_FORMAT_GBR,
      frame->info.interlace_mode, frame->info.width, frame->info.height);
  info.fps_n = frame->info.fps_n;
  info.fps_d = frame->info.fps_d;

  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_wrapped (g_malloc0 (info.size), info.size);

  gst_video_frame_map (&planes, &info, buffer, GST_MAP_READWRITE);
  convert_area (frame,
      srcirls_box_round (srcirls_luma_box_to_stored (luma, area)), &planes);
  for (gint channel = 0; channel < 3; channel++) {
    g_autoptr (SrcirlsImage) image = cut_channel (&planes, channel, luma, face);

    if (!thumbnail)
      thumbnail = gdk_pixbuf_new (
          GDK_COLORSPACE_RGB, FALSE, 8, image->width, image->height);
    put_channel (thumbnail, channel, image);
  }
  gst_video_frame_unmap (&planes);
  return thumbnail;
}

GBytes *
srcirls_thumbnail_encode (GdkPixbuf *thumbnail, GError **error)
{
  gchar *jpeg;
  gsize size;

  if (!gdk_pixbuf_save_to_buffer (
          thumbnail, &jpeg, &size, "jpeg", error, "quality", "90", NULL))
    return NULL;
  return g_bytes_new_take (g_realloc (jpeg, size), size);
}
