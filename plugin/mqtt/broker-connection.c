/* The library's own loop is not used: it gives up for good after a TLS error,
 * and queues without limit while the broker is away. */
#include "plugin/mqtt/broker-connection.h"

#include <errno.h>
#include <mosquitto.h>

#include "base/error.h"

#define AT_LEAST_ONCE 1
#define KEEP_ALIVE_SECONDS 15

struct _SrcirlsMqttConnection {
  struct mosquitto *mosquitto;
  const SrcirlsMqttHandlers *handlers;
  gpointer data;
  gchar *logged; /* the first error that the library logged */
  gchar *failure;
};

/* Keeps the first failure, since the later ones only follow from it. */
static void
check (SrcirlsMqttConnection *connection, gint result)
{
  if (result == MOSQ_ERR_SUCCESS || connection->failure)
    return;
  if (connection->logged)
    connection->failure = g_strdup (connection->logged);
  else if (result == MOSQ_ERR_ERRNO)
    connection->failure = g_strdup (g_strerror (errno));
  else if (result == MOSQ_ERR_KEEPALIVE)
    connection->failure = g_strdup ("It does not answer.");
  else
    connection->failure = g_strdup (mosquitto_strerror (result));
}

static gboolean
is_sound (const SrcirlsMqttConnection *connection, GError **error)
{
  return !connection->failure ||
      srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s", connection->failure);
}

/* Only the log tells what was wrong with a certificate. */
static void
on_log (struct mosquitto *mosquitto, void *data, int level, const char *text)
{
  SrcirlsMqttConnection *connection = data;

  if (level == MOSQ_LOG_ERR && !connection->logged)
    connection->logged = g_strdup (text);
}

static void
on_connect (struct mosquitto *mosquitto, void *data, int refusal)
{
  SrcirlsMqttConnection *connection = data;

  if (!refusal)
    connection->handlers->accepted (connection->data);
  else if (!connection->failure)
    connection->failure = g_strdup (mosquitto_connack_string (refusal));
}

static void
on_disconnect (struct mosquitto *mosquitto, void *connection, int result)
{
  check (connection, result);
}

static void
on_publish (struct mosquitto *mosquitto, void *data, int id)
{
  SrcirlsMqttConnection *connection = data;

  connection->handlers->acknowledged (id, connection->data);
}

static void
on_message (struct mosquitto *mosquitto, void *data,
    const struct mosquitto_message *message)
{
  SrcirlsMqttConnection *connection = data;
  SrcirlsMqttMessage *copy = srcirls_mqtt_message_new_data (
      message->topic, message->payload, message->payloadlen, message->retain);

  connection->handlers->received (copy, connection->data);
  srcirls_mqtt_message_free (copy);
}

/* Else OpenSSL would ask on the terminal for the key's pass phrase. */
static int
no_pass_phrase (char *buffer, int size, int writing, void *data)
{
  return 0;
}

/* The library checks the chain and the host name unless told not to. */
static void
use_tls (SrcirlsMqttConnection *connection, const SrcirlsMqttOptions *options)
{
  /* It takes a client certificate only along with some authority, and this
   * file, being no folder, adds none to the system's. */
  const gchar *no_authorities = options->ca_file ? NULL : "/dev/null";

  check (connection,
      mosquitto_int_option (
          connection->mosquitto, MOSQ_OPT_TLS_USE_OS_CERTS, !options->ca_file));
  check (connection,
      mosquitto_tls_set (connection->mosquitto, options->ca_file,
          no_authorities, options->cert_file, options->key_file,
          no_pass_phrase));
}

static gpointer
start_library (gpointer unused)
{
  mosquitto_lib_init ();
  return NULL;
}

static void
configure (SrcirlsMqttConnection *connection, const SrcirlsMqttBroker *broker,
    const SrcirlsMqttMessage *will)
{
  struct mosquitto *mosquitto = connection->mosquitto;

  mosquitto_log_callback_set (mosquitto, on_log);
  mosquitto_connect_callback_set (mosquitto, on_connect);
  mosquitto_disconnect_callback_set (mosquitto, on_disconnect);
  mosquitto_publish_callback_set (mosquitto, on_publish);
  mosquitto_message_callback_set (mosquitto, on_message);
  mosquitto_int_option (mosquitto, MOSQ_OPT_TCP_NODELAY, 1);
  if (will)
    check (connection,
        mosquitto_will_set (mosquitto, will->topic, (gint) will->size,
            will->payload, AT_LEAST_ONCE, will->retain));
  check (connection,
      mosquitto_username_pw_set (
          mosquitto, broker->options.user, broker->password));
  if (broker->options.tls)
    use_tls (connection, &broker->options);
}

SrcirlsMqttConnection *
srcirls_mqtt_connection_open (const SrcirlsMqttBroker *broker,
    const SrcirlsMqttMessage *will, const SrcirlsMqttHandlers *handlers,
    gpointer data, GError **error)
{
  static GOnce library = G_ONCE_INIT;
  g_autoptr (SrcirlsMqttConnection) connection =
      g_new0 (SrcirlsMqttConnection, 1);
  /* Unique, so that no client displaces another; 23 bytes suit any broker. */
  g_autofree gchar *client_id =
      g_strdup_printf ("srcirls%08x%08x", g_random_int (), g_random_int ());

  g_once (&library, start_library, NULL);
  connection->handlers = handlers;
  connection->data = data;
  connection->mosquitto = mosquitto_new (client_id, true, connection);
  if (connection->mosquitto)
    configure (connection, broker, will);
  else
    check (connection, MOSQ_ERR_ERRNO);

  /* The blocking call, since the other tries only one of a name's addresses. */
  if (!connection->failure)
    check (connection,
        mosquitto_connect (connection->mosquitto, broker->options.host,
            (gint) broker->options.port, KEEP_ALIVE_SECONDS));
  return is_sound (connection, error) ? g_steal_pointer (&connection) : NULL;
}

void
srcirls_mqtt_connection_free (SrcirlsMqttConnection *connection)
{
  mosquitto_destroy (connection->mosquitto);
  g_free (connection->logged);
  g_free (connection->failure);
  g_free (connection);
}

gboolean
srcirls_mqtt_connection_iterate (SrcirlsMqttConnection *connection,
    GPollFD wake, gint timeout_ms, GError **error)
{
  struct mosquitto *mosquitto = connection->mosquitto;
  GPollFD fds[] = {
    { .fd = mosquitto_socket (mosquitto),
        .events = G_IO_IN | (mosquitto_want_write (mosquitto) ? G_IO_OUT : 0) },
    wake,
  };

  if (!is_sound (connection, error))
    return FALSE;
  g_poll (fds, G_N_ELEMENTS (fds), timeout_ms);
  if (fds[0].revents & ~G_IO_OUT)
    check (connection, mosquitto_loop_read (mosquitto, 1));
  if (fds[0].revents & G_IO_OUT)
    check (connection, mosquitto_loop_write (mosquitto, 1));
  check (connection, mosquitto_loop_misc (mosquitto));
  return is_sound (connection, error);
}

gint
srcirls_mqtt_connection_publish (
    SrcirlsMqttConnection *connection, const SrcirlsMqttMessage *message)
{
  gint id = 0;

  check (connection,
      mosquitto_publish (connection->mosquitto, &id, message->topic,
          (gint) message->size, message->payload, AT_LEAST_ONCE,
          message->retain));
  return id;
}

void
srcirls_mqtt_connection_subscribe (
    SrcirlsMqttConnection *connection, const gchar *topic)
{
  check (connection,
      mosquitto_subscribe (connection->mosquitto, NULL, topic, AT_LEAST_ONCE));
}

void
srcirls_mqtt_connection_close (SrcirlsMqttConnection *connection)
{
  mosquitto_disconnect (connection->mosquitto);
}
