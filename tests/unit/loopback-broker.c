#include "tests/unit/loopback-broker.h"

#include <mosquitto.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

/* Debian has it in sbin, which is not on a user's path. */
static gchar *
find_mosquitto (void)
{
  gchar *path = g_find_program_in_path ("mosquitto");

  return path ? path : g_find_program_in_path ("/usr/sbin/mosquitto");
}

static guint
free_port (void)
{
  g_autoptr (GSocket) socket = g_socket_new (
      G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
  g_autoptr (GSocketAddress) any =
      g_inet_socket_address_new_from_string ("127.0.0.1", 0);

  g_assert_true (g_socket_bind (socket, any, FALSE, NULL));

  g_autoptr (GSocketAddress) bound = g_socket_get_local_address (socket, NULL);

  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
}

Broker *
broker_new (void)
{
  g_autofree gchar *program = find_mosquitto ();

  if (!program) {
    g_test_skip ("needs mosquitto");
    return NULL;
  }

  Broker *broker = g_new0 (Broker, 1);

  broker->port = free_port ();
  broker->heard = g_ptr_array_new_with_free_func (srcirls_mqtt_message_free);
  return broker;
}

void
broker_free (Broker *broker)
{
  if (broker->process)
    broker_kill (broker);
  mosquitto_destroy (broker->subscriber);
  g_ptr_array_unref (broker->heard);
  g_free (broker);
}

static void
die_with_the_test (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

void
broker_start (Broker *broker)
{
  g_autofree gchar *program = find_mosquitto ();
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  /* As root it would change user, and so outlive a test that fails. */
  g_autofree gchar *settings = g_strdup_printf (
      "listener %u 127.0.0.1\nallow_anonymous true\nuser root\nlog_dest none\n"
      "max_queued_messages 0\nset_tcp_nodelay true\n",
      broker->port);

  /* It is not under test, so it gets none of a sanitizer's libraries. */
  g_subprocess_launcher_unsetenv (launcher, "LD_PRELOAD");
  g_subprocess_launcher_set_child_setup (
      launcher, die_with_the_test, NULL, NULL);

  /* Newer releases read their settings only from a regular file, not a pipe. */
  gint file = memfd_create ("mosquitto.conf", MFD_CLOEXEC);

  g_assert_cmpint (
      write (file, settings, strlen (settings)), ==, strlen (settings));
  g_subprocess_launcher_take_stdin_fd (launcher, file);
  broker->process = g_subprocess_launcher_spawn (
      launcher, NULL, program, "-c", "/dev/stdin", NULL);
  g_assert_nonnull (broker->process);
}

void
broker_kill (Broker *broker)
{
  g_subprocess_force_exit (broker->process);
  g_subprocess_wait (broker->process, NULL, NULL);
  g_clear_object (&broker->process);
}

void
broker_signal (Broker *broker, gint number)
{
  const gchar *id = g_subprocess_get_identifier (broker->process);

  g_assert_no_errno (kill ((pid_t) g_ascii_strtoll (id, NULL, 10), number));
}

static void
on_message (struct mosquitto *subscriber, void *data,
    const struct mosquitto_message *message)
{
  Broker *broker = data;

  g_ptr_array_add (broker->heard,
      srcirls_mqtt_message_new_data (message->topic, message->payload,
          message->payloadlen, message->retain));
}

static void
on_subscribe (struct mosquitto *subscriber, void *broker, int id, int count,
    const int *granted)
{
  ((Broker *) broker)->subscribed = TRUE;
}

static void
listen_until (Broker *broker, gint64 deadline)
{
  g_assert_cmpint (g_get_monotonic_time (), <, deadline);
  g_assert_cmpint (
      mosquitto_loop (broker->subscriber, 100, 1), ==, MOSQ_ERR_SUCCESS);
}

void
broker_subscribe (Broker *broker)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  mosquitto_destroy (broker->subscriber);
  g_ptr_array_set_size (broker->heard, 0);
  broker->subscribed = FALSE;
  broker->subscriber = mosquitto_new (NULL, true, broker);
  mosquitto_message_callback_set (broker->subscriber, on_message);
  mosquitto_subscribe_callback_set (broker->subscriber, on_subscribe);
  while (mosquitto_connect (broker->subscriber, "127.0.0.1",
             (gint) broker->port, 600) != MOSQ_ERR_SUCCESS) {
    g_assert_cmpint (g_get_monotonic_time (), <, deadline);
    g_usleep (5000);
  }
  mosquitto_subscribe (broker->subscriber, NULL, "#", 0);
  while (!broker->subscribed)
    listen_until (broker, deadline);
}

void
broker_publish (Broker *broker, const gchar *topic, const gchar *payload)
{
  mosquitto_publish (broker->subscriber, NULL, topic, (gint) strlen (payload),
      payload, 0, false);
}

static gboolean
matches (gconstpointer message, gconstpointer filter)
{
  bool result = false;

  mosquitto_topic_matches_sub (
      filter, ((const SrcirlsMqttMessage *) message)->topic, &result);
  return result;
}

SrcirlsMqttMessage *
broker_take (Broker *broker, const gchar *filter)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;
  guint index;

  while (!g_ptr_array_find_with_equal_func (
      broker->heard, filter, matches, &index))
    listen_until (broker, deadline);
  return g_ptr_array_steal_index (broker->heard, index);
}

guint
broker_count (Broker *broker, const gchar *filter)
{
  guint count = 0;

  broker_publish (broker, "marker", "last");
  srcirls_mqtt_message_free (broker_take (broker, "marker"));
  for (guint i = 0; i < broker->heard->len; i++)
    count += matches (broker->heard->pdata[i], filter);
  return count;
}
