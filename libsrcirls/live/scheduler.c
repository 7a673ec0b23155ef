#include "live/scheduler.h"

#include <math.h>

#include "base/processors.h"

/* The seconds for which a task lets more urgent ones by. */
static const gdouble patience[] = {
  [SRCIRLS_URGENCY_EMPTY] = 0.1,
  [SRCIRLS_URGENCY_SETTLED] = 0.05,
  [SRCIRLS_URGENCY_UNDECIDED] = 0,
};
#define FILE_PATIENCE 0.5

/* Seconds. A frame that waits longer is skipped, and holds up no other. */
#define MAX_COUNTED_WAIT 0.7

#define MAX_COUNTED_LAG 5.0

/* The processors are busy if we use this share of them, or if others leave a
 * running worker less than that share of one. */
#define BUSY_SHARE 0.75

struct _SrcirlsTask {
  void (*run) (gpointer data); /* NULL for a thread that waits to enter */
  gpointer data;
  SrcirlsShare *share;
  gboolean requested, running;
  gdouble since, deadline;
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
  GCond changed; /* a task has stopped running, or may enter */
  GThreadPool *threads;
  guint n_workers, n_running;
  GPtrArray *requested; /* SrcirlsTask */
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

static SrcirlsTask *
find_next (void)
{
  SrcirlsTask *next = NULL;

  for (guint i = 0; i < scheduler.requested->len; i++) {
    SrcirlsTask *task = scheduler.requested->pdata[i];

    if (!task->running && (!next || task->deadline < next->deadline))
      next = task;
  }
  return next;
}

/* Starts as many tasks as may run. With @for_caller, the first of them for a
 * worker is returned for the caller to run, which spares a change of thread. */
static SrcirlsTask *
dispatch (gboolean for_caller)
{
  SrcirlsTask *task, *own = NULL;

  while (scheduler.n_running < scheduler.n_workers && (task = find_next ())) {
    g_ptr_array_remove_fast (scheduler.requested, task);
    task->requested = FALSE;
    task->running = TRUE;
    scheduler.n_running++;
    if (!task->run) {
      g_cond_broadcast (&scheduler.changed);
      continue;
    }
    mean_add (&scheduler.period.wait,
        fmin (srcirls_monotonic_time () - task->since, MAX_COUNTED_WAIT));
    if (for_caller && !own)
      own = task;
    else
      g_thread_pool_push (scheduler.threads, task, NULL);
  }
  return own;
}

static void
work (gpointer first, gpointer unused)
{
  g_mutex_lock (&scheduler.lock);
  for (SrcirlsTask *task = first; task; task = dispatch (TRUE)) {
    g_mutex_unlock (&scheduler.lock);

    gdouble began_at = srcirls_monotonic_time (), used = srcirls_thread_time ();

    task->run (task->data);
    used = srcirls_thread_time () - used;

    g_mutex_lock (&scheduler.lock);
    scheduler.period.working += srcirls_monotonic_time () - began_at;
    scheduler.period.computing += used;
    scheduler.n_running--;
    task->running = FALSE;
    g_cond_broadcast (&scheduler.changed);
  }
  g_mutex_unlock (&scheduler.lock);
}

/* Takes the lock. The scheduler starts at the first call, and lasts. */
static GMutexLocker *
lock_scheduler (void)
{
  GMutexLocker *locker = g_mutex_locker_new (&scheduler.lock);

  if (!scheduler.threads) {
    scheduler.n_workers = srcirls_count_processors ();
    scheduler.threads =
        g_thread_pool_new (work, NULL, (gint) scheduler.n_workers, FALSE, NULL);
    scheduler.requested = g_ptr_array_new ();
    scheduler.overload = srcirls_overload_new (scheduler.n_workers);
  }
  return locker;
}

static void
request (SrcirlsTask *task, gdouble since, gdouble deadline)
{
  if (task->requested)
    return;
  task->requested = TRUE;
  task->since = since;
  task->deadline = deadline;
  g_ptr_array_add (scheduler.requested, task);
  dispatch (FALSE);
}

SrcirlsTask *
srcirls_task_new (void (*run) (gpointer data), gpointer data)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();
  SrcirlsTask *task = g_new (SrcirlsTask, 1);

  *task = (SrcirlsTask){
    .run = run, .data = data, .share = srcirls_overload_add (scheduler.overload)
  };
  return task;
}

void
srcirls_task_free (SrcirlsTask *task)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();

  /* Left marked as requested, so that the run cannot ask for another. */
  g_ptr_array_remove_fast (scheduler.requested, task);
  task->requested = TRUE;
  while (task->running)
    g_cond_wait (&scheduler.changed, &scheduler.lock);
  srcirls_overload_remove (scheduler.overload, task->share);
  g_free (task);
}

void
srcirls_task_request (SrcirlsTask *task, SrcirlsUrgency urgency, gdouble since)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();

  request (task, since, since + patience[urgency]);
}

static void
review (gdouble now)
{
  Period *period = &scheduler.period;
  gdouble capacity = (now - period->began_at) * scheduler.n_workers;
  gdouble process_time = srcirls_process_time ();

  /* Starved workers start little, so the tasks that still wait count too. */
  for (guint i = 0; i < scheduler.requested->len; i++) {
    const SrcirlsTask *task = scheduler.requested->pdata[i];

    if (task->run)
      mean_add (&period->wait, fmin (now - task->since, MAX_COUNTED_WAIT));
  }
  scheduler.processors_busy =
      (period->working == 0 && scheduler.requested->len > 0) ||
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

  if (!scheduler.processors_busy)
    srcirls_lag_forgive (lag);
  /* Capped, or one camera on a bad network would count for all. */
  mean_add (&scheduler.period.lag, fmin (lag->seconds, MAX_COUNTED_LAG));
  if (now - scheduler.period.began_at >= SRCIRLS_REVIEW_INTERVAL)
    review (now);
  return srcirls_overload_allow (
      scheduler.overload, task->share, now, active, urgency);
}

void
srcirls_scheduler_enter (void)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();
  SrcirlsTask task = { 0 };

  request (&task, 0, srcirls_monotonic_time () + FILE_PATIENCE);
  while (!task.running)
    g_cond_wait (&scheduler.changed, &scheduler.lock);
}

void
srcirls_scheduler_leave (void)
{
  g_autoptr (GMutexLocker) locker = lock_scheduler ();

  scheduler.n_running--;
  dispatch (FALSE);
}
