#include "service/backup/restore.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "gallery/gallery.h"
#include "service/backup/installation.h"
#include "service/backup/redaction.h"
#include "service/backup/restored-config.h"
#include "service/configuration.h"
#include "service/history/claim.h"
#include "service/history/history.h"
#include "service/presence.h"
#include "service/setup/camera-store.h"

typedef struct {
  const gchar *config_path;
  WatchBundle *bundle;
  WatchInstallation *installation;
} Restore;

/* Empty if there is no file, as on a new machine. */
static WatchConfigText *
load_local (const gchar *path, GError **error)
{
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  WatchConfigText *local = g_file_test (path, G_FILE_TEST_EXISTS)
      ? watch_config_text_load (path, error)
      : watch_config_text_new (path, nothing, error);

  if (!local)
    g_prefix_error (error, "to restore, mend this file or move it away: ");
  return local;
}

static const SrcirlsFile *
unpack (Restore *self, const gchar *name, const gchar *path, const gchar *model,
    GError **error)
{
  const SrcirlsFile *file =
      watch_installation_add (self->installation, path, model, error);

  return file && watch_bundle_extract (self->bundle, name, file, error) ? file
                                                                        : NULL;
}

static gboolean
blame_backup (const gchar *name, GError **error)
{
  g_prefix_error (error, "the backup's %s cannot be used: ", name);
  return FALSE;
}

static gboolean
unpack_gallery (
    Restore *self, const gchar *name, const gchar *path, GError **error)
{
  const SrcirlsFile *file = unpack (self, name, path, NULL, error);
  if (!file)
    return FALSE;

  g_autoptr (SrcirlsGallery) gallery =
      srcirls_gallery_verify (file->path, error);

  return gallery || blame_backup (name, error);
}

/* Whoever may read the configuration, which has passwords too, may read it. */
static gboolean
unpack_credential (
    Restore *self, const gchar *name, const gchar *path, GError **error)
{
  return unpack (self, name, path, self->config_path, error) != NULL;
}

static gboolean
unpack_each (Restore *self, GHashTable *places,
    gboolean (*unpack_one) (Restore *, const gchar *, const gchar *, GError **),
    GError **error)
{
  GHashTableIter iter;
  gpointer name, path;

  g_hash_table_iter_init (&iter, places);
  while (g_hash_table_iter_next (&iter, &name, &path))
    if (!unpack_one (self, name, path, error))
      return FALSE;
  return TRUE;
}

static gboolean
unpack_history (Restore *self, const gchar *folder, GError **error)
{
  g_autofree gchar *path =
      g_build_filename (folder, SRCIRLS_HISTORY_FILE, NULL);
  const SrcirlsFile *file =
      unpack (self, WATCH_BUNDLE_HISTORY, path, NULL, error);
  if (!file)
    return FALSE;

  g_autofree gchar *staging = g_path_get_dirname (file->path);

  return srcirls_history_verify (staging, error) ||
      blame_backup ("history", error);
}

static gboolean
unpack_receivers (Restore *self, const gchar *folder, GError **error)
{
  g_autofree gchar *name = g_path_get_basename (WATCH_BUNDLE_RECEIVERS);
  g_autofree gchar *path = g_build_filename (folder, name, NULL);

  return !watch_bundle_has (self->bundle, WATCH_BUNDLE_RECEIVERS) ||
      unpack (self, WATCH_BUNDLE_RECEIVERS, path, NULL, error);
}

static gboolean
write_text (Restore *self, const gchar *path, const gchar *text, GError **error)
{
  const SrcirlsFile *file =
      watch_installation_add (self->installation, path, NULL, error);

  return file && srcirls_file_write (file, 0, text, strlen (text), error);
}

/* The page's cameras. Where the backup has no password, one that is stored here
 * for the same camera stays. */
static gboolean
unpack_cameras (
    Restore *self, const gchar *folder, GPtrArray *notes, GError **error)
{
  if (!watch_bundle_has (self->bundle, WATCH_BUNDLE_CAMERAS))
    return TRUE;

  g_autofree gchar *path = g_build_filename (folder, WATCH_STORE_FILE, NULL);
  g_autoptr (GBytes) content =
      watch_bundle_read (self->bundle, WATCH_BUNDLE_CAMERAS, error);
  g_autoptr (GArray) sound =
      content ? watch_store_parse (WATCH_STORE_FILE, content, error) : NULL;
  if (!sound)
    return blame_backup ("cameras", error);

  g_autoptr (WatchConfigText) local = load_local (path, error);
  g_autoptr (WatchConfigText) cameras =
      local ? watch_config_text_new (path, content, error) : NULL;
  if (!cameras)
    return FALSE;

  g_autoptr (GPtrArray) missing = g_ptr_array_new_with_free_func (g_free);

  watch_unredact (cameras, local, missing);
  if (missing->len > 0)
    g_ptr_array_add (notes,
        g_strdup ("the backup has no passwords: type those of the page's "
                  "cameras again, under Cameras"));

  g_autofree gchar *text = watch_config_text_print (cameras);

  return write_text (self, path, text, error);
}

/* They go to the history's folder, also where no history is kept. */
static gboolean
unpack_page_settings (
    Restore *self, const WatchRestoredConfig *config, GError **error)
{
  if (!watch_bundle_has (self->bundle, WATCH_BUNDLE_CAMERAS) &&
      !watch_bundle_has (self->bundle, WATCH_BUNDLE_RECEIVERS))
    return TRUE;

  const gchar *folder = config->page_folder;

  return watch_installation_make_folder (folder, 0700, error) &&
      unpack_receivers (self, folder, error) &&
      unpack_cameras (self, folder, config->notes, error);
}

/* Health would go on telling of a loss that has now been made good. */
static void
clear_notice (const gchar *history)
{
  g_autofree gchar *path = g_build_filename (history, "notice", NULL);

  g_unlink (path);
}

/* The configuration comes last: until then the old one names the same places,
 * so a restore that was cut off can be run again. */
static gboolean
install (const gchar *config_path, WatchBundle *bundle,
    const WatchRestoredConfig *config, GError **error)
{
  g_autoptr (SrcirlsClaim) claim = NULL;
  g_autoptr (WatchInstallation) installation = watch_installation_new ();
  Restore self = { config_path, bundle, installation };

  if (config->history &&
      (!watch_installation_make_folder (config->history, 0700, error) ||
          !(claim = srcirls_claim_take (
                config->history, "srcirls-watch --restore", error)) ||
          !unpack_history (&self, config->history, error)))
    return FALSE;
  if (!unpack_each (&self, config->galleries, unpack_gallery, error) ||
      !unpack_each (&self, config->credentials, unpack_credential, error) ||
      !unpack_page_settings (&self, config, error) ||
      !write_text (&self, config_path, config->text, error) ||
      !watch_installation_commit (installation, error))
    return FALSE;
  if (config->history)
    clear_notice (config->history);
  return TRUE;
}

static void
say_what_is_left (const gchar *config_path, const GPtrArray *notes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WatchConfig) config = watch_config_load (config_path, &error);

  for (guint i = 0; i < notes->len; i++)
    srcirls_warn ("%s: %s", config_path, (const gchar *) notes->pdata[i]);
  if (!config)
    srcirls_warn ("mend this before you start the service: %s", error->message);
}

gboolean
watch_restore (
    const gchar *config_path, const gchar *backup_path, GError **error)
{
  if (watch_presence_is_shown (config_path))
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
        "%s: srcirls-watch is running on it; stop the service, and then "
        "restore",
        config_path);

  g_autoptr (WatchBundle) bundle = watch_bundle_open (backup_path, error);
  g_autoptr (WatchConfigText) local =
      bundle ? load_local (config_path, error) : NULL;
  g_autoptr (WatchRestoredConfig) config =
      local ? watch_restored_config_new (bundle, local, error) : NULL;

  if (!config || !install (local->path, bundle, config, error))
    return FALSE;
  say_what_is_left (config_path, config->notes);
  return TRUE;
}
