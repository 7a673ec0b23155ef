#include "plugin/mqtt/people-topics.h"

#include <string.h>

#include "base/path.h"

/* In a larger gallery, a person gets a sensor on first being seen. */
#define MAX_ANNOUNCED_UNSEEN 100

/* A person's id is the digest of the gallery's path, then that of their name.
 * So cameras with one gallery share their sensors, and erase no others. */
struct _SrcirlsMqttPeople {
  SrcirlsMqttTopics *topics;
  gchar *scope;          /* how ids start; "" before a gallery is known */
  GHashTable *enrolled;  /* id to name */
  GHashTable *announced; /* ids that the broker has heard of */
  GHashTable *present;   /* open track to name */
  gchar *last;           /* the id of this camera's last person */
};

SrcirlsMqttPeople *
srcirls_mqtt_people_new (SrcirlsMqttTopics *topics)
{
  SrcirlsMqttPeople *self = g_new0 (SrcirlsMqttPeople, 1);

  self->topics = srcirls_mqtt_topics_ref (topics);
  self->scope = g_strdup ("");
  self->enrolled =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->announced =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->present = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
srcirls_mqtt_people_free (SrcirlsMqttPeople *people)
{
  srcirls_mqtt_topics_unref (people->topics);
  g_free (people->scope);
  g_hash_table_unref (people->enrolled);
  g_hash_table_unref (people->announced);
  g_hash_table_unref (people->present);
  g_free (people->last);
  g_free (people);
}

static gchar *
id_of (const SrcirlsMqttPeople *self, const gchar *name)
{
  g_autofree gchar *digest = srcirls_mqtt_digest (name);

  return g_strconcat (self->scope, digest, NULL);
}

static gboolean
is_removed (const SrcirlsMqttPeople *self, const gchar *id)
{
  return *self->scope && g_str_has_prefix (id, self->scope) &&
      !g_hash_table_contains (self->enrolled, id);
}

static void
add_shared (GQueue *messages, SrcirlsMqttMessage *message)
{
  message->shared = TRUE;
  g_queue_push_tail (messages, message);
}

static gchar *
state_topic (const SrcirlsMqttPeople *self, const gchar *id)
{
  return g_strconcat (self->topics->people, id, NULL);
}

static void
announce (SrcirlsMqttPeople *self, const gchar *id, const gchar *name,
    GQueue *messages)
{
  const SrcirlsMqttDevice *device = &self->topics->people_device;
  g_autofree gchar *topic = state_topic (self, id);
  g_autofree gchar *title = g_strconcat (name, " last seen", NULL);

  if (g_hash_table_add (self->announced, g_strdup (id)) && device->prefix)
    add_shared (messages,
        srcirls_mqtt_announce (device, "sensor", id, "name", title,
            "device_class", "timestamp", "state_topic", topic, "value_template",
            "{{ value_json.seen }}", "json_attributes_topic", topic, NULL));
}

static void
announce_enrolled (SrcirlsMqttPeople *self, GQueue *messages)
{
  GHashTableIter iter;
  gpointer id, name;

  if (g_hash_table_size (self->enrolled) > MAX_ANNOUNCED_UNSEEN)
    return;
  g_hash_table_iter_init (&iter, self->enrolled);
  while (g_hash_table_iter_next (&iter, &id, &name))
    announce (self, id, name, messages);
}

void
srcirls_mqtt_people_announce (SrcirlsMqttPeople *people, GQueue *messages)
{
  g_hash_table_remove_all (people->announced);
  announce_enrolled (people, messages);
}

static void
erase (SrcirlsMqttPeople *self, const gchar *id, GQueue *messages)
{
  const SrcirlsMqttDevice *device = &self->topics->people_device;
  g_autofree gchar *state = state_topic (self, id);
  g_autofree gchar *config =
      device->prefix ? srcirls_mqtt_config_topic (device, "sensor", id) : NULL;

  if (config)
    add_shared (messages, srcirls_mqtt_message_new (config, "", TRUE));
  add_shared (messages, srcirls_mqtt_message_new (state, "", TRUE));
  g_hash_table_remove (self->announced, id);
}

/* Home Assistant would keep showing the name after an empty message. */
static void
check_last_person (SrcirlsMqttPeople *self, GQueue *messages)
{
  if (!self->last || !is_removed (self, self->last))
    return;
  g_clear_pointer (&self->last, g_free);
  g_queue_push_tail (messages,
      srcirls_mqtt_message_new (self->topics->person, "{\"name\":null}", TRUE));
  g_queue_push_tail (
      messages, srcirls_mqtt_message_new (self->topics->picture, "", TRUE));
}

void
srcirls_mqtt_people_follow (
    SrcirlsMqttPeople *people, const SrcirlsGallery *gallery, GQueue *messages)
{
  g_autoptr (GHashTable) before = people->enrolled;
  g_autofree gchar *path = srcirls_absolute_path (gallery->path);
  GHashTableIter iter;
  gpointer id;

  g_free (people->scope);
  people->scope = srcirls_mqtt_digest (path);
  people->enrolled =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < gallery->n_people; i++)
    g_hash_table_insert (people->enrolled, id_of (people, gallery->names[i]),
        g_strdup (gallery->names[i]));

  g_hash_table_iter_init (&iter, before);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    if (is_removed (people, id))
      erase (people, id, messages);
  check_last_person (people, messages);
  announce_enrolled (people, messages);
}

static void
recall_last_person (SrcirlsMqttPeople *self, const gchar *payload)
{
  g_autoptr (JsonNode) root = json_from_string (payload, NULL);
  JsonNode *name = root && JSON_NODE_HOLDS_OBJECT (root)
      ? json_object_get_member (json_node_get_object (root), "name")
      : NULL;

  if (!self->last && name && json_node_get_value_type (name) == G_TYPE_STRING)
    self->last = id_of (self, json_node_get_string (name));
}

void
srcirls_mqtt_people_check (SrcirlsMqttPeople *people,
    const SrcirlsMqttMessage *found, GQueue *messages)
{
  const SrcirlsMqttTopics *topics = people->topics;
  g_autofree gchar *topic = g_str_has_suffix (found->topic, "/config")
      ? g_path_get_dirname (found->topic)
      : g_strdup (found->topic);
  const gchar *id = strrchr (topic, '/') + 1;

  if (g_str_equal (found->topic, topics->person)) {
    recall_last_person (people, found->payload);
    check_last_person (people, messages);
  } else if (g_ptr_array_find_with_equal_func (
                 topics->retired, found->topic, g_str_equal, NULL)) {
    add_shared (messages, srcirls_mqtt_message_new (found->topic, "", TRUE));
  } else if (is_removed (people, id)) {
    erase (people, id, messages);
  }
}

static gboolean
has_name (gpointer track, gpointer name, gpointer wanted)
{
  return g_strcmp0 (name, wanted) == 0;
}

gboolean
srcirls_mqtt_people_is_repeat (
    const SrcirlsMqttPeople *people, const SrcirlsEvent *event)
{
  return g_hash_table_find (people->present, has_name,
             (gpointer) srcirls_face_name (event->face)) != NULL;
}

static void
note_sighting (
    SrcirlsMqttPeople *people, const SrcirlsEvent *event, GQueue *messages)
{
  const gchar *name = srcirls_face_name (event->face);
  g_autofree gchar *id = id_of (people, name);
  g_autofree gchar *topic = state_topic (people, id);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (
      event->timestamp > 0 ? (gint64) event->timestamp
                           : g_get_real_time () / G_USEC_PER_SEC);
  g_autofree gchar *seen = g_date_time_format_iso8601 (time);
  g_autoptr (JsonObject) state = json_object_new ();

  if (event->kind == SRCIRLS_EVENT_KNOWN) {
    g_free (people->last);
    people->last = g_strdup (id);
  }
  /* A track may end, or a result arrive, just after its person is removed. */
  check_last_person (people, messages);
  if (is_removed (people, id))
    return;

  json_object_set_string_member (state, "name", name);
  json_object_set_string_member (state, "camera", people->topics->camera);
  json_object_set_string_member (state, "seen", seen);
  announce (people, id, name, messages);
  add_shared (messages, srcirls_mqtt_message_new_json (topic, state, TRUE));
}

void
srcirls_mqtt_people_note (
    SrcirlsMqttPeople *people, const SrcirlsEvent *event, GQueue *messages)
{
  gpointer track = GUINT_TO_POINTER (event->face->track);
  const gchar *name = srcirls_face_name (event->face);

  if (event->kind == SRCIRLS_EVENT_KNOWN)
    g_hash_table_insert (people->present, track, g_strdup (name));
  if (event->kind == SRCIRLS_EVENT_LEAVE)
    g_hash_table_remove (people->present, track);
  if (event->kind != SRCIRLS_EVENT_ENTER && name)
    note_sighting (people, event, messages);
}
