#include "stream/events.h"

#include "face/face-json.h"

/* A face of this width is near enough for a verdict to be expected. */
#define NEAR_WIDTH 48

/* A track that was near for the first time, with no verdict, is unidentified as
 * it leaves. While it stays, a verdict is awaited until the second. */
#define STAY (3 * GST_SECOND)
#define PATIENCE (5 * GST_SECOND)

/* A track's wait for its first verdict. */
typedef struct {
  gboolean is_over;      /* it has had one, or was reported as unidentified */
  GstClockTime near_for; /* in all */
  guint64 near_in;       /* the last step in which it was near, or 0 */
} Wait;

struct _SrcirlsEvents {
  SrcirlsEventFunc emit;
  gpointer data;
  GstClockTime time;
  gdouble timestamp;
  guint64 step;         /* from 1 */
  GstClockTime elapsed; /* since the step before */

  /* For each open track, at the same index: */
  GArray *last_seen; /* SrcirlsFace */
  GArray *announced; /* SrcirlsFace, as last seen with a verdict */
  GArray *waits;     /* Wait */
};

SrcirlsEvents *
srcirls_events_new (SrcirlsEventFunc emit, gpointer data)
{
  SrcirlsEvents *events = g_new (SrcirlsEvents, 1);

  *events = (SrcirlsEvents){ .emit = emit,
    .data = data,
    .time = GST_CLOCK_TIME_NONE,
    .last_seen = srcirls_faces_new (),
    .announced = srcirls_faces_new (),
    .waits = g_array_new (FALSE, TRUE, sizeof (Wait)) };
  return events;
}

void
srcirls_events_free (SrcirlsEvents *events)
{
  g_array_unref (events->last_seen);
  g_array_unref (events->announced);
  g_array_unref (events->waits);
  g_free (events);
}

static void
emit (
    const SrcirlsEvents *events, SrcirlsEventKind kind, const SrcirlsFace *face)
{
  events->emit (&(SrcirlsEvent){ kind, events->time, events->timestamp, face },
      events->data);
}

static void
end_wait_after (const SrcirlsEvents *events, guint index, GstClockTime limit)
{
  Wait *wait = &g_array_index (events->waits, Wait, index);

  if (wait->is_over || wait->near_for < limit)
    return;
  wait->is_over = TRUE;
  emit (events, SRCIRLS_EVENT_UNIDENTIFIED,
      &g_array_index (events->last_seen, SrcirlsFace, index));
}

static void
follow_wait (const SrcirlsEvents *events, guint index, const SrcirlsFace *face)
{
  Wait *wait = &g_array_index (events->waits, Wait, index);

  wait->is_over |= face->status != SRCIRLS_STATUS_UNDECIDED;
  if (face->box.width < NEAR_WIDTH)
    return;
  if (wait->near_in && wait->near_in + 1 == events->step)
    wait->near_for += events->elapsed;
  wait->near_in = events->step;
  end_wait_after (events, index, PATIENCE);
}

/* Closes every track for a @state of NULL. */
static void
close_ended_tracks (SrcirlsEvents *events, const SrcirlsState *state)
{
  for (guint i = 0; i < events->last_seen->len;) {
    const SrcirlsFace *face =
        &g_array_index (events->last_seen, SrcirlsFace, i);

    if (state && srcirls_state_has_track (state, face->track)) {
      i++;
      continue;
    }

    /* Most faces are undecided as they turn away. */
    const SrcirlsFace *announced =
        &g_array_index (events->announced, SrcirlsFace, i);
    SrcirlsFace leaving = *face;

    if (face->status == SRCIRLS_STATUS_UNDECIDED && announced->track) {
      leaving.status = announced->status;
      leaving.reason = announced->reason;
      leaving.best = announced->best;
      leaving.score = announced->score;
      leaving.snapshot = announced->snapshot;
      leaving.portrait = announced->portrait;
    }
    end_wait_after (events, i, STAY);
    emit (events, SRCIRLS_EVENT_LEAVE, &leaving);
    g_array_remove_index (events->waits, i);
    g_array_remove_index (events->last_seen, i);
    g_array_remove_index (events->announced, i);
  }
}

/* Returns the track's index. */
static guint
open_track (SrcirlsEvents *events, const SrcirlsFace *face)
{
  for (guint i = 0; i < events->last_seen->len; i++)
    if (g_array_index (events->last_seen, SrcirlsFace, i).track == face->track)
      return i;

  emit (events, SRCIRLS_EVENT_ENTER, face);
  srcirls_faces_append (events->last_seen, face);
  srcirls_faces_append (events->announced, &(SrcirlsFace){ 0 });
  g_array_set_size (events->waits, events->last_seen->len);
  return events->last_seen->len - 1;
}

static void
follow_face (SrcirlsEvents *events, const SrcirlsFace *face)
{
  guint index = open_track (events, face);
  SrcirlsFace *announced =
      &g_array_index (events->announced, SrcirlsFace, index);

  srcirls_face_assign (
      &g_array_index (events->last_seen, SrcirlsFace, index), face);
  follow_wait (events, index, face);
  if (face->status == SRCIRLS_STATUS_UNDECIDED)
    return;

  gboolean is_news = face->status != announced->status ||
      g_strcmp0 (srcirls_face_name (face), srcirls_face_name (announced)) != 0;

  srcirls_face_assign (announced, face);
  if (is_news)
    emit (events,
        face->status == SRCIRLS_STATUS_KNOWN ? SRCIRLS_EVENT_KNOWN
                                             : SRCIRLS_EVENT_UNKNOWN,
        face);
}

void
srcirls_events_step (
    SrcirlsEvents *events, const SrcirlsState *state, GstClockTime time)
{
  GstClockTime before = events->time;

  events->time =
      GST_CLOCK_TIME_IS_VALID (time) ? time - MIN (state->age, time) : time;
  events->timestamp = state->timestamp -
      (state->timestamp > 0 ? (gdouble) state->age / GST_SECOND : 0);
  events->step++;
  events->elapsed =
      GST_CLOCK_TIME_IS_VALID (time) && GST_CLOCK_TIME_IS_VALID (before)
      ? events->time - MIN (before, events->time)
      : 0;
  close_ended_tracks (events, state);
  for (guint i = 0; i < state->withheld->len; i++)
    follow_face (events, &g_array_index (state->withheld, SrcirlsFace, i));
  for (guint i = 0; i < state->faces->len; i++)
    follow_face (events, &g_array_index (state->faces, SrcirlsFace, i));
}

void
srcirls_events_finish (SrcirlsEvents *events)
{
  close_ended_tracks (events, NULL);
}

const gchar *
srcirls_event_name (SrcirlsEventKind kind)
{
  static const gchar *const names[] = {
    [SRCIRLS_EVENT_ENTER] = "enter",
    [SRCIRLS_EVENT_KNOWN] = "known",
    [SRCIRLS_EVENT_UNKNOWN] = "unknown",
    [SRCIRLS_EVENT_UNIDENTIFIED] = "unidentified",
    [SRCIRLS_EVENT_LEAVE] = "leave",
  };

  return names[kind];
}

void
srcirls_event_add_to_json (const SrcirlsEvent *event, JsonObject *object)
{
  const SrcirlsFace *face = event->face;

  json_object_set_string_member (
      object, "event", srcirls_event_name (event->kind));
  srcirls_json_set_time (object, "time", event->time);
  if (event->timestamp > 0)
    srcirls_json_set_rounded (object, "timestamp", event->timestamp, 3);
  json_object_set_int_member (object, "track", face->track);
  json_object_set_string_member (object, "name", srcirls_face_name (face));
  srcirls_face_add_details_to_json (face, object);
}

JsonObject *
srcirls_event_to_json (const SrcirlsEvent *event)
{
  JsonObject *object = json_object_new ();

  srcirls_event_add_to_json (event, object);
  return object;
}

typedef struct {
  SrcirlsEvent event;
  GArray *face; /* owns that of the event */
} PostedEvent;

static GQuark
posted_event_quark (void)
{
  return g_quark_from_static_string ("srcirls-event");
}

static void
posted_event_free (gpointer data)
{
  PostedEvent *posted = data;

  g_array_unref (posted->face);
  g_free (posted);
}

static GstStructure *
event_to_structure (const SrcirlsEvent *event)
{
  GstStructure *structure = gst_structure_new ("srcirls", "event",
      G_TYPE_STRING, srcirls_event_name (event->kind), NULL);

  if (GST_CLOCK_TIME_IS_VALID (event->time))
    gst_structure_set (structure, "time", G_TYPE_DOUBLE,
        (gdouble) event->time / GST_SECOND, NULL);
  if (event->timestamp > 0)
    gst_structure_set (
        structure, "timestamp", G_TYPE_DOUBLE, event->timestamp, NULL);
  gst_structure_set (structure, "track", G_TYPE_UINT, event->face->track,
      "name", G_TYPE_STRING, srcirls_face_name (event->face), NULL);
  srcirls_face_add_details_to_structure (event->face, structure);
  return structure;
}

GstMessage *
srcirls_event_to_message (const SrcirlsEvent *event, GstObject *source)
{
  GstMessage *message =
      gst_message_new_element (source, event_to_structure (event));
  PostedEvent *posted = g_new (PostedEvent, 1);

  *posted = (PostedEvent){ *event, srcirls_faces_new () };
  srcirls_faces_append (posted->face, event->face);
  posted->event.face = &g_array_index (posted->face, SrcirlsFace, 0);
  gst_mini_object_set_qdata (GST_MINI_OBJECT (message), posted_event_quark (),
      posted, posted_event_free);
  return message;
}

const SrcirlsEvent *
srcirls_event_from_message (GstMessage *message)
{
  PostedEvent *posted = gst_mini_object_get_qdata (
      GST_MINI_OBJECT (message), posted_event_quark ());

  return posted ? &posted->event : NULL;
}

GstClockTime
srcirls_stream_time (const GstSegment *segment, GstBuffer *buffer)
{
  if (segment->format != GST_FORMAT_TIME)
    return GST_CLOCK_TIME_NONE;
  return gst_segment_to_stream_time (
      segment, GST_FORMAT_TIME, GST_BUFFER_PTS (buffer));
}
