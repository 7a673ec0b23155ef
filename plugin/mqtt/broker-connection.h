/* One connection to a broker, on libmosquitto, for one thread. Everything is
 * sent at QoS 1. After a failure the connection is only fit to be freed. */
#pragma once

#include "plugin/mqtt/broker.h"
#include "plugin/mqtt/message.h"

/* Called from within srcirls_mqtt_connection_iterate(). */
typedef struct {
  void (*accepted) (gpointer data);
  void (*acknowledged) (gint id, gpointer data);
  void (*received) (const SrcirlsMqttMessage *message, gpointer data);
} SrcirlsMqttHandlers;

typedef struct _SrcirlsMqttConnection SrcirlsMqttConnection;

/* Blocks while it resolves the name and opens the socket; the login follows as
 * the connection is iterated. The broker publishes @will, if there is one,
 * unless it is closed. */
SrcirlsMqttConnection *srcirls_mqtt_connection_open (
    const SrcirlsMqttBroker *broker, const SrcirlsMqttMessage *will,
    const SrcirlsMqttHandlers *handlers, gpointer data, GError **error);
void srcirls_mqtt_connection_free (SrcirlsMqttConnection *connection);

/* Waits until the socket is ready, @wake is, or @timeout_ms has passed; then
 * reads and writes what it can. It is the only call that reports a failure. */
gboolean srcirls_mqtt_connection_iterate (SrcirlsMqttConnection *connection,
    GPollFD wake, gint timeout_ms, GError **error);

/* These never block. The first returns the id that `acknowledged` will get. */
gint srcirls_mqtt_connection_publish (
    SrcirlsMqttConnection *connection, const SrcirlsMqttMessage *message);
void srcirls_mqtt_connection_subscribe (
    SrcirlsMqttConnection *connection, const gchar *topic);
void srcirls_mqtt_connection_close (SrcirlsMqttConnection *connection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (
    SrcirlsMqttConnection, srcirls_mqtt_connection_free)
