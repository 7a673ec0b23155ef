#include "plugin/mqtt/topics.h"

#include <mosquitto.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"

/* All of ASCII's punctuation but MQTT's separator, its wildcards, and the
 * percent sign that escapes them. */
#define KEPT_IN_TOPICS " !\"$&'()*,:;<=>?@[\\]^`{|}"

#define STRANGER_EVENT_TYPE "stranger"

static gboolean
check_text (const gchar *property, const gchar *text, GError **error)
{
  if (text && *text && strlen (text) <= SRCIRLS_MAX_NAME_BYTES &&
      mosquitto_validate_utf8 (text, (gint) strlen (text)) == MOSQ_ERR_SUCCESS)
    return TRUE;
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
      "%s must be 1 to %d bytes of UTF-8, with no control character", property,
      SRCIRLS_MAX_NAME_BYTES);
}

static gboolean
check_prefix (const gchar *property, const gchar *prefix, GError **error)
{
  if (!check_text (property, prefix, error))
    return FALSE;
  if (strpbrk (prefix, "+#") || *prefix == '$' ||
      g_str_has_suffix (prefix, "/"))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s \"%s\" must not hold + or #, start with $, or end with /", property,
        prefix);
  return TRUE;
}

static SrcirlsMqttMessage *
json_message (const gchar *topic, JsonObject *object, gboolean retain)
{
  g_autofree gchar *line = g_strchomp (srcirls_json_line (object));

  return srcirls_mqtt_message_new (topic, line, retain);
}

/* Home Assistant's ids take few characters. The name makes this one readable,
 * and the digest keeps it apart from every other camera's. */
static gchar *
device_id (const SrcirlsMqttTopics *topics)
{
  g_autofree gchar *digest =
      g_compute_checksum_for_string (G_CHECKSUM_SHA256, topics->events, -1);
  g_autofree gchar *plain = g_strcanon (
      g_strdup (topics->camera), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');

  return g_strdup_printf ("srcirls_%.32s_%.12s", plain, digest);
}

static JsonObject *
describe_device (const SrcirlsMqttTopics *topics, const gchar *id)
{
  JsonObject *device = json_object_new ();
  JsonArray *identifiers = json_array_new ();

  json_array_add_string_element (identifiers, id);
  json_object_set_array_member (device, "identifiers", identifiers);
  json_object_set_string_member (device, "name", topics->camera);
  json_object_set_string_member (device, "model", PACKAGE_NAME);
  json_object_set_string_member (device, "sw_version", PACKAGE_VERSION);
  return device;
}

/* Completes @config with what all entities have, and greets with it. */
static void
add_entity (SrcirlsMqttTopics *topics, const gchar *discovery_prefix,
    const gchar *component, const gchar *entity, JsonObject *config)
{
  g_autofree gchar *device = device_id (topics);
  g_autofree gchar *id = g_strjoin ("_", device, entity, NULL);
  g_autofree gchar *topic = g_strjoin (
      "/", discovery_prefix, component, device, entity, "config", NULL);

  json_object_set_string_member (config, "unique_id", id);
  json_object_set_string_member (
      config, "availability_topic", topics->offline->topic);
  json_object_set_object_member (
      config, "device", describe_device (topics, device));
  g_ptr_array_add (topics->greetings, json_message (topic, config, TRUE));
}

static void
add_discovery (SrcirlsMqttTopics *topics, const gchar *prefix)
{
  g_autofree gchar *status = g_strconcat (prefix, "/status", NULL);
  g_autoptr (JsonObject) person = json_object_new ();
  g_autoptr (JsonObject) stranger = json_object_new ();
  JsonArray *event_types = json_array_new ();

  json_object_set_string_member (person, "name", "Last person");
  json_object_set_string_member (person, "icon", "mdi:face-recognition");
  json_object_set_string_member (person, "state_topic", topics->person);
  json_object_set_string_member (
      person, "value_template", "{{ value_json.name }}");
  json_object_set_string_member (
      person, "json_attributes_topic", topics->person);
  add_entity (topics, prefix, "sensor", "last_person", person);

  json_array_add_string_element (event_types, STRANGER_EVENT_TYPE);
  json_object_set_string_member (stranger, "name", "Stranger");
  json_object_set_string_member (stranger, "icon", "mdi:account-question");
  json_object_set_string_member (stranger, "state_topic", topics->stranger);
  json_object_set_array_member (stranger, "event_types", event_types);
  add_entity (topics, prefix, "event", "stranger", stranger);

  g_ptr_array_add (
      topics->cues, srcirls_mqtt_message_new (status, "online", FALSE));
}

SrcirlsMqttTopics *
srcirls_mqtt_topics_new (const gchar *prefix, const gchar *camera,
    const gchar *discovery_prefix, GError **error)
{
  gboolean discover = discovery_prefix && *discovery_prefix;

  if (!check_prefix ("prefix", prefix, error) ||
      !check_text ("camera", camera, error) ||
      (discover && !check_prefix ("discovery-prefix", discovery_prefix, error)))
    return NULL;

  g_autofree gchar *level = g_uri_escape_string (camera, KEPT_IN_TOPICS, TRUE);
  g_autofree gchar *availability =
      g_strjoin ("/", prefix, level, "availability", NULL);
  SrcirlsMqttTopics *topics = g_atomic_rc_box_new (SrcirlsMqttTopics);

  *topics = (SrcirlsMqttTopics){
    .offline = srcirls_mqtt_message_new (availability, "offline", TRUE),
    .greetings = g_ptr_array_new_with_free_func (srcirls_mqtt_message_free),
    .cues = g_ptr_array_new_with_free_func (srcirls_mqtt_message_free),
    .camera = g_strdup (camera),
    .events = g_strjoin ("/", prefix, level, "events", NULL),
    .person = g_strjoin ("/", prefix, level, "person", NULL),
    .stranger = g_strjoin ("/", prefix, level, "stranger", NULL),
    .update = g_strjoin ("/", prefix, "tracked_object_update", NULL),
  };
  if (discover)
    add_discovery (topics, discovery_prefix);
  g_ptr_array_add (topics->greetings,
      srcirls_mqtt_message_new (availability, "online", TRUE));
  /* The will of an earlier connection can come after the next one is made. */
  g_ptr_array_add (
      topics->cues, srcirls_mqtt_message_new (availability, "offline", FALSE));
  return topics;
}

SrcirlsMqttTopics *
srcirls_mqtt_topics_ref (SrcirlsMqttTopics *topics)
{
  return g_atomic_rc_box_acquire (topics);
}

static void
topics_clear (gpointer data)
{
  SrcirlsMqttTopics *topics = data;

  srcirls_mqtt_message_free (topics->offline);
  g_ptr_array_unref (topics->greetings);
  g_ptr_array_unref (topics->cues);
  g_free (topics->camera);
  g_free (topics->events);
  g_free (topics->person);
  g_free (topics->stranger);
  g_free (topics->update);
}

void
srcirls_mqtt_topics_unref (SrcirlsMqttTopics *topics)
{
  g_atomic_rc_box_release_full (topics, topics_clear);
}

/* Frigate's fields, from those of the event @told. */
static SrcirlsMqttMessage *
frigate_update (const SrcirlsMqttTopics *topics, JsonObject *told)
{
  static const gchar *const shared[] = { "id", "name", "score", "camera" };
  g_autoptr (JsonObject) update = json_object_new ();
  gdouble now = (gdouble) g_get_real_time () / G_USEC_PER_SEC;

  json_object_set_string_member (update, "type", "face");
  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    json_object_set_member (
        update, shared[i], json_object_dup_member (told, shared[i]));
  srcirls_json_set_rounded (update, "timestamp",
      json_object_get_double_member_with_default (told, "timestamp", now), 3);
  return json_message (topics->update, update, FALSE);
}

void
srcirls_mqtt_topics_tell (const SrcirlsMqttTopics *topics,
    const SrcirlsEvent *event, const gchar *run, GQueue *messages)
{
  g_autoptr (JsonObject) told = srcirls_event_to_json (event);
  g_autofree gchar *id = g_strdup_printf ("%s-%u", run, event->face->track);

  json_object_set_string_member (told, "camera", topics->camera);
  json_object_set_string_member (told, "id", id);
  g_queue_push_tail (messages, json_message (topics->events, told, FALSE));

  if (event->kind == SRCIRLS_EVENT_KNOWN) {
    g_queue_push_tail (messages, frigate_update (topics, told));
    g_queue_push_tail (messages, json_message (topics->person, told, TRUE));
  } else if (event->kind == SRCIRLS_EVENT_UNKNOWN) {
    g_queue_push_tail (messages, frigate_update (topics, told));
    json_object_set_string_member (told, "event_type", STRANGER_EVENT_TYPE);
    g_queue_push_tail (messages, json_message (topics->stranger, told, FALSE));
  }
}
