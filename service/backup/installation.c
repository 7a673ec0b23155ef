#include "service/backup/installation.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/fingerprint.h"
#include "gallery-tools/common/console.h"

/* SQLite's files beside a database, which may hold most of its rows. */
static const gchar *const side_files[] = { "-wal", "-journal", "-shm" };

typedef struct {
  gchar *path, *folder, *name; /* of the place, past any links */
  gchar *staging;              /* the folder of the new file */
  SrcirlsFile *file;
} Item;

struct _WatchInstallation {
  GPtrArray *items;
  gchar *time;
};

/* Deletes a staging folder, whether it is this run's or a killed one's. */
static void
clear_staging (const Item *item)
{
  g_autofree gchar *path = g_build_filename (item->staging, item->name, NULL);

  if (g_file_test (item->staging, G_FILE_TEST_IS_SYMLINK))
    return;
  g_unlink (path);
  for (gsize i = 0; i < G_N_ELEMENTS (side_files); i++) {
    g_autofree gchar *side = g_strconcat (path, side_files[i], NULL);

    g_unlink (side);
  }
  g_rmdir (item->staging);
}

static void
item_free (gpointer data)
{
  Item *item = data;

  clear_staging (item);
  g_clear_pointer (&item->file, srcirls_file_close);
  g_free (item->staging);
  g_free (item->name);
  g_free (item->folder);
  g_free (item->path);
  g_free (item);
}

WatchInstallation *
watch_installation_new (void)
{
  WatchInstallation *self = g_new (WatchInstallation, 1);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  self->items = g_ptr_array_new_with_free_func (item_free);
  self->time = g_date_time_format (now, "%Y%m%d-%H%M%S");
  return self;
}

void
watch_installation_free (WatchInstallation *self)
{
  g_ptr_array_unref (self->items);
  g_free (self->time);
  g_free (self);
}

/* Only root can give a file away, and the service must be able to use it. */
static gboolean
set_owner (const gchar *path, const GStatBuf *like, GError **error)
{
  return lchown (path, like->st_uid, like->st_gid) == 0 || errno == EPERM ||
      srcirls_file_fail (path, "set its owner", error);
}

gboolean
watch_installation_make_folder (const gchar *path, mode_t mode, GError **error)
{
  g_autofree gchar *whole = g_canonicalize_filename (path, NULL);
  g_autofree gchar *parent = g_path_get_dirname (whole);
  GStatBuf around;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (!watch_installation_make_folder (parent, 0755, error))
    return FALSE;
  if (g_stat (parent, &around) != 0 || g_mkdir (path, mode) != 0)
    return srcirls_file_fail (path, "make the folder", error);
  return set_owner (path, &around, error);
}

static gboolean
set_permissions (const Item *item, const gchar *model, GError **error)
{
  GStatBuf like;

  if (g_stat (item->path, &like) == 0) {
    if (!S_ISREG (like.st_mode))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: it is not a regular file, so it cannot be replaced", item->path);
  } else if (model && g_stat (model, &like) == 0) {
    like.st_mode &= 0640;
  } else if (g_stat (item->folder, &like) == 0) {
    like.st_mode = 0600;
  } else {
    return srcirls_file_fail (item->folder, "write in it", error);
  }
  /* FAT has no modes to set. */
  fchmod (item->file->fd, like.st_mode & ACCESSPERMS);
  return set_owner (item->file->path, &like, error);
}

static gboolean
is_at (gconstpointer item, gconstpointer path)
{
  return g_str_equal (((const Item *) item)->path, path);
}

const SrcirlsFile *
watch_installation_add (WatchInstallation *self, const gchar *path,
    const gchar *model, GError **error)
{
  g_autofree gchar *real = realpath (path, NULL);
  Item *item = g_new0 (Item, 1);

  item->path = g_strdup (real ? real : path);
  item->folder = g_path_get_dirname (item->path);
  item->name = g_path_get_basename (item->path);
  item->staging =
      g_strdup_printf ("%s/.%s.restoring", item->folder, item->name);

  gboolean is_taken =
      g_ptr_array_find_with_equal_func (self->items, item->path, is_at, NULL);

  g_ptr_array_add (self->items, item);
  if (is_taken) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: two files of the backup would go there", path);
    return NULL;
  }
  if (!watch_installation_make_folder (item->folder, 0755, error))
    return NULL;
  clear_staging (item);

  g_autofree gchar *staged = g_build_filename (item->staging, item->name, NULL);
  gint fd = g_mkdir (item->staging, 0700) == 0
      ? g_open (staged, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600)
      : -1;

  if (fd < 0) {
    srcirls_file_fail (path, "write in its folder", error);
    return NULL;
  }
  item->file = srcirls_file_adopt (staged, fd);
  return set_permissions (item, model, error) ? item->file : NULL;
}

static gboolean
exists (const gchar *path, const gchar *suffix)
{
  g_autofree gchar *whole = g_strconcat (path, suffix, NULL);

  return g_file_test (whole, G_FILE_TEST_EXISTS);
}

static gboolean
has_side_files (const gchar *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (side_files); i++)
    if (exists (path, side_files[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_unchanged (const Item *item)
{
  SrcirlsFingerprint old, new;

  return !has_side_files (item->path) &&
      srcirls_fingerprint_file (item->path, &old, NULL) &&
      srcirls_fingerprint_file (item->file->path, &new, NULL) &&
      srcirls_fingerprint_equal (&old, &new);
}

/* A path for the old file, at which nothing is yet. */
static gchar *
choose_keep (const WatchInstallation *self, const Item *item)
{
  gchar *path = g_strdup_printf (
      "%s/before-restore-%s/%s", item->folder, self->time, item->name);

  for (guint n = 2; exists (path, "") || has_side_files (path); n++) {
    g_free (path);
    path = g_strdup_printf (
        "%s/before-restore-%s-%u/%s", item->folder, self->time, n, item->name);
  }
  return path;
}

static void
sync_folder (const gchar *path)
{
  gint fd = g_open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);

  if (fd >= 0) {
    fsync (fd);
    close (fd);
  }
}

/* A second link, where the file system has them, leaves the place filled until
 * the new file comes. */
static gboolean
keep_old (const Item *item, const gchar *keep, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (keep);

  if (!watch_installation_make_folder (folder, 0700, error))
    return FALSE;
  if (link (item->path, keep) != 0 && g_rename (item->path, keep) != 0 &&
      errno != ENOENT)
    return srcirls_file_fail (item->path, "move it aside", error);
  for (gsize i = 0; i < G_N_ELEMENTS (side_files); i++) {
    g_autofree gchar *from = g_strconcat (item->path, side_files[i], NULL);
    g_autofree gchar *to = g_strconcat (keep, side_files[i], NULL);

    if (g_rename (from, to) != 0 && errno != ENOENT)
      return srcirls_file_fail (from, "move it aside", error);
  }
  sync_folder (folder);
  sync_folder (item->folder);
  return TRUE;
}

static gboolean
install (const WatchInstallation *self, const Item *item, GError **error)
{
  g_autofree gchar *keep =
      exists (item->path, "") || has_side_files (item->path)
      ? choose_keep (self, item)
      : NULL;
  g_autofree gchar *shown = srcirls_printable (item->path);

  if (is_unchanged (item)) {
    srcirls_print ("%s: unchanged\n", shown);
    return TRUE;
  }
  if (keep && !keep_old (item, keep, error))
    return FALSE;
  if (g_rename (item->file->path, item->path) != 0)
    return srcirls_file_fail (item->path, "replace it", error);
  sync_folder (item->folder);

  g_autofree gchar *kept = srcirls_printable (keep ? keep : "");

  srcirls_print (
      "%s: restored%s%s\n", shown, keep ? "; the old one is " : "", kept);
  return TRUE;
}

gboolean
watch_installation_commit (WatchInstallation *self, GError **error)
{
  for (guint i = 0; i < self->items->len; i++) {
    const Item *item = self->items->pdata[i];

    if (fsync (item->file->fd) != 0)
      return srcirls_file_fail (item->path, "write it", error);
  }
  for (guint i = 0; i < self->items->len; i++)
    if (!install (self, self->items->pdata[i], error))
      return FALSE;
  return TRUE;
}
