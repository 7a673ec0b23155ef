#include "stream/snapshots.h"

#include <math.h>

#include "stream/snapshot-folder.h"

#define MAX_SIDE 384

/* A rank must rise by this share to be worth cutting a portrait again. */
#define LEAST_GAIN 0.02F

struct _SrcirlsSnapshots {
  SrcirlsSnapshotFolder *folder; /* or NULL */
  GHashTable *tracks;            /* id to Snapshot */
};

typedef struct {
  SrcirlsPortrait *portrait;
  gfloat rank_to_beat;

  SrcirlsSnapshotFolder *folder;
  gchar *path;
  gboolean exists, outdated; /* the file */
} Snapshot;

static void
snapshot_free (gpointer data)
{
  Snapshot *snapshot = data;

  if (snapshot->folder)
    srcirls_snapshot_folder_release (snapshot->folder, snapshot->path);
  g_clear_pointer (&snapshot->portrait, srcirls_portrait_unref);
  g_free (snapshot);
}

SrcirlsSnapshots *
srcirls_snapshots_new (const gchar *folder, guint64 max_bytes, GError **error)
{
  SrcirlsSnapshotFolder *opened =
      folder ? srcirls_snapshot_folder_open (folder, max_bytes, error) : NULL;
  if (folder && !opened)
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
  g_clear_pointer (&snapshots->folder, srcirls_snapshot_folder_close);
  g_free (snapshots);
}

static Snapshot *
snapshot_of (SrcirlsSnapshots *snapshots, guint track)
{
  Snapshot *snapshot =
      g_hash_table_lookup (snapshots->tracks, GUINT_TO_POINTER (track));

  if (!snapshot) {
    snapshot = g_new (Snapshot, 1);
    *snapshot =
        (Snapshot){ .folder = snapshots->folder, .rank_to_beat = -INFINITY };
    if (snapshot->folder)
      snapshot->path = srcirls_snapshot_folder_claim (snapshot->folder);
    g_hash_table_insert (snapshots->tracks, GUINT_TO_POINTER (track), snapshot);
  }
  return snapshot;
}

static gboolean
save (Snapshot *snapshot, GError **error)
{
  g_autoptr (GBytes) jpeg =
      srcirls_portrait_get_jpeg (snapshot->portrait, error);

  if (!jpeg ||
      !srcirls_snapshot_folder_write (
          snapshot->folder, snapshot->path, jpeg, error))
    return FALSE;
  snapshot->exists = TRUE;
  snapshot->outdated = FALSE;
  return TRUE;
}

gboolean
srcirls_snapshots_offer (SrcirlsSnapshots *snapshots, guint track,
    const SrcirlsLuma *luma, const SrcirlsView *view,
    SrcirlsProjection *projection, GError **error)
{
  Snapshot *snapshot = snapshot_of (snapshots, track);
  gfloat rank = srcirls_portrait_rank_in (luma, view);

  if (rank > snapshot->rank_to_beat) {
    g_clear_pointer (&snapshot->portrait, srcirls_portrait_unref);
    snapshot->portrait =
        srcirls_portrait_of_view (luma, view, projection, MAX_SIDE);
    snapshot->rank_to_beat = rank + LEAST_GAIN * fabsf (rank);
    snapshot->outdated = snapshot->folder != NULL;
  }
  return !snapshot->outdated || save (snapshot, error);
}

void
srcirls_snapshots_show (const SrcirlsSnapshots *snapshots, SrcirlsFace *face)
{
  const Snapshot *snapshot =
      g_hash_table_lookup (snapshots->tracks, GUINT_TO_POINTER (face->track));

  face->portrait = snapshot ? snapshot->portrait : NULL;
  face->snapshot = snapshot && snapshot->exists ? snapshot->path : NULL;
}

void
srcirls_snapshots_end (SrcirlsSnapshots *snapshots, guint track)
{
  g_hash_table_remove (snapshots->tracks, GUINT_TO_POINTER (track));
}
