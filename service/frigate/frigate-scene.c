#include "service/frigate/frigate-scene.h"

#include <math.h>

/* Frigate repeats an event once a minute. After this many seconds without news,
 * its end must have been lost. */
#define MAX_SILENCE 150.0

/* For this many seconds after an event's end, a verdict can still reach it. */
#define LATE_VERDICT 10.0

/* Frigate takes up to this many seconds to report someone who has come, and to
 * end the event of someone who has gone. */
#define TIME_TO_BEGIN 1.5
#define TIME_TO_END 6.0

/* Frigate's video and ours may be this many seconds apart, either way. */
#define MAX_SKEW 1.0

/* After this many seconds out of view, a face is no longer where it was. */
#define MAX_ABSENCE 1.0

/* In widths of a face: how much better one box must fit than the next, and how
 * far a face may move in a second. */
#define CLEAR_LEAD 0.5
#define SPEED 1.0

/* A pair needs this many frames in its favour. Both a pair and a name need this
 * many times the votes that are against them. */
#define LEAST_VOTES 3
#define MAJORITY 3

/* For a camera and for an event. The least useful makes room for a new one. */
#define MAX_EVENTS 128
#define MAX_PAIRS 64

/* Enough for FRIGATE_MAX_BOX_AGE and MAX_SKEW at 60 frames a second. */
#define MAX_FRAMES 180

typedef struct {
  guint track; /* 0 once it is forgotten */
  guint64 votes_for, votes_against;
  gdouble voted_at; /* the last vote for it */
  gdouble seen_at;

  /* How well the event's box fits the face, at best, within MAX_SKEW of its
   * time. A face that was not in view then is taken where it is next seen. */
  gboolean is_measured;
  gdouble misfit; /* in widths of the face; INFINITY if it is not in the box */
  gdouble votes_from;

  gboolean is_judged;
  gchar *name; /* NULL for a stranger, and in doubt */
  gdouble score;
} Pair;

typedef struct {
  SrcirlsBox box;
  gdouble time; /* 0 if there is none */
} Report;

typedef struct {
  gchar *id;
  /* A report replaces the current one when we have seen every frame that it
   * may be of. Of those that come meanwhile, the latest is kept. */
  Report current, waiting, latest;
  gdouble ends_at; /* in the future while it goes on */
  GArray *pairs;
  gchar *label; /* as last reported */
  gboolean is_users;
} Event;

typedef struct {
  gdouble time;
  GArray *faces; /* with only their tracks and boxes */
} Frame;

struct _FrigateScene {
  GPtrArray *events;
  GArray *frames; /* the recent ones, the latest last */
  gfloat width, height;

  FrigateLabelFunc on_label;
  gpointer data;
};

static void
pair_clear (gpointer pair)
{
  g_free (((Pair *) pair)->name);
}

static void
frame_clear (gpointer frame)
{
  g_array_unref (((Frame *) frame)->faces);
}

static void
event_free (gpointer data)
{
  Event *event = data;

  g_free (event->id);
  g_array_unref (event->pairs);
  g_free (event->label);
  g_free (event);
}

FrigateScene *
frigate_scene_new (FrigateLabelFunc on_label, gpointer data)
{
  FrigateScene *scene = g_new (FrigateScene, 1);

  *scene =
      (FrigateScene){ .events = g_ptr_array_new_with_free_func (event_free),
        .frames = g_array_new (FALSE, FALSE, sizeof (Frame)),
        .on_label = on_label,
        .data = data };
  g_array_set_clear_func (scene->frames, frame_clear);
  return scene;
}

void
frigate_scene_free (FrigateScene *scene)
{
  g_ptr_array_unref (scene->events);
  g_array_unref (scene->frames);
  g_free (scene);
}

static Event *
find_event (const FrigateScene *scene, const gchar *id)
{
  for (guint i = 0; i < scene->events->len; i++)
    if (g_str_equal (((Event *) scene->events->pdata[i])->id, id))
      return scene->events->pdata[i];
  return NULL;
}

static Event *
add_event (FrigateScene *scene, const gchar *id)
{
  Event *event = g_new0 (Event, 1), *oldest = NULL;

  for (guint i = 0; i < scene->events->len; i++) {
    Event *other = scene->events->pdata[i];

    if (!oldest || other->ends_at < oldest->ends_at)
      oldest = other;
  }
  if (scene->events->len == MAX_EVENTS)
    g_ptr_array_remove (scene->events, oldest);
  event->id = g_strdup (id);
  event->pairs = g_array_new (FALSE, TRUE, sizeof (Pair));
  g_array_set_clear_func (event->pairs, pair_clear);
  g_ptr_array_add (scene->events, event);
  return event;
}

void
frigate_scene_end_all (FrigateScene *scene, gdouble now)
{
  for (guint i = 0; i < scene->events->len; i++) {
    Event *event = scene->events->pdata[i];

    event->ends_at = MIN (event->ends_at, now);
  }
}

gboolean
frigate_scene_is_occupied (
    const FrigateScene *scene, gdouble seconds, gdouble now)
{
  for (guint i = 0; i < scene->events->len; i++)
    if (((Event *) scene->events->pdata[i])->ends_at > now - seconds)
      return TRUE;
  return FALSE;
}

static Pair *
find_pair (const Event *event, guint track)
{
  for (guint i = 0; i < event->pairs->len; i++)
    if (g_array_index (event->pairs, Pair, i).track == track)
      return &g_array_index (event->pairs, Pair, i);
  return NULL;
}

static Pair *
add_pair (Event *event, guint track)
{
  GArray *pairs = event->pairs;
  guint weakest = 0;

  for (guint i = 0; i < pairs->len; i++)
    if (g_array_index (pairs, Pair, i).votes_for <
        g_array_index (pairs, Pair, weakest).votes_for)
      weakest = i;
  if (pairs->len == MAX_PAIRS)
    g_array_remove_index (pairs, weakest);
  g_array_append_vals (pairs, &(Pair){ .track = track }, 1);
  return &g_array_index (pairs, Pair, pairs->len - 1);
}

static gboolean
pair_holds (const Pair *pair)
{
  return pair->votes_for >= LEAST_VOTES &&
      pair->votes_for >= MAJORITY * pair->votes_against;
}

/* How far @face is from the top and middle of the box, where a head belongs. A
 * face low in a box is someone else's, such as a child's in front. */
static gdouble
measure_misfit (const FrigateScene *scene, SrcirlsBox face, SrcirlsBox box)
{
  SrcirlsBox body = { box.x * scene->width, box.y * scene->height,
    box.width * scene->width, box.height * scene->height };
  SrcirlsPoint centre = srcirls_box_centre (face);
  gfloat drop = face.y - body.y;

  if (!srcirls_box_contains (body, centre) ||
      drop > MAX (body.height / 3, face.height))
    return INFINITY;
  return hypotf (centre.x - srcirls_box_centre (body).x, drop) / face.width;
}

/* Pairs @event with the faces of @frame. A face that comes after the box may be
 * a newcomer's, so its own event is given time to begin. */
static void
pair_up (const FrigateScene *scene, Event *event, const Frame *frame)
{
  gdouble gap = CLAMP (frame->time - event->current.time, 0, TIME_TO_BEGIN);

  for (guint i = 0; i < frame->faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (frame->faces, SrcirlsFace, i);
    Pair *pair = find_pair (event, face->track);

    if (!pair)
      pair = add_pair (event, face->track);

    /* A track that comes back may be someone else's by now. */
    gboolean is_back = frame->time - pair->seen_at > MAX_ABSENCE;

    pair->seen_at = MAX (pair->seen_at, frame->time);

    gdouble misfit = measure_misfit (scene, face->box, event->current.box);

    if (!pair->is_measured || is_back) {
      pair->is_measured = TRUE;
      pair->misfit = misfit + (gap > MAX_SKEW ? SPEED * gap : 0);
      pair->votes_from =
          MAX (frame->time, event->current.time) + MAX (gap, MAX_SKEW);
    } else if (gap <= MAX_SKEW) {
      pair->misfit = MIN (pair->misfit, misfit);
    }
  }
}

void
frigate_scene_update (FrigateScene *scene, const gchar *id, SrcirlsBox box,
    gboolean has_ended, gdouble time)
{
  Event *event = find_event (scene, id);

  if (!event)
    event = add_event (scene, id);
  event->ends_at = has_ended ? time : time + MAX_SILENCE;
  if (!has_ended)
    *(event->waiting.time ? &event->latest : &event->waiting) =
        (Report){ box, time };
}

static void
take_waiting_report (const FrigateScene *scene, Event *event)
{
  event->current = event->waiting;
  event->waiting = event->latest;
  event->latest.time = 0;
  for (guint i = 0; i < event->pairs->len; i++)
    g_array_index (event->pairs, Pair, i).is_measured = FALSE;
  for (guint i = 0; i < scene->frames->len; i++) {
    const Frame *frame = &g_array_index (scene->frames, Frame, i);

    if (frame->time >= event->current.time - MAX_SKEW)
      pair_up (scene, event, frame);
  }
}

static gdouble
misfit_of (const Pair *pair)
{
  return pair && pair->is_measured ? pair->misfit : INFINITY;
}

/* The event that fits @track clearly better than any other does, or NULL. */
static const Event *
find_best_fit (const GPtrArray *events, guint track)
{
  const Event *best = NULL;
  gdouble least = INFINITY, next = INFINITY;

  for (guint i = 0; i < events->len; i++) {
    gdouble misfit = misfit_of (find_pair (events->pdata[i], track));

    next = MIN (next, MAX (least, misfit));
    if (misfit < least) {
      least = misfit;
      best = events->pdata[i];
    }
  }
  return next >= least + CLEAR_LEAD ? best : NULL;
}

/* Whether another face could be that of @event: it is in the box, and fits it
 * better than @own or has no other event. A face that has just gone counts too,
 * since its box outlasts it. */
static gboolean
is_contested (
    const GPtrArray *events, const Event *event, const Pair *own, gdouble now)
{
  for (guint i = 0; i < event->pairs->len; i++) {
    const Pair *rival = &g_array_index (event->pairs, Pair, i);

    if (rival == own || isinf (misfit_of (rival)) ||
        now - rival->seen_at > TIME_TO_END)
      continue;

    const Event *other = find_best_fit (events, rival->track);

    if (rival->misfit < own->misfit || !other || other == event)
      return TRUE;
  }
  return FALSE;
}

/* A match is a vote for that pair, and against every other pair of its event or
 * its track that is in view. */
static void
vote (const GPtrArray *events, guint track, gdouble now)
{
  const Event *matched = find_best_fit (events, track);
  Pair *own = matched ? find_pair (matched, track) : NULL;

  if (!own || now < own->votes_from || is_contested (events, matched, own, now))
    return;
  own->votes_for++;
  own->voted_at = now;
  for (guint i = 0; i < events->len; i++) {
    const Event *event = events->pdata[i];

    for (guint j = 0; j < event->pairs->len; j++) {
      Pair *pair = &g_array_index (event->pairs, Pair, j);

      pair->votes_against += pair != own && pair->seen_at == now &&
          (event == matched || pair->track == track);
    }
  }
}

/* A track can pass from one person to another. So a changed verdict renames
 * only the event that holds the face now, and any other loses its name. */
static void
take_verdicts (Event *event, const GArray *faces, gdouble now)
{
  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (faces, SrcirlsFace, i);
    const gchar *name = srcirls_face_name (face);
    Pair *pair = find_pair (event, face->track);

    if (!pair || face->status == SRCIRLS_STATUS_UNDECIDED ||
        (pair->is_judged && g_strcmp0 (pair->name, name) == 0))
      continue;
    g_free (pair->name);
    pair->name =
        !pair->is_judged || pair->voted_at == now ? g_strdup (name) : NULL;
    pair->score = face->score;
    pair->is_judged = TRUE;
  }
}

/* A pair that bears the name which the event's tracks agree on, or NULL. */
static const Pair *
elect (const Event *event)
{
  for (guint i = 0; i < event->pairs->len; i++) {
    const Pair *candidate = &g_array_index (event->pairs, Pair, i);
    guint64 same = 0, others = 0;

    if (!candidate->name || !pair_holds (candidate))
      continue;
    for (guint j = 0; j < event->pairs->len; j++) {
      const Pair *pair = &g_array_index (event->pairs, Pair, j);

      if (g_strcmp0 (pair->name, candidate->name) == 0)
        same += pair->votes_for;
      else if (pair->is_judged)
        others += pair->votes_for;
    }
    if (same >= MAJORITY * others)
      return candidate;
  }
  return NULL;
}

static void
relabel (const FrigateScene *scene, Event *event)
{
  const Pair *pair = elect (event);
  const gchar *name = pair ? pair->name : NULL;

  if (event->is_users || g_strcmp0 (name, event->label) == 0)
    return;
  g_free (event->label);
  event->label = g_strdup (name);
  scene->on_label (event->id, name, pair ? pair->score : 0, scene->data);
}

static const Frame *
remember (FrigateScene *scene, const GArray *faces, gdouble now)
{
  Frame frame = { now, srcirls_faces_new () };

  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (faces, SrcirlsFace, i);

    srcirls_faces_append (
        frame.faces, &(SrcirlsFace){ .track = face->track, .box = face->box });
  }
  if (scene->frames->len == MAX_FRAMES)
    g_array_remove_index (scene->frames, 0);
  g_array_append_val (scene->frames, frame);
  return &g_array_index (scene->frames, Frame, scene->frames->len - 1);
}

void
frigate_scene_see (FrigateScene *scene, const SrcirlsState *state, gint width,
    gint height, gdouble now)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new ();
  const Frame *frame = remember (scene, state->faces, now);

  scene->width = (gfloat) width;
  scene->height = (gfloat) height;
  for (guint i = 0; i < scene->events->len; i++) {
    Event *event = scene->events->pdata[i];

    if (event->ends_at + MAX_SKEW <= now)
      continue;
    if (event->waiting.time &&
        (!event->current.time || now >= event->waiting.time + MAX_SKEW))
      take_waiting_report (scene, event);
    else if (event->current.time)
      pair_up (scene, event, frame);
    g_ptr_array_add (events, event);
  }
  for (guint i = 0; i < state->faces->len; i++)
    vote (events, g_array_index (state->faces, SrcirlsFace, i).track, now);
  for (guint i = 0; i < scene->events->len; i++) {
    Event *event = scene->events->pdata[i];

    if (event->ends_at + LATE_VERDICT < now)
      continue;
    take_verdicts (event, state->withheld, now);
    take_verdicts (event, state->faces, now);
    relabel (scene, event);
  }
}

void
frigate_scene_forget_tracks (FrigateScene *scene)
{
  g_array_set_size (scene->frames, 0);
  for (guint i = 0; i < scene->events->len; i++) {
    GArray *pairs = ((Event *) scene->events->pdata[i])->pairs;

    for (guint j = 0; j < pairs->len; j++) {
      g_array_index (pairs, Pair, j).track = 0;
      g_array_index (pairs, Pair, j).is_measured = FALSE;
    }
  }
}

const gchar *
frigate_scene_find_event (const FrigateScene *scene, guint track)
{
  const gchar *id = NULL;
  gdouble latest = 0;

  for (guint i = 0; i < scene->events->len; i++) {
    const Event *event = scene->events->pdata[i];
    const Pair *pair = find_pair (event, track);

    if (pair && pair_holds (pair) && pair->voted_at > latest) {
      id = event->id;
      latest = pair->voted_at;
    }
  }
  return id;
}

void
frigate_scene_leave_to_user (FrigateScene *scene, const gchar *id)
{
  Event *event = find_event (scene, id);

  if (event)
    event->is_users = TRUE;
}
