/* A thread that keeps a broker connected, for ever, and empties an outbox into
 * it. Any thread may call these. */
#pragma once

#include "plugin/mqtt/broker.h"
#include "plugin/mqtt/outbox.h"
#include "plugin/mqtt/topics.h"

typedef struct _SrcirlsMqttClient SrcirlsMqttClient;

/* Takes @broker, and references to the others. @owner posts a warning for each
 * new cause of failure, and a notice when all is well again. */
SrcirlsMqttClient *srcirls_mqtt_client_start (GstElement *owner,
    SrcirlsMqttBroker *broker, SrcirlsMqttTopics *topics,
    SrcirlsMqttOutbox *outbox, gboolean online, GError **error);

/* Says `offline` and frees @client, in under a second whatever the network
 * does. What was not delivered stays in the outbox. */
void srcirls_mqtt_client_stop (SrcirlsMqttClient *client);

/* Whether the camera is there. It is not called offline while its messages
 * wait. */
void srcirls_mqtt_client_set_online (
    SrcirlsMqttClient *client, gboolean online);

/* Moves to @found the messages that the broker has retained under the topics'
 * `watched` filters. Returns whether it has reconnected since the last call. */
gboolean srcirls_mqtt_client_take_found (
    SrcirlsMqttClient *client, GQueue *found);

/* The outbox has something new. */
void srcirls_mqtt_client_notify (SrcirlsMqttClient *client);

/* Waits until all is delivered, but no longer than @timeout_ms, nor for a
 * broker that has never let us in and fails one more attempt. Returns FALSE if
 * it was interrupted. */
gboolean srcirls_mqtt_client_drain (
    SrcirlsMqttClient *client, guint timeout_ms);

/* While this is set, draining returns at once. */
void srcirls_mqtt_client_set_interrupted (
    SrcirlsMqttClient *client, gboolean interrupted);

gboolean srcirls_mqtt_client_is_connected (SrcirlsMqttClient *client);
