/* srcirlsmqttsink: publishes who enters, is judged and leaves, over MQTT.
 *
 *   gst-launch-1.0 v4l2src ! srcirlsrec gallery=home.gallery ! \
 *       srcirlsmqttsink host=localhost camera=door
 *
 * The connection lasts from READY to NULL, and the queue as long as the
 * element.
 */
#include <gst/base/gstbasesink.h>

#include "plugin/elements.h"
#include "plugin/meta/meta.h"
#include "plugin/mqtt/client.h"
#include "plugin/mqtt/people-topics.h"
#include "plugin/rec/queries.h"

static GstStaticPadTemplate sink_template = GST_STATIC_PAD_TEMPLATE (
    "sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/x-raw(ANY)"));

G_DECLARE_FINAL_TYPE (GstSrcirlsMqttSink, gst_srcirls_mqtt_sink, GST,
    SRCIRLS_MQTT_SINK, GstBaseSink)

struct _GstSrcirlsMqttSink {
  GstBaseSink parent;
  SrcirlsMqttOutbox *outbox;

  /* Under the object lock. */
  SrcirlsMqttOptions options;
  SrcirlsMqttTopicOptions naming;
  gboolean start_online;
  guint max_queue, linger;
  SrcirlsMqttClient *client; /* the streaming thread reads it freely */

  /* The streaming thread's own. */
  SrcirlsMqttTopics *topics;
  SrcirlsMqttPeople *people;
  SrcirlsGalleryMonitor *gallery; /* of this run, if it is known */
  guint gallery_seen;
  SrcirlsEvents *events;
  gchar *run;
  gboolean drained, overflowing, warned;
};

G_DEFINE_TYPE (GstSrcirlsMqttSink, gst_srcirls_mqtt_sink, GST_TYPE_BASE_SINK)
GST_ELEMENT_REGISTER_DEFINE (srcirlsmqttsink, "srcirlsmqttsink", GST_RANK_NONE,
    gst_srcirls_mqtt_sink_get_type ())

enum {
  PROP_HOST = 1,
  PROP_PORT,
  PROP_CAMERA,
  PROP_PREFIX,
  PROP_DISCOVERY_PREFIX,
  PROP_PICTURES,
  PROP_START_ONLINE,
  PROP_USER,
  PROP_PASSWORD_FILE,
  PROP_TLS,
  PROP_CA_FILE,
  PROP_CERT_FILE,
  PROP_KEY_FILE,
  PROP_MAX_QUEUE,
  PROP_LINGER,
  PROP_CONNECTED,
  PROP_QUEUED,
  PROP_DROPPED,
};

/* The field behind a writable property. */
static gpointer
property_field (GstSrcirlsMqttSink *self, guint id)
{
  gpointer fields[] = {
    [PROP_HOST] = &self->options.host,
    [PROP_PORT] = &self->options.port,
    [PROP_CAMERA] = &self->naming.camera,
    [PROP_PREFIX] = &self->naming.prefix,
    [PROP_DISCOVERY_PREFIX] = &self->naming.discovery_prefix,
    [PROP_PICTURES] = &self->naming.pictures,
    [PROP_START_ONLINE] = &self->start_online,
    [PROP_USER] = &self->options.user,
    [PROP_PASSWORD_FILE] = &self->options.password_file,
    [PROP_TLS] = &self->options.tls,
    [PROP_CA_FILE] = &self->options.ca_file,
    [PROP_CERT_FILE] = &self->options.cert_file,
    [PROP_KEY_FILE] = &self->options.key_file,
    [PROP_MAX_QUEUE] = &self->max_queue,
    [PROP_LINGER] = &self->linger,
  };

  return fields[id];
}

static void
gst_srcirls_mqtt_sink_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gpointer field = property_field (GST_SRCIRLS_MQTT_SINK (object), id);

  GST_OBJECT_LOCK (object);
  if (G_VALUE_HOLDS_STRING (value)) {
    g_free (*(gchar **) field);
    *(gchar **) field = g_value_dup_string (value);
  } else if (G_VALUE_HOLDS_UINT (value)) {
    *(guint *) field = g_value_get_uint (value);
  } else {
    *(gboolean *) field = g_value_get_boolean (value);
  }
  GST_OBJECT_UNLOCK (object);
}

static void
gst_srcirls_mqtt_sink_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstSrcirlsMqttSink *self = GST_SRCIRLS_MQTT_SINK (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_CONNECTED)
    g_value_set_boolean (
        value, self->client && srcirls_mqtt_client_is_connected (self->client));
  else if (id == PROP_QUEUED)
    g_value_set_uint (value, srcirls_mqtt_outbox_length (self->outbox));
  else if (id == PROP_DROPPED)
    g_value_set_uint64 (value, srcirls_mqtt_outbox_dropped (self->outbox));
  else if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, *(gchar **) property_field (self, id));
  else if (G_VALUE_HOLDS_UINT (value))
    g_value_set_uint (value, *(guint *) property_field (self, id));
  else
    g_value_set_boolean (value, *(gboolean *) property_field (self, id));
  GST_OBJECT_UNLOCK (self);
}

static guint
read_locked (GstSrcirlsMqttSink *self, const guint *field)
{
  GST_OBJECT_LOCK (self);
  guint value = *field;

  GST_OBJECT_UNLOCK (self);
  return value;
}

static void
publish (GstSrcirlsMqttSink *self, GQueue *messages)
{
  if (messages->length == 0)
    return;

  guint capacity = read_locked (self, &self->max_queue);
  guint64 dropped = srcirls_mqtt_outbox_dropped (self->outbox);

  if (srcirls_mqtt_outbox_length (self->outbox) == 0)
    self->overflowing = FALSE;
  while (messages->length)
    srcirls_mqtt_outbox_add (
        self->outbox, g_queue_pop_head (messages), capacity);
  srcirls_mqtt_client_notify (self->client);
  self->drained = FALSE;

  if (!self->overflowing &&
      srcirls_mqtt_outbox_dropped (self->outbox) > dropped) {
    self->overflowing = TRUE;
    GST_ELEMENT_WARNING (self, RESOURCE, WRITE,
        ("%u messages wait for the MQTT broker (max-queue): dropping the "
         "oldest",
            capacity),
        (NULL));
  }
}

static void
publish_event (const SrcirlsEvent *event, gpointer data)
{
  GstSrcirlsMqttSink *self = data;
  GQueue messages = G_QUEUE_INIT;

  srcirls_mqtt_topics_tell (self->topics, event, self->run,
      srcirls_mqtt_people_is_repeat (self->people, event), &messages);
  srcirls_mqtt_people_note (self->people, event, &messages);
  publish (self, &messages);
}

static void
update_people (GstSrcirlsMqttSink *self)
{
  g_autoptr (SrcirlsRecogniser) changed = self->gallery
      ? srcirls_gallery_monitor_poll (self->gallery, &self->gallery_seen, NULL)
      : NULL;
  GQueue messages = G_QUEUE_INIT, found;

  if (changed)
    srcirls_mqtt_people_follow (
        self->people, srcirls_recogniser_get_gallery (changed), &messages);
  if (srcirls_mqtt_client_take_found (self->client, &found))
    srcirls_mqtt_people_announce (self->people, &messages);
  for (const GList *link = found.head; link; link = link->next)
    srcirls_mqtt_people_check (self->people, link->data, &messages);
  g_queue_clear_full (&found, srcirls_mqtt_message_free);
  publish (self, &messages);
}

static void
begin_run (GstSrcirlsMqttSink *self)
{
  self->run = g_strdup_printf ("%" G_GINT64_FORMAT "-%08x",
      g_get_real_time () / G_USEC_PER_SEC, g_random_int ());
  self->gallery = srcirls_query_gallery (GST_BASE_SINK_PAD (self));
  self->gallery_seen = 0;
  srcirls_mqtt_client_set_online (self->client, TRUE);
}

/* Track numbers start again with the next stream, and so its ids must differ.
 */
static void
end_run (GstSrcirlsMqttSink *self)
{
  srcirls_events_finish (self->events);
  g_clear_pointer (&self->run, g_free);
  g_clear_pointer (&self->gallery, srcirls_gallery_monitor_release);
}

static void
drain (GstSrcirlsMqttSink *self)
{
  self->drained = srcirls_mqtt_client_drain (
      self->client, read_locked (self, &self->linger));

  guint left = srcirls_mqtt_outbox_length (self->outbox);

  if (self->drained && left > 0)
    GST_ELEMENT_WARNING (self, RESOURCE, WRITE,
        ("%u messages have not reached the MQTT broker", left), (NULL));
}

static GstFlowReturn
gst_srcirls_mqtt_sink_render (GstBaseSink *sink, GstBuffer *buffer)
{
  GstSrcirlsMqttSink *self = GST_SRCIRLS_MQTT_SINK (sink);
  g_autoptr (SrcirlsState) state =
      srcirls_meta_require (buffer, GST_ELEMENT (self), &self->warned);

  if (!self->run)
    begin_run (self);
  update_people (self);
  srcirls_events_step (
      self->events, state, srcirls_stream_time (&sink->segment, buffer));
  return GST_FLOW_OK;
}

/* The base class has waited for PLAYING by the time this has the EOS, and tells
 * the application only afterwards. */
static GstFlowReturn
gst_srcirls_mqtt_sink_wait_event (GstBaseSink *sink, GstEvent *event)
{
  GstSrcirlsMqttSink *self = GST_SRCIRLS_MQTT_SINK (sink);
  GstFlowReturn result =
      GST_BASE_SINK_CLASS (gst_srcirls_mqtt_sink_parent_class)
          ->wait_event (sink, event);

  if (result == GST_FLOW_OK && GST_EVENT_TYPE (event) == GST_EVENT_EOS) {
    end_run (self);
    srcirls_mqtt_client_set_online (self->client, FALSE);
    drain (self);
  }
  return result;
}

static gboolean
set_interrupted (GstBaseSink *sink, gboolean interrupted)
{
  GstSrcirlsMqttSink *self = GST_SRCIRLS_MQTT_SINK (sink);

  GST_OBJECT_LOCK (self);
  if (self->client)
    srcirls_mqtt_client_set_interrupted (self->client, interrupted);
  GST_OBJECT_UNLOCK (self);
  return TRUE;
}

static gboolean
gst_srcirls_mqtt_sink_unlock (GstBaseSink *sink)
{
  return set_interrupted (sink, TRUE);
}

static gboolean
gst_srcirls_mqtt_sink_unlock_stop (GstBaseSink *sink)
{
  return set_interrupted (sink, FALSE);
}

/* Any strides will do, which spares the decoder a copy of each frame. */
static gboolean
gst_srcirls_mqtt_sink_propose_allocation (GstBaseSink *sink, GstQuery *query)
{
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  return TRUE;
}

static gboolean
gst_srcirls_mqtt_sink_query (GstBaseSink *sink, GstQuery *query)
{
  gboolean pictures;

  if (!srcirls_query_is_for_portraits (query))
    return GST_BASE_SINK_CLASS (gst_srcirls_mqtt_sink_parent_class)
        ->query (sink, query);
  g_object_get (sink, "pictures", &pictures, NULL);
  return pictures;
}

/* With the object lock held. */
static gboolean
start_client (GstSrcirlsMqttSink *self, GError **error)
{
  g_autoptr (SrcirlsMqttTopics) topics =
      srcirls_mqtt_topics_new (&self->naming, error);
  SrcirlsMqttBroker *broker =
      topics ? srcirls_mqtt_broker_new (&self->options, error) : NULL;

  if (broker)
    self->client = srcirls_mqtt_client_start (GST_ELEMENT (self), broker,
        topics, self->outbox, self->start_online, error);
  if (!self->client)
    return FALSE;
  self->people = srcirls_mqtt_people_new (topics);
  self->topics = g_steal_pointer (&topics);
  return TRUE;
}

static gboolean
gst_srcirls_mqtt_sink_start (GstBaseSink *sink)
{
  GstSrcirlsMqttSink *self = GST_SRCIRLS_MQTT_SINK (sink);
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (self);
  gboolean started = start_client (self, &error);

  GST_OBJECT_UNLOCK (self);
  if (!started)
    GST_ELEMENT_ERROR (
        self, RESOURCE, SETTINGS, ("%s", error->message), (NULL));
  self->drained = FALSE;
  self->warned = FALSE;
  return started;
}

static gboolean
gst_srcirls_mqtt_sink_stop (GstBaseSink *sink)
{
  GstSrcirlsMqttSink *self = GST_SRCIRLS_MQTT_SINK (sink);

  set_interrupted (sink, FALSE);
  if (!self->drained && srcirls_mqtt_outbox_length (self->outbox) > 0)
    drain (self);

  GST_OBJECT_LOCK (self);
  SrcirlsMqttClient *client = g_steal_pointer (&self->client);

  GST_OBJECT_UNLOCK (self);
  srcirls_mqtt_client_stop (client);
  g_clear_pointer (&self->people, srcirls_mqtt_people_free);
  g_clear_pointer (&self->topics, srcirls_mqtt_topics_unref);
  return TRUE;
}

static GstStateChangeReturn
gst_srcirls_mqtt_sink_change_state (
    GstElement *element, GstStateChange transition)
{
  GstStateChangeReturn result =
      GST_ELEMENT_CLASS (gst_srcirls_mqtt_sink_parent_class)
          ->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    end_run (GST_SRCIRLS_MQTT_SINK (element));
  return result;
}

static void
gst_srcirls_mqtt_sink_finalize (GObject *object)
{
  GstSrcirlsMqttSink *self = GST_SRCIRLS_MQTT_SINK (object);

  srcirls_events_free (self->events);
  srcirls_mqtt_outbox_unref (self->outbox);
  srcirls_mqtt_options_clear (&self->options);
  g_free (self->naming.camera);
  g_free (self->naming.prefix);
  g_free (self->naming.discovery_prefix);
  G_OBJECT_CLASS (gst_srcirls_mqtt_sink_parent_class)->finalize (object);
}

static void
gst_srcirls_mqtt_sink_init (GstSrcirlsMqttSink *self)
{
  GstBaseSink *sink = GST_BASE_SINK (self);

  self->outbox = srcirls_mqtt_outbox_new ();
  self->events = srcirls_events_new (publish_event, self);
  /* An event is due when it is known, and no frame is worth keeping. */
  gst_base_sink_set_sync (sink, FALSE);
  gst_base_sink_set_last_sample_enabled (sink, FALSE);
}

static void
install_properties (GObjectClass *klass)
{
  const GParamFlags shown = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags at_start = shown | G_PARAM_WRITABLE | G_PARAM_CONSTRUCT;
  const GParamFlags any_time = at_start | GST_PARAM_MUTABLE_PLAYING;
  GParamSpec *properties[] = {
    [PROP_HOST] = g_param_spec_string (
        "host", "Host", "The broker's name or address", "localhost", at_start),
    [PROP_PORT] = g_param_spec_uint ("port", "Port",
        "The broker's port (0: 1883, or 8883 with TLS)", 0, G_MAXUINT16, 0,
        at_start),
    [PROP_CAMERA] = g_param_spec_string ("camera", "Camera",
        "The camera's name, in topics and messages", "camera", at_start),
    [PROP_PREFIX] = g_param_spec_string (
        "prefix", "Prefix", "The start of each topic", "srcirls", at_start),
    [PROP_DISCOVERY_PREFIX] =
        g_param_spec_string ("discovery-prefix", "Discovery prefix",
            "Where Home Assistant looks for devices (empty: announce none)",
            "homeassistant", at_start),
    [PROP_PICTURES] = g_param_spec_boolean (
        "pictures", "Pictures", "Publish each visitor's face", FALSE, at_start),
    [PROP_START_ONLINE] = g_param_spec_boolean ("start-online", "Start online",
        "Call the camera online before its first frame", TRUE, at_start),
    [PROP_USER] = g_param_spec_string (
        "user", "User", "The name to log in with", NULL, at_start),
    [PROP_PASSWORD_FILE] = g_param_spec_string ("password-file",
        "Password file",
        "A file with the user's password (else " SRCIRLS_MQTT_PASSWORD_VARIABLE
        " is read)",
        NULL, at_start),
    [PROP_TLS] = g_param_spec_boolean ("tls", "TLS",
        "Encrypt, and verify the broker (implied by ca-file and cert-file)",
        FALSE, at_start),
    [PROP_CA_FILE] = g_param_spec_string ("ca-file", "CA file",
        "The authorities to trust, as PEM, in place of the system's", NULL,
        at_start),
    [PROP_CERT_FILE] = g_param_spec_string ("cert-file", "Certificate file",
        "A client certificate, as PEM", NULL, at_start),
    [PROP_KEY_FILE] = g_param_spec_string ("key-file", "Key file",
        "The client certificate's unencrypted key, as PEM", NULL, at_start),
    [PROP_MAX_QUEUE] = g_param_spec_uint ("max-queue", "Maximum queue",
        "How many messages may wait for the broker; the oldest are dropped", 3,
        1000000, 10000, any_time),
    [PROP_LINGER] = g_param_spec_uint ("linger", "Linger",
        "Milliseconds to wait for delivery at the end", 0, G_MAXINT, 5000,
        any_time),
    [PROP_CONNECTED] = g_param_spec_boolean (
        "connected", "Connected", "Whether the broker is there", FALSE, shown),
    [PROP_QUEUED] = g_param_spec_uint ("queued", "Queued",
        "Messages that the broker has not yet acknowledged", 0, G_MAXUINT, 0,
        shown),
    [PROP_DROPPED] = g_param_spec_uint64 ("dropped", "Dropped",
        "Messages lost to a full queue", 0, G_MAXUINT64, 0, shown),
  };

  for (guint id = PROP_HOST; id < G_N_ELEMENTS (properties); id++)
    g_object_class_install_property (klass, id, properties[id]);
}

static void
gst_srcirls_mqtt_sink_class_init (GstSrcirlsMqttSinkClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseSinkClass *sink_class = GST_BASE_SINK_CLASS (klass);

  object_class->set_property = gst_srcirls_mqtt_sink_set_property;
  object_class->get_property = gst_srcirls_mqtt_sink_get_property;
  object_class->finalize = gst_srcirls_mqtt_sink_finalize;
  element_class->change_state = gst_srcirls_mqtt_sink_change_state;
  sink_class->start = gst_srcirls_mqtt_sink_start;
  sink_class->stop = gst_srcirls_mqtt_sink_stop;
  sink_class->render = gst_srcirls_mqtt_sink_render;
  sink_class->wait_event = gst_srcirls_mqtt_sink_wait_event;
  sink_class->query = gst_srcirls_mqtt_sink_query;
  sink_class->unlock = gst_srcirls_mqtt_sink_unlock;
  sink_class->unlock_stop = gst_srcirls_mqtt_sink_unlock_stop;
  sink_class->propose_allocation = gst_srcirls_mqtt_sink_propose_allocation;
  install_properties (object_class);

  gst_element_class_add_static_pad_template (element_class, &sink_template);
  gst_element_class_set_static_metadata (element_class, "Face event MQTT sink",
      "Sink/Network",
      "Publishes who enters, is judged and leaves, to an MQTT broker",
      GST_SRCIRLS_AUTHOR);
}
