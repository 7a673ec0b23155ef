/* One face, followed from frame to frame. */
#pragma once

#include "face/view.h"

typedef struct {
  guint id;       /* from 1, never reused by a tracker */
  SrcirlsBox box; /* in the scene */
  GstClockTime first_seen, last_seen;
  gboolean visible;   /* FALSE while it is lost, and may yet come back */
  SrcirlsView *fresh; /* a projected view taken in this frame, or NULL */
  gboolean doubted;   /* it may be someone else by now; no view has told yet */
  gboolean settled;   /* set by the caller: fewer views are needed */
} SrcirlsTrack;
