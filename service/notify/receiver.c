#include "service/notify/receiver.h"

#include <curl/curl.h>
#include <string.h>

#include "base/error.h"
#include "input/secrets.h"
#include "service/backup/config-text.h"
#include "service/group-values.h"

#define GROUP_PREFIX "notify "
#define DEFAULT_COOLDOWN 60
#define MAX_COOLDOWN (7 * 24 * 3600)
#define MAX_GROUP_BYTES 16384

const gchar *const notify_page_keys[] = { "url", "token", "format", "when",
  "people", "cameras", "cooldown", "pictures", NULL };

static const gchar *const occasions[] = { "known", "stranger", "unidentified",
  NULL };

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURLU, curl_url_cleanup)

static void
receiver_clear (gpointer data)
{
  NotifyReceiver *self = data;

  g_free (self->name);
  g_free (self->url);
  g_free (self->token);
  g_free (self->server);
  g_free (self->ca_file);
  g_strfreev (self->when);
  g_strfreev (self->people);
  g_strfreev (self->cameras);
  g_free (self->text);
}

NotifyReceiver *
notify_receiver_ref (NotifyReceiver *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
notify_receiver_unref (NotifyReceiver *self)
{
  g_atomic_rc_box_release_full (self, receiver_clear);
}

gboolean
notify_receiver_equal (const NotifyReceiver *a, const NotifyReceiver *b)
{
  return g_str_equal (a->text, b->text) && g_strcmp0 (a->token, b->token) == 0;
}

const gchar *
notify_receiver_name (const WatchGroup *group)
{
  if (!g_str_has_prefix (group->name, GROUP_PREFIX))
    return NULL;

  const gchar *name = group->name + strlen (GROUP_PREFIX);

  return name + strspn (name, " \t");
}

/* Commas part the items. A backslash makes the next character a plain one. */
static GStrv
split_list (const gchar *text)
{
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();

  while (text && *text) {
    g_autoptr (GString) item = g_string_new (NULL);

    for (; *text && *text != ','; text++) {
      text += text[0] == '\\' && text[1];
      g_string_append_c (item, *text);
    }
    text += *text == ',';
    if (*g_strstrip (item->str))
      g_strv_builder_add (items, item->str);
  }
  return g_strv_builder_end (items);
}

/* NULL if the url has no such part. */
static gchar *
url_part (CURLU *url, CURLUPart part)
{
  char *text = NULL;

  curl_url_get (url, part, &text, 0);

  gchar *copy = g_strdup (text);

  curl_free (text);
  return copy;
}

static gchar *
server_of (CURLU *url)
{
  g_autofree gchar *scheme = url_part (url, CURLUPART_SCHEME);
  g_autofree gchar *host = url_part (url, CURLUPART_HOST);
  g_autofree gchar *port = url_part (url, CURLUPART_PORT);

  return g_strconcat (scheme, "://", host, port ? ":" : "", port, NULL);
}

gchar *
notify_redact_url (const gchar *text)
{
  g_autoptr (CURLU) url = curl_url ();

  if (curl_url_set (url, CURLUPART_URL, text, 0) != CURLUE_OK)
    return g_strdup (SRCIRLS_HIDDEN);

  g_autofree gchar *server = server_of (url);

  return g_strconcat (server, "/" SRCIRLS_HIDDEN, NULL);
}

static gboolean
read_url (NotifyReceiver *self, const gchar *text, GError **error)
{
  g_autoptr (CURLU) url = curl_url ();

  if (!text)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "the key 'url' is missing");
  if (!g_regex_match_simple ("^https?://", text, G_REGEX_CASELESS, 0) ||
      curl_url_set (url, CURLUPART_URL, text, 0) != CURLUE_OK)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the url must be an address that starts with https:// or http://");

  g_autofree gchar *path = url_part (url, CURLUPART_PATH);

  self->url = g_strdup (text);
  self->server = server_of (url);
  return !self->is_ntfy || strlen (path) > 1 ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "the url must end in the topic, as in https://ntfy.sh/TOPIC");
}

static gboolean
read_token (NotifyReceiver *self, const GstStructure *keys, GError **error)
{
  const gchar *token = gst_structure_get_string (keys, "token");
  const gchar *file = gst_structure_get_string (keys, "token-file");

  if (!token && !file)
    return TRUE;
  if (token && file)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "give either 'token' or 'token-file', not both");
  self->token =
      file ? srcirls_secrets_read_password (file, error) : g_strdup (token);
  return self->token &&
      (g_regex_match_simple ("^[!-~]+\\z", self->token, G_REGEX_RAW, 0) ||
          srcirls_fail (error, SRCIRLS_ERROR_INVALID,
              "the token must be one word in ASCII, without \"Bearer\""));
}

static gboolean
read_when (NotifyReceiver *self, const gchar *text, GError **error)
{
  self->when = text ? split_list (text) : g_strdupv ((GStrv) occasions);

  gboolean is_sound = self->when[0] != NULL;

  for (gchar **word = self->when; *word; word++)
    is_sound &= g_strv_contains (occasions, *word);
  return is_sound ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "'when' takes one or more of known, stranger and unidentified, with "
          "commas between them");
}

static gboolean
read_keys (NotifyReceiver *self, const GstStructure *keys, GError **error)
{
  const gchar *format = gst_structure_get_string (keys, "format");

  self->is_ntfy = g_strcmp0 (format, "ntfy") == 0;
  if (format && !self->is_ntfy && !g_str_equal (format, "json"))
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "the format must be json or ntfy");
  self->ca_file = g_strdup (gst_structure_get_string (keys, "ca-file"));
  self->people = split_list (gst_structure_get_string (keys, "people"));
  self->cameras = split_list (gst_structure_get_string (keys, "cameras"));
  self->cooldown = DEFAULT_COOLDOWN;
  gst_structure_get_uint (keys, "cooldown", &self->cooldown);
  gst_structure_get_boolean (keys, "pictures", &self->pictures);
  return read_url (self, gst_structure_get_string (keys, "url"), error) &&
      read_token (self, keys, error) &&
      read_when (self, gst_structure_get_string (keys, "when"), error);
}

static GPtrArray *
list_specs (void)
{
  static const gchar *const texts[] = { "url", "format", "when", "people",
    "cameras", "token", "token-file", "ca-file" };
  GPtrArray *specs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_param_spec_unref);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_ptr_array_add (
        specs, g_param_spec_string (texts[i], NULL, NULL, NULL, 0));
  g_ptr_array_add (
      specs, g_param_spec_uint ("cooldown", NULL, NULL, 0, MAX_COOLDOWN, 0, 0));
  g_ptr_array_add (
      specs, g_param_spec_boolean ("pictures", NULL, NULL, FALSE, 0));
  return specs;
}

static void
append_key (GString *text, const gchar *key, const gchar *value)
{
  g_autofree gchar *line = watch_key_spell (key, value);

  g_string_append_printf (text, "%s\n", line);
}

static NotifyReceiver *
read_group (const gchar *path, const WatchGroup *group, GError **error)
{
  g_autoptr (GPtrArray) specs = list_specs ();
  g_autoptr (GstStructure) keys = watch_values_read (path, group, specs, error);
  if (!keys)
    return NULL;

  g_autoptr (NotifyReceiver) self = g_atomic_rc_box_new0 (NotifyReceiver);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "[%s]\n", group->name);
  for (guint i = 0; i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);

    append_key (text, entry->key, entry->value);
  }
  self->text = g_string_free (text, FALSE);
  self->name = g_strdup (notify_receiver_name (group));
  if (read_keys (self, keys, error))
    return g_steal_pointer (&self);
  g_prefix_error (error, "[%s]: ", group->name);
  watch_keyfile_blame (path, group->line, error);
  return NULL;
}

static gboolean
check_room (const GPtrArray *receivers, const gchar *name, GError **error)
{
  for (guint i = 0; i < receivers->len; i++)
    if (g_str_equal (((NotifyReceiver *) receivers->pdata[i])->name, name))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "[" GROUP_PREFIX "%s] is given twice", name);
  return receivers->len < NOTIFY_MAX_RECEIVERS ||
      srcirls_fail (error, SRCIRLS_ERROR_LIMIT, "more than %d [notify] groups",
          NOTIFY_MAX_RECEIVERS);
}

GPtrArray *
notify_receivers_read (const gchar *path, const GArray *groups, GError **error)
{
  g_autoptr (GPtrArray) receivers =
      g_ptr_array_new_with_free_func ((GDestroyNotify) notify_receiver_unref);

  for (guint i = 0; i < groups->len; i++) {
    const WatchGroup *group = &g_array_index (groups, WatchGroup, i);
    const gchar *name = notify_receiver_name (group);

    if (!name)
      continue;
    if (!check_room (receivers, name, error)) {
      watch_keyfile_blame (path, group->line, error);
      return NULL;
    }

    NotifyReceiver *receiver = read_group (path, group, error);
    if (!receiver)
      return NULL;
    g_ptr_array_add (receivers, receiver);
  }
  return g_steal_pointer (&receivers);
}

/* Takes "FILE:LINE: [GROUP]: " off the message, since a form has none of them.
 */
static void
drop_place (GError *error)
{
  g_autoptr (GRegex) place =
      g_regex_new ("^:\\d+: (\\[[^]]*\\]: )?", G_REGEX_RAW, 0, NULL);
  g_autofree gchar *message = error->message;

  error->message = g_regex_replace_literal (place, message, -1, 0, "", 0, NULL);
}

NotifyReceiver *
notify_receiver_new (const gchar *name, GHashTable *values, GError **error)
{
  g_autofree gchar *title = g_strconcat (GROUP_PREFIX, name, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "[%s]\n", title);
  for (const gchar *const *key = notify_page_keys; *key; key++) {
    const gchar *value = g_hash_table_lookup (values, *key);

    if (value && g_utf8_validate (value, -1, NULL))
      append_key (text, *key, value);
  }
  if (text->len > MAX_GROUP_BYTES) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT,
        "a notification's settings may have %d bytes at most", MAX_GROUP_BYTES);
    return NULL;
  }

  g_autoptr (GArray) groups = watch_keyfile_parse_back (text, title, values);
  if (!groups) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "each setting must be one line of text, and the name may not hold a ]");
    return NULL;
  }

  NotifyReceiver *self =
      read_group ("", &g_array_index (groups, WatchGroup, 0), error);

  if (!self && error)
    drop_place (*error);
  return self;
}

static gchar *
fold (const gchar *name)
{
  g_autofree gchar *folded = g_utf8_casefold (name, -1);

  /* This also makes a no-break space an ordinary one. */
  return g_utf8_normalize (folded, -1, G_NORMALIZE_ALL);
}

static gboolean
admits (GStrv filter, const gchar *name)
{
  g_autofree gchar *wanted = fold (name);

  for (gchar **item = filter; *item; item++) {
    g_autofree gchar *listed = fold (*item);

    if (g_str_equal (listed, wanted))
      return TRUE;
  }
  return filter[0] == NULL;
}

gboolean
notify_receiver_lists (const NotifyReceiver *self, const gchar *name)
{
  return self->people[0] && admits (self->people, name);
}

/* The opposite of split_list(). */
static void
append_item (GString *list, const gchar *item)
{
  g_autoptr (GString) escaped = g_string_new (item);

  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, ",", "\\,", 0);
  g_string_append_printf (list, "%s%s", list->len ? "," : "", escaped->str);
}

NotifyReceiver *
notify_receiver_change_people (const NotifyReceiver *self, const gchar *added,
    const gchar *dropped, GError **error)
{
  g_autoptr (GBytes) text = g_bytes_new (self->text, strlen (self->text));
  g_autoptr (GArray) groups = watch_keyfile_parse_bytes ("", text, error);
  if (!groups)
    return NULL;

  const GArray *entries = g_array_index (groups, WatchGroup, 0).entries;
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) people = g_string_new (NULL);
  const gchar *not_copied[] = { added, dropped, NULL };

  for (guint i = 0; i < entries->len; i++) {
    const WatchEntry *entry = &g_array_index (entries, WatchEntry, i);

    g_hash_table_insert (values, entry->key, entry->value);
  }
  for (gchar **name = self->people; *name; name++)
    if (!admits ((GStrv) not_copied, *name))
      append_item (people, *name);
  append_item (people, added);
  g_hash_table_insert (values, "people", people->str);
  return notify_receiver_new (self->name, values, error);
}

gboolean
notify_receiver_wants (
    const NotifyReceiver *self, const gchar *camera, const SrcirlsEvent *event)
{
  const gchar *occasion = event->kind == SRCIRLS_EVENT_UNKNOWN
      ? "stranger"
      : srcirls_event_name (event->kind);

  return g_strv_contains ((const gchar *const *) self->when, occasion) &&
      admits (self->cameras, camera) &&
      (event->kind != SRCIRLS_EVENT_KNOWN ||
          admits (self->people, srcirls_face_name (event->face)));
}

static void
set_list (JsonObject *object, const gchar *member, GStrv items)
{
  JsonArray *array = json_array_new ();

  for (; *items; items++)
    json_array_add_string_element (array, *items);
  json_object_set_array_member (object, member, array);
}

JsonObject *
notify_receiver_to_json (const NotifyReceiver *self)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", self->name);
  srcirls_json_set_path (object, "server", self->server);
  json_object_set_boolean_member (object, "has_token", self->token != NULL);
  json_object_set_string_member (
      object, "format", self->is_ntfy ? "ntfy" : "json");
  set_list (object, "when", self->when);
  set_list (object, "people", self->people);
  set_list (object, "cameras", self->cameras);
  json_object_set_int_member (object, "cooldown", self->cooldown);
  json_object_set_boolean_member (object, "pictures", self->pictures);
  return object;
}
