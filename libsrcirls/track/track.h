/* One face, followed from frame to frame. */
#pragma once

#include "identity/judge.h"
#include "track/patch.h"

typedef struct {
  guint id; /* from 1, never reused by a tracker */
  SrcirlsFollower follower;
  gboolean visible; /* FALSE while it is lost, and may yet come back */
  gboolean doubted; /* it may be someone else by now; no view has told yet */
  gboolean scenery; /* so far it is part of the scene, and not reported */
  SrcirlsReason obstacle; /* to its first view */

  /* Of this frame, for the track's judge. */
  SrcirlsMarks marks;
  SrcirlsView *fresh; /* a projected view, or NULL */

  /* The caller may set this to the verdict that the latest view bore out. Such
   * a track gets views only to check that it is still the same person. */
  SrcirlsStatus settled;
} SrcirlsTrack;
