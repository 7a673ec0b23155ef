/* Sends one receiver's notifications, in order, from a thread of its own, so
 * that a slow receiver holds up no camera and no other receiver. */
#pragma once

#include "service/notify/receiver.h"

typedef struct _NotifySender NotifySender;

NotifySender *notify_sender_new (NotifyReceiver *receiver);

/* Gives the waiting messages one last attempt, for @seconds. Returns at once.
 */
void notify_sender_close (NotifySender *self, guint seconds);

/* After that call: waits until the thread has ended. */
void notify_sender_free (NotifySender *self);

/* Any thread may call the rest, and none of them waits for the network. */
NotifyReceiver *notify_sender_get_receiver (const NotifySender *self);

/* Queues a message, unless the filters or the cooldown hold @event back. */
void notify_sender_take (
    NotifySender *self, const gchar *camera, const SrcirlsEvent *event);

/* Adds the counts of messages, and the last error. */
void notify_sender_add_health (NotifySender *self, JsonObject *object);
