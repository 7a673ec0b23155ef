/* A folder of snapshots whose size is capped. Thread-safe.
 *
 * Only files with a name made here count towards the cap, or are ever deleted:
 * renaming a snapshot keeps it. */
#pragma once

#include <glib.h>

typedef struct _SrcirlsSnapshotFolder SrcirlsSnapshotFolder;

/* Makes the folder if need be, for its owner alone. All who open one folder
 * get the same object, with the cap given last. 0 is no cap. */
SrcirlsSnapshotFolder *srcirls_snapshot_folder_open (
    const gchar *path, guint64 max_bytes, GError **error);
void srcirls_snapshot_folder_close (SrcirlsSnapshotFolder *folder);

/* A new absolute path, safe from the cap until releasing it frees it. */
gchar *srcirls_snapshot_folder_claim (SrcirlsSnapshotFolder *folder);
void srcirls_snapshot_folder_release (
    SrcirlsSnapshotFolder *folder, gchar *path);

/* Replaces a claimed file atomically, deleting the oldest to make room. */
gboolean srcirls_snapshot_folder_write (SrcirlsSnapshotFolder *folder,
    const gchar *path, GBytes *content, GError **error);
