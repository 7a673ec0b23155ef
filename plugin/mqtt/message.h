/* One MQTT message. */
#pragma once

#include "base/json.h"

typedef struct {
  gchar *topic;
  gchar *payload; /* followed by a 0 */
  gsize size;
  gboolean retain;
  gboolean shared; /* other cameras write the topic too: never send it again */
} SrcirlsMqttMessage;

/* All copy their arguments. An empty, retained message erases its topic. */
SrcirlsMqttMessage *srcirls_mqtt_message_new (
    const gchar *topic, const gchar *text, gboolean retain);
SrcirlsMqttMessage *srcirls_mqtt_message_new_data (
    const gchar *topic, gconstpointer data, gsize size, gboolean retain);
SrcirlsMqttMessage *srcirls_mqtt_message_new_json (
    const gchar *topic, JsonObject *object, gboolean retain);
SrcirlsMqttMessage *srcirls_mqtt_message_copy (
    const SrcirlsMqttMessage *message);

void srcirls_mqtt_message_free (gpointer message);
