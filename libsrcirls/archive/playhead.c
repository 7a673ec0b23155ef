#include "archive/playhead.h"

#define USUAL_FRAME_DURATION (GST_SECOND / 25)

/* A smaller step back is one frame with a wrong timestamp; a larger one is the
 * seam between two recordings. */
#define SEAM GST_SECOND

void
srcirls_playhead_advance (
    SrcirlsPlayhead *playhead, GstClockTime timestamp, GstClockTime duration)
{
  GstClockTimeDiff latest = playhead->start, time = playhead->end;

  if (GST_CLOCK_TIME_IS_VALID (timestamp)) {
    GstClockTimeDiff stamp = timestamp;

    if (!playhead->anchored || stamp + playhead->shift < latest - SEAM)
      playhead->shift = time - stamp;
    playhead->anchored = TRUE;
    time = MAX (stamp + playhead->shift, latest);
  }
  if (!GST_CLOCK_TIME_IS_VALID (duration) || duration == 0)
    duration = USUAL_FRAME_DURATION;
  playhead->start = time;
  playhead->end = time + duration;
}
