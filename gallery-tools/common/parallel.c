#include "gallery-tools/common/parallel.h"

#define MAX_JOBS 1024
#define AHEAD_PER_JOB 64

typedef struct {
  guint count, most_ahead;
  SrcirlsStep work, finish;
  gpointer data;

  GMutex lock;
  GCond ended;
  GPtrArray *hands; /* SrcirlsWork, one for each step that may go on at once */
  guint n_begun, n_finished, n_in_progress;
  guint8 *worked;
  gboolean finishing;
  GError *error;
} Loop;

gboolean
srcirls_parallel_parse_jobs (
    const gchar *option, const gchar *value, gpointer data, GError **error)
{
  guint64 count;

  if (!g_ascii_string_to_unsigned (value, 10, 1, MAX_JOBS, &count, error)) {
    g_prefix_error (error, "%s: ", option);
    return FALSE;
  }
  srcirls_workers_set_count ((guint) count);
  return TRUE;
}

/* Gives up the lock while @step runs. */
static void
take_step (Loop *loop, SrcirlsStep step, guint index)
{
  g_autoptr (GError) error = NULL;

  loop->n_in_progress++;
  g_mutex_unlock (&loop->lock);
  gboolean done = !step || step (loop->data, index, &error);
  g_mutex_lock (&loop->lock);
  loop->n_in_progress--;
  if (!done && !loop->error)
    loop->error = g_steal_pointer (&error);
}

static gboolean
may_begin (const Loop *loop)
{
  return !loop->error && loop->n_begun < loop->count &&
      loop->n_begun - loop->n_finished < loop->most_ahead;
}

static gboolean
has_ended (const Loop *loop)
{
  return loop->n_in_progress == 0 &&
      (loop->error || loop->n_finished == loop->count);
}

static void
request_hands (const Loop *loop)
{
  for (guint i = 0; may_begin (loop) && i < loop->hands->len; i++)
    srcirls_work_request (loop->hands->pdata[i], srcirls_unhurried ());
}

/* Works on one index, and finishes those that are ready. Then the worker is
 * free for whatever is more urgent. */
static void
advance (gpointer data)
{
  Loop *loop = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&loop->lock);

  if (may_begin (loop)) {
    guint index = loop->n_begun++;

    take_step (loop, loop->work, index);
    loop->worked[index] = TRUE;
  }
  while (!loop->error && !loop->finishing && loop->worked[loop->n_finished]) {
    loop->finishing = TRUE;
    take_step (loop, loop->finish, loop->n_finished);
    loop->finishing = FALSE;
    loop->n_finished++;
    request_hands (loop);
  }
  request_hands (loop);
  if (has_ended (loop))
    g_cond_signal (&loop->ended);
}

gboolean
srcirls_parallel_for (guint count, SrcirlsStep work, SrcirlsStep finish,
    gpointer data, GError **error)
{
  guint n_hands = MIN (srcirls_workers_count (), count);
  g_autofree guint8 *worked = g_malloc0 (count + 1);
  Loop loop = {
    .count = count,
    .most_ahead = finish ? AHEAD_PER_JOB * n_hands : count,
    .work = work,
    .finish = finish,
    .data = data,
    .hands = g_ptr_array_new_full (n_hands, (GDestroyNotify) srcirls_work_free),
    .worked = worked,
  };

  g_mutex_init (&loop.lock);
  g_cond_init (&loop.ended);
  for (guint i = 0; i < n_hands; i++)
    g_ptr_array_add (loop.hands, srcirls_work_new (advance, &loop));

  g_mutex_lock (&loop.lock);
  request_hands (&loop);
  while (!has_ended (&loop))
    srcirls_workers_wait (&loop.ended, &loop.lock);
  g_mutex_unlock (&loop.lock);

  g_ptr_array_unref (loop.hands);
  g_cond_clear (&loop.ended);
  g_mutex_clear (&loop.lock);

  if (loop.error)
    g_propagate_error (error, loop.error);
  return !loop.error;
}
