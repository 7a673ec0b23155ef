#include "plugin/mqtt/message.h"

SrcirlsMqttMessage *
srcirls_mqtt_message_new (
    const gchar *topic, const gchar *payload, gboolean retain)
{
  SrcirlsMqttMessage *message = g_new (SrcirlsMqttMessage, 1);

  *message =
      (SrcirlsMqttMessage){ g_strdup (topic), g_strdup (payload), retain };
  return message;
}

void
srcirls_mqtt_message_free (gpointer data)
{
  SrcirlsMqttMessage *message = data;

  g_free (message->topic);
  g_free (message->payload);
  g_free (message);
}
