/* The clock by which visits grow old. The machine's calendar can be wrong by
 * years, so this one counts the time that the service has run.
 *
 * Only the calendar knows how long the service was stopped. A stop of up to a
 * week is believed, and is made up gradually: an hour for each minute of
 * running. So a calendar that is corrected soon has done next to no harm. A
 * longer stop is not counted, as it cannot be told from a wrong calendar.
 *
 * All times are milliseconds. */
#pragma once

#include <glib.h>

/* The first three fields are stored between runs. */
typedef struct {
  gint64 time;
  gint64 owed;     /* of stops, still to be made up; negative after a setback */
  gint64 calendar; /* the Unix time of the last tick */
  gint64 uptime;   /* at the last tick; 0 before this run's first */
} SrcirlsAgeClock;

void srcirls_age_clock_tick (
    SrcirlsAgeClock *self, gint64 calendar, gint64 uptime);

/* The time to record with a new visit, which earlier stops must not age. */
gint64 srcirls_age_clock_stamp (const SrcirlsAgeClock *self);

/* Since the machine started, with any time that it was suspended. Setting the
 * calendar does not change it. */
gint64 srcirls_uptime_now (void);
