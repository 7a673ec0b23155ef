#include "input/clip.h"

#include <gst/app/gstappsink.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "input/explain.h"
#include "live/demand.h"

#define POLL_INTERVAL (20 * GST_MSECOND)
#define STALL_SECONDS 30
#define QUEUED_FRAMES 4

typedef struct {
  SrcirlsClip *clip;
  guint track;
  gboolean is_over;
} Sound;

struct _SrcirlsClip {
  gchar *name;
  SrcirlsClipOptions options;
  GstElement *pipeline, *sink;
  SrcirlsInputBin *input;
  SrcirlsInputInfo info;
  SrcirlsDemand *demand;

  /* Atomic. */
  gint orientation;
  gint n_sounds, n_sounds_running;
  gint n_packets; /* a sign of life, even while no frame comes */

  GstSample *first; /* until it is read */
  gboolean is_past_stop;
  gboolean face_in_view; /* in the frame */
  GstClockTime stamp;    /* the gate's time of the frame */
  guint64 n_received;    /* by the gate */
  SrcirlsClipFrame frame;
};

/* Frames are read by their strides, so a decoder need not copy each one. */
static GstPadProbeReturn
allow_strides (GstPad *pad, GstPadProbeInfo *info, gpointer unused)
{
  if (GST_QUERY_TYPE (info->data) != GST_QUERY_ALLOCATION)
    return GST_PAD_PROBE_OK;
  gst_query_add_allocation_meta (info->data, GST_VIDEO_META_API_TYPE, NULL);
  return GST_PAD_PROBE_HANDLED;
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

static void
end_sound (GstAppSink *sink, gpointer data)
{
  Sound *sound = data;

  if (!sound->is_over)
    g_atomic_int_add (&sound->clip->n_sounds_running, -1);
  sound->is_over = TRUE;
}

static GstFlowReturn
pass_sound (GstAppSink *sink, gpointer data)
{
  Sound *sound = data;
  const SrcirlsClipOptions *options = &sound->clip->options;
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (sink);
  GstBuffer *buffer = sample ? gst_sample_get_buffer (sample) : NULL;

  g_atomic_int_inc (&sound->clip->n_packets);
  if (!buffer || buffer->pts >= options->stop)
    end_sound (sink, sound);
  else if (!sound->is_over && buffer->pts + buffer->duration > options->start)
    options->take_sound (sound->track, sample, options->sound_data);
  return sound->is_over ? GST_FLOW_EOS : GST_FLOW_OK;
}

static void
add_sound (GstElement *input, GstPad *pad, SrcirlsClip *self)
{
  GstAppSinkCallbacks callbacks = { .eos = end_sound,
    .new_sample = pass_sound };
  GstElement *sink = gst_element_factory_make_full ("appsink", "sync", FALSE,
      "async", FALSE, "enable-last-sample", FALSE, NULL);
  g_autoptr (GstPad) inlet = gst_element_get_static_pad (sink, "sink");
  Sound *sound = g_new0 (Sound, 1);

  sound->clip = self;
  sound->track = g_atomic_int_add (&self->n_sounds, 1);
  g_atomic_int_inc (&self->n_sounds_running);
  gst_app_sink_set_callbacks (GST_APP_SINK (sink), &callbacks, sound, g_free);
  gst_bin_add (GST_BIN (self->pipeline), sink);
  gst_element_set_state (sink, GST_STATE_PLAYING);
  gst_pad_link (pad, inlet);
}

static gboolean
build_pipeline (SrcirlsClip *self, const gchar *location, GError **error)
{
  g_auto (SrcirlsAddress) address = { 0 };
  SrcirlsInputOptions options = {
    .decoder_threads = self->options.decoder_threads,
    .gated = self->options.gated,
    .start = self->options.start,
    .sdr = self->options.sdr,
    .sound = self->options.take_sound != NULL,
  };

  if (!srcirls_address_init (&address, location, error) ||
      !(self->sink = srcirls_element_new (
            "appsink", "gstreamer1.0-plugins-base", error)) ||
      !(self->input = srcirls_input_new (&address, &options, error)))
    return FALSE;

  g_autoptr (GstCaps) caps =
      gst_caps_from_string ("video/x-raw, format=" SRCIRLS_LUMA_FORMATS);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (self->sink, "sink");

  g_object_set (self->sink, "caps", caps, "sync", FALSE, "async", FALSE,
      "max-buffers", QUEUED_FRAMES, "enable-last-sample", FALSE, NULL);
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, watch_tags, self, NULL);
  /* Readers without a gate may pass frames on, so they need the usual strides.
   */
  if (options.gated)
    gst_pad_add_probe (pad,
        GST_PAD_PROBE_TYPE_PUSH | GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
        allow_strides, NULL, NULL);
  self->demand = srcirls_demand_new (pad, TRUE);
  srcirls_demand_configure (self->demand, self->options.min_face, FALSE);
  g_signal_connect (self->input, "pad-added", G_CALLBACK (add_sound), self);
  gst_bin_add_many (
      GST_BIN (self->pipeline), GST_ELEMENT (self->input), self->sink, NULL);
  gst_element_link (GST_ELEMENT (self->input), self->sink);
  return TRUE;
}

/* An archive's videos would all say the same, so a process says it once. */
static void
tell_of_decoder (GstMessage *message)
{
  static gint has_told;
  g_autoptr (GError) warning = NULL;

  gst_message_parse_warning (message, &warning, NULL);
  if (g_error_matches (warning, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_FAILED) &&
      g_atomic_int_compare_and_exchange (&has_told, FALSE, TRUE))
    g_printerr ("%s: %s\n", g_get_prgname (), warning->message);
}

/* Also drops the messages that are no errors, so that none pile up. */
static gboolean
check_bus (SrcirlsClip *self, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);

  while (TRUE) {
    g_autoptr (GstMessage) message =
        gst_bus_pop_filtered (bus, GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

    if (!message)
      return TRUE;
    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
      gst_message_parse_error (message, error, NULL);
      return FALSE;
    }
    tell_of_decoder (message);
  }
}

static gboolean
is_over (SrcirlsClip *self)
{
  return (self->is_past_stop ||
             gst_app_sink_is_eos (GST_APP_SINK (self->sink))) &&
      g_atomic_int_get (&self->n_sounds_running) == 0;
}

static SrcirlsSupply
get_supply (SrcirlsClip *self)
{
  SrcirlsSupply supply;

  return srcirls_demand_get_supply (self->demand, &supply)
      ? supply
      : (SrcirlsSupply){ 0 };
}

/* Whether anything has been read since the last call, though no frame came. */
static gboolean
is_alive (SrcirlsClip *self)
{
  guint64 before = self->n_received;

  self->n_received = get_supply (self).received;
  return g_atomic_int_and (&self->n_packets, 0) || self->n_received != before;
}

/* The next frame in the range. A failure is reported only after the frames that
 * came before it.
 */
static GstSample *
pull_sample (SrcirlsClip *self, GError **error)
{
  GstAppSink *sink = GST_APP_SINK (self->sink);

  for (GstClockTime waited = 0; waited < STALL_SECONDS * GST_SECOND;) {
    g_autoptr (GstSample) sample =
        gst_app_sink_try_pull_sample (sink, POLL_INTERVAL);

    if (sample) {
      GstClockTime time = GST_BUFFER_PTS (gst_sample_get_buffer (sample));

      self->is_past_stop = time >= self->options.stop;
      if (!self->is_past_stop &&
          (time >= self->options.start || self->options.gated))
        return g_steal_pointer (&sample);
      srcirls_demand_report (self->demand, FALSE);
    } else if (!check_bus (self, error)) {
      return NULL;
    }
    if (is_over (self))
      return NULL;
    if (!sample && gst_app_sink_is_eos (sink))
      g_usleep (GST_TIME_AS_USECONDS (POLL_INTERVAL));
    waited = sample || is_alive (self) ? 0 : waited + POLL_INTERVAL;
  }
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
      "no frame came for %d seconds", STALL_SECONDS);
  return NULL;
}

static gboolean
start (SrcirlsClip *self, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (gst_element_set_state (self->pipeline, GST_STATE_PLAYING) ==
      GST_STATE_CHANGE_FAILURE)
    return check_bus (self, error) &&
        srcirls_fail (error, SRCIRLS_ERROR_FAILED, "it does not open");
  self->first = pull_sample (self, &failure);
  if (failure) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  self->info = srcirls_input_get_info (self->input);
  /* A range may well be empty. */
  return self->first || self->is_past_stop || self->options.start > 0 ||
      srcirls_fail (
          error, SRCIRLS_ERROR_DAMAGED, "it has no frame that can be decoded");
}

static void
blame (const SrcirlsClip *self, GError **error)
{
  g_prefix_error (error, "%s: cannot read the video: ", self->name);
}

SrcirlsClip *
srcirls_clip_open (
    const gchar *location, const SrcirlsClipOptions *options, GError **error)
{
  gboolean is_stream = srcirls_location_is_stream (location);
  g_autoptr (SrcirlsFile) file =
      is_stream ? NULL : srcirls_file_open (location, error);

  if ((!is_stream && !file) || !gst_init_check (NULL, NULL, error))
    return NULL;

  g_autoptr (SrcirlsClip) self = g_new0 (SrcirlsClip, 1);

  self->name = srcirls_location_name (location);
  self->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  if (options)
    self->options = *options;
  if (self->options.stop == 0)
    self->options.stop = GST_CLOCK_TIME_NONE;
  if (build_pipeline (self, location, error) && start (self, error))
    return g_steal_pointer (&self);
  blame (self, error);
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
  g_clear_pointer (&self->first, gst_sample_unref);
  g_clear_pointer (&self->demand, srcirls_demand_free);
  /* The sink stops first. Otherwise the input would block on a full sink, and
   * so would any change of state that is still under way. */
  if (self->input) {
    gst_app_sink_set_drop (GST_APP_SINK (self->sink), TRUE);
    gst_element_set_locked_state (GST_ELEMENT (self->input), TRUE);
    gst_element_set_state (self->sink, GST_STATE_NULL);
    srcirls_input_stop (self->input);
  }
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_object_unref (self->pipeline);
  gst_clear_object (&self->input);
  gst_clear_object (&self->sink);
  g_free (self->name);
  g_free (self);
}

const SrcirlsInputInfo *
srcirls_clip_get_info (SrcirlsClip *self)
{
  /* The decoder may have been replaced. */
  self->info.decoder = srcirls_input_get_decoder (self->input);
  return &self->info;
}

static gboolean
take_frame (SrcirlsClip *self, GstSample *sample, GError **error)
{
  SrcirlsClipFrame *frame = &self->frame;
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (&frame->video, &info, buffer, GST_MAP_READ))
    return srcirls_fail (
        error, SRCIRLS_ERROR_DAMAGED, "%s: a frame cannot be read", self->name);
  if (MAX (info.width, info.height) > SRCIRLS_MAX_PICTURE_SIDE ||
      (gint64) info.width * info.height > SRCIRLS_MAX_PICTURE_PIXELS)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "%s: at %dx%d the picture is past the limit of %d pixels a side and "
        "%d megapixels",
        self->name, info.width, info.height, SRCIRLS_MAX_PICTURE_SIDE,
        SRCIRLS_MAX_PICTURE_PIXELS / 1000000);

  SrcirlsLuma stored = srcirls_luma_from_frame (&frame->video);

  frame->orientation = g_atomic_int_get (&self->orientation);
  frame->luma = srcirls_luma_turn (&stored, frame->orientation);
  frame->time = GST_BUFFER_PTS (buffer);
  frame->duration = GST_BUFFER_DURATION (buffer);
  frame->interval = get_supply (self).interval;
  frame->key = srcirls_demand_was_key_frame (buffer);
  return TRUE;
}

const SrcirlsClipFrame *
srcirls_clip_read (SrcirlsClip *self, GError **error)
{
  if (self->frame.video.buffer)
    srcirls_demand_report (self->demand, self->face_in_view);
  self->face_in_view = TRUE;
  release_frame (self);

  g_autoptr (GstSample) sample =
      self->first ? g_steal_pointer (&self->first) : pull_sample (self, error);

  if (sample)
    self->stamp = srcirls_demand_read_stamp (gst_sample_get_buffer (sample));
  else
    blame (self, error);
  return sample && take_frame (self, sample, error) ? &self->frame : NULL;
}

void
srcirls_clip_report (SrcirlsClip *self, gboolean face_in_view)
{
  self->face_in_view = face_in_view;
}

GstClockTime
srcirls_clip_get_end (SrcirlsClip *self)
{
  GstClockTime end = get_supply (self).end;

  if (self->is_past_stop)
    return self->options.stop;
  return MIN (self->frame.time +
          MAX (self->frame.duration, end > self->stamp ? end - self->stamp : 0),
      self->options.stop);
}

gchar *
srcirls_clip_get_warning (SrcirlsClip *self)
{
  return self->is_past_stop ? NULL : srcirls_input_get_warning (self->input);
}
