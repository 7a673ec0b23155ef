#include "service/backup/config-text.h"

#include <string.h>

#include "base/path.h"
#include "service/configuration.h"

static void
list_keys (WatchConfigText *self, const WatchGroup *group)
{
  for (guint i = 0; i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);
    WatchKey key = { group, entry->line, entry->key,
      entry->value ? entry->value : "" };

    g_ptr_array_add (self->keys, g_memdup2 (&key, sizeof key));
  }
}

WatchConfigText *
watch_config_text_new (const gchar *path, GBytes *content, GError **error)
{
  g_auto (GStrv) lines = watch_keyfile_split (path, content, error);
  GArray *groups = lines ? watch_keyfile_parse (path, lines, error) : NULL;
  if (!groups)
    return NULL;

  WatchConfigText *self = g_new (WatchConfigText, 1);

  self->path = srcirls_absolute_path (path);
  self->groups = groups;
  self->keys = g_ptr_array_new_with_free_func (g_free);
  self->lines = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < groups->len; i++)
    list_keys (self, &g_array_index (groups, WatchGroup, i));
  /* Nothing follows the last line's end. */
  for (gchar **line = lines; *line && (**line || line[1]); line++)
    g_ptr_array_add (self->lines, g_strdup (*line));
  return self;
}

WatchConfigText *
watch_config_text_load (const gchar *path, GError **error)
{
  g_autoptr (GBytes) content = watch_keyfile_load (path, error);

  return content ? watch_config_text_new (path, content, error) : NULL;
}

void
watch_config_text_free (WatchConfigText *self)
{
  g_ptr_array_unref (self->lines);
  g_ptr_array_unref (self->keys);
  g_array_unref (self->groups);
  g_free (self->path);
  g_free (self);
}

gchar *
watch_config_text_print (const WatchConfigText *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->lines->len; i++)
    if (self->lines->pdata[i])
      g_string_append_c (g_string_append (text, self->lines->pdata[i]), '\n');
  return g_string_free (text, FALSE);
}

static gboolean
are_same_group (const WatchGroup *a, const WatchGroup *b)
{
  return g_str_equal (a->name, b->name) ||
      (watch_camera_name (a) &&
          g_strcmp0 (watch_camera_name (a), watch_camera_name (b)) == 0);
}

const WatchGroup *
watch_config_text_find_group (const WatchConfigText *self, const gchar *name)
{
  for (guint i = 0; i < self->groups->len; i++)
    if (g_str_equal (g_array_index (self->groups, WatchGroup, i).name, name))
      return &g_array_index (self->groups, WatchGroup, i);
  return NULL;
}

const WatchKey *
watch_config_text_find (
    const WatchConfigText *self, const WatchGroup *group, const gchar *name)
{
  for (guint i = 0; group && i < self->keys->len; i++) {
    const WatchKey *key = self->keys->pdata[i];

    if (g_str_equal (key->name, name) && are_same_group (key->group, group))
      return key;
  }
  return NULL;
}

const WatchKey *
watch_config_text_find_first (const WatchConfigText *self, const gchar *name)
{
  const WatchKey *key = watch_config_text_find (
      self, watch_config_text_find_group (self, "general"), name);

  for (guint i = 0; !key && i < self->groups->len; i++)
    key = watch_config_text_find (
        self, &g_array_index (self->groups, WatchGroup, i), name);
  return key;
}

gchar *
watch_config_text_history_folder (const WatchConfigText *self)
{
  const WatchKey *key = watch_config_text_find (
      self, watch_config_text_find_group (self, "history"), "dir");

  return watch_keyfile_resolve (
      self->path, key ? key->value : WATCH_DEFAULT_HISTORY_DIR);
}

const gchar *
watch_config_text_get_line (const WatchConfigText *self, guint line)
{
  return self->lines->pdata[line - 1];
}

void
watch_config_text_set_line (
    WatchConfigText *self, guint line, const gchar *text)
{
  g_autofree gchar *before = self->lines->pdata[line - 1];

  self->lines->pdata[line - 1] = g_strdup (text);
}

void
watch_config_text_add_line (
    WatchConfigText *self, guint line, const gchar *text)
{
  const gchar *before = watch_config_text_get_line (self, line);
  g_autofree gchar *both =
      before ? g_strconcat (before, "\n", text, NULL) : g_strdup (text);

  watch_config_text_set_line (self, line, both);
}

void
watch_config_text_append (WatchConfigText *self, const gchar *text)
{
  g_ptr_array_add (self->lines, g_strdup (text));
}

gchar *
watch_key_spell (const gchar *name, const gchar *value)
{
  const gchar *quote = "";

  if (g_regex_match_simple ("^$|^[\\s\"']|\\s#|\\s$", value, 0, 0))
    quote = strchr (value, '"') ? "'" : "\"";
  return g_strconcat (name, "=", quote, value, quote, NULL);
}

void
watch_config_text_set_value (
    WatchConfigText *self, const WatchKey *key, const gchar *value)
{
  g_autofree gchar *line = watch_key_spell (key->name, value);

  if (!g_str_equal (key->value, value))
    watch_config_text_set_line (self, key->line, line);
}

gboolean
watch_key_is_credential (const WatchKey *key)
{
  return g_str_has_suffix (key->name, "-file") &&
      !(g_str_equal (key->group->name, "web") &&
          g_str_equal (key->name, "key-file"));
}

gboolean
watch_key_is_video_path (const WatchKey *key)
{
  return g_str_has_suffix (key->name, "uri") && !strstr (key->value, "://");
}
