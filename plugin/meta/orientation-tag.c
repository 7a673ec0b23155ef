#include "plugin/meta/orientation-tag.h"

/* By the tag or by hand. A mirror leaves up where it was. */
static gboolean
turns_frames (GstElement *element)
{
  GstVideoOrientationMethod direction = GST_VIDEO_ORIENTATION_IDENTITY;

  if (GST_IS_VIDEO_DIRECTION (element))
    g_object_get (element, "video-direction", &direction, NULL);
  return direction != GST_VIDEO_ORIENTATION_IDENTITY &&
      direction != GST_VIDEO_ORIENTATION_HORIZ;
}

/* Whether an element between the source and @pad has dealt with the tag. */
static gboolean
is_turned_upstream (GstPad *pad)
{
  g_autoptr (GstPad) peer = gst_pad_get_peer (pad);
  g_autoptr (GstElement) element =
      peer ? gst_pad_get_parent_element (peer) : NULL;

  if (element && turns_frames (element))
    return TRUE;

  g_autoptr (GstIterator) links =
      peer ? gst_pad_iterate_internal_links (peer) : NULL;
  g_auto (GValue) link = G_VALUE_INIT;

  return links && gst_iterator_next (links, &link) == GST_ITERATOR_OK &&
      is_turned_upstream (g_value_get_object (&link));
}

void
srcirls_orientation_follow (
    GstPad *pad, GstEvent *event, GstVideoOrientationMethod *orientation)
{
  GstTagList *tags;

  if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START)
    *orientation = GST_VIDEO_ORIENTATION_IDENTITY;
  if (GST_EVENT_TYPE (event) != GST_EVENT_TAG)
    return;

  /* The videoflip of GStreamer 1.22 passes on the tag that it has obeyed. */
  gst_event_parse_tag (event, &tags);
  if (gst_video_orientation_from_tag (tags, orientation) &&
      is_turned_upstream (pad))
    *orientation = GST_VIDEO_ORIENTATION_IDENTITY;
}
