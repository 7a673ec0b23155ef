/* One frame of a stream, as analysis sees it. It owns nothing. */
#pragma once

#include "image/luma.h"

typedef struct {
  const SrcirlsLuma *luma;
  GstClockTime time;     /* may be GST_CLOCK_TIME_NONE, repeat or go back */
  GstClockTime interval; /* between the frames that a gate receives; or 0 */
  gboolean key; /* known to be a key frame, which encoders put at each cut */
  const GArray *regions; /* SrcirlsBox, stored: look only there; or NULL */
  const GArray *ignored; /* SrcirlsBox, stored: never look there; or NULL */
  gboolean still;        /* a picture by itself: no second view will come */
  gboolean frugal; /* time is short: spend it on faces without a verdict */
} SrcirlsFrame;

/* Whether a face at the scene's @box is in a place that @frame ignores. */
gboolean srcirls_frame_ignores (const SrcirlsFrame *frame, SrcirlsBox box);
