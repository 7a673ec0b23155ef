#include "plugin/gate/activity.h"

#include <math.h>

#include "base/log.h"

SRCIRLS_LOG_CATEGORY ("srcirlsgate", "Which frames are decoded, and why");

/* A face of this width, with no body, takes about these bytes to appear at this
 * quantiser. Six steps of the quantiser double its step size, and it takes
 * about nine to halve the bytes. Larger faces have less detail for their area.
 */
#define FACE_WIDTH 32.0F
#define FACE_BYTES 300.0F
#define FACE_QUANTISER 22
#define DOUBLING_STEPS 6.0F
#define HALVING_STEPS 9.0F
#define GROWTH 1.5F

/* From here on, costs are in faces. An encoder that spends more than this on an
 * empty scene could pay for a face out of it, as at a constant bit rate. */
#define MOST_QUIET_COST 4.0F

/* Noise is the usual difference between frames of one kind, which B-frames and
 * temporal layers put up to this far apart. In more noise a face could hide. */
#define MAX_PERIOD 4
#define MOST_NOISE 0.2F

/* Slow movement costs little in each frame, but adds up over a window. */
#define WINDOW 12

/* The excess that counts: a multiple of the noise, within bounds. */
#define FRAME_NOISES 6.0F
#define LEAST_FRAME_EXCESS 0.5F
#define MOST_FRAME_EXCESS 0.9F
#define WINDOW_NOISES 18.0F
#define LEAST_WINDOW_EXCESS 1.0F
#define MOST_WINDOW_EXCESS 3.0F

/* An encoder spends some frames after each key frame on refining it, so what is
 * usual is learned for each place in a group: it is the least that the last few
 * empty groups cost there. One group is not enough to learn from. */
#define PLACES 256
#define GROUPS 4
#define LEAST_GROUPS 2

/* The share of the way to each new value that an average moves. */
#define FALL 0.125F
#define RISE 0.005F
#define NOISE_RATE 0.03F

typedef struct {
  gfloat frame, window;
} Cost;

typedef struct {
  Cost costs[GROUPS];
  guint count; /* ever added */
} History;

struct _SrcirlsActivity {
  History places[PLACES];
  Cost group[PLACES]; /* since the key frame */
  guint place;        /* how many of those there are */
  gboolean visited;   /* a face has been seen in that time */

  gfloat window[WINDOW];
  guint n_costs; /* ever put in the window */
  gfloat floor;  /* follows the window's cost quickly down and slowly up */
  gfloat differences[MAX_PERIOD]; /* usual, between frames 1, 2... apart */
};

SrcirlsActivity *
srcirls_activity_new (void)
{
  return g_new0 (SrcirlsActivity, 1);
}

void
srcirls_activity_free (SrcirlsActivity *activity)
{
  g_free (activity);
}

/* A group with a face in it teaches nothing, or visits would become usual. */
static void
end_group (SrcirlsActivity *self)
{
  for (guint i = 0; i < self->place && !self->visited; i++) {
    History *history = &self->places[i];

    history->costs[history->count++ % GROUPS] = self->group[i];
  }
  self->place = 0;
  self->visited = FALSE;
}

/* For the next frame. It is zero where too little is known. */
static Cost
find_usual (const SrcirlsActivity *self)
{
  if (self->place == PLACES || self->places[self->place].count < LEAST_GROUPS)
    return (Cost){ 0 };

  const History *history = &self->places[self->place];
  Cost least = history->costs[0];

  for (guint i = 1; i < MIN (history->count, GROUPS); i++) {
    least.frame = fminf (least.frame, history->costs[i].frame);
    least.window = fminf (least.window, history->costs[i].window);
  }
  return least;
}

static gfloat
cost_in_faces (const SrcirlsHeaders *headers, gfloat min_face)
{
  return (gfloat) headers->bytes /
      (FACE_BYTES * powf (min_face / FACE_WIDTH, GROWTH) *
          exp2f (
              (gfloat) (FACE_QUANTISER - headers->quantiser) / HALVING_STEPS));
}

static gfloat
find_noise (const SrcirlsActivity *self)
{
  gfloat noise = INFINITY;

  for (guint i = 0; i < MAX_PERIOD; i++)
    noise = fminf (noise, self->differences[i]);
  return noise;
}

static gfloat
sum_latest (const SrcirlsActivity *self, guint count)
{
  gfloat sum = 0;

  for (guint i = 1; i <= MIN (count, self->n_costs); i++)
    sum += self->window[(self->n_costs - i) % WINDOW];
  return sum;
}

static void
add_to_window (SrcirlsActivity *self, gfloat cost)
{
  for (guint i = 0; i < MIN (self->n_costs, MAX_PERIOD); i++) {
    gfloat earlier = self->window[(self->n_costs - 1 - i) % WINDOW];

    self->differences[i] += NOISE_RATE *
        (fminf (fabsf (cost - earlier), 3 * MOST_NOISE) - self->differences[i]);
  }
  self->window[self->n_costs++ % WINDOW] = cost;

  gfloat sum = sum_latest (self, WINDOW);

  if (self->n_costs <= WINDOW)
    self->floor = sum;
  self->floor += (sum - self->floor) * (sum < self->floor ? FALL : RISE);
}

const gchar *
srcirls_activity_step (SrcirlsActivity *activity, const SrcirlsHeaders *headers,
    const SrcirlsSought *sought)
{
  activity->visited |= sought->in_view;
  if (headers->key) {
    end_group (activity);
    return NULL;
  }

  gfloat cost = cost_in_faces (headers, sought->min_face);
  /* Half the contrast costs what twice the quantiser's step would. */
  gfloat face = powf (sought->contrast, DOUBLING_STEPS / HALVING_STEPS);
  gfloat noise = find_noise (activity);
  gfloat frame_limit = CLAMP (FRAME_NOISES * noise, LEAST_FRAME_EXCESS * face,
      MOST_FRAME_EXCESS * face);
  gfloat window_limit = CLAMP (WINDOW_NOISES * noise,
      LEAST_WINDOW_EXCESS * face, MOST_WINDOW_EXCESS * face);
  /* A window does not reach back past the key frame. */
  guint span = MIN (activity->place + 1, WINDOW);
  Cost usual = find_usual (activity);

  usual.frame =
      fmaxf (usual.frame, fmaxf (usual.window, activity->floor) / WINDOW);
  usual.window = fmaxf (usual.window, activity->floor * (gfloat) span / WINDOW);
  if (cost <= MOST_QUIET_COST)
    add_to_window (activity, cost);

  gfloat window = sum_latest (activity, span);

  GST_TRACE ("in faces: frame %.2f, usually %.2f; window %.2f, usually %.2f; "
             "noise %.2f; a face in this light %.2f",
      cost, usual.frame, window, usual.window, noise, face);
  if (activity->place < PLACES)
    activity->group[activity->place++] = (Cost){ cost, window };

  if (cost > MOST_QUIET_COST * face)
    return "a large frame";
  /* Nothing is usual yet, so a face could be in any of these bytes. */
  if (activity->n_costs <= WINDOW)
    return window > MOST_FRAME_EXCESS * face ? "too few frames to compare"
                                             : NULL;
  if (noise > MOST_NOISE * face)
    return "noise that could hide a face";
  if (cost > usual.frame + frame_limit)
    return "a frame larger than usual";
  if (window > usual.window + window_limit)
    return "a run of frames larger than usual";
  return NULL;
}
