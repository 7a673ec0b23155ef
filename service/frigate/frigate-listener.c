/* The thread that follows Frigate's topics on the broker. It publishes nothing.
 */
#include <string.h>

#include "base/processors.h"
#include "gallery-tools/common/console.h"
#include "plugin/mqtt/broker-connection.h"
#include "service/frigate/frigate-private.h"

#define RETRY (2 * G_TIME_SPAN_SECOND)
#define TICK_MS 1000

/* About how many seconds after Frigate we see a frame, which first waits in the
 * RTSP buffer. */
#define OUR_DELAY 0.2

typedef struct {
  Frigate *frigate;
  SrcirlsMqttConnection *connection;
  gchar *prefix; /* with its slash */
} Listener;

/* Called with the lock. Frigate's events do not outlast its restart, and we may
 * miss their ends while the broker is away. */
static void
set_online (Frigate *self, gboolean is_online)
{
  GHashTableIter views;
  gpointer view;

  if (is_online == self->is_online)
    return;
  self->is_online = is_online;
  if (!g_cancellable_is_cancelled (self->stop))
    srcirls_warn ("Frigate: %s",
        is_online ? "cameras are decoded while it reports a person"
                  : "no events come, so cameras are decoded whenever they show "
                    "motion");
  g_hash_table_iter_init (&views, self->views);
  while (!is_online && g_hash_table_iter_next (&views, NULL, &view))
    frigate_scene_end_all (
        ((FrigateView *) view)->scene, srcirls_monotonic_time ());
}

static void
take_availability (Frigate *self, const SrcirlsMqttMessage *message)
{
  gboolean is_online = g_str_equal (message->payload, "online");
  FRIGATE_HOLD_LOCK;

  set_online (self, is_online);
  /* It has just started, perhaps with other cameras. */
  if (is_online && !message->retain) {
    self->config_due = self->labels_due = 0;
    g_cond_broadcast (&self->changed);
  }
}

/* When we saw the frame of @update. A time that makes no sense means that the
 * two clocks differ, and the frame is then taken to be the latest. */
static gdouble
place_in_time (const FrigateUpdate *update)
{
  gdouble age = (gdouble) g_get_real_time () / G_USEC_PER_SEC -
      update->frame_time - OUR_DELAY;

  return srcirls_monotonic_time () -
      (age > 0 && age < FRIGATE_MAX_BOX_AGE ? age : 0);
}

static void
take_event (Frigate *self, const SrcirlsMqttMessage *message)
{
  g_auto (FrigateUpdate) update = { 0 };

  if (message->retain ||
      !frigate_update_parse (&update, message->payload, message->size))
    return;

  FRIGATE_HOLD_LOCK;
  const FrigateCamera *camera =
      frigate_config_find (self->config, update.camera);
  const FrigateView *view = g_hash_table_lookup (self->views, update.camera);

  if (!view)
    return;

  gfloat width = (gfloat) camera->width, height = (gfloat) camera->height;
  SrcirlsBox box = { update.box.x / width, update.box.y / height,
    update.box.width / width, update.box.height / height };

  frigate_scene_update (
      view->scene, update.id, box, update.has_ended, place_in_time (&update));
}

/* @topic is CAMERA/detect/state or CAMERA/status/detect. */
static void
take_camera_state (Frigate *self, const gchar *topic, const gchar *payload)
{
  g_autofree gchar *camera = g_strndup (topic, strcspn (topic, "/"));
  FRIGATE_HOLD_LOCK;
  FrigateView *view = g_hash_table_lookup (self->views, camera);

  if (view && g_str_has_suffix (topic, "/state"))
    view->detects = g_str_equal (payload, "ON");
  else if (view)
    view->is_down = !g_str_equal (payload, "online");
}

static void
on_received (const SrcirlsMqttMessage *message, gpointer data)
{
  const Listener *listener = data;

  if (!g_str_has_prefix (message->topic, listener->prefix))
    return;

  const gchar *topic = message->topic + strlen (listener->prefix);

  if (g_str_equal (topic, "events"))
    take_event (listener->frigate, message);
  else if (g_str_equal (topic, "available"))
    take_availability (listener->frigate, message);
  else
    take_camera_state (listener->frigate, topic, message->payload);
}

static void
on_accepted (gpointer data)
{
  static const gchar *const topics[] = { "events", "+/detect/state",
    "+/status/detect", "available" };
  Listener *listener = data;

  g_mutex_lock (&frigate_lock);
  frigate_report (listener->frigate, FRIGATE_LISTENING, NULL);
  g_mutex_unlock (&frigate_lock);
  for (gsize i = 0; i < G_N_ELEMENTS (topics); i++) {
    g_autofree gchar *topic = g_strconcat (listener->prefix, topics[i], NULL);

    srcirls_mqtt_connection_subscribe (listener->connection, topic);
  }
}

static gboolean
is_current (const Frigate *self, guint config_serial)
{
  FRIGATE_HOLD_LOCK;

  return self->config_serial == config_serial &&
      !g_cancellable_is_cancelled (self->stop);
}

/* Uses one connection until it fails, or Frigate's configuration changes: a new
 * connection brings the retained states of new cameras too. */
static void
serve (Listener *listener, guint config_serial, GError **error)
{
  static const SrcirlsMqttHandlers handlers = { .accepted = on_accepted,
    .received = on_received };
  Frigate *self = listener->frigate;
  g_autoptr (SrcirlsMqttConnection) connection = srcirls_mqtt_connection_open (
      self->settings->broker, NULL, &handlers, listener, error);
  GPollFD stop = { .fd = -1 };

  if (!connection)
    return;
  listener->connection = connection;
  g_cancellable_make_pollfd (self->stop, &stop);
  while (is_current (self, config_serial) &&
      srcirls_mqtt_connection_iterate (connection, stop, TICK_MS, error))
    continue;
  g_cancellable_release_fd (self->stop);
  srcirls_mqtt_connection_close (connection);
}

void
frigate_listen (Frigate *self)
{
  Listener listener = { .frigate = self };
  gint64 due = 0;
  FRIGATE_HOLD_LOCK;

  while (!g_cancellable_is_cancelled (self->stop)) {
    gint64 now = g_get_monotonic_time ();

    if (!self->config || now < due) {
      g_cond_wait_until (
          &self->changed, &frigate_lock, self->config ? due : now + RETRY);
      continue;
    }

    g_autofree gchar *prefix =
        g_strconcat (self->config->topic_prefix, "/", NULL);
    guint config_serial = self->config_serial;
    g_autoptr (GError) error = NULL;

    listener.prefix = prefix;
    g_mutex_unlock (&frigate_lock);
    serve (&listener, config_serial, &error);
    g_mutex_lock (&frigate_lock);
    if (error) {
      frigate_report (self, FRIGATE_LISTENING, error);
      due = g_get_monotonic_time () + RETRY;
    }
    set_online (self, FALSE);
  }
}
