#include "service/keyfile.h"

#include <gio/gio.h>
#include <string.h>

#include "base/error.h"
#include "base/path.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A line is a group, a key with a quoted or a bare value, or nothing; then a
 * comment. A # within a word, as in a password, starts none. */
#define LINE_PATTERN                                                           \
  "^\\s*+(?:\\[\\s*+(?<group>[^\\]]*[^\\]\\s])\\s*\\]"                         \
  "|(?<key>[\\w-]++)\\s*+="                                                    \
  "(?:\\s*+(?<quote>[\"'])(?<quoted>.*?)\\k<quote>"                            \
  "|\\s*+(?<bare>(?![\"']|(?<=\\s)#)\\S++(?:\\s++[^\\s#]\\S*+)*+|))|;.*)?\\s*" \
  "+(?:#.*)?$"

static void
entry_clear (gpointer data)
{
  WatchEntry *entry = data;

  g_free (entry->key);
  g_free (entry->value);
}

static void
group_clear (gpointer data)
{
  WatchGroup *group = data;

  g_free (group->name);
  g_array_unref (group->entries);
}

void
watch_keyfile_add_group (GArray *groups, const gchar *name, guint line)
{
  WatchGroup group = { line, g_strdup (name),
    g_array_new (FALSE, FALSE, sizeof (WatchEntry)) };

  g_array_set_clear_func (group.entries, entry_clear);
  g_array_append_val (groups, group);
}

gboolean
watch_keyfile_blame (const gchar *path, guint line, GError **error)
{
  g_prefix_error (error, "%s:%u: ", path, line);
  return FALSE;
}

gchar *
watch_keyfile_resolve (const gchar *path, const gchar *name)
{
  g_autofree gchar *file = srcirls_absolute_path (path);
  g_autofree gchar *folder = g_path_get_dirname (file);

  if (g_str_has_prefix (name, "~/"))
    return g_build_filename (g_get_home_dir (), name + 2, NULL);
  if (g_path_is_absolute (name))
    return g_strdup (name);
  return g_build_filename (folder, name, NULL);
}

GBytes *
watch_keyfile_load (const gchar *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree gchar *text = g_malloc (WATCH_MAX_CONFIG_BYTES + 1);
  gsize size;

  if (!stream ||
      !g_input_stream_read_all (G_INPUT_STREAM (stream), text,
          WATCH_MAX_CONFIG_BYTES + 1, &size, NULL, error))
    return NULL;
  if (size <= WATCH_MAX_CONFIG_BYTES)
    return g_bytes_new (text, size);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT,
      "%s: too large for a configuration (over 1 MiB)", path);
  return NULL;
}

GStrv
watch_keyfile_split (const gchar *path, GBytes *content, GError **error)
{
  gsize size;
  const gchar *data = g_bytes_get_data (content, &size);
  g_autoptr (GString) text = g_string_new_len (data, (gssize) size);

  if (!g_utf8_validate_len (text->str, size, NULL)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: not text in the UTF-8 encoding; save it as that", path);
    return NULL;
  }
  if (g_str_has_prefix (text->str, BYTE_ORDER_MARK))
    g_string_erase (text, 0, strlen (BYTE_ORDER_MARK));
  return g_regex_split_simple ("\r\n?|\n", text->str, G_REGEX_RAW, 0);
}

/* NULL if that part of the pattern is absent or empty. */
static gchar *
fetch (const GMatchInfo *match, const gchar *part)
{
  g_autofree gchar *text = g_match_info_fetch_named (match, part);

  return text && *text ? g_steal_pointer (&text) : NULL;
}

static gboolean
add_line (GArray *groups, const GMatchInfo *match, guint line, GError **error)
{
  if (!g_match_info_matches (match))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "expected [group], key=value or a # comment, with any quotes closed");

  g_autofree gchar *name = fetch (match, "group");
  g_autofree gchar *key = fetch (match, "key");
  g_autofree gchar *quote = fetch (match, "quote");

  if (name) {
    watch_keyfile_add_group (groups, name, line);
  } else if (key) {
    if (groups->len == 0)
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "the key '%s' comes before any [group]", key);

    WatchEntry entry = { line, g_steal_pointer (&key), fetch (match, "bare") };

    if (quote)
      entry.value = g_match_info_fetch_named (match, "quoted");
    g_array_append_val (
        g_array_index (groups, WatchGroup, groups->len - 1).entries, entry);
  }
  return TRUE;
}

GArray *
watch_keyfile_parse (const gchar *path, GStrv lines, GError **error)
{
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (WatchGroup));
  g_autoptr (GRegex) syntax = g_regex_new (LINE_PATTERN, 0, 0, NULL);

  g_array_set_clear_func (groups, group_clear);
  for (guint i = 0; lines[i]; i++) {
    g_autoptr (GMatchInfo) match = NULL;

    g_regex_match (syntax, lines[i], 0, &match);
    if (!add_line (groups, match, i + 1, error)) {
      watch_keyfile_blame (path, i + 1, error);
      return NULL;
    }
  }
  return g_steal_pointer (&groups);
}

GArray *
watch_keyfile_parse_bytes (const gchar *path, GBytes *content, GError **error)
{
  g_auto (GStrv) lines = watch_keyfile_split (path, content, error);

  return lines ? watch_keyfile_parse (path, lines, error) : NULL;
}

GArray *
watch_keyfile_read (const gchar *path, GError **error)
{
  g_autoptr (GBytes) content = watch_keyfile_load (path, error);

  return content ? watch_keyfile_parse_bytes (path, content, error) : NULL;
}

const gchar *
watch_group_get (const WatchGroup *group, const gchar *key)
{
  for (guint i = 0; group && i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);

    if (g_str_equal (entry->key, key))
      return entry->value;
  }
  return NULL;
}

GArray *
watch_keyfile_parse_back (
    const GString *text, const gchar *name, GHashTable *keys)
{
  g_autoptr (GBytes) content = g_bytes_new (text->str, text->len);
  g_autoptr (GArray) groups = watch_keyfile_parse_bytes ("", content, NULL);

  if (!groups || groups->len != 1)
    return NULL;

  const WatchGroup *group = &g_array_index (groups, WatchGroup, 0);
  gboolean is_same = g_str_equal (group->name, name) &&
      group->entries->len == g_hash_table_size (keys);

  for (guint i = 0; i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);

    is_same &=
        g_strcmp0 (entry->value, g_hash_table_lookup (keys, entry->key)) == 0;
  }
  return is_same ? g_steal_pointer (&groups) : NULL;
}

SrcirlsReplacement *
watch_keyfile_stage (const gchar *path, GBytes *content, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0700) != 0) {
    srcirls_file_fail (folder, "make it", error);
    return NULL;
  }

  g_autoptr (SrcirlsReplacement) replacement =
      srcirls_replacement_begin (path, 0600, error);

  return replacement &&
          srcirls_file_write (srcirls_replacement_get_file (replacement), 0,
              g_bytes_get_data (content, NULL), g_bytes_get_size (content),
              error)
      ? g_steal_pointer (&replacement)
      : NULL;
}
