/* The best view of each track of one stream: a portrait in memory and, if
 * wanted, a JPEG in a folder of bounded size. One thread at a time; several
 * streams may share a folder. */
#pragma once

#include "face/face.h"
#include "face/portrait.h"

typedef struct _SrcirlsSnapshots SrcirlsSnapshots;

/* Makes @folder if need be; with NULL, nothing is saved. A @max_bytes of 0 is
 * no cap. The files of tracks that have not ended are kept whatever the cap. */
SrcirlsSnapshots *srcirls_snapshots_new (
    const gchar *folder, guint64 max_bytes, GError **error);
void srcirls_snapshots_free (SrcirlsSnapshots *snapshots);

/* Keeps the face that @view, made by @projection, shows in @luma, if it is the
 * best of @track so far. Fails if it cannot be saved, but keeps the portrait.
 */
gboolean srcirls_snapshots_offer (SrcirlsSnapshots *snapshots, guint track,
    const SrcirlsLuma *luma, const SrcirlsView *view,
    SrcirlsProjection *projection, GError **error);

/* Lends @face the portrait and the file of its track, where there are any. The
 * file is complete, and keeps its name until srcirls_snapshots_end(). */
void srcirls_snapshots_show (
    const SrcirlsSnapshots *snapshots, SrcirlsFace *face);

/* The track is over, or is someone else's from now on. Its file stays until the
 * folder is full. */
void srcirls_snapshots_end (SrcirlsSnapshots *snapshots, guint track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsSnapshots, srcirls_snapshots_free)
