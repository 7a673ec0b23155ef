#include "service/setup/camera-store.h"

#include <string.h>

#include "base/error.h"
#include "service/backup/config-text.h"
#include "service/configuration.h"

#define MAX_GROUP_BYTES 16384

#define NETWORK_URI "(?i:rtsps?[tuh]?|https?|rtmps?|srt|udp)://[^/].*"
#define DEVICE_URI "(v4l2://)?/dev/video[\\w-]*"

static gboolean
matches (const gchar *pattern, const gchar *text)
{
  g_autofree gchar *whole = g_strdup_printf ("\\A(?:%s)\\z", pattern);

  return g_regex_match_simple (whole, text, G_REGEX_RAW, 0);
}

GBytes *
watch_store_load (const gchar *path, GError **error)
{
  return path && g_file_test (path, G_FILE_TEST_EXISTS)
      ? watch_keyfile_load (path, error)
      : g_bytes_new_static ("", 0);
}

gboolean
watch_store_check_key (const gchar *key, const gchar *value, GError **error)
{
  gboolean is_uri = g_str_has_suffix (key, "uri");

  if (!matches ("[a-z-]{1,40}", key))
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "a field is not the key of a camera");
  if (matches ("gallery|.*-file|.*dir", key) ||
      (is_uri && strstr (value, "#ca-file=")) ||
      (g_str_equal (key, "device") && strchr (value, '/')))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "'%s' names a local file, which only the configuration file may do",
        key);
  return !is_uri || !*value || matches (NETWORK_URI "|" DEVICE_URI, value) ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "'%s' must be a network address such as rtsp://192.168.1.20/stream1, "
          "or a webcam such as /dev/video0",
          key);
}

static gboolean
check_group (const gchar *path, const WatchGroup *group, GError **error)
{
  if (!watch_camera_name (group)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "only [camera NAME] groups belong in this file");
    return watch_keyfile_blame (path, group->line, error);
  }
  for (guint i = 0; i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);

    if (!watch_store_check_key (
            entry->key, entry->value ? entry->value : "", error))
      return watch_keyfile_blame (path, entry->line, error);
  }
  return TRUE;
}

GArray *
watch_store_parse (const gchar *path, GBytes *content, GError **error)
{
  g_autoptr (GArray) groups = watch_keyfile_parse_bytes (path, content, error);

  for (guint i = 0; groups && i < groups->len; i++)
    if (!check_group (path, &g_array_index (groups, WatchGroup, i), error))
      return NULL;
  return g_steal_pointer (&groups);
}

static void
append_key (GString *text, const gchar *key, const gchar *value)
{
  g_autofree gchar *line = watch_key_spell (key, value ? value : "");

  g_string_append_printf (text, "%s\n", line);
}

static gchar *
spell_group (const gchar *name, GHashTable *keys, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (keys), (GCompareFunc) g_strcmp0);
  g_autofree gchar *group = g_strconcat ("camera ", name, NULL);
  g_autoptr (GArray) parsed = NULL;

  g_string_printf (text, "\n[%s]\n", group);
  for (const GList *key = names; key; key = key->next)
    append_key (text, key->data, g_hash_table_lookup (keys, key->data));
  if (text->len > MAX_GROUP_BYTES)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT,
        "a camera's settings may have %d bytes at most", MAX_GROUP_BYTES);
  else if (!(parsed = watch_keyfile_parse_back (text, group, keys)))
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "each setting must be one line of text, and the name may not hold a ]");
  else
    return g_strdup (text->str);
  return NULL;
}

static void
append_group (GString *text, const WatchGroup *group)
{
  g_string_append_printf (text, "\n[%s]\n", group->name);
  for (guint i = 0; i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);

    append_key (text, entry->key, entry->value);
  }
}

GBytes *
watch_store_edit (
    const GArray *groups, const gchar *name, GHashTable *keys, GError **error)
{
  g_autofree gchar *edited =
      keys ? spell_group (name, keys, error) : g_strdup ("");
  if (!edited)
    return NULL;

  g_autoptr (GString) text =
      g_string_new ("# The cameras that were added on the page.\n");
  const WatchGroup *old = watch_find_camera_group (groups, name);

  for (guint i = 0; i < groups->len; i++) {
    const WatchGroup *group = &g_array_index (groups, WatchGroup, i);

    if (group == old)
      g_string_append (text, edited);
    else
      append_group (text, group);
  }
  if (!old)
    g_string_append (text, edited);
  if (text->len <= WATCH_MAX_CONFIG_BYTES)
    return g_bytes_new (text->str, text->len);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT,
      "the cameras' settings may have 1 MiB in all");
  return NULL;
}
