#include "gallery-tools/common/clip.h"

#include <gst/app/gstappsink.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "gallery-tools/common/decoder.h"
#include "photo/photo.h"

#define POLL_INTERVAL (20 * GST_MSECOND)
#define STALL_SECONDS 30
#define QUEUED_FRAMES 4
#define GIVEN_UP_POLLS 25

struct _SrcirlsClip {
  gchar *name;
  GstElement *pipeline, *sink;
  gint orientation; /* atomic */
  gboolean had_frame;
  SrcirlsClipFrame frame;
};

static gboolean
is_device (const gchar *input)
{
  struct stat status;

  return stat (input, &status) == 0 && S_ISCHR (status.st_mode);
}

static gboolean
is_uri (const gchar *input)
{
  return g_uri_peek_scheme (input) && strstr (input, "://") &&
      !g_file_test (input, G_FILE_TEST_EXISTS);
}

gboolean
srcirls_input_is_stream (const gchar *input)
{
  return is_uri (input) || is_device (input);
}

gchar *
srcirls_input_display_name (const gchar *input)
{
  if (!is_uri (input))
    return g_strdup (input);

  /* Not parsed, as people paste passwords with '/' and '@' unescaped. Some
   * cameras take the password in the query. */
  const gchar *authority = strstr (input, "://") + strlen ("://");
  const gchar *last_at = strrchr (authority, '@');
  const gchar *host = last_at && *authority != '/' ? last_at + 1 : authority;
  return g_strdup_printf ("%.*s%.*s", (gint) (authority - input), input,
      (gint) strcspn (host, "?"), host);
}

gchar *
srcirls_input_to_uri (const gchar *input, GError **error)
{
  if (is_uri (input))
    return g_strdup (input);

  g_autofree gchar *absolute = srcirls_absolute_path (input);
  if (is_device (input))
    return g_strconcat ("v4l2://", absolute, NULL);

  g_autoptr (SrcirlsFile) file = srcirls_file_open (input, error);
  return file ? g_filename_to_uri (absolute, NULL, error) : NULL;
}

static GstPadProbeReturn
watch_tags (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  SrcirlsClip *self = data;
  GstEvent *event = gst_pad_probe_info_get_event (info);
  GstVideoOrientationMethod orientation;
  GstTagList *tags;

  if (GST_EVENT_TYPE (event) == GST_EVENT_TAG) {
    gst_event_parse_tag (event, &tags);
    if (gst_video_orientation_from_tag (tags, &orientation))
      g_atomic_int_set (&self->orientation, orientation);
  }
  return GST_PAD_PROBE_OK;
}

static GstElement *
add_element (SrcirlsClip *self, const gchar *factory)
{
  GstElement *element = gst_element_factory_make (factory, NULL);

  if (element)
    gst_bin_add (GST_BIN (self->pipeline), element);
  return element;
}

static gboolean
build_pipeline (
    SrcirlsClip *self, const gchar *uri, guint threads, GError **error)
{
  self->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  self->sink = add_element (self, "appsink");

  GstElement *convert = add_element (self, "videoconvert");
  GstElement *decoder = add_element (self, "uridecodebin");
  if (!decoder || !convert || !self->sink)
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: to read video, install the package gstreamer1.0-plugins-base",
        self->name);

  g_autoptr (GstCaps) caps =
      gst_caps_from_string ("video/x-raw, format=" SRCIRLS_LUMA_FORMATS);
  g_object_set (self->sink, "caps", caps, "sync", FALSE, "max-buffers",
      QUEUED_FRAMES, "enable-last-sample", FALSE, NULL);
  gst_element_link (convert, self->sink);

  g_autoptr (GstPad) pad = gst_element_get_static_pad (self->sink, "sink");
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, watch_tags, self, NULL);
  g_object_set (decoder, "uri", uri, NULL);
  srcirls_decoder_send_video (decoder, convert,
      g_strcmp0 (g_uri_peek_scheme (uri), "file") == 0, threads);
  return TRUE;
}

/* Also drops the messages that are no errors, so that none pile up. */
static gboolean
check_bus (SrcirlsClip *self, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);
  g_autoptr (GstMessage) message =
      gst_bus_pop_filtered (bus, GST_MESSAGE_ERROR);

  if (message) {
    gst_message_parse_error (message, error, NULL);
    g_prefix_error (error, "%s: cannot read the video: ", self->name);
  }
  return !message;
}

SrcirlsClip *
srcirls_clip_open (const gchar *input, guint decoder_threads, GError **error)
{
  g_autofree gchar *uri = srcirls_input_to_uri (input, error);

  if (!uri || !gst_init_check (NULL, NULL, error))
    return NULL;

  g_autoptr (SrcirlsClip) self = g_new0 (SrcirlsClip, 1);
  self->name = srcirls_input_display_name (input);
  if (!build_pipeline (self, uri, decoder_threads, error))
    return NULL;
  if (gst_element_set_state (self->pipeline, GST_STATE_PLAYING) !=
      GST_STATE_CHANGE_FAILURE)
    return g_steal_pointer (&self);
  if (check_bus (self, error))
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "%s: cannot open the video", self->name);
  return NULL;
}

static void
release_frame (SrcirlsClip *self)
{
  if (self->frame.video.buffer)
    gst_video_frame_unmap (&self->frame.video);
  self->frame.video.buffer = NULL;
}

void
srcirls_clip_free (SrcirlsClip *self)
{
  release_frame (self);
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_object_unref (self->pipeline);
  g_free (self->name);
  g_free (self);
}

static gint
find_given_up_demuxer (gconstpointer value, gconstpointer unused)
{
  GstElement *element = g_value_get_object (value);
  g_autoptr (GstPad) input = gst_element_get_static_pad (element, "sink");
  const gchar *class =
      gst_element_get_metadata (element, GST_ELEMENT_METADATA_KLASS);
  gboolean given_up = input && class && strstr (class, "Demux") &&
      gst_pad_get_task_state (input) == GST_TASK_PAUSED;

  /* With source pads, it may simply have read a short file through. */
  GST_OBJECT_LOCK (element);
  given_up &= element->numsrcpads == 0;
  GST_OBJECT_UNLOCK (element);
  return given_up ? 0 : 1;
}

/* decodebin swallows the error of a demuxer that fails while it is still being
 * plugged in, as on an MP4 with no index. All that shows is the paused task. */
static gboolean
demuxer_has_given_up (SrcirlsClip *self)
{
  g_autoptr (GstIterator) elements =
      gst_bin_iterate_recurse (GST_BIN (self->pipeline));
  g_auto (GValue) found = G_VALUE_INIT;

  return gst_iterator_find_custom (
      elements, find_given_up_demuxer, &found, NULL);
}

/* Frames that came before a failure are delivered before it. */
static GstSample *
pull_sample (SrcirlsClip *self, GError **error)
{
  GstAppSink *sink = GST_APP_SINK (self->sink);
  guint given_up_polls = 0;

  for (GstClockTime waited = 0; waited < STALL_SECONDS * GST_SECOND;
       waited += POLL_INTERVAL) {
    GstSample *sample = gst_app_sink_try_pull_sample (sink, POLL_INTERVAL);

    if (sample)
      return sample;
    if (!check_bus (self, error))
      return NULL;
    if (gst_app_sink_is_eos (sink)) {
      if (!self->had_frame)
        g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED,
            "%s: the video has no frame that can be decoded", self->name);
      return NULL;
    }
    given_up_polls = !self->had_frame && demuxer_has_given_up (self)
        ? given_up_polls + 1
        : 0;
    if (given_up_polls == GIVEN_UP_POLLS) {
      g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED,
          "%s: cannot read the video: it is truncated or damaged", self->name);
      return NULL;
    }
  }
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
      "%s: no frame came for %d seconds", self->name, STALL_SECONDS);
  return NULL;
}

static gboolean
take_frame (SrcirlsClip *self, GstSample *sample, GError **error)
{
  SrcirlsClipFrame *frame = &self->frame;
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  const GstSegment *segment = gst_sample_get_segment (sample);
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (&frame->video, &info, buffer, GST_MAP_READ))
    return srcirls_fail (
        error, SRCIRLS_ERROR_DAMAGED, "%s: a frame cannot be read", self->name);
  if (!srcirls_check_picture_size (self->name, info.width, info.height, error))
    return FALSE;

  SrcirlsLuma stored = srcirls_luma_from_frame (&frame->video);
  frame->orientation = g_atomic_int_get (&self->orientation);
  frame->luma = srcirls_luma_turn (&stored, frame->orientation);
  frame->duration = GST_BUFFER_DURATION (buffer);
  frame->time = segment->format == GST_FORMAT_TIME
      ? gst_segment_to_stream_time (
            segment, GST_FORMAT_TIME, GST_BUFFER_PTS (buffer))
      : GST_CLOCK_TIME_NONE;
  self->had_frame = TRUE;
  return TRUE;
}

const SrcirlsClipFrame *
srcirls_clip_read (SrcirlsClip *self, GError **error)
{
  release_frame (self);

  g_autoptr (GstSample) sample = pull_sample (self, error);
  return sample && take_frame (self, sample, error) ? &self->frame : NULL;
}

GstClockTime
srcirls_clip_get_duration (SrcirlsClip *self)
{
  gint64 duration;

  return gst_element_query_duration (
             self->pipeline, GST_FORMAT_TIME, &duration) &&
          duration > 0
      ? (GstClockTime) duration
      : GST_CLOCK_TIME_NONE;
}
