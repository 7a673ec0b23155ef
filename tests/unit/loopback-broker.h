/* A real mosquitto on a free loopback port, and a subscriber to all of it. */
#pragma once

#include <gio/gio.h>

#include "plugin/mqtt/message.h"

typedef struct {
  guint port;
  GSubprocess *process;
  struct mosquitto *subscriber;
  GPtrArray *heard; /* SrcirlsMqttMessage */
  gboolean subscribed;
} Broker;

/* Only picks the port. Skips the test and returns NULL without mosquitto. */
Broker *broker_new (void);
void broker_free (Broker *broker);

/* It starts with nothing retained, and stops as in a power cut. */
void broker_start (Broker *broker);
void broker_kill (Broker *broker);

/* Unlike GSubprocess's call, it has sent the signal when it returns. */
void broker_signal (Broker *broker, gint number);

/* Connects the subscriber anew, forgetting what it heard. */
void broker_subscribe (Broker *broker);
void broker_publish (Broker *broker, const gchar *topic, const gchar *payload);

/* Waits for, and takes out, the next message whose topic matches @filter. */
SrcirlsMqttMessage *broker_take (Broker *broker, const gchar *filter);

/* How many such messages are there to take, of all that the broker has had. */
guint broker_count (Broker *broker, const gchar *filter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Broker, broker_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsMqttMessage, srcirls_mqtt_message_free)
