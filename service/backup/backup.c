/* The history is copied first, and the galleries after it. The history follows
 * the galleries, so after a restore it catches up with any change in between,
 * as it does after any restart. */
#include "service/backup/backup.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "gallery/gallery.h"
#include "gallery/replacement.h"
#include "service/backup/bundle.h"
#include "service/backup/redaction.h"
#include "service/configuration.h"
#include "service/history/folder.h"
#include "service/history/history.h"
#include "service/setup/camera-store.h"

#define HISTORY_SUFFIX ".history"

typedef struct {
  WatchConfigText *config;
  WatchBundle *bundle;
  GHashTable *names; /* the path of a file that was added, to its name */
} Packer;

/* The file as it is now, which stays readable when @replacement is dropped. */
static SrcirlsFile *
keep_open (const SrcirlsReplacement *replacement, GError **error)
{
  g_autofree gchar *link =
      watch_file_link (srcirls_replacement_get_file (replacement));

  return srcirls_file_open (link, error);
}

static gboolean
was_deleted (const gchar *history)
{
  SrcirlsHistoryFolder *folder = srcirls_history_folder_new (history);
  gboolean is_lost = srcirls_history_folder_lost_database (folder);

  srcirls_history_folder_free (folder);
  return is_lost;
}

/* Leaves @copy NULL if there is no history, as before the first start. The copy
 * is made beside @near, as a replacement that is never committed: an interrupt
 * or the next backup then clears it away. */
static gboolean
copy_history (const WatchConfigText *config, const gchar *near,
    SrcirlsFile **copy, GError **error)
{
  g_autofree gchar *folder = watch_config_text_history_folder (config);
  g_autofree gchar *path = g_strconcat (near, HISTORY_SUFFIX, NULL);
  g_autoptr (GError) cause = NULL;

  if (!watch_config_text_find_group (config, "history"))
    return TRUE;

  g_autoptr (SrcirlsReplacement) scratch =
      srcirls_replacement_begin (path, 0600, error);
  if (!scratch)
    return FALSE;

  g_autofree gchar *link =
      watch_file_link (srcirls_replacement_get_file (scratch));

  if (srcirls_history_copy (folder, link, &cause))
    return (*copy = keep_open (scratch, error)) != NULL;
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT) &&
      !was_deleted (folder))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gboolean
is_name (gpointer path, gpointer name, gpointer wanted)
{
  return g_str_equal (name, wanted);
}

/* The file's own name, made to fit the bundle and to differ from the others. */
static gchar *
choose_name (Packer *self, const gchar *path, gboolean is_gallery)
{
  const gchar *folder = is_gallery ? "" : WATCH_BUNDLE_CREDENTIALS;
  const gchar *suffix = is_gallery ? WATCH_BUNDLE_GALLERY_SUFFIX : "";
  g_autofree gchar *stem = g_filename_display_basename (path);

  if (g_str_has_suffix (stem, suffix) && !g_str_equal (stem, suffix))
    stem[strlen (stem) - strlen (suffix)] = '\0';
  for (gchar *at = stem; *at; at++)
    if (g_ascii_iscntrl (*at) || (at == stem && strchr (".~", *at)))
      *at = '_';

  gchar *name = g_strconcat (folder, stem, suffix, NULL);

  for (guint n = 2; g_hash_table_find (self->names, is_name, name); n++) {
    g_free (name);
    name = g_strdup_printf ("%s%s-%u%s", folder, stem, n, suffix);
  }
  return name;
}

/* A damaged gallery must not replace a backup of the sound one. */
static gboolean
add_file (Packer *self, const gchar *path, gboolean is_gallery, GError **error)
{
  g_autoptr (SrcirlsGallery) gallery =
      is_gallery ? srcirls_gallery_verify (path, error) : NULL;
  g_autoptr (SrcirlsFile) file =
      gallery || !is_gallery ? srcirls_file_open (path, error) : NULL;
  if (!file)
    return FALSE;

  gchar *name = choose_name (self, path, is_gallery);

  g_hash_table_insert (self->names, g_strdup (path), name);
  return watch_bundle_add_file (self->bundle, name, file, error);
}

/* Adds the file that @key names, if it is to be kept, and makes @key name it as
 * the bundle does. */
static gboolean
add_key (Packer *self, const WatchKey *key, GError **error)
{
  gboolean is_gallery = g_str_equal (key->name, "gallery");
  g_autofree gchar *given =
      watch_keyfile_resolve (self->config->path, key->value);
  g_autofree gchar *real = realpath (given, NULL);
  const gchar *path = real ? real : given;

  if (watch_key_is_video_path (key)) {
    watch_config_text_set_value (self->config, key, given);
  } else if (g_str_equal (key->name, "dir")) {
    watch_config_text_set_value (self->config, key, WATCH_DEFAULT_HISTORY_DIR);
  } else if (is_gallery ||
      (watch_key_is_credential (key) && !watch_key_is_redacted (key))) {
    if (!g_hash_table_contains (self->names, path) &&
        !add_file (self, path, is_gallery, error))
      return FALSE;
    watch_config_text_set_value (
        self->config, key, g_hash_table_lookup (self->names, path));
  }
  return TRUE;
}

/* The page keeps the receivers of notifications, with their tokens, beside the
 * history. */
static gboolean
add_receivers (Packer *self, GError **error)
{
  g_autofree gchar *folder = watch_config_text_history_folder (self->config);
  g_autofree gchar *name = g_path_get_basename (WATCH_BUNDLE_RECEIVERS);
  g_autofree gchar *path = g_build_filename (folder, name, NULL);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);

  return file &&
      watch_bundle_add_file (self->bundle, WATCH_BUNDLE_RECEIVERS, file, error);
}

static gboolean
add_stored_cameras (Packer *self, gboolean with_secrets, GError **error)
{
  g_autofree gchar *folder = watch_config_text_history_folder (self->config);
  g_autofree gchar *path = g_build_filename (folder, WATCH_STORE_FILE, NULL);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  g_autoptr (WatchConfigText) whole = watch_config_text_load (path, error);
  g_autoptr (WatchConfigText) kept = whole && !with_secrets
      ? watch_redact (whole, error)
      : g_steal_pointer (&whole);
  g_autofree gchar *text = kept ? watch_config_text_print (kept) : NULL;

  return text &&
      watch_bundle_add_text (self->bundle, WATCH_BUNDLE_CAMERAS, text, error);
}

static gboolean
pack (WatchConfigText *config, gboolean with_secrets,
    const SrcirlsFile *history, const SrcirlsFile *into, GError **error)
{
  g_autoptr (WatchBundle) bundle = watch_bundle_create (into, error);
  g_autoptr (GHashTable) names =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Packer self = { config, bundle, names };

  if (!bundle)
    return FALSE;
  for (guint i = 0; i < config->keys->len; i++)
    if (!add_key (&self, config->keys->pdata[i], error))
      return FALSE;

  g_autofree gchar *text = watch_config_text_print (config);

  return watch_bundle_add_text (bundle, WATCH_BUNDLE_CONFIG, text, error) &&
      (!history ||
          watch_bundle_add_file (
              bundle, WATCH_BUNDLE_HISTORY, history, error)) &&
      (!with_secrets || add_receivers (&self, error)) &&
      add_stored_cameras (&self, with_secrets, error) &&
      watch_bundle_finish (bundle, error);
}

/* The backup, as the replacement of @path that is yet to be committed. */
static SrcirlsReplacement *
write_backup (WatchConfigText *config, gboolean with_secrets, const gchar *path,
    GError **error)
{
  g_autoptr (SrcirlsFile) history = NULL;
  g_autoptr (SrcirlsReplacement) output = NULL;

  return copy_history (config, path, &history, error) &&
          (output = srcirls_replacement_begin (path, 0600, error)) &&
          pack (config, with_secrets, history,
              srcirls_replacement_get_file (output), error)
      ? g_steal_pointer (&output)
      : NULL;
}

static gchar *
first_gallery (const WatchConfigText *config, GError **error)
{
  const WatchKey *key = watch_config_text_find_first (config, "gallery");

  if (key)
    return watch_keyfile_resolve (config->path, key->value);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "%s: the key 'gallery' is missing", config->path);
  return NULL;
}

gboolean
watch_backup_save (const gchar *config_path, const gchar *path, GError **error)
{
  g_autoptr (WatchConfigText) config =
      watch_config_text_load (config_path, error);
  g_autofree gchar *gallery = config ? first_gallery (config, error) : NULL;
  GStatBuf status;

  if (!gallery)
    return FALSE;
  if (g_stat (path, &status) == 0 && status.st_size > 0 &&
      !watch_bundle_is_at (path))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: it exists and is not a backup, so it is not replaced", path);

  g_autoptr (SrcirlsReplacement) output =
      write_backup (config, TRUE, path, error);

  return output && srcirls_replacement_commit (output, error);
}

/* Where the service can write, and faces are kept anyway. */
static gchar *
download_path (const WatchConfigText *config, GError **error)
{
  g_autofree gchar *gallery = first_gallery (config, error);
  if (!gallery)
    return NULL;

  g_autofree gchar *beside = watch_config_text_find_group (config, "history")
      ? watch_config_text_history_folder (config)
      : g_path_get_dirname (gallery);

  return g_build_filename (beside, "download", NULL);
}

SrcirlsFile *
watch_backup_make_download (const gchar *config_path, GError **error)
{
  g_autoptr (WatchConfig) sound = watch_config_load (config_path, error);
  g_autoptr (WatchConfigText) whole =
      sound ? watch_config_text_load (config_path, error) : NULL;
  g_autoptr (WatchConfigText) config =
      whole ? watch_redact (whole, error) : NULL;
  g_autofree gchar *path = config ? download_path (config, error) : NULL;
  g_autoptr (SrcirlsReplacement) output =
      path ? write_backup (config, FALSE, path, error) : NULL;

  return output ? keep_open (output, error) : NULL;
}

/* To begin a replacement clears away the one that was cut off. */
static void
clear_unfinished (const gchar *stem, const gchar *suffix)
{
  g_autofree gchar *path = g_strconcat (stem, suffix, NULL);
  SrcirlsReplacement *scratch = srcirls_replacement_begin (path, 0600, NULL);

  g_clear_pointer (&scratch, srcirls_replacement_free);
}

void
watch_backup_clear_download (const gchar *config_path)
{
  g_autoptr (WatchConfigText) config =
      watch_config_text_load (config_path, NULL);
  g_autofree gchar *path = config ? download_path (config, NULL) : NULL;

  if (path) {
    clear_unfinished (path, "");
    clear_unfinished (path, HISTORY_SUFFIX);
  }
}
