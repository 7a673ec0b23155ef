/* The folder itself is the only record, since users and other processes change
 * it too. It is listed once for each tenth of the cap that is written. */
#include "stream/snapshot-folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

#define PARTIAL_SUFFIX ".part"
#define OUR_NAMES \
  "^srcirls-\\d{8}T\\d{6}\\.\\d{6}Z-[0-9a-f]{8}\\.jpg(\\" PARTIAL_SUFFIX ")?$"

struct _SrcirlsSnapshotFolder {
  gchar *path;
  guint n_users; /* under the lock of open_folders */

  GMutex lock;
  guint64 max_bytes;
  guint64 allowance;   /* what may be written before the next listing */
  GHashTable *claimed; /* paths, owned by those who claimed them */
};

typedef struct {
  gchar *path;
  guint64 size;
} Entry;

G_LOCK_DEFINE_STATIC (open_folders);
static GSList *open_folders;

static gboolean
fail_in (const gchar *path, GError **error)
{
  const gchar *cause = g_strerror (errno);
  g_autofree gchar *name = g_filename_display_name (path);

  return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
      "%s: cannot write snapshots here: %s", name, cause);
}

static gboolean
make_folder (const gchar *path, GError **error)
{
  return (g_mkdir_with_parents (path, 0700) == 0 &&
             g_access (path, R_OK | W_OK | X_OK) == 0) ||
      fail_in (path, error);
}

static SrcirlsSnapshotFolder *
find_or_add (const gchar *path)
{
  for (GSList *link = open_folders; link; link = link->next) {
    SrcirlsSnapshotFolder *folder = link->data;

    if (g_str_equal (folder->path, path))
      return folder;
  }

  SrcirlsSnapshotFolder *folder = g_new0 (SrcirlsSnapshotFolder, 1);

  folder->path = g_strdup (path);
  folder->claimed = g_hash_table_new (g_str_hash, g_str_equal);
  g_mutex_init (&folder->lock);
  open_folders = g_slist_prepend (open_folders, folder);
  return folder;
}

SrcirlsSnapshotFolder *
srcirls_snapshot_folder_open (
    const gchar *path, guint64 max_bytes, GError **error)
{
  if (!make_folder (path, error))
    return NULL;

  g_autofree gchar *real_path = realpath (path, NULL);
  if (!real_path) {
    fail_in (path, error);
    return NULL;
  }

  G_LOCK (open_folders);
  SrcirlsSnapshotFolder *folder = find_or_add (real_path);
  folder->n_users++;
  G_UNLOCK (open_folders);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&folder->lock);
  folder->max_bytes = max_bytes;
  folder->allowance = max_bytes ? 0 : G_MAXUINT64;
  return folder;
}

void
srcirls_snapshot_folder_close (SrcirlsSnapshotFolder *folder)
{
  G_LOCK (open_folders);
  if (--folder->n_users == 0) {
    open_folders = g_slist_remove (open_folders, folder);
    g_hash_table_unref (folder->claimed);
    g_mutex_clear (&folder->lock);
    g_free (folder->path);
    g_free (folder);
  }
  G_UNLOCK (open_folders);
}

gchar *
srcirls_snapshot_folder_claim (SrcirlsSnapshotFolder *folder)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree gchar *time = g_date_time_format (now, "%Y%m%dT%H%M%S.%fZ");
  g_autofree gchar *name =
      g_strdup_printf ("srcirls-%s-%08x.jpg", time, g_random_int ());
  gchar *path = g_build_filename (folder->path, name, NULL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&folder->lock);

  g_hash_table_add (folder->claimed, path);
  return path;
}

void
srcirls_snapshot_folder_release (SrcirlsSnapshotFolder *folder, gchar *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&folder->lock);

  g_hash_table_remove (folder->claimed, path);
  g_free (path);
}

static void
entry_clear (gpointer entry)
{
  g_free (((Entry *) entry)->path);
}

static gint
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Entry *) a)->path, ((const Entry *) b)->path);
}

/* Entry, the oldest first. */
static GArray *
list_snapshots (const gchar *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  if (!dir)
    return NULL;

  g_autoptr (GRegex) ours =
      g_regex_new (OUR_NAMES, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, entry_clear);
  for (const gchar *name; (name = g_dir_read_name (dir));) {
    g_autofree gchar *path = g_build_filename (folder, name, NULL);
    GStatBuf status;

    if (g_regex_match (ours, name, 0, NULL) && g_lstat (path, &status) == 0 &&
        S_ISREG (status.st_mode))
      g_array_append_vals (
          entries, &(Entry){ g_steal_pointer (&path), status.st_size }, 1);
  }
  g_array_sort (entries, compare_paths);
  return entries;
}

/* Renews the allowance, for a file of @size that is about to replace @path. */
static gboolean
make_room (SrcirlsSnapshotFolder *folder, const gchar *path, gsize size,
    GError **error)
{
  g_autoptr (GArray) entries = list_snapshots (folder->path, error);
  guint64 cap = folder->max_bytes, tenth = cap / 10, used = size;

  if (!entries)
    return FALSE;
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    used += g_str_equal (entry->path, path) ? 0 : entry->size;
  }

  guint64 goal = used > cap ? cap - tenth : cap;

  for (guint i = 0; i < entries->len && used > goal; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    if (g_hash_table_contains (folder->claimed, entry->path))
      continue;
    if (g_unlink (entry->path) != 0 && errno != ENOENT)
      return fail_in (folder->path, error);
    used -= entry->size;
  }
  folder->allowance = used < cap ? MIN (cap - used, tenth) : 0;
  return TRUE;
}

/* GLib's own atomic write also waits for the disk, which would stall video. */
static gboolean
replace_file (const gchar *path, GBytes *content, GError **error)
{
  g_autofree gchar *partial = g_strconcat (path, PARTIAL_SUFFIX, NULL);
  gsize size;
  const gchar *data = g_bytes_get_data (content, &size);

  if (g_file_set_contents_full (partial, data, (gssize) size,
          G_FILE_SET_CONTENTS_NONE, 0600, error) &&
      (g_rename (partial, path) == 0 || fail_in (path, error)))
    return TRUE;
  g_unlink (partial);
  return FALSE;
}

gboolean
srcirls_snapshot_folder_write (SrcirlsSnapshotFolder *folder, const gchar *path,
    GBytes *content, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&folder->lock);
  gsize size = g_bytes_get_size (content);

  /* Users clear snapshots by deleting the folder. */
  if (!make_folder (folder->path, error))
    return FALSE;
  if (size <= folder->allowance)
    folder->allowance -= size;
  else if (!make_room (folder, path, size, error))
    return FALSE;
  return replace_file (path, content, error);
}
