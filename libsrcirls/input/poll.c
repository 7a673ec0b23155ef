#include "input/poll.h"

#include <gst/base/gsttypefindhelper.h>

/* From one request to the next, unless the camera is slower. */
#define POLL_INTERVAL (G_TIME_SPAN_SECOND / 5)

typedef struct {
  gint64 asked; /* monotonic time */
  gboolean has_answer, is_picture, has_repeated;
} Poll;

static gboolean
is_picture (GstBuffer *start)
{
  g_autoptr (GstCaps) caps =
      gst_type_find_helper_for_buffer (NULL, start, NULL);

  return caps &&
      g_str_has_prefix (
          gst_structure_get_name (gst_caps_get_structure (caps, 0)), "image/");
}

static void
ask_again (GstElement *source, gpointer data)
{
  g_autoptr (GstObject) bin = gst_object_get_parent (GST_OBJECT (source));
  Poll *poll = data;

  g_usleep (MAX (poll->asked + POLL_INTERVAL - g_get_monotonic_time (), 0));
  if (!bin)
    return;
  GST_STATE_LOCK (bin);
  if (GST_STATE_TARGET (source) >= GST_STATE_PAUSED) {
    GstState state = GST_STATE_TARGET (source);

    gst_element_set_state (source, GST_STATE_READY);
    *poll = (Poll){ .asked = g_get_monotonic_time (), .has_repeated = TRUE };
    gst_element_set_state (source, state);
  }
  GST_STATE_UNLOCK (bin);
}

/* Downstream sees one stream, of one picture after another. */
static GstPadProbeReturn
follow_answers (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Poll *poll = data;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER) {
    if (!poll->has_answer)
      poll->is_picture = is_picture (info->data);
    poll->has_answer = TRUE;
    return GST_PAD_PROBE_OK;
  }
  if (GST_EVENT_TYPE (info->data) != GST_EVENT_EOS)
    return poll->has_repeated ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
  if (!poll->is_picture)
    return GST_PAD_PROBE_OK;
  gst_element_call_async (GST_PAD_PARENT (pad), ask_again, poll, NULL);
  gst_event_unref (info->data);
  return GST_PAD_PROBE_HANDLED;
}

void
srcirls_poll_pictures (GstElement *source)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (source, "src");

  gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
      follow_answers, g_new0 (Poll, 1), g_free);
}
