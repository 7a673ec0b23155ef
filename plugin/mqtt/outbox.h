/* The bounded queue of messages that no broker has acknowledged yet. It is
 * thread-safe and reference-counted, and no call blocks. */
#pragma once

#include "plugin/mqtt/message.h"

typedef struct _SrcirlsMqttOutbox SrcirlsMqttOutbox;

/* Hands @message to a broker, and returns the id of its acknowledgement. */
typedef gint (*SrcirlsMqttSendFunc) (
    gpointer data, const SrcirlsMqttMessage *message);

SrcirlsMqttOutbox *srcirls_mqtt_outbox_new (void);
SrcirlsMqttOutbox *srcirls_mqtt_outbox_ref (SrcirlsMqttOutbox *outbox);
void srcirls_mqtt_outbox_unref (SrcirlsMqttOutbox *outbox);

/* Takes @message. Drops the oldest unsent ones beyond @capacity. */
void srcirls_mqtt_outbox_add (
    SrcirlsMqttOutbox *outbox, SrcirlsMqttMessage *message, guint capacity);

/* Sends the next messages in order, keeping only a few in flight. */
void srcirls_mqtt_outbox_send (
    SrcirlsMqttOutbox *outbox, SrcirlsMqttSendFunc send, gpointer data);

/* Removes and returns the message sent as @id; NULL if there is none. */
SrcirlsMqttMessage *srcirls_mqtt_outbox_settle (
    SrcirlsMqttOutbox *outbox, gint id);

/* The connection is gone: those in flight are to be sent again. */
void srcirls_mqtt_outbox_rewind (SrcirlsMqttOutbox *outbox);

/* Counts those in flight too. */
guint srcirls_mqtt_outbox_length (SrcirlsMqttOutbox *outbox);
guint64 srcirls_mqtt_outbox_dropped (SrcirlsMqttOutbox *outbox);
