#include "live/live.h"

#include <math.h>

#include "base/processors.h"
#include "live/frame-copy.h"
#include "live/result.h"
#include "live/scheduler.h"

/* Following a face through every frame is cheaper than finding it again after a
 * gap, so frames queue up behind a slow one. The longer the queue, the further
 * apart they are taken: this many seconds for each frame in it. */
#define MAX_QUEUED 8
#define SPACING_PER_QUEUED 0.012

/* Seconds after which a frame gives way to a newer one. */
#define MAX_WAIT 0.6

/* A frame this many seconds older than the gate's newest was held back by it.
 */
#define CATCHING_UP 0.5

/* The kernel shares the processors among threads, so many decoders would starve
 * the few workers. Behind a gate, whose video can wait compressed, a stream
 * whose oldest frame has waited this many seconds stands back for a moment. */
#define STARVED_WAIT 0.3
#define STAND_BACK (100 * G_TIME_SPAN_MILLISECOND)

#define MAX_SPARE_JOBS 2

typedef struct {
  SrcirlsFrameCopy *copy;
  gdouble taken_at;
  guint epoch;
  gboolean awaited; /* by the stream, now or when the queue is full */
} Job;

struct _SrcirlsLive {
  SrcirlsAnalyser *analyser; /* the running task's own, as is the next */
  guint analyser_epoch;
  SrcirlsDemand *demand;
  SrcirlsTask *task;

  /* The stream's own. */
  SrcirlsLag lag;
  GstClockTime last_time, last_taken;
  guint64 gate_shed;
  SrcirlsResult *carried;

  GMutex lock;
  GCond progress;
  guint epoch;        /* counts the resets */
  GQueue jobs, spare; /* Job */
  gboolean analysing, paused;
  SrcirlsResult *latest; /* unless a frame has carried it */
  SrcirlsUrgency urgency;
  SrcirlsLiveStats stats;
  GError *failure;
};

static void
job_free (gpointer job)
{
  srcirls_frame_copy_free (((Job *) job)->copy);
  g_free (job);
}

/* This and the next three need the lock. */
static void
recycle (SrcirlsLive *self, Job *job)
{
  if (self->spare.length < MAX_SPARE_JOBS)
    g_queue_push_head (&self->spare, job);
  else
    job_free (job);
}

static void
skip_oldest (SrcirlsLive *self)
{
  recycle (self, g_queue_pop_head (&self->jobs));
  self->stats.skipped++;
}

static void
request_run (SrcirlsLive *self)
{
  const Job *job = g_queue_peek_head (&self->jobs);

  if (job && !self->analysing)
    srcirls_task_request (self->task, self->urgency, job->taken_at);
}

static SrcirlsAllowance
ask_allowance (SrcirlsLive *self, gboolean active, SrcirlsLag *lag)
{
  SrcirlsAllowance allowance =
      srcirls_task_allow (self->task, active, self->urgency, lag);

  srcirls_demand_set_shed (self->demand, allowance.shed);
  self->paused = allowance.shed == SRCIRLS_SHED_DELTA;
  self->stats.overloaded = allowance.overloaded;
  return allowance;
}

static Job *
begin_job (SrcirlsLive *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gdouble stale = srcirls_monotonic_time () - MAX_WAIT;
  const Job *oldest;

  while (self->jobs.length > 1 && (oldest = g_queue_peek_head (&self->jobs)) &&
      !oldest->awaited && oldest->taken_at < stale)
    skip_oldest (self);
  self->analysing = self->jobs.length > 0;
  return g_queue_pop_head (&self->jobs);
}

/* The task: analyses one frame. */
static void
run (gpointer data)
{
  SrcirlsLive *self = data;
  Job *job = begin_job (self);
  if (!job)
    return;

  const SrcirlsFrame *frame = &job->copy->frame;
  gdouble began = srcirls_thread_time ();
  GError *failure = NULL;

  if (job->epoch != self->analyser_epoch)
    srcirls_analyser_reset (self->analyser);
  self->analyser_epoch = job->epoch;

  g_autoptr (SrcirlsState) state =
      srcirls_analyser_step (self->analyser, frame, &failure);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (state && job->epoch == self->epoch) {
    srcirls_demand_report (self->demand, state->faces->len > 0);
    self->urgency = srcirls_analyser_get_urgency (self->analyser);
    /* The gate still holds the frames since this key frame. */
    if (self->paused && self->urgency != SRCIRLS_URGENCY_EMPTY)
      ask_allowance (self, TRUE, NULL);

    SrcirlsResult *earlier = self->latest;

    self->latest = srcirls_result_new (
        g_steal_pointer (&state), self->analyser, frame, job->taken_at);
    if (earlier) {
      srcirls_result_inherit (self->latest, earlier);
      srcirls_result_free (earlier);
    }
  }
  if (failure) {
    g_clear_error (&self->failure);
    self->failure = failure;
  }
  self->stats.analysed++;
  self->stats.seconds += srcirls_thread_time () - began;
  self->analysing = FALSE;
  recycle (self, job);
  request_run (self);
  g_cond_signal (&self->progress);
}

SrcirlsLive *
srcirls_live_new (SrcirlsAnalyser *analyser, SrcirlsDemand *demand)
{
  SrcirlsLive *self = g_new0 (SrcirlsLive, 1);

  self->analyser = analyser;
  self->demand = demand;
  self->task = srcirls_task_new (run, self);
  self->last_time = self->last_taken = GST_CLOCK_TIME_NONE;
  g_mutex_init (&self->lock);
  g_cond_init (&self->progress);
  return self;
}

/* Needs the lock. */
static void
end_tracks (SrcirlsLive *live)
{
  live->epoch++;
  g_queue_clear_full (&live->jobs, job_free);
  g_clear_pointer (&live->latest, srcirls_result_free);
  g_clear_pointer (&live->carried, srcirls_result_free);
  live->urgency = SRCIRLS_URGENCY_EMPTY;
}

void
srcirls_live_reset (SrcirlsLive *live)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&live->lock);

  end_tracks (live);
  live->paused = live->stats.overloaded = FALSE;
  live->lag = (SrcirlsLag){ 0 };
  live->last_time = live->last_taken = GST_CLOCK_TIME_NONE;
  srcirls_demand_set_shed (live->demand, SRCIRLS_SHED_NOTHING);
}

void
srcirls_live_free (SrcirlsLive *live)
{
  srcirls_live_reset (live);
  srcirls_task_free (live->task);
  g_queue_clear_full (&live->spare, job_free);
  g_clear_error (&live->failure);
  g_cond_clear (&live->progress);
  g_mutex_clear (&live->lock);
  g_free (live);
}

SrcirlsLiveStats
srcirls_live_get_stats (SrcirlsLive *live)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&live->lock);

  return live->stats;
}

/* NAN if a time is missing, or they go back. */
static gdouble
seconds_between (GstClockTime from, GstClockTime to)
{
  return GST_CLOCK_TIME_IS_VALID (to) && from <= to
      ? (gdouble) (to - from) / GST_SECOND
      : NAN;
}

/* How a frame has come. */
typedef struct {
  gdouble held; /* the seconds for which a gate has held it back */
  gboolean gated;
  gboolean alone;    /* no other frame is near enough to carry its result */
  gboolean active;   /* as for srcirls_overload_allow() */
  guint64 undecoded; /* the frames that were shed before it */
} Arrival;

static Arrival
note_arrival (SrcirlsLive *self, const SrcirlsFrame *frame, gdouble now)
{
  Arrival arrival = { .alone = frame->still ||
        seconds_between (self->last_time, frame->time) * GST_SECOND >=
            SRCIRLS_STILL_INTERVAL };
  GstClockTime newest = frame->time;
  SrcirlsSupply supply;

  arrival.active = !arrival.alone;
  if (srcirls_demand_get_supply (self->demand, &supply)) {
    arrival.gated = TRUE;
    newest = supply.end;
    arrival.held = fmax (0, seconds_between (frame->time, supply.time));
    arrival.active = supply.active;
    /* Each connection has a gate of its own, which counts from 0. */
    arrival.undecoded =
        supply.shed - (supply.shed >= self->gate_shed ? self->gate_shed : 0);
    self->gate_shed = supply.shed;
  }
  srcirls_lag_note (&self->lag, newest, now);
  self->last_time = frame->time;
  return arrival;
}

/* This and the next four need the lock. */
static gboolean
is_due (SrcirlsLive *self, const SrcirlsFrame *frame,
    const SrcirlsAllowance *allowance)
{
  gdouble gap = seconds_between (self->last_taken, frame->time);
  gdouble interval = allowance->interval, usual = allowance->usual_interval;

  /* Upstream may put its boxes on only some of the frames. */
  if (frame->regions && frame->regions->len > 0 && isfinite (interval) &&
      self->urgency == SRCIRLS_URGENCY_EMPTY)
    interval = usual = 0;
  if ((isnan (gap) && isfinite (interval)) ||
      gap >= fmax (interval, SPACING_PER_QUEUED * self->jobs.length))
    return TRUE;
  self->stats.skipped += usual == 0 || isinf (interval);
  return FALSE;
}

static void
enqueue (SrcirlsLive *self, const SrcirlsFrame *frame,
    const GstVideoFrame *video, gboolean awaited)
{
  Job *job = g_queue_pop_head (&self->spare);

  g_mutex_unlock (&self->lock);
  if (!job) {
    job = g_new (Job, 1);
    job->copy = srcirls_frame_copy_new ();
  }
  srcirls_frame_copy_fill (job->copy, frame, video);
  g_mutex_lock (&self->lock);

  while (awaited && self->jobs.length == MAX_QUEUED)
    g_cond_wait (&self->progress, &self->lock);
  if (self->jobs.length == MAX_QUEUED)
    skip_oldest (self);
  job->taken_at = srcirls_monotonic_time ();
  job->epoch = self->epoch;
  job->awaited = awaited;
  self->last_taken = frame->time;
  g_queue_push_tail (&self->jobs, job);
  request_run (self);
}

/* A paused stream waits for nothing, and gives up what it has queued. If it is
 * not analysed at all, its tracks end once their last result has been carried.
 */
static void
step_aside (
    SrcirlsLive *self, const SrcirlsAllowance *allowance, Arrival *arrival)
{
  while (self->jobs.length > (isinf (allowance->interval) ? 0 : 1))
    skip_oldest (self);
  if (isinf (allowance->interval) && self->carried && !self->latest &&
      !self->analysing) {
    end_tracks (self);
    srcirls_demand_report (self->demand, FALSE);
  }
  arrival->alone = FALSE;
  arrival->held = 0;
}

static void
let_workers_catch_up (SrcirlsLive *self, gdouble now)
{
  const Job *oldest = g_queue_peek_head (&self->jobs);

  if (oldest && now - oldest->taken_at > STARVED_WAIT)
    g_cond_wait_until (
        &self->progress, &self->lock, g_get_monotonic_time () + STAND_BACK);
}

static void
take_latest (SrcirlsLive *self)
{
  if (!self->latest)
    return;
  g_clear_pointer (&self->carried, srcirls_result_free);
  self->carried = g_steal_pointer (&self->latest);
}

SrcirlsState *
srcirls_live_step (SrcirlsLive *live, const SrcirlsFrame *frame,
    const GstVideoFrame *video, GError **error)
{
  gdouble now = srcirls_monotonic_time ();
  gdouble timestamp = (gdouble) g_get_real_time () / G_USEC_PER_SEC;
  Arrival arrival = note_arrival (live, frame, now);
  SrcirlsFrame queued = *frame;

  g_mutex_lock (&live->lock);
  SrcirlsAllowance allowance = ask_allowance (live, arrival.active, &live->lag);

  timestamp -= live->lag.seconds + arrival.held;
  if (live->paused)
    step_aside (live, &allowance, &arrival);
  else if (arrival.gated)
    let_workers_catch_up (live, now);
  if (!arrival.alone)
    take_latest (live);
  live->stats.undecoded += arrival.undecoded;
  queued.frugal = allowance.frugal;
  if (arrival.alone || is_due (live, frame, &allowance))
    enqueue (
        live, &queued, video, arrival.alone || arrival.held >= CATCHING_UP);
  if (arrival.alone) {
    while (live->analysing || live->jobs.length > 0)
      g_cond_wait (&live->progress, &live->lock);
    take_latest (live);
  }

  GError *failure = g_steal_pointer (&live->failure);

  g_mutex_unlock (&live->lock);
  if (failure) {
    g_propagate_error (error, failure);
    return NULL;
  }

  SrcirlsState *state = live->carried
      ? srcirls_result_carry (live->carried, frame, arrival.alone, now)
      : srcirls_state_new ();

  if (!live->carried)
    g_array_append_vals (state->unreported,
        &(SrcirlsBox){ 0, 0, video->info.width, video->info.height }, 1);
  state->timestamp = timestamp;
  return state;
}
