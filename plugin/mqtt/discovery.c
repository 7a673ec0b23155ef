#include "plugin/mqtt/discovery.h"

#define DIGEST_LENGTH 12

gchar *
srcirls_mqtt_digest (const gchar *text)
{
  gchar *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);

  digest[DIGEST_LENGTH] = '\0';
  return digest;
}

gchar *
srcirls_mqtt_config_topic (const SrcirlsMqttDevice *device,
    const gchar *component, const gchar *entity)
{
  return g_strjoin (
      "/", device->prefix, component, device->id, entity, "config", NULL);
}

static void
set_list_of_one (JsonObject *object, const gchar *key, const gchar *text)
{
  JsonArray *list = json_array_new ();

  json_array_add_string_element (list, text);
  json_object_set_array_member (object, key, list);
}

static JsonObject *
describe_device (const SrcirlsMqttDevice *device)
{
  JsonObject *object = json_object_new ();

  set_list_of_one (object, "identifiers", device->id);
  json_object_set_string_member (object, "name", device->name);
  json_object_set_string_member (object, "model", PACKAGE_NAME);
  json_object_set_string_member (object, "sw_version", PACKAGE_VERSION);
  return object;
}

SrcirlsMqttMessage *
srcirls_mqtt_announce (const SrcirlsMqttDevice *device, const gchar *component,
    const gchar *entity, ...)
{
  g_autoptr (JsonObject) config = json_object_new ();
  g_autofree gchar *id = g_strjoin ("_", device->id, entity, NULL);
  g_autofree gchar *topic =
      srcirls_mqtt_config_topic (device, component, entity);
  const gchar *key;
  va_list pairs;

  va_start (pairs, entity);
  while ((key = va_arg (pairs, const gchar *))) {
    const gchar *text = va_arg (pairs, const gchar *);

    if (g_str_equal (key, "event_types"))
      set_list_of_one (config, key, text);
    else
      json_object_set_string_member (config, key, text);
  }
  va_end (pairs);

  json_object_set_string_member (config, "unique_id", id);
  if (device->availability_topic)
    json_object_set_string_member (
        config, "availability_topic", device->availability_topic);
  json_object_set_object_member (config, "device", describe_device (device));
  return srcirls_mqtt_message_new_json (topic, config, TRUE);
}
