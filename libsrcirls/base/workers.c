#include "base/workers.h"

#include <sys/resource.h>
#include <unistd.h>

#include "base/processors.h"

/* The seconds for which work on a file lets live streams by. */
#define FILE_PATIENCE 0.5

/* Each thread beside the workers holds a picture and its own networks. On a
 * busy processor, this niceness gives it a third of a worker's share. */
#define MAX_BESIDE 4
#define BESIDE_NICENESS 5

struct _SrcirlsWork {
  SrcirlsRun run; /* NULL for a thread that waits to enter */
  gpointer data;
  gboolean requested, running;
  gdouble deadline;
};

/* The lock guards this, and all work. */
static struct {
  GMutex lock;
  GCond changed; /* a run has ended, or a thread may enter */
  GThreadPool *threads, *threads_beside;
  guint count, n_running;
  GPtrArray *requested; /* SrcirlsWork */
  gboolean has_live_streams;
} pool;

static _Thread_local gboolean is_worker;

static SrcirlsWork *
find_next (void)
{
  SrcirlsWork *next = NULL;

  for (guint i = 0; i < pool.requested->len; i++) {
    SrcirlsWork *work = pool.requested->pdata[i];

    if (!work->running && (!next || work->deadline < next->deadline))
      next = work;
  }
  return next;
}

/* Starts as much work as may run. With @for_caller, the first that needs a
 * thread is returned for the caller to run, which spares a change of thread. */
static SrcirlsWork *
dispatch (gboolean for_caller)
{
  SrcirlsWork *work, *own = NULL;

  while (pool.n_running < pool.count && (work = find_next ())) {
    g_ptr_array_remove_fast (pool.requested, work);
    work->requested = FALSE;
    work->running = TRUE;
    pool.n_running++;
    if (!work->run)
      g_cond_broadcast (&pool.changed);
    else if (for_caller && !own)
      own = work;
    else
      g_thread_pool_push (pool.threads, work, NULL);
  }
  return own;
}

static void
serve (gpointer first, gpointer unused)
{
  is_worker = TRUE;
  g_mutex_lock (&pool.lock);
  for (SrcirlsWork *work = first; work; work = dispatch (TRUE)) {
    g_mutex_unlock (&pool.lock);
    work->run (work->data);
    g_mutex_lock (&pool.lock);
    pool.n_running--;
    work->running = FALSE;
    g_cond_broadcast (&pool.changed);
  }
  g_mutex_unlock (&pool.lock);
  is_worker = FALSE;
}

/* Takes the lock. The pool starts at the first call, and lasts. Its threads
 * have no limit of their own, since one that has lent its place is not counted.
 */
static GMutexLocker *
lock_pool (void)
{
  GMutexLocker *locker = g_mutex_locker_new (&pool.lock);

  if (!pool.requested) {
    pool.count = srcirls_count_processors ();
    pool.requested = g_ptr_array_new ();
    pool.threads = g_thread_pool_new (serve, NULL, -1, FALSE, NULL);
  }
  return locker;
}

guint
srcirls_workers_count (void)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();

  return pool.count;
}

void
srcirls_workers_set_count (guint count)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();

  pool.count = count;
  dispatch (FALSE);
}

SrcirlsWork *
srcirls_work_new (SrcirlsRun run, gpointer data)
{
  SrcirlsWork *work = g_new (SrcirlsWork, 1);

  *work = (SrcirlsWork){ .run = run, .data = data };
  return work;
}

void
srcirls_work_free (SrcirlsWork *work)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();

  /* Left marked as requested, so that the run cannot ask for another. */
  g_ptr_array_remove_fast (pool.requested, work);
  work->requested = TRUE;
  while (work->running)
    g_cond_wait (&pool.changed, &pool.lock);
  g_free (work);
}

static void
request (SrcirlsWork *work, gdouble deadline)
{
  if (work->requested)
    return;
  work->requested = TRUE;
  work->deadline = deadline;
  g_ptr_array_add (pool.requested, work);
  dispatch (FALSE);
}

void
srcirls_work_request (SrcirlsWork *work, gdouble deadline)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();

  request (work, deadline);
}

gdouble
srcirls_unhurried (void)
{
  return srcirls_monotonic_time () + FILE_PATIENCE;
}

void
srcirls_workers_enter (void)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();
  SrcirlsWork work = { 0 };

  request (&work, srcirls_unhurried ());
  while (!work.running)
    g_cond_wait (&pool.changed, &pool.lock);
}

void
srcirls_workers_leave (void)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();

  pool.n_running--;
  dispatch (FALSE);
}

void
srcirls_workers_wait (GCond *cond, GMutex *lock)
{
  if (is_worker)
    srcirls_workers_leave ();
  g_cond_wait (cond, lock);
  if (!is_worker)
    return;

  /* It holds @lock, so it must not wait for a place. If there is one run too
   * many now, the next to end is not followed by another. */
  g_autoptr (GMutexLocker) locker = lock_pool ();

  pool.n_running++;
}

/* Linux sets a priority for the one thread, and will not raise it again. */
static void
serve_beside (gpointer data, gpointer unused)
{
  SrcirlsWork *work = data;

  setpriority (PRIO_PROCESS, gettid (),
      getpriority (PRIO_PROCESS, getpid ()) + BESIDE_NICENESS);
  work->run (work->data);

  g_autoptr (GMutexLocker) locker = lock_pool ();

  work->running = FALSE;
  g_cond_broadcast (&pool.changed);
}

void
srcirls_workers_run_beside (SrcirlsRun run, gpointer data)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();
  SrcirlsWork work = { .run = run, .data = data, .running = TRUE };
  guint share = pool.count / (pool.has_live_streams ? 2 : 1);

  if (!pool.threads_beside)
    pool.threads_beside = g_thread_pool_new (serve_beside, NULL, 1, TRUE, NULL);
  g_thread_pool_set_max_threads (
      pool.threads_beside, (gint) CLAMP (share, 1, MAX_BESIDE), NULL);
  g_thread_pool_push (pool.threads_beside, &work, NULL);
  while (work.running)
    g_cond_wait (&pool.changed, &pool.lock);
}

void
srcirls_workers_expect_live_streams (void)
{
  g_autoptr (GMutexLocker) locker = lock_pool ();

  pool.has_live_streams = TRUE;
}
