#include "plugin/mqtt/outbox.h"

/* As many as libmosquitto sends before it queues by itself. */
#define MAX_IN_FLIGHT 20

struct _SrcirlsMqttOutbox {
  GMutex lock;
  GQueue unsent;    /* SrcirlsMqttMessage */
  GQueue in_flight; /* SrcirlsMqttMessage */
  GQueue ids;       /* one for each in flight */
  guint64 dropped;
};

SrcirlsMqttOutbox *
srcirls_mqtt_outbox_new (void)
{
  SrcirlsMqttOutbox *outbox = g_atomic_rc_box_new0 (SrcirlsMqttOutbox);

  g_mutex_init (&outbox->lock);
  return outbox;
}

SrcirlsMqttOutbox *
srcirls_mqtt_outbox_ref (SrcirlsMqttOutbox *outbox)
{
  return g_atomic_rc_box_acquire (outbox);
}

static void
outbox_clear (gpointer data)
{
  SrcirlsMqttOutbox *outbox = data;

  srcirls_mqtt_outbox_rewind (outbox);
  g_queue_clear_full (&outbox->unsent, srcirls_mqtt_message_free);
  g_mutex_clear (&outbox->lock);
}

void
srcirls_mqtt_outbox_unref (SrcirlsMqttOutbox *outbox)
{
  g_atomic_rc_box_release_full (outbox, outbox_clear);
}

void
srcirls_mqtt_outbox_add (
    SrcirlsMqttOutbox *outbox, SrcirlsMqttMessage *message, guint capacity)
{
  g_mutex_lock (&outbox->lock);
  g_queue_push_tail (&outbox->unsent, message);
  for (; outbox->unsent.length > capacity; outbox->dropped++)
    srcirls_mqtt_message_free (g_queue_pop_head (&outbox->unsent));
  g_mutex_unlock (&outbox->lock);
}

void
srcirls_mqtt_outbox_send (
    SrcirlsMqttOutbox *outbox, SrcirlsMqttSendFunc send, gpointer data)
{
  g_mutex_lock (&outbox->lock);
  while (outbox->unsent.length && outbox->ids.length < MAX_IN_FLIGHT) {
    SrcirlsMqttMessage *message = g_queue_pop_head (&outbox->unsent);

    g_queue_push_tail (&outbox->in_flight, message);
    g_queue_push_tail (&outbox->ids, GINT_TO_POINTER (send (data, message)));
  }
  g_mutex_unlock (&outbox->lock);
}

SrcirlsMqttMessage *
srcirls_mqtt_outbox_settle (SrcirlsMqttOutbox *outbox, gint id)
{
  SrcirlsMqttMessage *message = NULL;

  g_mutex_lock (&outbox->lock);
  gint index = g_queue_index (&outbox->ids, GINT_TO_POINTER (id));

  if (index >= 0) {
    g_queue_pop_nth (&outbox->ids, index);
    message = g_queue_pop_nth (&outbox->in_flight, index);
  }
  g_mutex_unlock (&outbox->lock);
  return message;
}

void
srcirls_mqtt_outbox_rewind (SrcirlsMqttOutbox *outbox)
{
  g_mutex_lock (&outbox->lock);
  while (outbox->in_flight.length)
    g_queue_push_head (&outbox->unsent, g_queue_pop_tail (&outbox->in_flight));
  g_queue_clear (&outbox->ids);
  g_mutex_unlock (&outbox->lock);
}

guint
srcirls_mqtt_outbox_length (SrcirlsMqttOutbox *outbox)
{
  g_mutex_lock (&outbox->lock);
  guint length = outbox->unsent.length + outbox->in_flight.length;

  g_mutex_unlock (&outbox->lock);
  return length;
}

guint64
srcirls_mqtt_outbox_dropped (SrcirlsMqttOutbox *outbox)
{
  g_mutex_lock (&outbox->lock);
  guint64 dropped = outbox->dropped;

  g_mutex_unlock (&outbox->lock);
  return dropped;
}
