#include "input/web-file.h"

#include <gst/app/gstappsink.h>

#include "base/error.h"
#include "input/connection.h"
#include "input/explain.h"

#define POLL_INTERVAL (20 * GST_MSECOND)

/* Over fewer bytes, reading on costs no more than a new request. */
#define WORTH_A_REQUEST 1000000

struct _SrcirlsWebFile {
  GstElement *pipeline;
  GstElement *source, *sink; /* the pipeline owns them */
  gint64 size;
  gboolean can_seek;
  GstBuffer *latest;  /* or NULL */
  guint64 start, end; /* its place in the file */
};

/* The source gives up by itself on a server that falls silent. */
static gboolean
receive (SrcirlsWebFile *self, GError **error)
{
  GstAppSink *sink = GST_APP_SINK (self->sink);
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);

  for (gboolean ended = FALSE; !ended;) {
    ended = gst_app_sink_is_eos (sink);

    g_autoptr (GstSample) sample =
        gst_app_sink_try_pull_sample (sink, POLL_INTERVAL);

    if (sample) {
      gst_buffer_replace (&self->latest, gst_sample_get_buffer (sample));
      self->start = self->end;
      self->end += gst_buffer_get_size (self->latest);
      return TRUE;
    }

    g_autoptr (GstMessage) message =
        gst_bus_pop_filtered (bus, GST_MESSAGE_ERROR);

    if (message) {
      g_autofree gchar *refusal =
          srcirls_connection_explain_refusal (self->source);
      g_autofree gchar *cause = srcirls_explain_message (message);

      return srcirls_fail (
          error, SRCIRLS_ERROR_FAILED, "%s", refusal ? refusal : cause);
    }
  }
  return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "the server sends nothing");
}

static gboolean
request_all (SrcirlsWebFile *self, GError **error)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  self->start = self->end = 0;
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  return receive (self, error);
}

static gboolean
request_from (SrcirlsWebFile *self, guint64 offset)
{
  if (self->can_seek) {
    self->start = self->end = offset;
    self->can_seek = gst_element_seek_simple (self->pipeline, GST_FORMAT_BYTES,
                         GST_SEEK_FLAG_FLUSH, (gint64) offset) &&
        receive (self, NULL);
    if (!self->can_seek)
      return request_all (self, NULL);
  }
  return offset >= self->start || request_all (self, NULL);
}

SrcirlsWebFile *
srcirls_web_file_new (const SrcirlsAddress *address, GError **error)
{
  g_autoptr (GstElement) source =
      srcirls_connection_new (address, FALSE, error);

  if (!source)
    return NULL;

  SrcirlsWebFile *self = g_new0 (SrcirlsWebFile, 1);

  self->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  self->source = source;
  self->sink = g_object_new (GST_TYPE_APP_SINK, "sync", FALSE, "async", FALSE,
      "max-buffers", 4, "enable-last-sample", FALSE, NULL);
  self->can_seek = TRUE;
  gst_bin_add_many (GST_BIN (self->pipeline), source, self->sink, NULL);
  gst_element_link (source, self->sink);
  if (!request_all (self, error))
    g_clear_pointer (&self, srcirls_web_file_free);
  else if (!gst_element_query_duration (source, GST_FORMAT_BYTES, &self->size))
    self->size = -1;
  return self;
}

void
srcirls_web_file_free (SrcirlsWebFile *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_object_unref (self->pipeline);
  gst_clear_buffer (&self->latest);
  g_free (self);
}

gint64
srcirls_web_file_get_size (SrcirlsWebFile *self)
{
  return self->size;
}

gboolean
srcirls_web_file_can_seek (SrcirlsWebFile *self)
{
  return self->can_seek;
}

gssize
srcirls_web_file_read (
    SrcirlsWebFile *self, guint64 offset, guint8 *data, gsize size)
{
  if (offset >= (guint64) self->size)
    return 0;
  if ((offset < self->start || offset > self->end + WORTH_A_REQUEST) &&
      !request_from (self, offset))
    return -1;
  while (offset >= self->end)
    if (!receive (self, NULL))
      return -1;
  return (gssize) gst_buffer_extract (
      self->latest, offset - self->start, data, size);
}
