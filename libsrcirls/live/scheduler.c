#include "live/scheduler.h"

#include <math.h>

#include "base/processors.h"

/* The seconds for which a task lets more urgent ones by. */
static const gdouble patience[] = {
  [SRCIRLS_URGENCY_EMPTY] = 0.1,
  [SRCIRLS_URGENCY_SETTLED] = 0.05,
  [SRCIRLS_URGENCY_UNDECIDED] = 0,
};

/* Seconds. A frame that waits longer is skipped, and holds up no other. */
#define MAX_COUNTED_WAIT 0.7

#define MAX_COUNTED_LAG 5.0

/* The processors are busy if we use this share of them, or if others leave a
 * running worker less than that share of one. */
#define BUSY_SHARE 0.75

struct _SrcirlsTask {
  SrcirlsRun run;
  gpointer data;
  SrcirlsWork *work;
  SrcirlsShare *share;
  gboolean waiting;
  gdouble since;
};

typedef struct {
  gdouble sum;
  guint count;
} Mean;

/* What has happened since the last review. */
typedef struct {
  gdouble began_at, process_time;
  gdouble working, computing; /* the workers' seconds, and processor seconds */
  Mean wait, lag;
} Period;

/* The lock guards this, the policy and all tasks. */
static struct {
  GMutex lock;
  GPtrArray *tasks;
  SrcirlsOverload *overload;
  Period period;
  gboolean processors_busy;
} scheduler;

static void
mean_add (Mean *mean, gdouble value)
{
  mean->sum += value;
  mean->count++;
}

static gdouble
mean_of (Mean mean)
{
  return mean.sum / MAX (mean.count, 1);
}

/* Takes the lock. The scheduler starts at the first call, and lasts. */
static GMutexLocker *
lock_scheduler (void)
{
  GMutexLocker *locker = g_mutex_locker_new (&scheduler.lock);

  if (!scheduler.tasks) {
    scheduler.tasks = g_ptr_array_new ();
    scheduler.overload = srcirls_overload_new (srcirls_workers_count ());
    srcirls_workers_expect_live_streams ();
  }
  return locker;
}

static void
count_wait (const SrcirlsTask *task, gdouble now)
{
  mean_add (&scheduler.period.wait, fmin (now - task->since, MAX_COUNTED_WAIT));
}

static void
run_and_measure (gpointer data)
{
  SrcirlsTask *task = data;
  gdouble began_at = srcirls_monotonic_time (), used = srcirls_thread_time ();

  g_mutex_lock (&scheduler.lock);
  count_wait (task, began_at);
  task->waiting = FALSE;
  g_mutex_unlock (&scheduler.lock);

  task->run (task->data);

  g_mutex_lock (&scheduler.lock);
  scheduler.period.working += srcirls_monotonic_time () - began_at;
  scheduler.period.computing += srcirls_thread_time () - used;
  g_mutex_unlock (&scheduler.lock);
}

SrcirlsTask *
srcirls_task_new (SrcirlsRun run, gpointer data)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();
  SrcirlsTask *task = g_new (SrcirlsTask, 1);

  *task = (SrcirlsTask){
    .run = run,
    .data = data,
    .work = srcirls_work_new (run_and_measure, task),
    .share = srcirls_overload_add (scheduler.overload),
  };
  g_ptr_array_add (scheduler.tasks, task);
  return task;
}

void
srcirls_task_free (SrcirlsTask *task)
{
  srcirls_work_free (task->work);

  g_autoptr (GMutexLocker) locker = lock_scheduler ();

  g_ptr_array_remove_fast (scheduler.tasks, task);
  srcirls_overload_remove (scheduler.overload, task->share);
  g_free (task);
}

void
srcirls_task_request (SrcirlsTask *task, SrcirlsUrgency urgency, gdouble since)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();

  if (task->waiting)
    return;
  task->waiting = TRUE;
  task->since = since;
  srcirls_work_request (task->work, since + patience[urgency]);
}

static void
review (gdouble now)
{
  Period *period = &scheduler.period;
  gdouble capacity = (now - period->began_at) * srcirls_workers_count ();
  gboolean any_waiting = FALSE;
  gdouble process_time = srcirls_process_time ();

  /* Starved workers start little, so the tasks that still wait count too. */
  for (guint i = 0; i < scheduler.tasks->len; i++) {
    const SrcirlsTask *task = scheduler.tasks->pdata[i];

    if (task->waiting)
      count_wait (task, now);
    any_waiting |= task->waiting;
  }
  scheduler.processors_busy = (period->working == 0 && any_waiting) ||
      process_time - period->process_time > BUSY_SHARE * capacity ||
      period->computing < BUSY_SHARE * period->working;
  /* Workers that finish nothing may just be compiling a network. Only the lag
   * then tells whether there are too many streams. */
  srcirls_overload_review (scheduler.overload, now,
      (period->working > 0 ? mean_of (period->wait) : 0) +
          (scheduler.processors_busy ? mean_of (period->lag) : 0),
      fmax (period->working, process_time - period->process_time) / capacity);
  *period = (Period){ .began_at = now, .process_time = process_time };
}

SrcirlsAllowance
srcirls_task_allow (
    SrcirlsTask *task, gboolean active, SrcirlsUrgency urgency, SrcirlsLag *lag)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();
  gdouble now = srcirls_monotonic_time ();

  if (lag && !scheduler.processors_busy)
    srcirls_lag_forgive (lag);
  /* Capped, or one camera on a bad network would count for all. */
  if (lag)
    mean_add (&scheduler.period.lag, fmin (lag->seconds, MAX_COUNTED_LAG));
  if (now - scheduler.period.began_at >= SRCIRLS_REVIEW_INTERVAL)
    review (now);
  return srcirls_overload_allow (
      scheduler.overload, task->share, now, active, urgency);
}
