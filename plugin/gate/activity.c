#include "plugin/gate/activity.h"

#include <math.h>
#include <string.h>

#include "base/log.h"

SRCIRLS_LOG_CATEGORY ("srcirlsgate", "Which frames are decoded, and why");

/* A face of this width, with no body, takes about these bytes to appear at this
 * quantiser. Six steps of the quantiser double its step size, and it takes
 * about nine to halve the bytes. Larger faces have less detail for their area.
 */
#define FACE_WIDTH 32.0F
#define FACE_BYTES 300.0F
#define FACE_QUANTISER 22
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
 * usual is learned for each place in a group, from the last few groups. */
#define PLACES 256
#define GROUPS 6

/* The share of the way to each new value that an average moves. */
#define FALL 0.125F
#define RISE 0.005F
#define NOISE_RATE 0.03F

typedef struct {
  gfloat values[GROUPS];
  guint count; /* ever added */
} History;

typedef struct {
  History frame, window;
} Place;

struct _SrcirlsActivity {
  Place places[PLACES];
  guint place; /* frames since the key frame */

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

static void
remember (History *history, gfloat value)
{
  history->values[history->count++ % GROUPS] = value;
}

/* The second lowest, so that neither visits nor one lucky group set it. */
static gfloat
usual (const History *history)
{
  gfloat lowest = INFINITY, second = INFINITY;

  for (guint i = 0; i < MIN (history->count, GROUPS); i++) {
    second = fminf (second, fmaxf (lowest, history->values[i]));
    lowest = fminf (lowest, history->values[i]);
  }
  if (history->count == 0)
    return 0;
  return history->count == 1 ? lowest : second;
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
srcirls_activity_step (
    SrcirlsActivity *activity, const SrcirlsHeaders *headers, gfloat min_face)
{
  if (headers->key) {
    activity->place = 0;
    return NULL;
  }

  Place unlearned = { 0 };
  Place *place = activity->place < PLACES ? &activity->places[activity->place++]
                                          : &unlearned;
  gfloat cost = cost_in_faces (headers, min_face);

  if (cost > MOST_QUIET_COST)
    return "a large frame";

  gfloat noise = find_noise (activity);
  gfloat frame_limit =
      CLAMP (FRAME_NOISES * noise, LEAST_FRAME_EXCESS, MOST_FRAME_EXCESS);
  gfloat window_limit =
      CLAMP (WINDOW_NOISES * noise, LEAST_WINDOW_EXCESS, MOST_WINDOW_EXCESS);
  /* A window does not reach back past the key frame. */
  guint span = MIN (activity->place, WINDOW);
  gfloat usual_window =
      fmaxf (usual (&place->window), activity->floor * (gfloat) span / WINDOW);
  gfloat usual_frame = fmaxf (usual (&place->frame),
      fmaxf (usual (&place->window), activity->floor) / WINDOW);

  add_to_window (activity, cost);

  gfloat window = sum_latest (activity, span);

  GST_TRACE ("in faces: frame %.2f, usually %.2f; window %.2f, usually %.2f; "
             "noise %.2f",
      cost, usual_frame, window, usual_window, noise);
  /* The scene has calmed down, and a face could hide in the difference. */
  if (activity->place > 2 * WINDOW &&
      window < usual (&place->window) - window_limit)
    memset (activity->places, 0, sizeof activity->places);
  remember (&place->frame, cost);
  remember (&place->window, window);

  if (activity->n_costs <= WINDOW)
    return cost > MOST_FRAME_EXCESS ? "too few frames to compare" : NULL;
  if (noise > MOST_NOISE)
    return "noise that could hide a face";
  if (cost > usual_frame + frame_limit)
    return "a frame larger than usual";
  if (window > usual_window + window_limit)
    return "a run of frames larger than usual";
  return NULL;
}
