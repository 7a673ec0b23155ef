#include "input/input.h"

#include <gio/gio.h>
#include <string.h>

#include "base/error.h"
#include "base/log.h"
#include "image/hdr.h"
#include "input/connection.h"
#include "input/decoder.h"
#include "input/explain.h"
#include "input/recording.h"
#include "input/retime.h"
#include "input/rtsp.h"

SRCIRLS_LOG_CATEGORY ("srcirlsinput", "The video input");

#define BASE_PLUGINS "gstreamer1.0-plugins-base"
#define STOP_TIMEOUT (10 * G_TIME_SPAN_SECOND)

#define MAX_PICTURE_DELAY (GST_SECOND / 4)

/* Between the frames that a gate passes while something happens. */
#define MAX_GAP (130 * GST_MSECOND)

struct _SrcirlsInputBin {
  GstBin parent;

  SrcirlsInputOptions options;
  SrcirlsOrigin origin;
  GstElement *convert;     /* the bin owns it */
  SrcirlsDecoder *decoder; /* likewise */
  gint is_closing;         /* atomic */

  SrcirlsRecording *recording; /* of a file; or NULL */

  /* Of a stream. The bin owns the source. */
  GstElement *source;
  GstPad *video_inlet;
  GstPad *typed; /* its stream lock is held while the parser is plugged in */
  gboolean is_pipe;
  gint is_motion_jpeg, n_videos, n_sounds, n_lost_sounds; /* atomic */

  GstCaps *missing; /* that nothing installed reads; under the object lock */
};

G_DEFINE_TYPE (SrcirlsInputBin, srcirls_input, GST_TYPE_BIN)

static gboolean
has_type (const GstCaps *caps, const gchar *prefix)
{
  return gst_caps_get_size (caps) > 0 &&
      g_str_has_prefix (
          gst_structure_get_name (gst_caps_get_structure (caps, 0)), prefix);
}

static gboolean
names_streams (const GstCaps *caps)
{
  return has_type (caps, "application/x-hls") ||
      has_type (caps, "application/dash") || has_type (caps, "application/sdp");
}

static void
note_missing (
    GstElement *decodebin, GstPad *pad, GstCaps *caps, SrcirlsInputBin *self)
{
  GST_INFO_OBJECT (self, "nothing reads %" GST_PTR_FORMAT, caps);
  if (has_type (caps, "audio/"))
    g_atomic_int_inc (&self->n_lost_sounds);
  else if (self->is_pipe && names_streams (caps))
    GST_ELEMENT_ERROR (
        self, STREAM, WRONG_TYPE, (SRCIRLS_NO_PLAYLIST_FILE), (NULL));
  else if (self->options.no_playlists && names_streams (caps))
    GST_ELEMENT_ERROR (
        self, STREAM, WRONG_TYPE, (SRCIRLS_NO_PLAYLIST_CAMERA), (NULL));
  GST_OBJECT_LOCK (self);
  if (has_type (caps, "video/") || has_type (caps, "multipart/") ||
      (!self->missing &&
          (has_type (caps, "application/") || has_type (caps, "image/"))))
    gst_caps_replace (&self->missing, caps);
  GST_OBJECT_UNLOCK (self);
}

static GstElement *
add_decoder (SrcirlsInputBin *self)
{
  GstElement *decoder = srcirls_decoder_new (self->options.decoder_threads);

  gst_bin_add (GST_BIN (self), decoder);
  self->decoder = SRCIRLS_DECODER (decoder);
  return decoder;
}

/* Adds [gate] ! decoder before the converter, and returns the first of them. */
static GstElement *
add_video_decoder (SrcirlsInputBin *self)
{
  GstElement *decoder = add_decoder (self);
  /* Without our plugin all is decoded, which gives the same results. */
  GstElement *gate = self->options.gated
      ? gst_element_factory_make_full (
            "srcirlsgate", "max-gap", (guint64) MAX_GAP, NULL)
      : NULL;

  gst_element_link (decoder, self->convert);
  if (!gate)
    return decoder;
  gst_bin_add (GST_BIN (self), gate);
  gst_element_link (gate, decoder);
  return gate;
}

/* Makes the output of @last a pad of the bin. */
static void
add_outlet (SrcirlsInputBin *self, GstElement *last, const gchar *name)
{
  g_autoptr (GstPad) outlet = gst_element_get_static_pad (last, "src");

  if (!self->options.live)
    srcirls_retime (outlet, last == self->convert, &self->origin);
  gst_element_add_pad (GST_ELEMENT (self), gst_ghost_pad_new (name, outlet));
}

/* Trimming can leave a sound track with no sound, of which a muxer would make a
 * broken file. Such a track gets a moment of silence. */
static GstPadProbeReturn
fill_empty_sound (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  const gsize n_samples = 1920;
  GstSegment segment;

  if (info->type & GST_PAD_PROBE_TYPE_BUFFER)
    return GST_PAD_PROBE_REMOVE;
  if (GST_EVENT_TYPE (info->data) != GST_EVENT_EOS)
    return GST_PAD_PROBE_OK;

  g_autoptr (GstCaps) caps = gst_caps_from_string (
      "audio/x-raw, format=S8, layout=interleaved, rate=48000, channels=1");

  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_pad_send_event (pad, gst_event_new_stream_start ("silence"));
  gst_pad_send_event (pad, gst_event_new_caps (caps));
  gst_pad_send_event (pad, gst_event_new_segment (&segment));
  gst_pad_chain (
      pad, gst_buffer_new_wrapped (g_malloc0 (n_samples), n_samples));
  return GST_PAD_PROBE_OK;
}

/* Adds the next pad "sound_N", and returns the element that leads to it. */
static GstElement *
add_sound_outlet (SrcirlsInputBin *self)
{
  GstElement *last = gst_element_factory_make ("identity", NULL);
  g_autofree gchar *name =
      g_strdup_printf ("sound_%d", g_atomic_int_add (&self->n_sounds, 1));

  gst_pad_add_probe (last->sinkpads->data,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
      fill_empty_sound, NULL, NULL);
  gst_bin_add (GST_BIN (self), last);
  add_outlet (self, last, name);
  return last;
}

/* Files */

static gboolean
join_lenses (SrcirlsInputBin *self, GError **error)
{
  const GPtrArray *lenses = self->recording->lenses;
  g_autoptr (GstElement) mixer =
      srcirls_element_new ("compositor", BASE_PLUGINS, error);

  if (!mixer)
    return FALSE;
  gst_util_set_object_arg (G_OBJECT (mixer), "background", "black");
  gst_util_set_object_arg (G_OBJECT (mixer), "start-time-selection", "first");
  gst_bin_add (GST_BIN (self), mixer);
  gst_element_link (mixer, self->convert);
  for (gint i = 0; i < (gint) lenses->len; i++) {
    g_autoptr (GstPad) pad = gst_element_request_pad_simple (mixer, "sink_%u");
    GstElement *decoder = add_decoder (self);

    g_object_set (pad, "xpos", i * self->recording->lens_width, NULL);
    gst_element_link (lenses->pdata[i], decoder);
    gst_pad_link (decoder->srcpads->data, pad);
  }
  return TRUE;
}

static gboolean
link_recording (SrcirlsInputBin *self, GError **error)
{
  const GPtrArray *lenses = self->recording->lenses;

  for (guint i = 0; i < lenses->len; i++)
    gst_bin_add (GST_BIN (self), lenses->pdata[i]);
  if (lenses->len > 1)
    return join_lenses (self, error);
  gst_element_link (lenses->pdata[0], add_video_decoder (self));
  return TRUE;
}

/* Not before the bin starts, so that its user can hear of the pads. */
static void
add_sounds_of_file (SrcirlsInputBin *self)
{
  const GPtrArray *sounds = self->recording->sounds;

  for (guint i = self->n_sounds; i < sounds->len; i++) {
    gst_bin_add (GST_BIN (self), sounds->pdata[i]);
    gst_element_link (sounds->pdata[i], add_sound_outlet (self));
  }
}

/* Streams */

static void
link_decoded (GstElement *decoder, GstPad *pad, GstElement *next)
{
  gst_pad_link (pad, next->sinkpads->data);
}

static void
link_sound (SrcirlsInputBin *self, GstPad *pad)
{
  GstElement *last = add_sound_outlet (self);
  GstElement *decoder = gst_element_factory_make ("decodebin", NULL);

  gst_bin_add (GST_BIN (self), decoder);
  g_signal_connect (decoder, "pad-added", G_CALLBACK (link_decoded), last);
  g_signal_connect (decoder, "unknown-type", G_CALLBACK (note_missing), self);
  gst_element_sync_state_with_parent (last);
  gst_element_sync_state_with_parent (decoder);
  gst_pad_link (pad, decoder->sinkpads->data);
}

/* A decoder that is too slow would let Motion JPEG pile up in the network's
 * buffers, unseen. Each picture stands alone, so old ones can be dropped. */
static GstPad *
drop_late_pictures (SrcirlsInputBin *self, GstPad *pad)
{
  GstElement *queue = gst_element_factory_make ("queue", NULL);
  g_autoptr (GstPad) input = gst_element_get_static_pad (queue, "sink");

  gst_util_set_object_arg (G_OBJECT (queue), "leaky", "downstream");
  g_object_set (queue, "max-size-time", MAX_PICTURE_DELAY, NULL);
  gst_bin_add (GST_BIN (self), queue);
  gst_element_sync_state_with_parent (queue);
  gst_pad_link (pad, input);
  return gst_element_get_static_pad (queue, "src");
}

static void
link_video (SrcirlsInputBin *self, GstPad *parsed)
{
  g_autoptr (GstPad) pad =
      self->options.live && g_atomic_int_get (&self->is_motion_jpeg)
      ? drop_late_pictures (self, parsed)
      : gst_object_ref (parsed);

  /* For a second video stream this fails, and the stream is dropped. */
  gst_pad_link_full (pad, self->video_inlet, GST_PAD_LINK_CHECK_NOTHING);
  g_atomic_int_inc (&self->n_videos);
}

static void
link_stream (GstElement *parser, GstPad *pad, SrcirlsInputBin *self)
{
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (pad);
  g_autoptr (GstCaps) caps =
      current ? gst_caps_ref (current) : gst_pad_query_caps (pad, NULL);

  GST_INFO_OBJECT (self, "a stream of %" GST_PTR_FORMAT, caps);
  if (has_type (caps, "video/") || has_type (caps, "image/"))
    link_video (self, pad);
  else if (self->options.sound && has_type (caps, "audio/"))
    link_sound (self, pad);
}

static void
check_for_video (GstElement *parser, SrcirlsInputBin *self)
{
  if (!gst_pad_is_linked (self->video_inlet))
    GST_ELEMENT_ERROR (self, STREAM, CODEC_NOT_FOUND, (NULL), (NULL));
}

static gint
stop_before_decoder (GstElement *parser, GstPad *pad, GstCaps *caps,
    GstElementFactory *factory, SrcirlsInputBin *self)
{
  const gchar *class =
      gst_element_factory_get_metadata (factory, GST_ELEMENT_METADATA_KLASS);

  /* A playlist or a session description names streams on the network. */
  if ((self->is_pipe || self->options.no_playlists) &&
      strstr (class, "Demux") &&
      (strstr (class, "Adaptive") || strstr (class, "Network")))
    return SRCIRLS_AUTOPLUG_SKIP;
  return strstr (class, "Decoder") && !strstr (class, "Demux")
      ? SRCIRLS_AUTOPLUG_EXPOSE
      : SRCIRLS_AUTOPLUG_TRY;
}

/* decodebin swallows the error of a demuxer that fails while it is still being
 * plugged in, as on an MP4 with no index. So the demuxer gets no data until
 * then. */
static void
hold_data (GstElement *typefind, guint certainty, GstCaps *caps, GstPad *pad)
{
  GST_PAD_STREAM_LOCK (pad);
}

static void
release_data (GstElement *typefind, guint certainty, GstCaps *caps, GstPad *pad)
{
  GST_PAD_STREAM_UNLOCK (pad);
}

/* Motion JPEG over HTTP carries no times. */
static GstPadProbeReturn
stamp_arrival (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstClockTime now = gst_util_get_timestamp (), *first = data;

  *first = MIN (*first, now);
  if (!GST_BUFFER_PTS_IS_VALID (info->data)) {
    info->data = gst_buffer_make_writable (info->data);
    GST_BUFFER_PTS (info->data) = now - *first;
  }
  return GST_PAD_PROBE_OK;
}

static void
set_up_motion_jpeg (GstBin *parser, GstElement *element, SrcirlsInputBin *self)
{
  GstClockTime first = GST_CLOCK_TIME_NONE;

  if (!g_str_equal (G_OBJECT_TYPE_NAME (element), "GstMultipartDemux"))
    return;
  g_atomic_int_set (&self->is_motion_jpeg, TRUE);
  /* Or decodebin holds back ten seconds, waiting for more streams. */
  g_object_set (element, "single-stream", TRUE, NULL);
  gst_pad_add_probe (element->sinkpads->data, GST_PAD_PROBE_TYPE_BUFFER,
      stamp_arrival, g_memdup2 (&first, sizeof first), g_free);
}

/* The parser is a decodebin that stops short of decoding. */
static void
set_up_parser (SrcirlsInputBin *self, GstElement *parser)
{
  g_autoptr (GstElement) typefind =
      gst_bin_get_by_name (GST_BIN (parser), "typefind");

  self->typed = gst_element_get_static_pad (typefind, "src");
  g_signal_connect (typefind, "have-type", G_CALLBACK (hold_data), self->typed);
  g_signal_connect_after (
      typefind, "have-type", G_CALLBACK (release_data), self->typed);
  g_signal_connect (
      parser, "autoplug-select", G_CALLBACK (stop_before_decoder), self);
  g_signal_connect (parser, "unknown-type", G_CALLBACK (note_missing), self);
  g_signal_connect (parser, "pad-added", G_CALLBACK (link_stream), self);
  g_signal_connect (parser, "no-more-pads", G_CALLBACK (check_for_video), self);
  g_signal_connect (
      parser, "element-added", G_CALLBACK (set_up_motion_jpeg), self);
}

static gboolean
open_stream (
    SrcirlsInputBin *self, const SrcirlsAddress *address, GError **error)
{
  g_autoptr (GstElement) source =
      srcirls_connection_new (address, self->options.live, error);

  if (!source)
    return FALSE;

  GstElement *parser = gst_element_factory_make ("decodebin", NULL);

  self->source = source;
  self->is_pipe = address->is_file;
  self->video_inlet =
      gst_element_get_static_pad (add_video_decoder (self), "sink");
  gst_bin_add_many (GST_BIN (self), source, parser, NULL);
  srcirls_connection_link (source, parser);
  set_up_parser (self, parser);
  return TRUE;
}

/* The bin */

static gchar *
explain_error (SrcirlsInputBin *self, GstMessage *message, const GError *error)
{
  GST_OBJECT_LOCK (self);
  g_autoptr (GstCaps) missing =
      self->missing ? gst_caps_ref (self->missing) : NULL;
  GST_OBJECT_UNLOCK (self);

  gchar *refusal =
      self->source ? srcirls_connection_explain_refusal (self->source) : NULL;

  if (refusal)
    return refusal;
  if (SRCIRLS_IS_DECODER (GST_MESSAGE_SRC (message)))
    return g_strdup (error->message);
  if (g_error_matches (error, GST_CORE_ERROR, GST_CORE_ERROR_MISSING_PLUGIN) ||
      g_error_matches (
          error, GST_STREAM_ERROR, GST_STREAM_ERROR_CODEC_NOT_FOUND))
    return missing ? srcirls_explain_missing (missing)
                   : g_strdup ("it holds no video");
  return srcirls_explain_message (message);
}

static gboolean
srcirls_input_post_message (GstElement *element, GstMessage *message)
{
  SrcirlsInputBin *self = SRCIRLS_INPUT_BIN (element);

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    g_autoptr (GError) error = NULL;

    gst_message_parse_error (message, &error, NULL);
    /* Errors while closing do not matter: cameras often hang up early. */
    if (g_atomic_int_get (&self->is_closing)) {
      GST_INFO_OBJECT (self, "while closing: %s", error->message);
      gst_message_unref (message);
      return TRUE;
    }

    g_autofree gchar *text = explain_error (self, message, error);
    g_autoptr (GError) plain =
        g_error_new_literal (error->domain, error->code, text);

    gst_message_take (
        &message, gst_message_new_error (GST_OBJECT (self), plain, NULL));
  }
  return GST_ELEMENT_CLASS (srcirls_input_parent_class)
      ->post_message (element, message);
}

static gboolean
is_stopping (GstElement *element)
{
  g_autoptr (GstObject) parent = gst_object_get_parent (GST_OBJECT (element));

  return GST_STATE_TARGET (element) < GST_STATE_PAUSED ||
      (parent && is_stopping (GST_ELEMENT (parent)));
}

static GstStateChangeReturn
srcirls_input_change_state (GstElement *element, GstStateChange transition)
{
  SrcirlsInputBin *self = SRCIRLS_INPUT_BIN (element);
  g_autoptr (GstObject) parent = gst_object_get_parent (GST_OBJECT (element));

  /* If the pipeline is playing already, it must not wait for this bin to start.
   * If both start together it must wait, or it would spin until the first
   * frame. */
  if (transition == GST_STATE_CHANGE_NULL_TO_READY && parent)
    g_object_set (element, "async-handling",
        GST_STATE (parent) == GST_STATE_PLAYING, NULL);
  if (transition == GST_STATE_CHANGE_NULL_TO_READY && self->recording)
    add_sounds_of_file (self);
  if (GST_STATE_TRANSITION_CURRENT (transition) >= GST_STATE_PAUSED &&
      is_stopping (element)) {
    g_atomic_int_set (&self->is_closing, TRUE);
    if (GST_IS_BIN (self->source)) {
      /* decodebin leaks if it is flushed while it plugs in a stream. */
      GST_PAD_STREAM_LOCK (self->typed);
      srcirls_rtsp_prepare_to_close (self->source);
      GST_PAD_STREAM_UNLOCK (self->typed);
    }
  }
  return GST_ELEMENT_CLASS (srcirls_input_parent_class)
      ->change_state (element, transition);
}

static void
srcirls_input_finalize (GObject *object)
{
  SrcirlsInputBin *self = SRCIRLS_INPUT_BIN (object);

  g_clear_pointer (&self->recording, srcirls_recording_free);
  gst_clear_object (&self->video_inlet);
  gst_clear_object (&self->typed);
  gst_clear_caps (&self->missing);
  G_OBJECT_CLASS (srcirls_input_parent_class)->finalize (object);
}

static void
srcirls_input_class_init (SrcirlsInputBinClass *class)
{
  G_OBJECT_CLASS (class)->finalize = srcirls_input_finalize;
  GST_ELEMENT_CLASS (class)->post_message = srcirls_input_post_message;
  GST_ELEMENT_CLASS (class)->change_state = srcirls_input_change_state;
}

static void
srcirls_input_init (SrcirlsInputBin *self)
{
  self->origin = SRCIRLS_NO_ORIGIN;
}

static GstPadProbeReturn
watch_outlet (GstPad *pad, GstPadProbeInfo *info, gpointer self)
{
  if (info->type & GST_PAD_PROBE_TYPE_EVENT_FLUSH)
    return GST_PAD_PROBE_DROP;

  g_autofree gchar *warning = GST_EVENT_TYPE (info->data) == GST_EVENT_EOS
      ? srcirls_input_get_warning (self)
      : NULL;

  if (warning)
    GST_ELEMENT_WARNING (self, STREAM, DEMUX, ("%s", warning), (NULL));
  return GST_PAD_PROBE_OK;
}

/* Only the server can tell whether a web address is a file or a stream. */
static gboolean
open_address (
    SrcirlsInputBin *self, const SrcirlsAddress *address, GError **error)
{
  g_autofree gchar *path = g_filename_from_uri (address->uri, NULL, NULL);
  g_autoptr (GError) failure = NULL;

  if (path ? !g_file_test (path, G_FILE_TEST_IS_REGULAR)
           : self->options.live ||
              !g_str_has_prefix (g_uri_peek_scheme (address->uri), "http"))
    return open_stream (self, address, error);
  self->recording = srcirls_recording_open (address, &self->options, &failure);
  if (self->recording)
    return link_recording (self, error);
  if (!path &&
      g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE))
    return open_stream (self, address, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

SrcirlsInputBin *
srcirls_input_new (const SrcirlsAddress *address,
    const SrcirlsInputOptions *options, GError **error)
{
  g_autoptr (GstElement) trial = NULL, convert = NULL;

  if (!(trial = srcirls_element_new ("decodebin", BASE_PLUGINS, error)) ||
      !(convert = srcirls_element_new ("videoconvert", BASE_PLUGINS, error)))
    return NULL;

  g_autoptr (SrcirlsInputBin) self =
      gst_object_ref_sink (g_object_new (SRCIRLS_TYPE_INPUT, NULL));

  self->options = *options;
  self->convert = convert;
  gst_bin_add (GST_BIN (self), convert);
  add_outlet (self, convert, "src");
  if (options->sdr)
    srcirls_hdr_map_input_of (convert);
  gst_pad_add_probe (convert->srcpads->data,
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM | GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      watch_outlet, self, NULL);

  return open_address (self, address, error) ? g_steal_pointer (&self) : NULL;
}

void
srcirls_input_ignore_errors (SrcirlsInputBin *self)
{
  g_atomic_int_set (&self->is_closing, TRUE);
}

static void
stop_now (GstElement *element, gpointer stopped)
{
  gst_element_set_state (element, GST_STATE_NULL);
  g_async_queue_push (stopped, element);
}

gboolean
srcirls_input_stop (SrcirlsInputBin *self)
{
  g_autoptr (GAsyncQueue) stopped = g_async_queue_new ();

  gst_element_set_locked_state (GST_ELEMENT (self), TRUE);
  gst_element_call_async (GST_ELEMENT (self), stop_now,
      g_async_queue_ref (stopped), (GDestroyNotify) g_async_queue_unref);
  return g_async_queue_timeout_pop (stopped, STOP_TIMEOUT) != NULL;
}

static SrcirlsInputInfo
describe_stream (SrcirlsInputBin *self)
{
  g_autoptr (GstCaps) caps =
      gst_pad_get_current_caps (self->convert->srcpads->data);
  gint64 duration = 0;
  SrcirlsInputInfo info = {
    .fps_d = 1,
    .n_sounds = g_atomic_int_get (&self->n_sounds),
    .n_lost_sounds = g_atomic_int_get (&self->n_lost_sounds),
  };

  gst_pad_peer_query_duration (self->video_inlet, GST_FORMAT_TIME, &duration);
  info.duration = duration > 0 ? (GstClockTime) duration : GST_CLOCK_TIME_NONE;
  if (caps)
    gst_structure_get_fraction (gst_caps_get_structure (caps, 0), "framerate",
        &info.fps_n, &info.fps_d);
  return info;
}

const gchar *
srcirls_input_get_decoder (SrcirlsInputBin *self)
{
  const gchar *decoder = srcirls_decoder_get_name (self->decoder);

  return decoder ? decoder : "none";
}

SrcirlsInputInfo
srcirls_input_get_info (SrcirlsInputBin *self)
{
  SrcirlsInputInfo info =
      self->recording ? self->recording->info : describe_stream (self);

  info.decoder = srcirls_input_get_decoder (self);
  return info;
}

gchar *
srcirls_input_get_warning (SrcirlsInputBin *self)
{
  return self->recording
      ? srcirls_recording_get_warning (self->recording)
      : srcirls_explain_unread (1, g_atomic_int_get (&self->n_videos));
}
