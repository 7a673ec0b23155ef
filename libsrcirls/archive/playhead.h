/* The time of each frame from the start of its file. It only moves forward,
 * whatever the timestamps do. */
#pragma once

#include <gst/gst.h>

/* All zero before the first frame. */
typedef struct {
  GstClockTime start, end; /* of the latest frame */

  /*< private >*/
  gboolean anchored;
  GstClockTimeDiff shift;
} SrcirlsPlayhead;

/* Moves to the next frame. Either value may be GST_CLOCK_TIME_NONE. */
void srcirls_playhead_advance (
    SrcirlsPlayhead *playhead, GstClockTime timestamp, GstClockTime duration);
