#include "service/frigate/frigate-scene.h"

/* Frigate repeats an event once a minute. After this many seconds without news,
 * its end must have been lost. */
#define MAX_SILENCE 150.0

/* For this many seconds after an event's end, a verdict can still reach it. */
#define LATE_VERDICT 10.0

/* A pair needs this many frames in its favour. Both a pair and a name need this
 * many times the votes that are against them. */
#define LEAST_VOTES 3
#define MAJORITY 3

/* For a camera and for an event. The least useful makes room for a new one. */
#define MAX_EVENTS 128
#define MAX_PAIRS 64

typedef struct {
  guint track; /* 0 once it is forgotten */
  guint64 votes_for, votes_against;
  gdouble voted_at; /* the last vote for it */

  gboolean is_judged;
  gchar *name; /* NULL for a stranger, and in doubt */
  gdouble score;
} Pair;

typedef struct {
  gchar *id;
  SrcirlsBox box;
  gdouble ends_at; /* in the future while it goes on */
  GArray *pairs;
  gchar *label; /* as last reported */
  gboolean is_users;
} Event;

struct _FrigateScene {
  GPtrArray *events;
  FrigateLabelFunc on_label;
  gpointer data;
};

static void
pair_clear (gpointer pair)
{
  g_free (((Pair *) pair)->name);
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

  *scene = (FrigateScene){ g_ptr_array_new_with_free_func (event_free),
    on_label, data };
  return scene;
}

void
frigate_scene_free (FrigateScene *scene)
{
  g_ptr_array_unref (scene->events);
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
frigate_scene_update (FrigateScene *scene, const gchar *id, SrcirlsBox box,
    gboolean has_ended, gdouble now)
{
  Event *event = find_event (scene, id);

  if (!event)
    event = add_event (scene, id);
  event->box = box;
  event->ends_at = has_ended ? now : now + MAX_SILENCE;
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

/* One frame, as the votes need it. */
typedef struct {
  const GArray *faces;
  gfloat width, height;
  GPtrArray *events; /* those that are going on */
  gdouble now;
} Frame;

/* A face low in a box is someone else's, such as a child's in front. */
static gboolean
is_head_of (const Frame *frame, const SrcirlsFace *face, const Event *event)
{
  SrcirlsBox body = { event->box.x * frame->width, event->box.y * frame->height,
    event->box.width * frame->width, event->box.height * frame->height };

  return srcirls_box_contains (body, srcirls_box_centre (face->box)) &&
      face->box.y - body.y <= MAX (body.height / 3, face->box.height);
}

/* The event whose box alone holds @face, and holds no other face; or NULL. */
static const Event *
match (const Frame *frame, const SrcirlsFace *face)
{
  const Event *found = NULL;

  for (guint i = 0; i < frame->events->len; i++) {
    if (!is_head_of (frame, face, frame->events->pdata[i]))
      continue;
    if (found)
      return NULL;
    found = frame->events->pdata[i];
  }
  for (guint i = 0; found && i < frame->faces->len; i++) {
    const SrcirlsFace *other = &g_array_index (frame->faces, SrcirlsFace, i);

    if (other != face && is_head_of (frame, other, found))
      return NULL;
  }
  return found;
}

/* A match is a vote for that pair, and against every other pair of its face or
 * its event. */
static void
vote (const Frame *frame, const SrcirlsFace *face, const Event *matched)
{
  for (guint i = 0; i < frame->events->len; i++) {
    Event *event = frame->events->pdata[i];

    for (guint j = 0; j < frame->faces->len; j++) {
      guint track = g_array_index (frame->faces, SrcirlsFace, j).track;

      if (event != matched && track != face->track)
        continue;

      Pair *pair = find_pair (event, track);

      if (!pair)
        pair = add_pair (event, track);
      if (event == matched && track == face->track) {
        pair->votes_for++;
        pair->voted_at = frame->now;
      } else {
        pair->votes_against++;
      }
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

void
frigate_scene_see (FrigateScene *scene, const SrcirlsState *state, gint width,
    gint height, gdouble now)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new ();
  Frame frame = { state->faces, (gfloat) width, (gfloat) height, events, now };

  for (guint i = 0; i < scene->events->len; i++)
    if (((Event *) scene->events->pdata[i])->ends_at > now)
      g_ptr_array_add (events, scene->events->pdata[i]);
  for (guint i = 0; i < state->faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);
    const Event *matched = match (&frame, face);

    if (matched)
      vote (&frame, face, matched);
  }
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
  for (guint i = 0; i < scene->events->len; i++) {
    GArray *pairs = ((Event *) scene->events->pdata[i])->pairs;

    for (guint j = 0; j < pairs->len; j++)
      g_array_index (pairs, Pair, j).track = 0;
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
