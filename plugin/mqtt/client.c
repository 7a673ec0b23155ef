#include "plugin/mqtt/client.h"

#include <gio/gio.h>

#include "plugin/mqtt/broker-connection.h"

#define FIRST_RETRY (250 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_RETRY (4 * G_TIME_SPAN_SECOND)
#define GOODBYE (500 * G_TIME_SPAN_MILLISECOND)
#define TICK_MS 250

/* A broker that has just come back has lost its subscribers too, and drops what
 * they are not yet there for. The backlog waits this long for them. */
#define SUBSCRIBERS_RETURN (2 * G_TIME_SPAN_SECOND)

struct _SrcirlsMqttClient {
  GThread *thread;
  SrcirlsMqttBroker *broker;
  SrcirlsMqttTopics *topics;
  SrcirlsMqttOutbox *outbox;
  GCancellable *wake; /* ends the thread's wait on the socket */

  GMutex lock;
  GCond changed;
  GstElement *owner; /* NULL once stopped: the outbox is then not ours */
  gboolean connected, ever_connected;
  gboolean interrupted, finished;
  gboolean online, reconnected;
  GQueue found; /* SrcirlsMqttMessage */
  guint failures;
  GTimeSpan retry;

  /* The thread's own. */
  SrcirlsMqttConnection *connection;
  GHashTable *retained; /* topic to SrcirlsMqttMessage, as last sent */
  gchar *reported;      /* the cause of the last warning */
  const SrcirlsMqttMessage *availability; /* as last sent, or NULL */
  gint64 send_from;
  gint goodbye_id; /* 0 before it is sent, -1 once it is acknowledged */
};

/* Holds the lock to the end of the block. */
#define HOLD_LOCK(client)                         \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = \
      g_mutex_locker_new (&(client)->lock)

static void
client_clear (gpointer data)
{
  SrcirlsMqttClient *client = data;

  srcirls_mqtt_broker_free (client->broker);
  srcirls_mqtt_topics_unref (client->topics);
  srcirls_mqtt_outbox_unref (client->outbox);
  g_object_unref (client->wake);
  g_mutex_clear (&client->lock);
  g_cond_clear (&client->changed);
  g_hash_table_unref (client->retained);
  g_queue_clear_full (&client->found, srcirls_mqtt_message_free);
  g_free (client->reported);
  gst_clear_object (&client->owner);
}

static GstElement *
get_owner (SrcirlsMqttClient *client)
{
  HOLD_LOCK (client);

  return client->owner ? gst_object_ref (client->owner) : NULL;
}

/* Tells of a change only. A @cause of NULL means that all is well. */
static void
report (SrcirlsMqttClient *client, const gchar *cause)
{
  const SrcirlsMqttOptions *options = &client->broker->options;
  g_autoptr (GstElement) owner = get_owner (client);

  if (!owner || g_strcmp0 (cause, client->reported) == 0)
    return;
  g_free (client->reported);
  client->reported = g_strdup (cause);
  if (cause)
    GST_ELEMENT_WARNING (owner, RESOURCE, OPEN_WRITE,
        ("No connection to the MQTT broker at %s port %u, will keep trying: %s",
            options->host, options->port, cause),
        (NULL));
  else
    GST_ELEMENT_INFO (owner, RESOURCE, OPEN_WRITE,
        ("Connected to the MQTT broker at %s port %u", options->host,
            options->port),
        (NULL));
}

static gint
send_message (SrcirlsMqttClient *client, const SrcirlsMqttMessage *message)
{
  return srcirls_mqtt_connection_publish (client->connection, message);
}

static gint
send_and_remember (gpointer data, const SrcirlsMqttMessage *message)
{
  SrcirlsMqttClient *client = data;

  if (message->retain && !message->shared) {
    SrcirlsMqttMessage *copy = srcirls_mqtt_message_copy (message);

    g_hash_table_replace (client->retained, copy->topic, copy);
  }
  return send_message (client, message);
}

/* All that a broker should be retaining, since it may have forgotten. */
static void
greet (SrcirlsMqttClient *client)
{
  GHashTableIter retained;
  gpointer message;

  for (guint i = 0; i < client->topics->greetings->len; i++)
    send_message (client, client->topics->greetings->pdata[i]);
  g_hash_table_iter_init (&retained, client->retained);
  while (g_hash_table_iter_next (&retained, NULL, &message))
    send_message (client, message);
  client->availability = NULL;
}

static void
on_accepted (gpointer data)
{
  SrcirlsMqttClient *client = data;
  const SrcirlsMqttTopics *topics = client->topics;

  greet (client);
  srcirls_mqtt_connection_subscribe (
      client->connection, topics->offline->topic);
  if (topics->birth)
    srcirls_mqtt_connection_subscribe (client->connection, topics->birth);
  for (guint i = 0; i < topics->watched->len; i++)
    srcirls_mqtt_connection_subscribe (
        client->connection, topics->watched->pdata[i]);
  report (client, NULL);

  HOLD_LOCK (client);
  client->reconnected |= client->ever_connected;
  g_queue_clear_full (&client->found, srcirls_mqtt_message_free);
  client->connected = client->ever_connected = TRUE;
  client->retry = FIRST_RETRY;
  if (client->failures)
    client->send_from = g_get_monotonic_time () + SUBSCRIBERS_RETURN;
  g_cond_broadcast (&client->changed);
}

static void
on_acknowledged (gint id, gpointer data)
{
  SrcirlsMqttClient *client = data;
  HOLD_LOCK (client);
  SrcirlsMqttMessage *message =
      client->owner ? srcirls_mqtt_outbox_settle (client->outbox, id) : NULL;

  if (id == client->goodbye_id)
    client->goodbye_id = -1;
  if (!message)
    return;
  srcirls_mqtt_message_free (message);
  g_cond_broadcast (&client->changed);
}

static void
on_received (const SrcirlsMqttMessage *message, gpointer data)
{
  SrcirlsMqttClient *client = data;
  const SrcirlsMqttTopics *topics = client->topics;

  if (client->goodbye_id)
    return;
  if (message->retain) {
    HOLD_LOCK (client);

    g_queue_push_tail (&client->found, srcirls_mqtt_message_copy (message));
  } else if (g_strcmp0 (message->topic, topics->birth) == 0 &&
      g_str_equal (message->payload, "online")) {
    greet (client);
  } else if (g_str_equal (message->topic, topics->offline->topic) &&
      g_str_equal (message->payload, "offline") &&
      client->availability == topics->online) {
    /* The will of an earlier connection can come after the next one is made. */
    client->availability = NULL;
  }
}

/* Home Assistant ignores the events of a camera that is offline. */
static void
send_availability (SrcirlsMqttClient *client)
{
  const SrcirlsMqttMessage *availability =
      client->online || srcirls_mqtt_outbox_length (client->outbox) > 0
      ? client->topics->online
      : client->topics->offline;

  if (availability != client->availability)
    send_message (client, availability);
  client->availability = availability;
}

/* Returns FALSE once the client is stopped. */
static gboolean
send_backlog (SrcirlsMqttClient *client)
{
  HOLD_LOCK (client);

  if (client->owner && client->connected)
    send_availability (client);
  if (client->owner && client->connected &&
      g_get_monotonic_time () >= client->send_from)
    srcirls_mqtt_outbox_send (client->outbox, send_and_remember, client);
  return client->owner != NULL;
}

/* Without an answer the connection is just dropped, and the will says it. */
static void
say_goodbye (SrcirlsMqttClient *client)
{
  gint64 deadline = g_get_monotonic_time () + GOODBYE;

  client->goodbye_id = send_message (client, client->topics->offline);
  while (client->goodbye_id > 0)
    if (g_get_monotonic_time () >= deadline ||
        !srcirls_mqtt_connection_iterate (
            client->connection, (GPollFD){ .fd = -1 }, TICK_MS, NULL))
      return;
  srcirls_mqtt_connection_close (client->connection);
}

/* Makes one connection, and uses it until it fails or the client is stopped. */
static gboolean
serve (SrcirlsMqttClient *client, GPollFD wake, GError **error)
{
  static const SrcirlsMqttHandlers handlers = { on_accepted, on_acknowledged,
    on_received };
  g_autoptr (SrcirlsMqttConnection) connection = srcirls_mqtt_connection_open (
      client->broker, client->topics->offline, &handlers, client, error);

  if (!connection)
    return FALSE;
  client->connection = connection;
  while (send_backlog (client)) {
    if (!srcirls_mqtt_connection_iterate (connection, wake, TICK_MS, error))
      return FALSE;
    g_cancellable_reset (client->wake);
  }
  if (srcirls_mqtt_client_is_connected (client))
    say_goodbye (client);
  return TRUE;
}

/* Returns FALSE once the client is stopped. */
static gboolean
wait_to_retry (SrcirlsMqttClient *client)
{
  HOLD_LOCK (client);
  gint64 failed_at = g_get_monotonic_time ();

  client->connected = FALSE;
  client->failures++;
  if (client->owner)
    srcirls_mqtt_outbox_rewind (client->outbox);
  g_cond_broadcast (&client->changed);
  while (client->owner &&
      g_cond_wait_until (
          &client->changed, &client->lock, failed_at + client->retry))
    continue;
  client->retry = CLAMP (2 * client->retry, FIRST_RETRY, LONGEST_RETRY);
  return client->owner != NULL;
}

static gpointer
run (gpointer data)
{
  SrcirlsMqttClient *client = data;
  GPollFD wake = { .fd = -1 };

  g_cancellable_make_pollfd (client->wake, &wake);
  do {
    g_autoptr (GError) error = NULL;

    if (!serve (client, wake, &error))
      report (client, error->message);
  } while (wait_to_retry (client));
  g_cancellable_release_fd (client->wake);

  g_mutex_lock (&client->lock);
  client->finished = TRUE;
  g_cond_broadcast (&client->changed);
  g_mutex_unlock (&client->lock);
  g_atomic_rc_box_release_full (client, client_clear);
  return NULL;
}

SrcirlsMqttClient *
srcirls_mqtt_client_start (GstElement *owner, SrcirlsMqttBroker *broker,
    SrcirlsMqttTopics *topics, SrcirlsMqttOutbox *outbox, gboolean online,
    GError **error)
{
  SrcirlsMqttClient *client = g_atomic_rc_box_new (SrcirlsMqttClient);

  *client = (SrcirlsMqttClient){
    .broker = broker,
    .topics = srcirls_mqtt_topics_ref (topics),
    .outbox = srcirls_mqtt_outbox_ref (outbox),
    .wake = g_cancellable_new (),
    .owner = gst_object_ref (owner),
    .online = online,
    .retry = FIRST_RETRY,
    .retained = g_hash_table_new_full (
        g_str_hash, g_str_equal, NULL, srcirls_mqtt_message_free),
  };
  g_mutex_init (&client->lock);
  g_cond_init (&client->changed);
  client->thread = g_thread_try_new (
      "srcirls-mqtt", run, g_atomic_rc_box_acquire (client), error);
  if (client->thread)
    return client;
  g_atomic_rc_box_release (client);
  g_atomic_rc_box_release_full (client, client_clear);
  return NULL;
}

void
srcirls_mqtt_client_stop (SrcirlsMqttClient *client)
{
  gint64 deadline = g_get_monotonic_time () + GOODBYE;

  g_mutex_lock (&client->lock);
  gst_clear_object (&client->owner);
  srcirls_mqtt_outbox_rewind (client->outbox);
  g_cond_broadcast (&client->changed);
  srcirls_mqtt_client_notify (client);
  while (!client->finished &&
      g_cond_wait_until (&client->changed, &client->lock, deadline))
    continue;
  gboolean finished = client->finished;

  g_mutex_unlock (&client->lock);

  /* Nothing can interrupt a look-up or a connect; it then ends by itself. */
  if (finished)
    g_thread_join (client->thread);
  else
    g_thread_unref (client->thread);
  g_atomic_rc_box_release_full (client, client_clear);
}

void
srcirls_mqtt_client_set_online (SrcirlsMqttClient *client, gboolean online)
{
  HOLD_LOCK (client);

  client->online = online;
  srcirls_mqtt_client_notify (client);
}

gboolean
srcirls_mqtt_client_take_found (SrcirlsMqttClient *client, GQueue *found)
{
  HOLD_LOCK (client);
  gboolean reconnected = client->reconnected;

  *found = client->found;
  g_queue_init (&client->found);
  client->reconnected = FALSE;
  return reconnected;
}

void
srcirls_mqtt_client_notify (SrcirlsMqttClient *client)
{
  g_cancellable_cancel (client->wake);
}

gboolean
srcirls_mqtt_client_drain (SrcirlsMqttClient *client, guint timeout_ms)
{
  HOLD_LOCK (client);
  gint64 deadline =
      g_get_monotonic_time () + timeout_ms * G_TIME_SPAN_MILLISECOND;
  guint failures = client->failures;

  client->retry = 0;
  g_cond_broadcast (&client->changed);
  while (!client->interrupted) {
    /* The first attempt is awaited too, or a short clip would not greet. */
    gboolean done = srcirls_mqtt_outbox_length (client->outbox) == 0 &&
        (client->connected || client->failures > 0);
    gboolean hopeless = !client->ever_connected && client->failures > failures;

    if (done || hopeless ||
        !g_cond_wait_until (&client->changed, &client->lock, deadline))
      return TRUE;
  }
  return FALSE;
}

void
srcirls_mqtt_client_set_interrupted (
    SrcirlsMqttClient *client, gboolean interrupted)
{
  HOLD_LOCK (client);

  client->interrupted = interrupted;
  g_cond_broadcast (&client->changed);
}

gboolean
srcirls_mqtt_client_is_connected (SrcirlsMqttClient *client)
{
  HOLD_LOCK (client);

  return client->connected;
}
