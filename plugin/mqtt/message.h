/* One MQTT message. */
#pragma once

#include <glib.h>

typedef struct {
  gchar *topic;
  gchar *payload;
  gboolean retain;
} SrcirlsMqttMessage;

/* Copies the strings. */
SrcirlsMqttMessage *srcirls_mqtt_message_new (
    const gchar *topic, const gchar *payload, gboolean retain);
void srcirls_mqtt_message_free (gpointer message);
