#include "input/decoder.h"

#include <gst/video/video.h>

#include "input/explain.h"
#include "input/samples.h"

/* Of frames kept for a second try. Past it, a failure loses the frames up to
 * the next key frame. */
#define MAX_KEPT_BYTES (64 * 1024 * 1024)

struct _SrcirlsDecoder {
  GstBin parent;

  guint threads;
  GstElement *decodebin;  /* the bin owns it */
  GstPad *inlet, *outlet; /* likewise */

  /* Atomic. */
  const gchar *name;
  gint has_output, is_hardware, has_failed, avoids_hardware;
  gint is_repeating; /* frames up to the latest have been given already */

  /* The input's thread owns these. A decoder may still owe frames of the last
   * group when the next begins, so two groups are kept. */
  GQueue kept;
  guint n_in_older_group;
  gsize kept_bytes;

  GstClockTime latest; /* that was given; the output's thread owns it */
};

G_DEFINE_TYPE (SrcirlsDecoder, srcirls_decoder, GST_TYPE_BIN)

static gboolean
is_hardware (GstElementFactory *factory)
{
  const gchar *class =
      gst_element_factory_get_metadata (factory, GST_ELEMENT_METADATA_KLASS);

  return strstr (class, "Hardware") != NULL;
}

static gint
choose_element (GstElement *decodebin, GstPad *pad, GstCaps *caps,
    GstElementFactory *factory, SrcirlsDecoder *self)
{
  if (is_hardware (factory) && g_atomic_int_get (&self->avoids_hardware))
    return SRCIRLS_AUTOPLUG_SKIP;
  if (gst_element_factory_list_is_type (
          factory, GST_ELEMENT_FACTORY_TYPE_DECODER)) {
    g_atomic_pointer_set (
        &self->name, g_intern_string (GST_OBJECT_NAME (factory)));
    g_atomic_int_set (&self->is_hardware, is_hardware (factory));
    g_atomic_int_set (&self->has_failed, FALSE);
  }
  return SRCIRLS_AUTOPLUG_TRY;
}

static void
set_threads (GstBin *decodebin, GstElement *element, SrcirlsDecoder *self)
{
  static const gchar *const names[] = { "max-threads", "threads", "n-threads" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (self->threads > 0 && GST_IS_VIDEO_DECODER (element) &&
        g_object_class_find_property (G_OBJECT_GET_CLASS (element), names[i]))
      g_object_set (element, names[i], self->threads, NULL);
}

static GstPadProbeReturn
watch_output (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  SrcirlsDecoder *self = data;

  if (!(info->type & GST_PAD_PROBE_TYPE_BUFFER))
    return GST_EVENT_TYPE (info->data) == GST_EVENT_EOS &&
            g_atomic_int_get (&self->has_failed)
        ? GST_PAD_PROBE_DROP
        : GST_PAD_PROBE_OK;

  GstClockTime time = GST_BUFFER_PTS (info->data);

  if (srcirls_samples_is_hidden (info->data) ||
      (g_atomic_int_get (&self->is_repeating) &&
          GST_CLOCK_TIME_IS_VALID (self->latest) && time <= self->latest))
    return GST_PAD_PROBE_DROP;
  g_atomic_int_set (&self->is_repeating, FALSE);
  self->latest = time;
  return GST_PAD_PROBE_OK;
}

/* A converter accepts any memory, so this asks all the way downstream. */
static gboolean
is_readable (SrcirlsDecoder *self, GstPad *pad)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_autoptr (GstCaps) usable = gst_pad_peer_query_caps (self->outlet, caps);

  return !gst_caps_is_empty (usable);
}

static void
link_output (GstElement *decodebin, GstPad *pad, SrcirlsDecoder *self)
{
  if (g_atomic_int_get (&self->is_hardware) && !is_readable (self, pad)) {
    g_atomic_int_set (&self->has_failed, TRUE);
    return;
  }
  gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
      watch_output, self, NULL);
  gst_ghost_pad_set_target (GST_GHOST_PAD (self->outlet), pad);
  g_atomic_int_set (&self->has_output, TRUE);
}

static void
report_missing (
    GstElement *decodebin, GstPad *pad, GstCaps *caps, SrcirlsDecoder *self)
{
  g_autofree gchar *text = srcirls_explain_missing (caps);

  GST_ELEMENT_ERROR (self, STREAM, CODEC_NOT_FOUND, ("%s", text), (NULL));
}

static void
add_decodebin (SrcirlsDecoder *self)
{
  GstElement *decodebin = gst_element_factory_make ("decodebin", NULL);

  g_signal_connect (
      decodebin, "autoplug-select", G_CALLBACK (choose_element), self);
  g_signal_connect (decodebin, "element-added", G_CALLBACK (set_threads), self);
  g_signal_connect (decodebin, "pad-added", G_CALLBACK (link_output), self);
  g_signal_connect (
      decodebin, "unknown-type", G_CALLBACK (report_missing), self);
  gst_bin_add (GST_BIN (self), decodebin);
  gst_ghost_pad_set_target (
      GST_GHOST_PAD (self->inlet), decodebin->sinkpads->data);
  self->decodebin = decodebin;
}

static void
forget (SrcirlsDecoder *self, guint count)
{
  for (guint i = 0; i < count; i++) {
    g_autoptr (GstBuffer) frame = g_queue_pop_head (&self->kept);

    self->kept_bytes -= gst_buffer_get_size (frame);
  }
  self->n_in_older_group = self->kept.length;
}

static void
keep (SrcirlsDecoder *self, GstBuffer *frame)
{
  if (self->kept_bytes > MAX_KEPT_BYTES)
    forget (self, self->kept.length);
  if (!GST_BUFFER_FLAG_IS_SET (frame, GST_BUFFER_FLAG_DELTA_UNIT))
    forget (self, self->n_in_older_group);
  self->kept_bytes += gst_buffer_get_size (frame);
  g_queue_push_tail (&self->kept, gst_buffer_ref (frame));
}

static GstFlowReturn
start_again_in_software (SrcirlsDecoder *self)
{
  GstFlowReturn flow = GST_FLOW_OK;

  /* Whoever holds it to stop the bin waits for this thread. */
  while (!GST_STATE_TRYLOCK (self)) {
    if (GST_STATE_TARGET (self) < GST_STATE_PAUSED)
      return GST_FLOW_FLUSHING;
    g_thread_yield ();
  }
  GST_ELEMENT_WARNING (self, LIBRARY, FAILED,
      ("the hardware decoder %s does not work on this video, so it is decoded "
       "in software",
          srcirls_decoder_get_name (self)),
      (NULL));
  gst_element_set_state (self->decodebin, GST_STATE_NULL);
  gst_ghost_pad_set_target (GST_GHOST_PAD (self->outlet), NULL);
  gst_bin_remove (GST_BIN (self), self->decodebin);
  g_atomic_int_set (&self->avoids_hardware, TRUE);
  g_atomic_int_set (&self->is_hardware, FALSE);
  g_atomic_int_set (&self->has_failed, FALSE);
  g_atomic_int_set (&self->is_repeating, TRUE);
  add_decodebin (self);
  gst_element_sync_state_with_parent (self->decodebin);
  GST_STATE_UNLOCK (self);

  for (GList *link = self->kept.head; link && flow == GST_FLOW_OK;
       link = link->next)
    flow = gst_proxy_pad_chain_default (
        self->inlet, GST_OBJECT (self), gst_buffer_ref (link->data));
  forget (self, self->kept.length);
  return flow;
}

static GstFlowReturn
decode (GstPad *pad, GstObject *parent, GstBuffer *frame)
{
  SrcirlsDecoder *self = SRCIRLS_DECODER (parent);

  if (g_atomic_int_get (&self->is_hardware) ||
      !g_atomic_int_get (&self->has_output))
    keep (self, frame);
  else
    forget (self, self->kept.length);

  GstFlowReturn flow = gst_proxy_pad_chain_default (pad, parent, frame);

  return g_atomic_int_get (&self->is_hardware) &&
          (flow <= GST_FLOW_NOT_NEGOTIATED ||
              g_atomic_int_get (&self->has_failed))
      ? start_again_in_software (self)
      : flow;
}

/* A decoder may fail on its last frames. The end goes straight to it, since a
 * pad of ours that had passed the end would take no more frames. */
static gboolean
follow_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  SrcirlsDecoder *self = SRCIRLS_DECODER (parent);

  if (GST_EVENT_TYPE (event) != GST_EVENT_EOS ||
      !g_atomic_int_get (&self->is_hardware))
    return gst_pad_event_default (pad, parent, event);
  gst_pad_send_event (self->decodebin->sinkpads->data, event);
  if (g_atomic_int_get (&self->has_failed) &&
      start_again_in_software (self) == GST_FLOW_OK)
    gst_pad_event_default (pad, parent, gst_event_new_eos ());
  return TRUE;
}

static void
srcirls_decoder_handle_message (GstBin *bin, GstMessage *message)
{
  SrcirlsDecoder *self = SRCIRLS_DECODER (bin);

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR &&
      g_atomic_int_get (&self->is_hardware)) {
    g_atomic_int_set (&self->has_failed, TRUE);
    gst_message_unref (message);
    return;
  }
  GST_BIN_CLASS (srcirls_decoder_parent_class)->handle_message (bin, message);
}

static void
srcirls_decoder_finalize (GObject *object)
{
  SrcirlsDecoder *self = SRCIRLS_DECODER (object);

  forget (self, self->kept.length);
  G_OBJECT_CLASS (srcirls_decoder_parent_class)->finalize (object);
}

static void
srcirls_decoder_class_init (SrcirlsDecoderClass *class)
{
  G_OBJECT_CLASS (class)->finalize = srcirls_decoder_finalize;
  GST_BIN_CLASS (class)->handle_message = srcirls_decoder_handle_message;
}

static void
srcirls_decoder_init (SrcirlsDecoder *self)
{
  self->latest = GST_CLOCK_TIME_NONE;
  self->inlet = gst_ghost_pad_new_no_target ("sink", GST_PAD_SINK);
  self->outlet = gst_ghost_pad_new_no_target ("src", GST_PAD_SRC);
  gst_pad_set_chain_function (self->inlet, decode);
  gst_pad_set_chain_list_function (self->inlet, NULL);
  gst_pad_set_event_function (self->inlet, follow_event);
  gst_element_add_pad (GST_ELEMENT (self), self->inlet);
  gst_element_add_pad (GST_ELEMENT (self), self->outlet);
  add_decodebin (self);
}

GstElement *
srcirls_decoder_new (guint threads)
{
  SrcirlsDecoder *self = g_object_new (SRCIRLS_TYPE_DECODER, NULL);

  self->threads = threads;
  return GST_ELEMENT (self);
}

const gchar *
srcirls_decoder_get_name (SrcirlsDecoder *self)
{
  return g_atomic_pointer_get (&self->name);
}
