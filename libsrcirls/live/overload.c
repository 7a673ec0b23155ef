#include "live/overload.h"

#include <math.h>

#include "base/log.h"

SRCIRLS_LOG_CATEGORY (
    "srcirlsscheduler", "Sharing the processors among streams");

/* An event is due within a second of its frame. Measures 1 and 2 lose little,
 * so they begin at a moderate delay; places are cut at a long one, and opened
 * at a short one. */
#define SHORT_DELAY 0.15
#define MODERATE_DELAY 0.2
#define LONG_DELAY 0.5

/* Seconds a second by which the delay must shrink to need no further measure.
 */
#define RECOVERING 0.1

/* The share of the places that remains after a cut: this, times the share of
 * the work that is getting done. A burst soon passes and a paused stream loses
 * a whole group, so that share is bounded, the less the longer the delay. */
#define SMALL_CUT 0.93
#define BURST_CUT 0.8
#define LARGEST_CUT 0.6

/* A cut takes this long to show in the delay. */
#define CUT_TIME 0.45

/* Places are opened as if the processors could be this busy, and slowly beyond
 * that while the delay stays short. */
#define AIMED_BUSY 0.9
#define MAX_GROWTH 2.0
#define SLOW_GROWTH 1.02

/* The load comes in bursts, so each review moves its average only this far. */
#define AVERAGING 0.15

/* Measures 1 and 2 are each lifted after this long with workers this idle. */
#define CALM_TIME 2.0
#define CALM_BUSY 0.6

#define LONGEST_HICCUP 6.0

/* How long a stream keeps its place while others wait. A face that is still
 * undecided may double that. */
#define TURN 10.0

/* A scene that has been empty this long gives its place to a visit. */
#define EMPTY_TIME 1.0

/* A stream without a frame for this long has fallen quiet, or is lost. */
#define MAX_FRAME_GAP 1.0
#define MAX_KEY_FRAME_GAP 20.0

#define PAUSED_INTERVAL 1.0
#define MAX_STRETCH 8.0

typedef enum {
  LEVEL_NONE,
  LEVEL_ANALYSE_LESS,
  LEVEL_DECODE_LESS,
  LEVEL_TAKE_TURNS,
} Level;

/* Between analysed frames, by urgency. An empty scene is searched five times a
 * second, so frames between would be copied for nothing. */
static const gdouble usual_intervals[] = { 0.095, 0, 0 };
static const gdouble reduced_intervals[] = { 0.19, 0.06, 0.06 };

typedef enum {
  SHARE_QUIET,
  SHARE_SERVED,
  SHARE_PAUSED,
} ShareState;

struct _SrcirlsShare {
  ShareState state;
  SrcirlsUrgency urgency;
  gdouble since; /* in this state */
  gdouble frame_at, face_at;
};

struct _SrcirlsOverload {
  guint n_workers;
  GPtrArray *shares;
  Level level;
  gdouble places; /* while taking turns; may be less than one a worker */
  gdouble last_delays[2]; /* the latest first */
  gdouble usual_busy, usual_served;
  gdouble began_at, troubled_at, cut_at;
  gboolean has_paused; /* since it began */
};

SrcirlsOverload *
srcirls_overload_new (guint n_workers)
{
  SrcirlsOverload *self = g_new0 (SrcirlsOverload, 1);

  self->n_workers = n_workers;
  self->shares = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
srcirls_overload_free (SrcirlsOverload *overload)
{
  g_ptr_array_unref (overload->shares);
  g_free (overload);
}

SrcirlsShare *
srcirls_overload_add (SrcirlsOverload *overload)
{
  SrcirlsShare *share = g_new0 (SrcirlsShare, 1);

  g_ptr_array_add (overload->shares, share);
  return share;
}

void
srcirls_overload_remove (SrcirlsOverload *overload, SrcirlsShare *share)
{
  g_ptr_array_remove (overload->shares, share);
  if (overload->shares->len == 0)
    overload->level = LEVEL_NONE;
}

/* The streams that have been in @state since before @time. */
static guint
count_since (const SrcirlsOverload *self, ShareState state, gdouble time)
{
  guint count = 0;

  for (guint i = 0; i < self->shares->len; i++) {
    const SrcirlsShare *share = self->shares->pdata[i];

    count += share->state == state && share->since < time;
  }
  return count;
}

static guint
count (const SrcirlsOverload *self, ShareState state)
{
  return count_since (self, state, INFINITY);
}

/* To pause a stream that has a worker to itself would help no other. */
static guint
count_places (const SrcirlsOverload *self)
{
  return self->level == LEVEL_TAKE_TURNS
      ? MAX ((guint) self->places, self->n_workers)
      : G_MAXUINT;
}

static void
move (SrcirlsOverload *self, SrcirlsShare *share, ShareState state, gdouble now)
{
  if (state != share->state)
    share->since = now;
  share->state = state;
  self->has_paused |= state == SHARE_PAUSED;
}

static gboolean
has_had_turn (const SrcirlsShare *share, gdouble now)
{
  return now - share->since >=
      (share->urgency == SRCIRLS_URGENCY_UNDECIDED ? 2 * TURN : TURN);
}

static gboolean
is_empty (const SrcirlsShare *share, gdouble now)
{
  return now - fmax (share->face_at, share->since) >= EMPTY_TIME;
}

/* Of the served streams that @may_go, if given: the least urgent, and of those
 * the longest served. NULL if there is none. */
static SrcirlsShare *
find_least_needy (const SrcirlsOverload *self,
    gboolean (*may_go) (const SrcirlsShare *share, gdouble now), gdouble now)
{
  SrcirlsShare *least = NULL;

  for (guint i = 0; i < self->shares->len; i++) {
    SrcirlsShare *share = self->shares->pdata[i];

    if (share->state == SHARE_SERVED && (!may_go || may_go (share, now)) &&
        (!least || share->urgency < least->urgency ||
            (share->urgency == least->urgency && share->since < least->since)))
      least = share;
  }
  return least;
}

/* Whether a turn has ended for it, and for all that have waited longer. */
static gboolean
is_next (const SrcirlsOverload *self, const SrcirlsShare *share, gdouble now)
{
  guint n_ended = 0;

  for (guint i = 0; i < self->shares->len; i++) {
    const SrcirlsShare *other = self->shares->pdata[i];

    n_ended += other->state == SHARE_SERVED && has_had_turn (other, now);
  }
  return share->state == SHARE_PAUSED && now - share->since >= TURN &&
      count_since (self, SHARE_PAUSED, share->since) < n_ended;
}

/* A paused stream asks at a key frame, where decoding can start for free. */
static void
seek_place (SrcirlsOverload *self, SrcirlsShare *share, gdouble now)
{
  gboolean has_visit = share->state == SHARE_QUIET ||
      share->urgency == SRCIRLS_URGENCY_UNDECIDED;
  SrcirlsShare *leaving = NULL;

  if (count (self, SHARE_SERVED) < count_places (self)) {
    move (self, share, SHARE_SERVED, now);
    return;
  }
  if (has_visit)
    leaving = find_least_needy (self, is_empty, now);
  if (!leaving && is_next (self, share, now))
    leaving = find_least_needy (self, has_had_turn, now);
  if (leaving)
    move (self, leaving, SHARE_PAUSED, now);
  move (self, share, leaving ? SHARE_SERVED : SHARE_PAUSED, now);
}

/* Above 1 if the processors are too slow even for one stream each. */
static gdouble
stretch (const SrcirlsOverload *self)
{
  return self->level == LEVEL_TAKE_TURNS && self->places < self->n_workers
      ? fmax (1, count (self, SHARE_SERVED) / self->places)
      : 1;
}

SrcirlsAllowance
srcirls_overload_allow (SrcirlsOverload *overload, SrcirlsShare *share,
    gdouble now, gboolean active, SrcirlsUrgency urgency)
{
  Level level = overload->level;
  SrcirlsAllowance allowance = {
    .interval = usual_intervals[urgency],
    .usual_interval = usual_intervals[urgency],
    .frugal = level >= LEVEL_ANALYSE_LESS,
  };

  share->urgency = urgency;
  share->frame_at = now;
  if (urgency != SRCIRLS_URGENCY_EMPTY)
    share->face_at = now;
  if (!active)
    move (overload, share, SHARE_QUIET, now);
  else if (share->state != SHARE_SERVED)
    seek_place (overload, share, now);

  if (level >= LEVEL_ANALYSE_LESS)
    allowance.interval = reduced_intervals[urgency] * stretch (overload);
  if (level >= LEVEL_DECODE_LESS)
    allowance.shed = SRCIRLS_SHED_DISPOSABLE;
  if (share->state == SHARE_PAUSED) {
    /* Its frames are worth a look only if a face in them would get a place. */
    allowance.interval =
        find_least_needy (overload, is_empty, now) ? PAUSED_INTERVAL : INFINITY;
    allowance.shed = SRCIRLS_SHED_DELTA;
  }
  allowance.overloaded = level > LEVEL_NONE &&
      (overload->has_paused || now - overload->began_at > LONGEST_HICCUP);
  return allowance;
}

static void
forget_silent_streams (SrcirlsOverload *self, gdouble now)
{
  for (guint i = 0; i < self->shares->len; i++) {
    SrcirlsShare *share = self->shares->pdata[i];

    if (now - share->frame_at >
        (share->state == SHARE_PAUSED ? MAX_KEY_FRAME_GAP : MAX_FRAME_GAP))
      move (self, share, SHARE_QUIET, now);
  }
}

static void
tighten (SrcirlsOverload *self, gdouble now, gdouble delay, gdouble slope)
{
  gdouble served = MAX (count (self, SHARE_SERVED), 1);

  if (self->level == LEVEL_NONE) {
    self->began_at = now;
    self->has_paused = FALSE;
  }
  if (self->level < LEVEL_TAKE_TURNS) {
    self->level++;
    self->places = served;
  }
  if (self->level < LEVEL_TAKE_TURNS || now - self->cut_at < CUT_TIME)
    return;

  gdouble least = fmax (BURST_CUT * LONG_DELAY / delay, LARGEST_CUT);

  self->cut_at = now;
  self->places = fmax (fmin (served, self->n_workers) / MAX_STRETCH,
      fmin (self->places, served) *
          fmax (SMALL_CUT * fmin (1 - slope, 1), least));
  while (count (self, SHARE_SERVED) > count_places (self))
    move (self, find_least_needy (self, NULL, now), SHARE_PAUSED, now);
}

/* A new place costs nothing until a key frame comes, so the cost is judged by
 * the streams that are served. */
static void
open_places (SrcirlsOverload *self)
{
  gdouble served = count (self, SHARE_SERVED);
  gdouble affordable =
      self->usual_served * fmin (AIMED_BUSY / self->usual_busy, MAX_GROWTH);

  if (count (self, SHARE_PAUSED) == 0 && self->places >= served + 1)
    self->level--;
  else
    self->places =
        fmax (affordable, fmin (self->places * SLOW_GROWTH, served + 1));
}

void
srcirls_overload_review (
    SrcirlsOverload *overload, gdouble now, gdouble delay, gdouble busy)
{
  gdouble slope =
      (delay - overload->last_delays[1]) / (2 * SRCIRLS_REVIEW_INTERVAL);

  overload->usual_busy += AVERAGING * (fmin (busy, 1) - overload->usual_busy);
  overload->usual_served +=
      AVERAGING * (count (overload, SHARE_SERVED) - overload->usual_served);
  forget_silent_streams (overload, now);
  if (delay > SHORT_DELAY || busy > CALM_BUSY)
    overload->troubled_at = now;

  if (delay >
          (overload->level < LEVEL_DECODE_LESS ? MODERATE_DELAY : LONG_DELAY) &&
      slope > -RECOVERING) {
    tighten (overload, now, delay, slope);
  } else if (delay <= SHORT_DELAY && overload->level == LEVEL_TAKE_TURNS) {
    open_places (overload);
  } else if (overload->level > LEVEL_NONE &&
      now - overload->troubled_at >= CALM_TIME) {
    overload->level--;
    overload->troubled_at = now;
  }
  overload->last_delays[1] = overload->last_delays[0];
  overload->last_delays[0] = delay;

  if (overload->level > LEVEL_NONE)
    GST_DEBUG (
        "delay %.2f s, processors %.0f%% busy: measure %d, %u streams served "
        "and %u paused",
        delay, 100 * busy, overload->level, count (overload, SHARE_SERVED),
        count (overload, SHARE_PAUSED));
}
