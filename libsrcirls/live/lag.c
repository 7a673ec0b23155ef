#include "live/lag.h"

#include <math.h>

/* By this share a camera's clock may run slower than ours. */
#define DRIFT 0.001

/* A backlog shrinks by at least this much in this many seconds. */
#define LEAST_CATCHING_UP 0.1
#define CATCHING_UP_TIME 1.0

/* Seconds. After a longer pause, a backlog has yet to show itself. */
#define LONGEST_FRAME_TIME 0.5

void
srcirls_lag_note (SrcirlsLag *lag, GstClockTime time, gdouble now)
{
  if (!GST_CLOCK_TIME_IS_VALID (time))
    return;

  gdouble passed = now - lag->last_seen, before = lag->seconds;

  if (lag->last_seen > 0 && time >= lag->last_time)
    lag->seconds = fmax (0,
        lag->seconds + (1 - DRIFT) * passed -
            (gdouble) (time - lag->last_time) / GST_SECOND);
  if (lag->seconds > before + LONGEST_FRAME_TIME ||
      lag->seconds <= fmax (0, lag->marked_seconds - LEAST_CATCHING_UP)) {
    lag->marked_at = now;
    lag->marked_seconds = lag->seconds;
  }
  lag->last_seen = now;
  lag->last_time = time;
}

void
srcirls_lag_forgive (SrcirlsLag *lag)
{
  if (lag->last_seen - lag->marked_at < CATCHING_UP_TIME)
    return;
  lag->seconds = lag->marked_seconds = 0;
  lag->marked_at = lag->last_seen;
}
