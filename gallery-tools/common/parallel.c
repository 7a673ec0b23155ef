#include "gallery-tools/common/parallel.h"

#define MAX_JOBS 1024
#define AHEAD_PER_JOB 64

typedef struct {
  guint count, most_ahead;
  SrcirlsStep work, finish;
  gpointer data;

  GMutex lock;
  GCond advanced;
  guint n_begun, n_finished;
  guint8 *worked;
  gboolean finishing;
  GError *error;
} Loop;

static guint64 chosen_jobs;

gboolean
srcirls_parallel_parse_jobs (
    const gchar *option, const gchar *value, gpointer data, GError **error)
{
  if (g_ascii_string_to_unsigned (value, 10, 1, MAX_JOBS, &chosen_jobs, error))
    return TRUE;
  g_prefix_error (error, "%s: ", option);
  return FALSE;
}

guint
srcirls_parallel_jobs (void)
{
  return chosen_jobs > 0 ? (guint) chosen_jobs : g_get_num_processors ();
}

/* Gives up the lock while @step runs. */
static void
take_step (Loop *loop, SrcirlsStep step, guint index)
{
  g_autoptr (GError) error = NULL;

  g_mutex_unlock (&loop->lock);
  gboolean done = !step || step (loop->data, index, &error);
  g_mutex_lock (&loop->lock);
  if (!done && !loop->error)
    loop->error = g_steal_pointer (&error);
}

static gpointer
run (gpointer data)
{
  Loop *loop = data;

  g_mutex_lock (&loop->lock);
  while (!loop->error) {
    if (!loop->finishing && loop->worked[loop->n_finished]) {
      loop->finishing = TRUE;
      take_step (loop, loop->finish, loop->n_finished);
      loop->finishing = FALSE;
      loop->n_finished++;
      g_cond_broadcast (&loop->advanced);
    } else if (loop->n_begun == loop->count) {
      break;
    } else if (loop->n_begun - loop->n_finished < loop->most_ahead) {
      guint index = loop->n_begun++;

      take_step (loop, loop->work, index);
      loop->worked[index] = TRUE;
    } else {
      g_cond_wait (&loop->advanced, &loop->lock);
    }
  }
  g_cond_broadcast (&loop->advanced);
  g_mutex_unlock (&loop->lock);
  return NULL;
}

gboolean
srcirls_parallel_for (guint count, SrcirlsStep work, SrcirlsStep finish,
    gpointer data, GError **error)
{
  guint n_jobs = MIN (srcirls_parallel_jobs (), count);
  g_autofree guint8 *worked = g_malloc0 (count + 1);
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  Loop loop = {
    .count = count,
    .most_ahead = finish ? AHEAD_PER_JOB * n_jobs : count,
    .work = work,
    .finish = finish,
    .data = data,
    .worked = worked,
  };

  g_mutex_init (&loop.lock);
  g_cond_init (&loop.advanced);
  for (guint i = 1; i < n_jobs; i++) {
    GThread *thread = g_thread_try_new ("srcirls-job", run, &loop, NULL);

    if (thread)
      g_ptr_array_add (threads, thread);
  }
  run (&loop);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
  g_cond_clear (&loop.advanced);
  g_mutex_clear (&loop.lock);

  if (loop.error)
    g_propagate_error (error, loop.error);
  return !loop.error;
}
