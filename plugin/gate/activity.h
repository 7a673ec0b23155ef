/* Tells from the sizes of compressed frames whether a face may have come.
 *
 * A face cannot get into the decoded picture unless the encoder spends bytes on
 * it, on top of what the empty scene takes. So a frame's size is measured in
 * faces, at its quantiser, and compared with what is usual. Noise never raises
 * the threshold past a face: a noisy stream just counts as active. */
#pragma once

#include "plugin/gate/headers.h"

typedef struct _SrcirlsActivity SrcirlsActivity;

SrcirlsActivity *srcirls_activity_new (void);
void srcirls_activity_free (SrcirlsActivity *activity);

/* What the analysis says of the faces that it looks for. */
typedef struct {
  gfloat min_face;  /* a width in pixels */
  gfloat contrast;  /* of the scene, as in SrcirlsNeed */
  gboolean in_view; /* it has just seen one */
} SrcirlsSought;

/* Takes frames in decoding order. Returns NULL if the frame is quiet, or else
 * the reason why not. A key frame is always quiet, since only decoding shows
 * what is new in it. */
const gchar *srcirls_activity_step (SrcirlsActivity *activity,
    const SrcirlsHeaders *headers, const SrcirlsSought *sought);
