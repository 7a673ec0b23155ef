/* One notification, and one attempt to post it. */
#pragma once

#include "service/notify/receiver.h"

typedef struct {
  gint64 made; /* monotonic */
  JsonObject *event;
  gchar *title, *sentence;
  SrcirlsPortrait *portrait; /* or NULL */
} NotifyMessage;

/* Copies what it needs of @event. It encodes nothing, so a camera's thread may
 * call it. */
NotifyMessage *notify_message_new (
    const gchar *camera, const SrcirlsEvent *event, gboolean with_picture);
NotifyMessage *notify_message_new_test (void);
void notify_message_free (NotifyMessage *self);

typedef enum {
  NOTIFY_DELIVERED,
  NOTIFY_FAILED,  /* another attempt may succeed */
  NOTIFY_REFUSED, /* the receiver would refuse it again */
} NotifyOutcome;

/* Is asked at least once a second while an attempt lasts. */
typedef gboolean (*NotifyCancelFunc) (gpointer data);

/* Blocks for ten seconds at most. @is_cancelled may be NULL. Unless the message
 * is delivered, @error says why, without secrets. */
NotifyOutcome notify_deliver (const NotifyReceiver *receiver,
    const NotifyMessage *message, NotifyCancelFunc is_cancelled, gpointer data,
    GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NotifyMessage, notify_message_free)
