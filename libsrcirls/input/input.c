#include "input/input.h"

#include <gst/video/video.h>
#include <string.h>

#include "base/error.h"
#include "base/log.h"
#include "image/hdr.h"
#include "input/connection.h"
#include "input/demuxers.h"
#include "input/explain.h"
#include "input/rtsp.h"
#include "input/timeline.h"

SRCIRLS_LOG_CATEGORY ("srcirlsinput", "The video input");

#define BASE_PLUGINS "gstreamer1.0-plugins-base"
#define STOP_TIMEOUT (10 * G_TIME_SPAN_SECOND)

#define MAX_PICTURE_DELAY (GST_SECOND / 4)

/* Frames just after a key frame may need the group before it. */
#define SEEK_MARGIN GST_SECOND

/* By which a whole file may fall short of the length that it states. */
#define LENGTH_TOLERANCE GST_SECOND

/* Between the frames that a gate passes while something happens. */
#define MAX_GAP (130 * GST_MSECOND)

/* GstAutoplugSelectResult, which is in no installed header. */
enum {
  AUTOPLUG_TRY,
  AUTOPLUG_EXPOSE,
  AUTOPLUG_SKIP,
};

struct _SrcirlsInputBin {
  GstBin parent;

  SrcirlsInputOptions options;
  gchar *path; /* of a file, or NULL */
  SrcirlsTimeline *timeline;
  GstClockTime stated_length; /* if the demuxer does not report it; or 0 */

  /* The bin owns these. The parser is a decodebin that stops short of
   * decoding. */
  GstElement *source, *parser, *convert;
  GstPad *video_inlet;
  gboolean has_asked; /* for the seek; the video's thread owns it */
  gint is_closing;    /* atomic */

  /* Under the object lock. */
  SrcirlsContainer container;
  GstCaps *missing; /* of a stream that nothing installed can read */
  guint n_sounds;
  GArray *holds; /* Hold; NULL after the seek */
};

/* A probe that keeps a stream back until the seek. */
typedef struct {
  GstPad *pad;
  gulong probe;
} Hold;

G_DEFINE_TYPE (SrcirlsInputBin, srcirls_input, GST_TYPE_BIN)

static gboolean
has_type (const GstCaps *caps, const gchar *prefix)
{
  return gst_caps_get_size (caps) > 0 &&
      g_str_has_prefix (
          gst_structure_get_name (gst_caps_get_structure (caps, 0)), prefix);
}

static SrcirlsContainer
get_container (SrcirlsInputBin *self)
{
  GST_OBJECT_LOCK (self);
  SrcirlsContainer container = self->container;
  GST_OBJECT_UNLOCK (self);
  return container;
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
  if (self->path && names_streams (caps))
    GST_ELEMENT_ERROR (self, STREAM, WRONG_TYPE,
        ("it is a playlist; give the files or the addresses in it"), (NULL));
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

static void
link_decoded (GstElement *decoder, GstPad *pad, GstElement *next)
{
  g_autoptr (GstPad) input = gst_element_get_static_pad (next, "sink");

  gst_pad_link (pad, input);
}

/* Adds @decoder ! @last, and times the stream that will enter at @inlet. */
static void
add_branch (SrcirlsInputBin *self, GstElement *decoder, GstElement *last,
    GstPad *inlet, const gchar *pad_name)
{
  g_autoptr (GstPad) outlet = gst_element_get_static_pad (last, "src");

  gst_bin_add_many (GST_BIN (self), decoder, last, NULL);
  g_signal_connect (decoder, "pad-added", G_CALLBACK (link_decoded), last);
  g_signal_connect (decoder, "unknown-type", G_CALLBACK (note_missing), self);
  if (!self->options.live)
    srcirls_timeline_add_stream (
        self->timeline, inlet, outlet, last == self->convert);
  gst_element_add_pad (
      GST_ELEMENT (self), gst_ghost_pad_new (pad_name, outlet));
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

static gboolean
can_seek (SrcirlsInputBin *self)
{
  SrcirlsContainer container = get_container (self);

  return self->path &&
      (container == SRCIRLS_CONTAINER_MP4 ||
          container == SRCIRLS_CONTAINER_MATROSKA);
}

static void
seek_to_start (GstElement *element, gpointer pad)
{
  SrcirlsInputBin *self = SRCIRLS_INPUT_BIN (element);
  GstClockTime start = srcirls_timeline_to_stream_time (
      self->timeline, self->options.start - SEEK_MARGIN);

  GST_STATE_LOCK (self);
  if (!gst_pad_send_event (pad,
          gst_event_new_seek (1, GST_FORMAT_TIME,
              GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, GST_SEEK_TYPE_SET,
              (gint64) start, GST_SEEK_TYPE_NONE, 0)))
    GST_INFO_OBJECT (self, "cannot seek, so reading from the start");

  GST_OBJECT_LOCK (self);
  g_autoptr (GArray) holds = g_steal_pointer (&self->holds);
  GST_OBJECT_UNLOCK (self);

  for (guint i = 0; i < holds->len; i++) {
    const Hold *hold = &g_array_index (holds, Hold, i);

    gst_pad_remove_probe (hold->pad, hold->probe);
  }
  GST_STATE_UNLOCK (self);
}

/* The seek waits for the first packet, which tells where the file's time
 * starts. */
static GstPadProbeReturn
ask_for_seek (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  SrcirlsInputBin *self = data;

  if (!self->has_asked)
    gst_element_call_async (GST_ELEMENT (self), seek_to_start,
        gst_object_ref (pad), gst_object_unref);
  self->has_asked = TRUE;
  return GST_PAD_PROBE_OK;
}

/* Sound is held from its first event: decodebin gives up for good on a decoder
 * that a flush meets while it is being plugged in. */
static void
hold_for_seek (SrcirlsInputBin *self, GstPad *pad, gboolean is_video)
{
  if (self->options.start <= SEEK_MARGIN || !can_seek (self))
    return;

  GST_OBJECT_LOCK (self);
  if (self->holds) {
    Hold hold = { gst_object_ref (pad),
      gst_pad_add_probe (pad,
          is_video ? GST_PAD_PROBE_TYPE_BLOCK | GST_PAD_PROBE_TYPE_BUFFER
                   : GST_PAD_PROBE_TYPE_BLOCK_DOWNSTREAM,
          is_video ? ask_for_seek : NULL, self, NULL) };

    g_array_append_val (self->holds, hold);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
link_sound (SrcirlsInputBin *self, GstPad *pad)
{
  GstElement *decoder = gst_element_factory_make ("decodebin", NULL);
  GstElement *last = gst_element_factory_make ("identity", NULL);
  g_autoptr (GstPad) inlet = gst_element_get_static_pad (decoder, "sink");
  g_autoptr (GstPad) decoded = gst_element_get_static_pad (last, "sink");

  gst_pad_add_probe (decoded,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
      fill_empty_sound, NULL, NULL);
  GST_OBJECT_LOCK (self);
  g_autofree gchar *name = g_strdup_printf ("sound_%u", self->n_sounds++);
  GST_OBJECT_UNLOCK (self);

  add_branch (self, decoder, last, inlet, name);
  gst_element_sync_state_with_parent (last);
  gst_element_sync_state_with_parent (decoder);
  gst_pad_link (pad, inlet);
  hold_for_seek (self, pad, FALSE);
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
      self->options.live && get_container (self) == SRCIRLS_CONTAINER_MULTIPART
      ? drop_late_pictures (self, parsed)
      : gst_object_ref (parsed);

  /* For a second video stream this fails, and the stream is dropped. */
  if (gst_pad_link_full (pad, self->video_inlet, GST_PAD_LINK_CHECK_NOTHING) ==
      GST_PAD_LINK_OK)
    hold_for_seek (self, pad, TRUE);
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
  if ((self->path || self->options.no_playlists) &&
      (strstr (class, "Adaptive") || strstr (class, "Network")))
    return AUTOPLUG_SKIP;
  return strstr (class, "Decoder") && !strstr (class, "Demux") ? AUTOPLUG_EXPOSE
                                                               : AUTOPLUG_TRY;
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

static void
set_up_parser (SrcirlsInputBin *self)
{
  GstElement *parser = self->parser;
  g_autoptr (GstElement) typefind =
      gst_bin_get_by_name (GST_BIN (parser), "typefind");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (typefind, "src");

  g_signal_connect (typefind, "have-type", G_CALLBACK (hold_data), pad);
  g_signal_connect_after (
      typefind, "have-type", G_CALLBACK (release_data), pad);
  g_signal_connect (
      parser, "autoplug-select", G_CALLBACK (stop_before_decoder), self);
  g_signal_connect (parser, "unknown-type", G_CALLBACK (note_missing), self);
  g_signal_connect (parser, "pad-added", G_CALLBACK (link_stream), self);
  g_signal_connect (parser, "no-more-pads", G_CALLBACK (check_for_video), self);
}

static void
set_up_decoder (SrcirlsInputBin *self, GstElement *decoder)
{
  static const gchar *const names[] = { "max-threads", "threads", "n-threads" };
  GObjectClass *class = G_OBJECT_GET_CLASS (decoder);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (self->options.decoder_threads > 0 &&
        g_object_class_find_property (class, names[i]))
      g_object_set (decoder, names[i], self->options.decoder_threads, NULL);
  /* Or it paints each frame over the last, which may still be in use. */
  if (get_container (self) == SRCIRLS_CONTAINER_GIF &&
      g_object_class_find_property (class, "direct-rendering"))
    g_object_set (decoder, "direct-rendering", FALSE, NULL);
}

static void
srcirls_input_deep_element_added (
    GstBin *bin, GstBin *parent, GstElement *element)
{
  SrcirlsInputBin *self = SRCIRLS_INPUT_BIN (bin);
  SrcirlsContainer container = srcirls_demuxer_get_container (element);

  if (GST_IS_VIDEO_DECODER (element)) {
    set_up_decoder (self, element);
  } else if (container != SRCIRLS_CONTAINER_NONE &&
      GST_ELEMENT (parent) == self->parser) {
    GST_OBJECT_LOCK (self);
    self->container = container;
    GST_OBJECT_UNLOCK (self);
    srcirls_demuxer_prepare (element, &self->stated_length);
    if (!self->options.live)
      srcirls_timeline_watch (self->timeline, element);
  }
  GST_BIN_CLASS (srcirls_input_parent_class)
      ->deep_element_added (bin, parent, element);
}

static gchar *
explain_error (SrcirlsInputBin *self, GstMessage *message, const GError *error)
{
  GST_OBJECT_LOCK (self);
  g_autoptr (GstCaps) missing =
      self->missing ? gst_caps_ref (self->missing) : NULL;
  GST_OBJECT_UNLOCK (self);

  gchar *refusal = srcirls_connection_explain_refusal (self->source);

  if (refusal)
    return refusal;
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
    /* Such as a camera that hangs up before it has answered our goodbye. */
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

  /* A pipeline that is playing plays on while this starts. One that starts with
   * it must know, or it would spin until the first frame. */
  if (transition == GST_STATE_CHANGE_NULL_TO_READY && parent)
    g_object_set (element, "async-handling",
        GST_STATE (parent) == GST_STATE_PLAYING, NULL);
  if (GST_STATE_TRANSITION_CURRENT (transition) >= GST_STATE_PAUSED &&
      is_stopping (element)) {
    g_atomic_int_set (&self->is_closing, TRUE);
    srcirls_rtsp_prepare_to_close (self->source);
  }
  return GST_ELEMENT_CLASS (srcirls_input_parent_class)
      ->change_state (element, transition);
}

static void
srcirls_input_finalize (GObject *object)
{
  SrcirlsInputBin *self = SRCIRLS_INPUT_BIN (object);

  g_free (self->path);
  srcirls_timeline_free (self->timeline);
  gst_clear_object (&self->video_inlet);
  gst_clear_caps (&self->missing);
  g_clear_pointer (&self->holds, g_array_unref);
  G_OBJECT_CLASS (srcirls_input_parent_class)->finalize (object);
}

static void
srcirls_input_class_init (SrcirlsInputBinClass *class)
{
  G_OBJECT_CLASS (class)->finalize = srcirls_input_finalize;
  GST_ELEMENT_CLASS (class)->post_message = srcirls_input_post_message;
  GST_ELEMENT_CLASS (class)->change_state = srcirls_input_change_state;
  GST_BIN_CLASS (class)->deep_element_added = srcirls_input_deep_element_added;
}

static void
clear_hold (gpointer hold)
{
  gst_object_unref (((Hold *) hold)->pad);
}

static void
srcirls_input_init (SrcirlsInputBin *self)
{
  self->timeline = srcirls_timeline_new ();
  self->holds = g_array_new (FALSE, FALSE, sizeof (Hold));
  g_array_set_clear_func (self->holds, clear_hold);
}

static GstPadProbeReturn
keep_flush_inside (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  return info->type & GST_PAD_PROBE_TYPE_EVENT_FLUSH ? GST_PAD_PROBE_DROP
                                                     : GST_PAD_PROBE_OK;
}

SrcirlsInputBin *
srcirls_input_new (const SrcirlsAddress *address,
    const SrcirlsInputOptions *options, GError **error)
{
  g_autoptr (GstElement) parser = NULL, decoder = NULL, convert = NULL;
  g_autoptr (GstElement) source = NULL;

  if (!(parser = srcirls_element_new ("decodebin", BASE_PLUGINS, error)) ||
      !(decoder = srcirls_element_new ("decodebin", BASE_PLUGINS, error)) ||
      !(convert = srcirls_element_new ("videoconvert", BASE_PLUGINS, error)) ||
      !(source = srcirls_connection_new (address, options->live, error)))
    return NULL;

  SrcirlsInputBin *self =
      gst_object_ref_sink (g_object_new (SRCIRLS_TYPE_INPUT, NULL));
  g_autoptr (GstPad) outlet = gst_element_get_static_pad (convert, "src");

  /* Without our plugin all is decoded, which gives the same results. */
  GstElement *gate = options->gated
      ? gst_element_factory_make_full (
            "srcirlsgate", "max-gap", (guint64) MAX_GAP, NULL)
      : NULL;

  self->options = *options;
  self->path =
      address->is_file ? g_filename_from_uri (address->uri, NULL, NULL) : NULL;
  self->source = source;
  self->parser = parser;
  self->convert = convert;
  self->video_inlet =
      gst_element_get_static_pad (gate ? gate : decoder, "sink");

  gst_bin_add_many (GST_BIN (self), source, parser, gate, NULL);
  srcirls_connection_link (source, parser);
  set_up_parser (self);
  add_branch (self, decoder, convert, self->video_inlet, "src");
  if (options->sdr)
    srcirls_hdr_map_input_of (convert);
  if (gate)
    gst_element_link (gate, decoder);
  gst_pad_add_probe (outlet,
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM | GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      keep_flush_inside, NULL, NULL);
  return self;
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

static GstClockTime
query_duration (SrcirlsInputBin *self)
{
  gint64 reported = 0;

  gst_pad_peer_query_duration (self->video_inlet, GST_FORMAT_TIME, &reported);

  GstClockTime duration =
      MAX ((GstClockTime) MAX (reported, 0), self->stated_length);

  return duration > 0 ? srcirls_timeline_get_end (self->timeline, duration)
                      : GST_CLOCK_TIME_NONE;
}

SrcirlsInputInfo
srcirls_input_get_info (SrcirlsInputBin *self)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (self->convert, "src");
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  SrcirlsInputInfo info = {
    .duration = query_duration (self),
    .first_picture = srcirls_timeline_get_first_picture (self->timeline),
    .fps_d = 1,
    .can_seek = can_seek (self),
  };

  if (caps)
    gst_structure_get_fraction (gst_caps_get_structure (caps, 0), "framerate",
        &info.fps_n, &info.fps_d);
  GST_OBJECT_LOCK (self);
  info.n_sounds = self->n_sounds;
  GST_OBJECT_UNLOCK (self);
  return info;
}

/* Demuxers take a file that was cut off for one that is complete. Every stream
 * counts, since sound may outlast the picture. */
gchar *
srcirls_input_describe_cut (SrcirlsInputBin *self)
{
  SrcirlsContainer container = get_container (self);
  GstClockTime stated = query_duration (self);
  GstClockTime reached = srcirls_timeline_get_reached (self->timeline);

  if (container == SRCIRLS_CONTAINER_MPEG)
    return self->path && srcirls_ends_inside_packet (self->path)
        ? g_strdup ("it ends inside a packet; the file may be cut off")
        : NULL;
  if (container == SRCIRLS_CONTAINER_NONE || reached == 0 ||
      !GST_CLOCK_TIME_IS_VALID (stated) || reached + LENGTH_TOLERANCE >= stated)
    return NULL;
  return g_strdup_printf (
      "it ends after %.1f of %.1f seconds; the file may be cut off",
      (gdouble) reached / GST_SECOND, (gdouble) stated / GST_SECOND);
}
