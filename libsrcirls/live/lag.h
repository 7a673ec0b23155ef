/* How far a live stream's frames have fallen behind the clock, by comparison of
 * their timestamps with the times at which they turn up. */
#pragma once

#include <gst/gst.h>

/* All zero is a stream without frames so far. */
typedef struct {
  gdouble seconds;

  /*< private >*/
  GstClockTime last_time;
  gdouble last_seen;
  gdouble marked_at, marked_seconds;
} SrcirlsLag;

/* The frame at @time, which may be invalid or go back, has turned up at @now,
 * in seconds above 0. */
void srcirls_lag_note (SrcirlsLag *lag, GstClockTime time, gdouble now);

/* To call after that while there is processor time to spare. Waiting frames
 * would then catch up, so a lag that stays is an error in the timestamps. */
void srcirls_lag_forgive (SrcirlsLag *lag);
