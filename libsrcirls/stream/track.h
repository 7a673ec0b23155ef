/* One face, followed from frame to frame. */
#pragma once

#include "face/view.h"

/* How soon a track's next view is wanted. */
typedef enum {
  SRCIRLS_PACE_USUAL,
  SRCIRLS_PACE_SOON,    /* one more may decide */
  SRCIRLS_PACE_RELAXED, /* the last said nothing, and the same again would not
                         */
  SRCIRLS_PACE_RECHECK, /* the last did not bear out the name */
  SRCIRLS_PACE_SETTLED, /* only to check the verdict */
} SrcirlsPace;

typedef struct {
  guint id;       /* from 1, never reused by a tracker */
  SrcirlsBox box; /* in the scene */

  gboolean visible;   /* FALSE while it is lost, and may yet come back */
  SrcirlsView *fresh; /* a projected view taken in this frame, or NULL */
  gboolean doubted;   /* it may be someone else by now; no view has told yet */
  gboolean
      resumed; /* the fresh view ended a doubt; it may yet be of a look-alike */
  SrcirlsPace pace; /* the caller may set it */
} SrcirlsTrack;
