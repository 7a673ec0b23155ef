/* The best view of each track of one stream, as a JPEG in a folder of bounded
 * size. One thread at a time; several streams may share a folder. */
#pragma once

#include "face/view.h"

typedef struct _SrcirlsSnapshots SrcirlsSnapshots;

/* Makes @folder if need be. A @max_bytes of 0 is no cap. The files of tracks
 * that have not ended are kept whatever the cap. */
SrcirlsSnapshots *srcirls_snapshots_new (
    const gchar *folder, guint64 max_bytes, GError **error);
void srcirls_snapshots_free (SrcirlsSnapshots *snapshots);

/* Saves the face that @view shows in @luma, if it is the best of @track so far.
 * Returns the track's file, which is complete, and keeps its name until
 * srcirls_snapshots_end(); or NULL with @error set. */
const gchar *srcirls_snapshots_offer (SrcirlsSnapshots *snapshots, guint track,
    const SrcirlsLuma *luma, const SrcirlsView *view, GError **error);

/* The track is over; its file stays until the folder is full. */
void srcirls_snapshots_end (SrcirlsSnapshots *snapshots, guint track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsSnapshots, srcirls_snapshots_free)
