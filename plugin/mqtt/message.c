#include "plugin/mqtt/message.h"

#include <string.h>

SrcirlsMqttMessage *
srcirls_mqtt_message_new_data (
    const gchar *topic, gconstpointer data, gsize size, gboolean retain)
{
  SrcirlsMqttMessage *message = g_new (SrcirlsMqttMessage, 1);

  *message = (SrcirlsMqttMessage){ .topic = g_strdup (topic),
    .payload = g_string_free (g_string_new_len (data, (gssize) size), FALSE),
    .size = size,
    .retain = retain };
  return message;
}

SrcirlsMqttMessage *
srcirls_mqtt_message_new (
    const gchar *topic, const gchar *text, gboolean retain)
{
  return srcirls_mqtt_message_new_data (topic, text, strlen (text), retain);
}

SrcirlsMqttMessage *
srcirls_mqtt_message_new_json (
    const gchar *topic, JsonObject *object, gboolean retain)
{
  g_autofree gchar *line = g_strchomp (srcirls_json_line (object));

  return srcirls_mqtt_message_new (topic, line, retain);
}

SrcirlsMqttMessage *
srcirls_mqtt_message_copy (const SrcirlsMqttMessage *message)
{
  return srcirls_mqtt_message_new_data (
      message->topic, message->payload, message->size, message->retain);
}

void
srcirls_mqtt_message_free (gpointer data)
{
  SrcirlsMqttMessage *message = data;

  g_free (message->topic);
  g_free (message->payload);
  g_free (message);
}
