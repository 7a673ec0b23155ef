#include "service/history/age-clock.h"

#include <time.h>

#define LONGEST_STOP (7 * G_TIME_SPAN_DAY / G_TIME_SPAN_MILLISECOND)
#define CATCH_UP_RATE 60

static void
run (SrcirlsAgeClock *self, gint64 passed, gint64 calendar_passed)
{
  /* If the calendar was set, it was wrong about the stop too. That can cancel
   * what is owed, but never adds to it. */
  self->owed = CLAMP (self->owed + calendar_passed - passed,
      MIN (self->owed, 0), MAX (self->owed, 0));

  gint64 paid = CLAMP (self->owed, 0, passed * CATCH_UP_RATE);

  self->owed -= paid;
  self->time += passed + paid;
}

void
srcirls_age_clock_tick (SrcirlsAgeClock *self, gint64 calendar, gint64 uptime)
{
  gint64 calendar_passed = calendar - self->calendar;
  gint64 passed = uptime - self->uptime;

  /* To be suspended for longer is a stop too. */
  if (self->uptime)
    run (self, passed >= 0 && passed <= LONGEST_STOP ? passed : 0,
        calendar_passed);
  else if (ABS (calendar_passed) <= LONGEST_STOP)
    self->owed += calendar_passed;
  self->calendar = calendar;
  self->uptime = uptime;
}

gint64
srcirls_age_clock_stamp (const SrcirlsAgeClock *self)
{
  return self->time + MAX (self->owed, 0);
}

gint64
srcirls_uptime_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_BOOTTIME, &now);
  return (gint64) now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
