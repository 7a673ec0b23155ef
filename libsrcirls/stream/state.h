/* What is known of a stream at one frame: all that its metadata holds. */
#pragma once

#include "face/face.h"

typedef struct {
  GArray *faces;  /* SrcirlsFace, those in view */
  GArray *hidden; /* guint: tracks out of view that have not yet ended */
  /* SrcirlsBox: where there may be faces that are not reported. These are the
   * ignored regions, the faces taken for scenery, and all of a frame that comes
   * before the first result. */
  GArray *unreported;
  gdouble timestamp; /* Unix seconds on a live source, else 0 */

  /* In live mode, the faces are those of a frame this much earlier. */
  GstClockTime age;
  /* SrcirlsFace: verdicts on earlier frames that this one does not bear out.
   * They raise their events all the same. */
  GArray *withheld;
} SrcirlsState;

SrcirlsState *srcirls_state_new (void);
SrcirlsState *srcirls_state_copy (const SrcirlsState *state);
void srcirls_state_free (SrcirlsState *state);

/* The face of @track among @faces, or NULL. */
const SrcirlsFace *srcirls_faces_find (const GArray *faces, guint track);

/* Whether @track is in view, hidden or withheld. */
gboolean srcirls_state_has_track (const SrcirlsState *state, guint track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsState, srcirls_state_free)
