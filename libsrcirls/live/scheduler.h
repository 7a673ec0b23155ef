/* Gives each live stream its turn with the workers, and measures how long
 * frames wait for it. Any thread may call. */
#pragma once

#include "base/workers.h"
#include "live/lag.h"
#include "live/overload.h"

/* One live stream's work. It runs in one worker at a time. */
typedef struct _SrcirlsTask SrcirlsTask;

SrcirlsTask *srcirls_task_new (SrcirlsRun run, gpointer data);

/* Waits for a run that has begun, and cancels any other. */
void srcirls_task_free (SrcirlsTask *task);

/* Asks for one more run, for a frame that has waited @since that
 * srcirls_monotonic_time(). Does nothing if one is asked for already. Urgent
 * tasks go first, but overtake others by only a fraction of a second. */
void srcirls_task_request (
    SrcirlsTask *task, SrcirlsUrgency urgency, gdouble since);

/* As srcirls_overload_allow(). The stream's @lag, if given, counts towards
 * overload if the processors are busy, and is otherwise forgiven. */
SrcirlsAllowance srcirls_task_allow (SrcirlsTask *task, gboolean active,
    SrcirlsUrgency urgency, SrcirlsLag *lag);
