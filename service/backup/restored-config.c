#include "service/backup/restored-config.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "service/backup/redaction.h"
#include "service/configuration.h"

typedef struct {
  WatchBundle *bundle;
  const WatchConfigText *local;
  WatchConfigText *config; /* the backup's */
  WatchRestoredConfig *result;
  GHashTable *galleries; /* a name in the bundle, to its value in the result */
} Fitter;

static const WatchKey *
find_local (const Fitter *self, const WatchKey *key)
{
  return watch_config_text_find (self->local, key->group, key->name);
}

static void
keep_local (Fitter *self, const WatchKey *key, const WatchKey *local)
{
  watch_config_text_set_line (self->config, key->line,
      watch_config_text_get_line (self->local, local->line));
}

static gchar *
resolve (const Fitter *self, const gchar *value)
{
  return watch_keyfile_resolve (self->local->path, value);
}

static guint
last_line (const WatchGroup *group)
{
  const GArray *entries = group->entries;

  return entries->len > 0
      ? g_array_index (entries, WatchEntry, entries->len - 1).line
      : group->line;
}

/* The address, port, key and certificate of the page are this machine's. */
static void
fit_web (Fitter *self)
{
  const WatchGroup *own = watch_config_text_find_group (self->local, "web");
  const WatchGroup *group = watch_config_text_find_group (self->config, "web");
  const WatchKey *key =
      watch_config_text_find (self->config, group, "key-file");
  g_autofree gchar *key_file = key ? resolve (self, key->value) : NULL;

  if (!own) {
    /* The service then makes a key at the default place. */
    if (key && !g_file_test (key_file, G_FILE_TEST_EXISTS))
      watch_config_text_set_line (self->config, key->line, NULL);
    return;
  }

  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint line = own->line; line <= last_line (own); line++)
    g_string_append_printf (lines, "%s%s", line > own->line ? "\n" : "",
        watch_config_text_get_line (self->local, line));
  if (!group) {
    watch_config_text_append (self->config, lines->str);
    return;
  }
  watch_config_text_set_line (self->config, group->line, lines->str);
  for (guint line = group->line + 1; line <= last_line (group); line++)
    watch_config_text_set_line (self->config, line, NULL);
}

static void
fit_history (Fitter *self)
{
  const WatchGroup *group =
      watch_config_text_find_group (self->config, "history");
  const WatchKey *key = watch_config_text_find (self->config, group, "dir");
  const WatchKey *own = watch_config_text_find (self->local, group, "dir");

  if (key && own)
    keep_local (self, key, own);
  else if (key)
    watch_config_text_set_line (self->config, key->line, NULL);
  else if (own)
    watch_config_text_add_line (self->config, group->line,
        watch_config_text_get_line (self->local, own->line));
  if (group && watch_bundle_has (self->bundle, WATCH_BUNDLE_HISTORY))
    self->result->history = watch_config_text_history_folder (self->local);
  self->result->page_folder = group
      ? watch_config_text_history_folder (self->local)
      : watch_keyfile_resolve (self->local->path, WATCH_DEFAULT_HISTORY_DIR);
}

static gboolean
is_same_place (gpointer name, gpointer path, gpointer other)
{
  g_autofree gchar *a = realpath (path, NULL), *b = realpath (other, NULL);

  if (!a || !b) {
    g_free (a);
    g_free (b);
    a = g_canonicalize_filename (path, NULL);
    b = g_canonicalize_filename (other, NULL);
  }
  return g_str_equal (a, b);
}

/* Does nothing if the gallery has a place already, or the place a gallery. */
static void
offer_place (Fitter *self, const gchar *name, const gchar *value)
{
  g_autofree gchar *path = resolve (self, value);

  if (g_hash_table_contains (self->galleries, name) ||
      g_hash_table_find (self->result->galleries, is_same_place, path))
    return;
  g_hash_table_insert (self->galleries, g_strdup (name), g_strdup (value));
  g_hash_table_insert (
      self->result->galleries, g_strdup (name), g_steal_pointer (&path));
}

/* In the folder of this machine's first gallery, where the service can write.
 */
static void
place_beside_first (Fitter *self, const gchar *name)
{
  const WatchKey *first = watch_config_text_find_first (self->local, "gallery");
  const gchar *slash = first ? strrchr (first->value, '/') : NULL;
  g_autofree gchar *folder = slash
      ? g_strndup (first->value, slash + 1 - first->value)
      : g_strdup ("");

  for (guint n = 1; !g_hash_table_contains (self->galleries, name); n++) {
    g_autofree gchar *value = n == 1
        ? g_strconcat (folder, name, NULL)
        : g_strdup_printf ("%s%u-%s", folder, n, name);

    offer_place (self, name, value);
  }
}

/* A gallery goes where the same group keeps its gallery here. Failing that, the
 * first goes where the first is. */
static void
fit_galleries (Fitter *self, const GPtrArray *keys)
{
  const WatchKey *first = watch_config_text_find_first (self->local, "gallery");

  for (guint i = 0; i < keys->len; i++) {
    const WatchKey *key = keys->pdata[i], *own = find_local (self, key);

    if (own)
      offer_place (self, key->value, own->value);
  }
  for (guint i = 0; i < keys->len; i++) {
    const WatchKey *key = keys->pdata[i], *own = find_local (self, key);

    if (first && key == watch_config_text_find_first (self->config, "gallery"))
      offer_place (self, key->value, first->value);
    place_beside_first (self, key->value);

    const gchar *value = g_hash_table_lookup (self->galleries, key->value);

    if (own && g_str_equal (own->value, value))
      keep_local (self, key, own);
    else
      watch_config_text_set_value (self->config, key, value);
  }
}

/* A file here that differs may serve other programs too, so it is left alone.
 */
static void
fit_credential (Fitter *self, const WatchKey *key)
{
  const WatchKey *own = find_local (self, key);
  g_autofree gchar *path = own ? resolve (self, own->value) : NULL;
  g_autoptr (GBytes) here = path ? watch_keyfile_load (path, NULL) : NULL;
  g_autoptr (GBytes) saved = watch_bundle_read (self->bundle, key->value, NULL);

  if (here && saved && g_bytes_equal (here, saved))
    keep_local (self, key, own);
  else
    g_hash_table_insert (self->result->credentials, g_strdup (key->value),
        resolve (self, key->value));
}

/* A backup holds no videos, so one of the same name here is the better bet. */
static void
fit_video (Fitter *self, const WatchKey *key)
{
  const WatchKey *own = find_local (self, key);
  g_autofree gchar *name = g_path_get_basename (key->value);
  g_autofree gchar *own_name = own ? g_path_get_basename (own->value) : NULL;

  if (own && watch_key_is_video_path (own) && g_str_equal (name, own_name))
    keep_local (self, key, own);
}

/* This is what keeps a backup's paths from choosing a place. */
static gboolean
check_name (const Fitter *self, const WatchKey *key, gboolean is_credential,
    GError **error)
{
  gboolean is_of_kind = is_credential
      ? g_str_has_prefix (key->value, WATCH_BUNDLE_CREDENTIALS)
      : g_str_has_suffix (key->value, WATCH_BUNDLE_GALLERY_SUFFIX) &&
          !strchr (key->value, '/');

  return (is_of_kind && watch_bundle_has (self->bundle, key->value)) ||
      srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
          "the backup is damaged: it does not hold the '%s' of [%s]", key->name,
          key->group->name);
}

static gboolean
fit (Fitter *self, GError **error)
{
  g_autoptr (GPtrArray) galleries = g_ptr_array_new ();

  fit_web (self);
  fit_history (self);
  for (guint i = 0; i < self->config->keys->len; i++) {
    WatchKey *key = self->config->keys->pdata[i];

    if (!watch_config_text_get_line (self->config, key->line))
      continue;
    if (g_str_equal (key->name, "gallery")) {
      if (!check_name (self, key, FALSE, error))
        return FALSE;
      g_ptr_array_add (galleries, key);
    } else if (watch_key_is_credential (key) && !watch_key_is_redacted (key)) {
      if (!check_name (self, key, TRUE, error))
        return FALSE;
      fit_credential (self, key);
    } else if (watch_key_is_video_path (key)) {
      fit_video (self, key);
    }
  }
  fit_galleries (self, galleries);
  watch_unredact (self->config, self->local, self->result->notes);
  return TRUE;
}

static GHashTable *
new_text_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

WatchRestoredConfig *
watch_restored_config_new (
    WatchBundle *bundle, const WatchConfigText *local, GError **error)
{
  g_autoptr (GBytes) content =
      watch_bundle_read (bundle, WATCH_BUNDLE_CONFIG, error);
  g_autoptr (WatchConfigText) config = content
      ? watch_config_text_new (
            "the backup's " WATCH_BUNDLE_CONFIG, content, error)
      : NULL;
  if (!config)
    return NULL;

  g_autoptr (WatchRestoredConfig) result = g_new0 (WatchRestoredConfig, 1);
  g_autoptr (GHashTable) galleries = new_text_table ();

  result->galleries = new_text_table ();
  result->credentials = new_text_table ();
  result->notes = g_ptr_array_new_with_free_func (g_free);
  if (!fit (&(Fitter){ bundle, local, config, result, galleries }, error))
    return NULL;
  result->text = watch_config_text_print (config);
  return g_steal_pointer (&result);
}

void
watch_restored_config_free (WatchRestoredConfig *self)
{
  g_hash_table_unref (self->galleries);
  g_hash_table_unref (self->credentials);
  g_ptr_array_unref (self->notes);
  g_free (self->history);
  g_free (self->page_folder);
  g_free (self->text);
  g_free (self);
}
