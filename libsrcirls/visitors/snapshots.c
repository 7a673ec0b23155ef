#include "visitors/snapshots.h"

#include <math.h>

#include "visitors/portrait.h"
#include "visitors/snapshot-folder.h"

#define MAX_SIDE 384

/* A rank must rise by this share to be worth writing the file again. */
#define LEAST_GAIN 0.02F

struct _SrcirlsSnapshots {
  SrcirlsSnapshotFolder *folder;
  GHashTable *tracks; /* id to Snapshot */
};

typedef struct {
  SrcirlsSnapshotFolder *folder;
  gchar *path;
  gfloat rank_to_beat;
} Snapshot;

static void
snapshot_free (gpointer data)
{
  Snapshot *snapshot = data;

  srcirls_snapshot_folder_release (snapshot->folder, snapshot->path);
  g_free (snapshot);
}

SrcirlsSnapshots *
srcirls_snapshots_new (const gchar *folder, guint64 max_bytes, GError **error)
{
  SrcirlsSnapshotFolder *opened =
      srcirls_snapshot_folder_open (folder, max_bytes, error);
  if (!opened)
    return NULL;

  SrcirlsSnapshots *snapshots = g_new (SrcirlsSnapshots, 1);

  snapshots->folder = opened;
  snapshots->tracks = g_hash_table_new_full (NULL, NULL, NULL, snapshot_free);
  return snapshots;
}

void
srcirls_snapshots_free (SrcirlsSnapshots *snapshots)
{
  g_hash_table_unref (snapshots->tracks);
  srcirls_snapshot_folder_close (snapshots->folder);
  g_free (snapshots);
}

static Snapshot *
snapshot_of (SrcirlsSnapshots *snapshots, guint track)
{
  Snapshot *snapshot =
      g_hash_table_lookup (snapshots->tracks, GUINT_TO_POINTER (track));

  if (!snapshot) {
    snapshot = g_new (Snapshot, 1);
    *snapshot = (Snapshot){ .folder = snapshots->folder,
      .path = srcirls_snapshot_folder_claim (snapshots->folder),
      .rank_to_beat = -INFINITY };
    g_hash_table_insert (snapshots->tracks, GUINT_TO_POINTER (track), snapshot);
  }
  return snapshot;
}

const gchar *
srcirls_snapshots_offer (SrcirlsSnapshots *snapshots, guint track,
    const SrcirlsLuma *luma, const SrcirlsView *view, GError **error)
{
  Snapshot *snapshot = snapshot_of (snapshots, track);
  gfloat rank = srcirls_portrait_rank_in (luma, view);

  if (rank <= snapshot->rank_to_beat)
    return snapshot->path;

  g_autoptr (SrcirlsImage) portrait =
      srcirls_portrait_cut (luma, &view->detection, MAX_SIDE);
  g_autoptr (GBytes) jpeg = srcirls_portrait_encode (portrait, error);

  if (!jpeg ||
      !srcirls_snapshot_folder_write (
          snapshots->folder, snapshot->path, jpeg, error))
    return NULL;
  snapshot->rank_to_beat = rank + LEAST_GAIN * fabsf (rank);
  return snapshot->path;
}

void
srcirls_snapshots_end (SrcirlsSnapshots *snapshots, guint track)
{
  g_hash_table_remove (snapshots->tracks, GUINT_TO_POINTER (track));
}
