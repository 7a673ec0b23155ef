#include "live/frame-copy.h"

SrcirlsFrameCopy *
srcirls_frame_copy_new (void)
{
  return g_new0 (SrcirlsFrameCopy, 1);
}

static void
release_boxes (SrcirlsFrame *frame)
{
  if (frame->regions)
    g_array_unref ((GArray *) frame->regions);
  if (frame->ignored)
    g_array_unref ((GArray *) frame->ignored);
}

static GArray *
copy_boxes (const GArray *boxes)
{
  return boxes ? g_array_copy ((GArray *) boxes) : NULL;
}

void
srcirls_frame_copy_free (SrcirlsFrameCopy *copy)
{
  release_boxes (&copy->frame);
  if (copy->video.buffer)
    gst_video_frame_unmap (&copy->video);
  g_free (copy);
}

static void
make_room (GstVideoFrame *video, const GstVideoInfo *like)
{
  GstVideoInfo info;

  if (video->buffer && video->info.finfo == like->finfo &&
      video->info.width == like->width && video->info.height == like->height)
    return;
  if (video->buffer)
    gst_video_frame_unmap (video);
  gst_video_info_set_format (
      &info, GST_VIDEO_INFO_FORMAT (like), like->width, like->height);

  g_autoptr (GstBuffer) buffer = gst_buffer_new_and_alloc (info.size);

  /* The mapping keeps the buffer. */
  if (!gst_video_frame_map (video, &info, buffer, GST_MAP_READWRITE))
    g_assert_not_reached ();
}

SrcirlsLuma
srcirls_luma_with_scene (SrcirlsLuma luma, const SrcirlsLuma *scene)
{
  luma.width = scene->width;
  luma.height = scene->height;
  luma.scene_to_stored = scene->scene_to_stored;
  luma.smoothing = scene->smoothing;
  return luma;
}

/* The scene that @luma sees in @video, but in the pixels of @copy. */
static SrcirlsLuma
read_from (
    const SrcirlsLuma *luma, GstVideoFrame video, const GstVideoFrame *copy)
{
  for (gsize i = 0; i < GST_VIDEO_MAX_PLANES; i++) {
    video.data[i] = copy->data[i];
    video.info.stride[i] = copy->info.stride[i];
  }

  return srcirls_luma_with_scene (srcirls_luma_from_frame (&video), luma);
}

void
srcirls_frame_copy_fill (SrcirlsFrameCopy *copy, const SrcirlsFrame *frame,
    const GstVideoFrame *video)
{
  make_room (&copy->video, &video->info);
  gst_video_frame_copy (&copy->video, video);
  copy->luma = read_from (frame->luma, *video, &copy->video);

  release_boxes (&copy->frame);
  copy->frame = *frame;
  copy->frame.luma = &copy->luma;
  copy->frame.regions = copy_boxes (frame->regions);
  copy->frame.ignored = copy_boxes (frame->ignored);
}
