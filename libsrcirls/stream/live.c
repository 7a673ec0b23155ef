#include "stream/live.h"

#include "stream/frame-copy.h"

/* An older result may no longer be true of the picture: its faces are hidden.
 */
#define MAX_RESULT_AGE (1 * G_TIME_SPAN_SECOND)

typedef struct {
  SrcirlsFrameCopy *copy;
  gint64 taken_at;
  guint epoch;
} Job;

struct _SrcirlsLive {
  SrcirlsAnalyser *analyser;
  GThread *thread;
  Job job;     /* the thread's own while busy */
  guint epoch; /* the caller's own: counts the resets */

  GMutex lock;
  GCond wake;
  gboolean busy, stopping;
  SrcirlsState *result;
  gint64 result_taken_at;
  guint result_epoch;
  GError *failure;
};

/* Called, and returns, with the lock held. */
static void
do_job (SrcirlsLive *self)
{
  gboolean reset = self->job.epoch != self->result_epoch;
  GError *failure = NULL;

  g_mutex_unlock (&self->lock);
  if (reset)
    srcirls_analyser_reset (self->analyser);
  SrcirlsState *state =
      srcirls_analyser_step (self->analyser, &self->job.copy->frame, &failure);
  g_mutex_lock (&self->lock);

  g_clear_error (&self->failure);
  self->failure = failure;
  g_clear_pointer (&self->result, srcirls_state_free);
  self->result = state;
  self->result_taken_at = self->job.taken_at;
  self->result_epoch = self->job.epoch;
  self->busy = FALSE;
  g_cond_broadcast (&self->wake);
}

static gpointer
work (gpointer data)
{
  SrcirlsLive *self = data;

  g_mutex_lock (&self->lock);
  while (!self->stopping) {
    if (self->busy)
      do_job (self);
    else
      g_cond_wait (&self->wake, &self->lock);
  }
  g_mutex_unlock (&self->lock);
  return NULL;
}

SrcirlsLive *
srcirls_live_new (SrcirlsAnalyser *analyser)
{
  SrcirlsLive *self = g_new0 (SrcirlsLive, 1);

  self->analyser = analyser;
  self->job.copy = srcirls_frame_copy_new ();
  g_mutex_init (&self->lock);
  g_cond_init (&self->wake);
  self->thread = g_thread_new ("srcirls-live", work, self);
  return self;
}

static void
raise_flag (SrcirlsLive *self, gboolean *flag)
{
  g_mutex_lock (&self->lock);
  *flag = TRUE;
  g_cond_broadcast (&self->wake);
  g_mutex_unlock (&self->lock);
}

void
srcirls_live_free (SrcirlsLive *live)
{
  raise_flag (live, &live->stopping);
  g_thread_join (live->thread);
  srcirls_frame_copy_free (live->job.copy);
  g_clear_pointer (&live->result, srcirls_state_free);
  g_clear_error (&live->failure);
  g_cond_clear (&live->wake);
  g_mutex_clear (&live->lock);
  g_free (live);
}

static void
hide_faces (SrcirlsState *state)
{
  for (guint i = 0; i < state->faces->len; i++)
    g_array_append_val (
        state->hidden, g_array_index (state->faces, SrcirlsFace, i).track);
  g_array_set_size (state->faces, 0);
}

static void
submit (
    SrcirlsLive *self, const SrcirlsFrame *frame, const GstVideoFrame *video)
{
  srcirls_frame_copy_fill (self->job.copy, frame, video);
  self->job.taken_at = g_get_monotonic_time ();
  self->job.epoch = self->epoch;
  raise_flag (self, &self->busy);
}

static void
wait_until_idle (SrcirlsLive *self)
{
  g_mutex_lock (&self->lock);
  while (self->busy)
    g_cond_wait (&self->wake, &self->lock);
  g_mutex_unlock (&self->lock);
}

SrcirlsState *
srcirls_live_step (SrcirlsLive *live, const SrcirlsFrame *frame,
    const GstVideoFrame *video, GError **error)
{
  if (frame->still) {
    wait_until_idle (live);
    submit (live, frame, video);
    wait_until_idle (live);
  }

  g_mutex_lock (&live->lock);
  gboolean idle = !live->busy;
  GError *failure = g_steal_pointer (&live->failure);
  g_autoptr (SrcirlsState) state =
      live->result && live->result_epoch == live->epoch
      ? srcirls_state_copy (live->result)
      : srcirls_state_new ();

  if (!frame->still &&
      g_get_monotonic_time () - live->result_taken_at > MAX_RESULT_AGE)
    hide_faces (state);
  g_mutex_unlock (&live->lock);

  if (failure) {
    g_propagate_error (error, failure);
    return NULL;
  }
  if (idle && !frame->still)
    submit (live, frame, video);
  return g_steal_pointer (&state);
}

void
srcirls_live_reset (SrcirlsLive *live)
{
  live->epoch++;
}
