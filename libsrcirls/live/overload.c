#include "live/overload.h"

#include <math.h>

#include "base/log.h"

SRCIRLS_LOG_CATEGORY (
    "srcirlsscheduler", "Sharing the processors among streams");

/* A name is due within a second of its frame. Being frugal loses little, so it
 * begins at a short delay. Streams are paused only at a long one. */
#define SHORT_DELAY 0.2
#define LONG_DELAY 0.5

/* People come in bursts, so cost is averaged over about the length of a visit.
 * A plan leaves room to make up the present delay in the same time. */
#define HORIZON 4.0

/* The share of the processors that a plan fills. The rest absorbs the bursts,
 * which would otherwise pause and resume streams all the time. */
#define PLANNED_LOAD 0.85

/* A frugal stream costs about this share of a usual one. */
#define FRUGAL_COST 0.6

/* A paused stream waits this long for a turn, and a turn lasts as long. */
#define TURN 30.0

/* Without a face for this long, a scene is empty. Without a frame for this
 * long, a stream is quiet or lost; a paused one has key frames alone. */
#define MAX_GAP 1.0
#define MAX_KEY_FRAME_GAP 20.0

/* Between analysed frames, by urgency. An empty scene is searched five times a
 * second, so frames between would be copied for nothing. */
static const gdouble usual_intervals[] = { 0.095, 0, 0 };
static const gdouble frugal_intervals[] = { 0.19, 0.06, 0.06 };

typedef enum {
  STATE_QUIET,
  STATE_PAUSED,
  STATE_ADMITTED, /* it has a place, and starts at its next key frame */
  STATE_SERVED,
} State;

/* The strongest first. */
typedef enum {
  CLAIM_FACE_IN_TURN,
  CLAIM_WAITED_A_TURN,
  CLAIM_FACE_AFTER_TURN,
  CLAIM_FACE_WHILE_PAUSED,
  CLAIM_EMPTY,
  CLAIM_EMPTY_WHILE_PAUSED,
  CLAIM_NONE,
} Claim;

struct _SrcirlsShare {
  State state;
  Claim claim;   /* in the last plan */
  gdouble since; /* in this state */
  gdouble frame_at, face_at;
};

struct _SrcirlsOverload {
  guint n_workers;
  GPtrArray *shares;

  /* Fading sums, of the streams kept up with and of the processors' load. */
  gdouble output, effort;
  gdouble delay, last_served, reviewed_at; /* as of the last review */
  gdouble delayed_at; /* the last review with more than a short delay */

  gdouble places; /* infinite while all fit */
  gboolean frugal, serves_empty_scene;
  gdouble frugal_since;
  gdouble alarm_until; /* set while streams are paused, or keep waiting */
};

SrcirlsOverload *
srcirls_overload_new (guint n_workers)
{
  SrcirlsOverload *self = g_new0 (SrcirlsOverload, 1);

  self->n_workers = n_workers;
  self->shares = g_ptr_array_new_with_free_func (g_free);
  self->places = INFINITY;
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
    *overload = (SrcirlsOverload){ .n_workers = overload->n_workers,
      .shares = overload->shares,
      .places = INFINITY };
}

static guint
count (const SrcirlsOverload *self, State state)
{
  guint count = 0;

  for (guint i = 0; i < self->shares->len; i++)
    count += ((const SrcirlsShare *) self->shares->pdata[i])->state == state;
  return count;
}

/* A stream that wakes or resumes may show a face that nobody has looked for
 * yet. */
static void
move (SrcirlsShare *share, State state, gdouble now)
{
  if (state == STATE_SERVED || share->state == STATE_QUIET)
    share->face_at = now;
  share->state = state;
  share->since = now;
}

static Claim
find_claim (const SrcirlsShare *share, gdouble now)
{
  gboolean has_face = share->state == STATE_ADMITTED ||
      share->frame_at - share->face_at < MAX_GAP;
  gboolean turn_is_over = now - share->since >= TURN;

  if (share->state == STATE_QUIET)
    return CLAIM_NONE;
  if (share->state == STATE_PAUSED && turn_is_over)
    return CLAIM_WAITED_A_TURN;
  if (share->state == STATE_PAUSED)
    return has_face ? CLAIM_FACE_WHILE_PAUSED : CLAIM_EMPTY_WHILE_PAUSED;
  if (has_face)
    return turn_is_over ? CLAIM_FACE_AFTER_TURN : CLAIM_FACE_IN_TURN;
  return CLAIM_EMPTY;
}

/* Of equal claims the older wins, so the last to come is the first to go. */
static gint
by_claim (gconstpointer a, gconstpointer b)
{
  const SrcirlsShare *x = *(SrcirlsShare *const *) a;
  const SrcirlsShare *y = *(SrcirlsShare *const *) b;

  return x->claim != y->claim ? (gint) x->claim - (gint) y->claim
                              : (x->since > y->since) - (x->since < y->since);
}

static void
give_places (SrcirlsOverload *self, gdouble now)
{
  for (guint i = 0; i < self->shares->len; i++) {
    SrcirlsShare *share = self->shares->pdata[i];

    if (now - share->frame_at > (share->state == STATE_SERVED
                                        ? MAX_GAP + self->delay
                                        : MAX_KEY_FRAME_GAP))
      share->state = STATE_QUIET;
    share->claim = find_claim (share, now);
  }
  g_ptr_array_sort (self->shares, by_claim);
  self->serves_empty_scene = FALSE;
  for (guint i = 0; i < self->shares->len; i++) {
    SrcirlsShare *share = self->shares->pdata[i];
    gboolean fits = i < self->places;

    if (share->state != STATE_QUIET && fits == (share->state == STATE_PAUSED))
      move (share, fits ? STATE_ADMITTED : STATE_PAUSED, now);
    self->serves_empty_scene |= fits && share->claim == CLAIM_EMPTY;
  }
}

static gdouble
find_interval (const SrcirlsOverload *self, const SrcirlsShare *share,
    SrcirlsUrgency urgency)
{
  /* Key frames are worth a look only if a face in them would get a place. */
  if (share->state == STATE_PAUSED)
    return self->serves_empty_scene ? MAX_GAP : INFINITY;
  if (!self->frugal)
    return usual_intervals[urgency];
  /* If no more streams can be paused, analysis must give way to decoding. */
  if (self->places <= self->n_workers)
    return CLAMP (self->delay - LONG_DELAY, frugal_intervals[urgency], MAX_GAP);
  return frugal_intervals[urgency];
}

SrcirlsAllowance
srcirls_overload_allow (SrcirlsOverload *overload, SrcirlsShare *share,
    gdouble now, gboolean active, SrcirlsUrgency urgency)
{
  share->frame_at = now;
  if (urgency != SRCIRLS_URGENCY_EMPTY)
    share->face_at = now;
  if (!active)
    share->state = STATE_QUIET;
  else if (share->state == STATE_QUIET)
    move (share, STATE_PAUSED, now);
  if (share->state == STATE_PAUSED && share->face_at == now)
    give_places (overload, now);
  if (share->state == STATE_ADMITTED)
    move (share, STATE_SERVED, now);

  SrcirlsAllowance allowance = {
    .interval = find_interval (overload, share, urgency),
    .usual_interval = usual_intervals[urgency],
    .frugal = overload->frugal,
    .overloaded = overload->frugal && now < overload->alarm_until,
  };

  if (share->state == STATE_PAUSED)
    allowance.shed = SRCIRLS_SHED_DELTA;
  else if (overload->frugal)
    allowance.shed = SRCIRLS_SHED_DISPOSABLE;
  return allowance;
}

/* How many streams the processors could keep up with. If 20 are served while
 * the delay grows by half a second each second, that is 10. If they keep up and
 * the processors are half idle, it is 40. Some of the load is not theirs, so a
 * review counts for more the more streams are served. */
static gdouble
measure_capacity (
    SrcirlsOverload *self, gdouble now, gdouble delay, gdouble busy)
{
  gdouble passed = now - self->reviewed_at, kept = exp (-passed / HORIZON);
  gdouble served = count (self, STATE_SERVED), weight = (1 - kept) * served;
  gdouble pace = CLAMP (1 - (delay - self->delay) / passed, 0, 2);

  /* What led to a cut must not outweigh the fewer streams that follow it. */
  if (self->places < self->last_served)
    kept *= self->places / self->last_served;
  self->last_served = served;
  self->output = kept * self->output + weight * served * pace;
  self->effort = kept * self->effort + weight * fmin (busy, 1);
  return self->effort > 0 ? self->output / self->effort : INFINITY;
}

void
srcirls_overload_review (
    SrcirlsOverload *overload, gdouble now, gdouble delay, gdouble busy)
{
  gdouble capacity = measure_capacity (overload, now, delay, busy);
  gdouble fitting =
      round (PLANNED_LOAD * capacity * fmax (1 - delay / HORIZON, 0.5));
  guint served = count (overload, STATE_SERVED);

  if (delay > SHORT_DELAY)
    overload->delayed_at = now;

  gboolean calm = now - overload->delayed_at >= HORIZON;

  /* To pause a stream that has a worker to itself would help no other. In a
   * calm, one more is tried, since the load may be work that gives way. */
  if (fmin (delay, overload->delay) > LONG_DELAY)
    overload->places = fmax (fitting, overload->n_workers);
  else if (count (overload, STATE_PAUSED) > 0)
    overload->places = fmax (overload->places, fmax (fitting, served + calm));
  else
    overload->places = INFINITY;
  overload->delay = delay;
  overload->reviewed_at = now;
  give_places (overload, now);

  guint paused = count (overload, STATE_PAUSED);

  if (!overload->frugal)
    overload->frugal_since = now;
  if (delay > SHORT_DELAY || paused > 0)
    overload->frugal = TRUE;
  else if (calm && served <= FRUGAL_COST * capacity)
    overload->frugal = FALSE;
  if (paused > 0 ||
      (delay > SHORT_DELAY && now - overload->frugal_since > 2 * HORIZON))
    overload->alarm_until = now + TURN;

  if (overload->frugal)
    GST_DEBUG ("delay %.2f s, processors %.0f%% busy, enough for %.1f streams: "
               "%u served and %u paused",
        delay, 100 * busy, capacity, count (overload, STATE_SERVED), paused);
}
