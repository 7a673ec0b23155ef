#include "plugin/mqtt/topics.h"

#include <mosquitto.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "face/portrait.h"

/* All of ASCII's punctuation but MQTT's separator, its wildcards, and the
 * percent sign that escapes them. */
#define KEPT_IN_TOPICS " !\"$&'()*,:;<=>?@[\\]^`{|}"

#define KNOWN_EVENT_TYPE "known"
#define STRANGER_EVENT_TYPE "stranger"
#define UNIDENTIFIED_EVENT_TYPE "unidentified"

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

/* The name makes this readable, and the digest keeps it apart from every other
 * camera's. */
static gchar *
camera_id (const SrcirlsMqttTopics *topics)
{
  g_autofree gchar *digest = srcirls_mqtt_digest (topics->events);
  g_autofree gchar *plain = g_strcanon (
      g_strdup (topics->camera), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');

  return g_strdup_printf ("srcirls_%.32s_%s", plain, digest);
}

static void
retire (SrcirlsMqttTopics *topics, gchar *topic)
{
  g_ptr_array_add (topics->watched, topic);
  g_ptr_array_add (topics->retired, topic);
}

static void
announce_camera (SrcirlsMqttTopics *topics, const gchar *prefix)
{
  g_autofree gchar *id = camera_id (topics);
  SrcirlsMqttDevice device = { prefix, id, topics->camera,
    topics->online->topic };

  g_ptr_array_add (topics->greetings,
      srcirls_mqtt_announce (&device, "sensor", "last_person", "name",
          "Last person", "icon", "mdi:face-recognition", "state_topic",
          topics->person, "value_template", "{{ value_json.name }}",
          "json_attributes_topic", topics->person, NULL));
  g_ptr_array_add (topics->greetings,
      srcirls_mqtt_announce (&device, "event", "stranger", "name", "Stranger",
          "icon", "mdi:account-question", "state_topic", topics->stranger,
          "event_types", STRANGER_EVENT_TYPE, NULL));
  g_ptr_array_add (topics->greetings,
      srcirls_mqtt_announce (&device, "event", "known", "name", "Known person",
          "icon", "mdi:account-check", "state_topic", topics->known,
          "event_types", KNOWN_EVENT_TYPE, NULL));
  g_ptr_array_add (topics->greetings,
      srcirls_mqtt_announce (&device, "event", "unidentified", "name",
          "Unidentified", "icon", "mdi:incognito", "state_topic",
          topics->unidentified, "event_types", UNIDENTIFIED_EVENT_TYPE, NULL));
  if (topics->pictures)
    g_ptr_array_add (topics->greetings,
        srcirls_mqtt_announce (&device, "image", "visitor", "name", "Visitor",
            "image_topic", topics->picture, "content_type", "image/jpeg",
            NULL));
  else
    retire (topics, srcirls_mqtt_config_topic (&device, "image", "visitor"));
}

static void
add_discovery (SrcirlsMqttTopics *topics, const gchar *prefix)
{
  g_autofree gchar *digest = srcirls_mqtt_digest (topics->people);

  topics->birth = g_strconcat (prefix, "/status", NULL);
  topics->people_device = (SrcirlsMqttDevice){ .prefix = g_strdup (prefix),
    .id = g_strconcat ("srcirls_people_", digest, NULL),
    .name = "People" };
  g_ptr_array_add (topics->watched,
      srcirls_mqtt_config_topic (&topics->people_device, "sensor", "+"));
  announce_camera (topics, prefix);
}

/* Under Frigate's prefix, CAMERA/person is its count of people. */
static const gchar *
person_level (const gchar *prefix)
{
  return g_regex_match_simple ("frigate[^/]*$", prefix, G_REGEX_CASELESS, 0)
      ? "last_person"
      : "person";
}

SrcirlsMqttTopics *
srcirls_mqtt_topics_new (const SrcirlsMqttTopicOptions *options, GError **error)
{
  const gchar *prefix = options->prefix, *discovery = options->discovery_prefix;
  gboolean discover = discovery && *discovery;

  if (!check_prefix ("prefix", prefix, error) ||
      !check_text ("camera", options->camera, error) ||
      (discover && !check_prefix ("discovery-prefix", discovery, error)))
    return NULL;

  g_autofree gchar *level =
      g_uri_escape_string (options->camera, KEPT_IN_TOPICS, TRUE);
  g_autofree gchar *availability =
      g_strjoin ("/", prefix, level, "availability", NULL);
  SrcirlsMqttTopics *topics = g_atomic_rc_box_new (SrcirlsMqttTopics);

  *topics = (SrcirlsMqttTopics){
    .online = srcirls_mqtt_message_new (availability, "online", TRUE),
    .offline = srcirls_mqtt_message_new (availability, "offline", TRUE),
    .greetings = g_ptr_array_new_with_free_func (srcirls_mqtt_message_free),
    .watched = g_ptr_array_new_with_free_func (g_free),
    .retired = g_ptr_array_new (),
    .camera = g_strdup (options->camera),
    .pictures = options->pictures,
    .events = g_strjoin ("/", prefix, level, "events", NULL),
    .person = g_strjoin ("/", prefix, level, person_level (prefix), NULL),
    .known = g_strjoin ("/", prefix, level, "known", NULL),
    .stranger = g_strjoin ("/", prefix, level, "stranger", NULL),
    .unidentified = g_strjoin ("/", prefix, level, "unidentified", NULL),
    .picture = g_strjoin ("/", prefix, level, "picture", NULL),
    .update = g_strjoin ("/", prefix, "tracked_object_update", NULL),
    .people = g_strconcat (prefix, "/people/last_seen/", NULL),
  };
  g_ptr_array_add (topics->watched, g_strdup (topics->person));
  g_ptr_array_add (topics->watched, g_strconcat (topics->people, "+", NULL));
  if (!options->pictures)
    retire (topics, g_strdup (topics->picture));
  if (discover)
    add_discovery (topics, discovery);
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

  srcirls_mqtt_message_free (topics->online);
  srcirls_mqtt_message_free (topics->offline);
  g_ptr_array_unref (topics->greetings);
  g_free (topics->birth);
  g_ptr_array_unref (topics->watched);
  g_ptr_array_unref (topics->retired);
  g_free (topics->camera);
  g_free (topics->events);
  g_free (topics->person);
  g_free (topics->stranger);
  g_free (topics->unidentified);
  g_free (topics->known);
  g_free (topics->picture);
  g_free (topics->update);
  g_free (topics->people);
  g_free ((gchar *) topics->people_device.prefix);
  g_free ((gchar *) topics->people_device.id);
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
  return srcirls_mqtt_message_new_json (topics->update, update, FALSE);
}

/* Without a portrait the last one is erased, or it would pass for this visitor.
 */
static SrcirlsMqttMessage *
picture_of (const SrcirlsMqttTopics *topics, const SrcirlsFace *face)
{
  g_autoptr (GBytes) jpeg =
      face->portrait ? srcirls_portrait_get_jpeg (face->portrait, NULL) : NULL;
  gsize size = 0;
  gconstpointer data = jpeg ? g_bytes_get_data (jpeg, &size) : "";

  return srcirls_mqtt_message_new_data (topics->picture, data, size, TRUE);
}

/* What fires an event entity of Home Assistant. */
static SrcirlsMqttMessage *
firing (const gchar *topic, const gchar *type, JsonObject *told)
{
  json_object_set_string_member (told, "event_type", type);
  return srcirls_mqtt_message_new_json (topic, told, FALSE);
}

void
srcirls_mqtt_topics_tell (const SrcirlsMqttTopics *topics,
    const SrcirlsEvent *event, const gchar *run, gboolean repeat,
    GQueue *messages)
{
  g_autoptr (JsonObject) told = srcirls_event_to_json (event);
  g_autofree gchar *id = g_strdup_printf ("%s-%u", run, event->face->track);
  gboolean known = event->kind == SRCIRLS_EVENT_KNOWN;

  json_object_set_string_member (told, "camera", topics->camera);
  json_object_set_string_member (told, "id", id);
  g_queue_push_tail (
      messages, srcirls_mqtt_message_new_json (topics->events, told, FALSE));

  if (event->kind == SRCIRLS_EVENT_ENTER || event->kind == SRCIRLS_EVENT_LEAVE)
    return;

  /* First, so that it is there when an automation fires. */
  if (topics->pictures)
    g_queue_push_tail (messages, picture_of (topics, event->face));
  if (event->kind == SRCIRLS_EVENT_UNIDENTIFIED) {
    g_queue_push_tail (
        messages, firing (topics->unidentified, UNIDENTIFIED_EVENT_TYPE, told));
    return;
  }
  g_queue_push_tail (messages, frigate_update (topics, told));
  if (known)
    g_queue_push_tail (
        messages, srcirls_mqtt_message_new_json (topics->person, told, TRUE));
  if (repeat)
    return;
  g_queue_push_tail (messages,
      known ? firing (topics->known, KNOWN_EVENT_TYPE, told)
            : firing (topics->stranger, STRANGER_EVENT_TYPE, told));
}
