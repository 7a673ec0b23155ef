#include "service/notify/notifier.h"

#include "base/error.h"
#include "gallery/replacement.h"
#include "service/notify/sender.h"

#define LINGER_SECONDS 3

struct _Notifier {
  gchar *path; /* of the store, or NULL */

  /* A change holds the first lock throughout, and the second only to swap the
   * arrays, so that no camera waits for the disk or for a sender to end. */
  GMutex change_lock, lock;
  GPtrArray *configured, *stored; /* NotifyReceiver */
  GPtrArray *senders;             /* NotifySender */
};

static GPtrArray *
receivers_new (void)
{
  return g_ptr_array_new_with_free_func (
      (GDestroyNotify) notify_receiver_unref);
}

static GPtrArray *
read_store (const gchar *path, GError **error)
{
  if (!path || !g_file_test (path, G_FILE_TEST_EXISTS))
    return receivers_new ();

  g_autoptr (GArray) groups = watch_keyfile_read (path, error);

  return groups ? notify_receivers_read (path, groups, error) : NULL;
}

static gboolean
write_store (const gchar *path, const GPtrArray *receivers, GError **error)
{
  GString *text =
      g_string_new ("# The notifications that were set up on the page.\n");

  for (guint i = 0; i < receivers->len; i++)
    g_string_append_printf (
        text, "\n%s", ((NotifyReceiver *) receivers->pdata[i])->text);

  g_autoptr (GBytes) content = g_string_free_to_bytes (text);
  g_autoptr (SrcirlsReplacement) replacement =
      watch_keyfile_stage (path, content, error);

  return replacement && srcirls_replacement_commit (replacement, error);
}

Notifier *
notifier_new (const gchar *folder, GPtrArray *receivers, GError **error)
{
  g_autoptr (Notifier) self = g_new0 (Notifier, 1);

  g_mutex_init (&self->change_lock);
  g_mutex_init (&self->lock);
  self->configured = receivers_new ();
  self->senders = g_ptr_array_new ();
  if (folder)
    self->path = g_build_filename (folder, NOTIFY_STORE_FILE, NULL);
  self->stored = read_store (self->path, error);
  if (!self->stored)
    return NULL;
  notifier_configure (self, receivers);
  return g_steal_pointer (&self);
}

/* All end at the same time, not one after the other. */
static void
end_senders (GPtrArray *senders, guint seconds)
{
  for (guint i = 0; i < senders->len; i++)
    notify_sender_close (senders->pdata[i], seconds);
  for (guint i = 0; i < senders->len; i++)
    notify_sender_free (senders->pdata[i]);
  g_ptr_array_unref (senders);
}

void
notifier_free (Notifier *self)
{
  end_senders (self->senders, LINGER_SECONDS);
  g_clear_pointer (&self->stored, g_ptr_array_unref);
  g_ptr_array_unref (self->configured);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->change_lock);
  g_free (self->path);
  g_free (self);
}

static NotifyReceiver *
find_receiver (const GPtrArray *receivers, const gchar *name)
{
  for (guint i = 0; i < receivers->len; i++)
    if (g_str_equal (((NotifyReceiver *) receivers->pdata[i])->name, name))
      return receivers->pdata[i];
  return NULL;
}

/* Takes a fitting sender out of @running, or else starts one. */
static NotifySender *
sender_for (NotifyReceiver *receiver, GPtrArray *running)
{
  for (guint i = 0; i < running->len; i++)
    if (notify_receiver_equal (
            notify_sender_get_receiver (running->pdata[i]), receiver))
      return g_ptr_array_steal_index (running, i);
  return notify_sender_new (receiver);
}

/* Takes @receivers in place of *@list, and brings the senders in line. */
static void
replace_list (Notifier *self, GPtrArray **list, GPtrArray *receivers)
{
  g_mutex_lock (&self->lock);

  GPtrArray *unused = self->senders;

  g_ptr_array_unref (*list);
  *list = receivers;
  self->senders = g_ptr_array_new ();
  for (guint i = 0; i < self->configured->len; i++)
    g_ptr_array_add (
        self->senders, sender_for (self->configured->pdata[i], unused));
  for (guint i = 0; i < self->stored->len; i++) {
    NotifyReceiver *receiver = self->stored->pdata[i];

    if (!find_receiver (self->configured, receiver->name))
      g_ptr_array_add (self->senders, sender_for (receiver, unused));
  }
  g_mutex_unlock (&self->lock);
  end_senders (unused, 0);
}

void
notifier_configure (Notifier *self, GPtrArray *receivers)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->change_lock);

  replace_list (self, &self->configured, g_ptr_array_ref (receivers));
}

gboolean
notifier_store (
    Notifier *self, const gchar *name, NotifyReceiver *receiver, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->change_lock);
  g_autoptr (GPtrArray) stored = receivers_new ();
  const NotifyReceiver *old = find_receiver (self->stored, name);

  for (guint i = 0; i < self->stored->len; i++) {
    NotifyReceiver *next =
        self->stored->pdata[i] == old ? receiver : self->stored->pdata[i];

    if (next)
      g_ptr_array_add (stored, notify_receiver_ref (next));
  }
  if (receiver && !old)
    g_ptr_array_add (stored, notify_receiver_ref (receiver));
  if (stored->len > NOTIFY_MAX_RECEIVERS)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "the page keeps %d notifications at most", NOTIFY_MAX_RECEIVERS);
  if (!write_store (self->path, stored, error))
    return FALSE;
  replace_list (self, &self->stored, g_steal_pointer (&stored));
  return TRUE;
}

gboolean
notifier_follow_name (Notifier *self, const gchar *from, const gchar *to,
    gboolean is_merge, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->change_lock);
  g_autoptr (GPtrArray) stored = receivers_new ();
  gboolean changed = FALSE;

  for (guint i = 0; i < self->stored->len; i++) {
    NotifyReceiver *old = self->stored->pdata[i];
    NotifyReceiver *next = notify_receiver_lists (old, from)
        ? notify_receiver_change_people (old, to, is_merge ? NULL : from, error)
        : notify_receiver_ref (old);

    if (!next)
      return FALSE;
    changed |= next != old;
    g_ptr_array_add (stored, next);
  }
  if (changed && !write_store (self->path, stored, error))
    return FALSE;
  replace_list (self, &self->stored, g_steal_pointer (&stored));
  return TRUE;
}

NotifyReceiver *
notifier_find (Notifier *self, const gchar *name, gboolean *is_stored)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  NotifyReceiver *configured = find_receiver (self->configured, name);
  NotifyReceiver *found =
      configured ? configured : find_receiver (self->stored, name);

  *is_stored = found && !configured;
  return found ? notify_receiver_ref (found) : NULL;
}

void
notifier_take (Notifier *self, const gchar *camera, const SrcirlsEvent *event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < self->senders->len; i++)
    notify_sender_take (self->senders->pdata[i], camera, event);
}

JsonArray *
notifier_report (Notifier *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < self->senders->len; i++) {
    NotifySender *sender = self->senders->pdata[i];
    JsonObject *object =
        notify_receiver_to_json (notify_sender_get_receiver (sender));

    json_object_set_boolean_member (
        object, "stored", i >= self->configured->len);
    notify_sender_add_health (sender, object);
    json_array_add_object_element (list, object);
  }
  return list;
}
