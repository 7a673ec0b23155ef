#include "service/notify/sender.h"

#include "gallery-tools/common/console.h"
#include "service/notify/delivery.h"

/* Beyond these, the oldest message is given up. */
#define MAX_WAITING 100
#define MAX_AGE G_TIME_SPAN_HOUR

/* The pause after a failure doubles from the first to the second. */
#define MIN_PAUSE G_TIME_SPAN_SECOND
#define MAX_PAUSE G_TIME_SPAN_MINUTE

/* Times are monotonic unless they say otherwise. */
struct _NotifySender {
  NotifyReceiver *receiver;
  GThread *thread;

  GMutex lock;
  GCond changed;
  GQueue waiting;         /* NotifyMessage, the oldest first */
  gboolean is_sending;    /* a message that is not in the queue meanwhile */
  GHashTable *cooling;    /* from a visitor at a camera to the cooldown's end */
  gint64 pause, retry_at; /* the pause is 0 unless a message is to be retried */
  gint64 deadline;        /* 0 until it is closed */
  guint n_sent, n_lost;
  gboolean is_failing;
  gchar *last_error;
  gint64 last_error_time; /* Unix seconds */
};

static gboolean
is_past_deadline (gpointer data)
{
  NotifySender *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->deadline && g_get_monotonic_time () >= self->deadline;
}

static void
drop_excess (NotifySender *self)
{
  const NotifyMessage *oldest;

  while ((oldest = g_queue_peek_head (&self->waiting)) &&
      (self->waiting.length + self->is_sending > MAX_WAITING ||
          g_get_monotonic_time () - oldest->made > MAX_AGE)) {
    notify_message_free (g_queue_pop_head (&self->waiting));
    self->n_lost++;
  }
}

/* Warns only when the failures begin, and when they end. */
static void
note_result (NotifySender *self, const GError *error)
{
  const gchar *name = self->receiver->name;

  if (error && !self->is_failing)
    srcirls_warn ("cannot notify %s: %s", name, error->message);
  else if (!error && self->is_failing)
    srcirls_warn ("notifications reach %s again", name);
  self->is_failing = error != NULL;
  if (!error)
    return;
  g_free (self->last_error);
  self->last_error = g_strdup (error->message);
  self->last_error_time = g_get_real_time () / G_USEC_PER_SEC;
}

/* Lets go of the lock while it waits for the receiver. */
static NotifyOutcome
send_oldest (NotifySender *self)
{
  g_autoptr (NotifyMessage) message = g_queue_pop_head (&self->waiting);
  g_autoptr (GError) error = NULL;

  self->is_sending = TRUE;
  g_mutex_unlock (&self->lock);

  NotifyOutcome outcome =
      notify_deliver (self->receiver, message, is_past_deadline, self, &error);

  g_mutex_lock (&self->lock);
  self->is_sending = FALSE;
  note_result (self, error);
  self->n_sent += outcome == NOTIFY_DELIVERED;
  self->n_lost += outcome == NOTIFY_REFUSED;
  if (outcome == NOTIFY_FAILED) {
    g_queue_push_head (&self->waiting, g_steal_pointer (&message));
    self->pause = CLAMP (2 * self->pause, MIN_PAUSE, MAX_PAUSE);
  } else {
    self->pause = 0;
  }
  self->retry_at = g_get_monotonic_time () + self->pause;
  return outcome;
}

static gpointer
run (gpointer data)
{
  NotifySender *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->deadline) {
    drop_excess (self);
    if (self->waiting.length == 0)
      g_cond_wait (&self->changed, &self->lock);
    else if (g_get_monotonic_time () < self->retry_at)
      g_cond_wait_until (&self->changed, &self->lock, self->retry_at);
    else
      send_oldest (self);
  }
  while (self->waiting.length > 0 && g_get_monotonic_time () < self->deadline &&
      send_oldest (self) != NOTIFY_FAILED)
    continue;
  return NULL;
}

NotifySender *
notify_sender_new (NotifyReceiver *receiver)
{
  NotifySender *self = g_new0 (NotifySender, 1);

  self->receiver = notify_receiver_ref (receiver);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->cooling =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->thread = g_thread_new ("notify", run, self);
  return self;
}

void
notify_sender_close (NotifySender *self, guint seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->deadline = g_get_monotonic_time () + seconds * G_TIME_SPAN_SECOND;
  g_cond_signal (&self->changed);
}

void
notify_sender_free (NotifySender *self)
{
  g_thread_join (self->thread);
  if (self->waiting.length > 0)
    srcirls_warn ("giving up %u %s for %s",
        SRCIRLS_COUNT (self->waiting.length, "notification", "notifications"),
        self->receiver->name);
  g_queue_clear_full (&self->waiting, (GDestroyNotify) notify_message_free);
  g_hash_table_unref (self->cooling);
  g_free (self->last_error);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  notify_receiver_unref (self->receiver);
  g_free (self);
}

NotifyReceiver *
notify_sender_get_receiver (const NotifySender *self)
{
  return self->receiver;
}

static gboolean
has_cooled (gpointer visitor, gpointer end, gpointer now)
{
  return *(gint64 *) end <= *(gint64 *) now;
}

/* Returns FALSE if the visitor's cooldown runs already. Those who cannot be
 * told apart, having no name and no id, share one. */
static gboolean
begin_cooldown (
    NotifySender *self, const gchar *camera, const SrcirlsEvent *event)
{
  const gchar *name = srcirls_face_name (event->face);
  gint64 now = g_get_monotonic_time ();
  gint64 end = now + self->receiver->cooldown * G_TIME_SPAN_SECOND;
  g_autofree gchar *visitor = g_strdup_printf ("%s\n%d\n%u\n%s", camera,
      event->kind, name ? 0 : event->face->stranger, name ? name : "");

  g_hash_table_foreach_remove (self->cooling, has_cooled, &now);
  return !g_hash_table_contains (self->cooling, visitor) &&
      g_hash_table_insert (self->cooling, g_steal_pointer (&visitor),
          g_memdup2 (&end, sizeof end));
}

void
notify_sender_take (
    NotifySender *self, const gchar *camera, const SrcirlsEvent *event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!notify_receiver_wants (self->receiver, camera, event) ||
      !begin_cooldown (self, camera, event))
    return;
  g_queue_push_tail (&self->waiting,
      notify_message_new (camera, event, self->receiver->pictures));
  drop_excess (self);
  g_cond_signal (&self->changed);
}

void
notify_sender_add_health (NotifySender *self, JsonObject *object)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  json_object_set_int_member (object, "sent", self->n_sent);
  json_object_set_int_member (
      object, "waiting", self->waiting.length + self->is_sending);
  json_object_set_int_member (object, "lost", self->n_lost);
  json_object_set_boolean_member (object, "failing", self->is_failing);
  if (self->last_error) {
    srcirls_json_set_path (object, "last_error", self->last_error);
    json_object_set_int_member (
        object, "last_error_time", self->last_error_time);
  }
}
