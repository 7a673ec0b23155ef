/* What is known of a stream at one frame: all that its metadata holds. */
#pragma once

#include "face/face.h"

typedef struct {
  GArray *faces;     /* SrcirlsFace, those in view */
  GArray *hidden;    /* guint: tracks out of view that have not yet ended */
  gdouble timestamp; /* Unix seconds on a live source, else 0 */
} SrcirlsState;

SrcirlsState *srcirls_state_new (void);
SrcirlsState *srcirls_state_copy (const SrcirlsState *state);
void srcirls_state_free (SrcirlsState *state);

/* Whether @track is in view or hidden. */
gboolean srcirls_state_has_track (const SrcirlsState *state, guint track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsState, srcirls_state_free)
