/* Derives events from the states of successive frames. Since it compares
 * states, it may skip frames and still reach the same events. */
#pragma once

#include "base/json.h"
#include "stream/state.h"

typedef enum {
  SRCIRLS_EVENT_ENTER,
  SRCIRLS_EVENT_KNOWN,
  SRCIRLS_EVENT_UNKNOWN,
  SRCIRLS_EVENT_UNIDENTIFIED, /* stayed near the camera, and has no verdict */
  SRCIRLS_EVENT_LEAVE,
} SrcirlsEventKind;

typedef struct {
  SrcirlsEventKind kind;
  GstClockTime time;       /* stream time, or GST_CLOCK_TIME_NONE */
  gdouble timestamp;       /* Unix seconds on a live source, else 0 */
  const SrcirlsFace *face; /* for LEAVE, with the last verdict it had */
} SrcirlsEvent;

/* @event lasts only for the call. */
typedef void (*SrcirlsEventFunc) (const SrcirlsEvent *event, gpointer data);

typedef struct _SrcirlsEvents SrcirlsEvents;

SrcirlsEvents *srcirls_events_new (SrcirlsEventFunc emit, gpointer data);
void srcirls_events_free (SrcirlsEvents *events);

/* Emits what changed with this frame. A verdict is emitted again only after
 * another one: a track that wavers through `undecided` stays silent. */
void srcirls_events_step (
    SrcirlsEvents *events, const SrcirlsState *state, GstClockTime time);

/* At the end of the stream: every track leaves. */
void srcirls_events_finish (SrcirlsEvents *events);

/* "enter", "known", "unknown", "unidentified" or "leave". */
const gchar *srcirls_event_name (SrcirlsEventKind kind);

/* A new object, or the members for one that begins with others. */
JsonObject *srcirls_event_to_json (const SrcirlsEvent *event);
void srcirls_event_add_to_json (const SrcirlsEvent *event, JsonObject *object);

/* An element message with the same fields. It carries the event itself too. */
GstMessage *srcirls_event_to_message (
    const SrcirlsEvent *event, GstObject *source);

/* That event, borrowed from @message; NULL for any other message. */
const SrcirlsEvent *srcirls_event_from_message (GstMessage *message);

/* The stream time of @buffer, or GST_CLOCK_TIME_NONE. */
GstClockTime srcirls_stream_time (const GstSegment *segment, GstBuffer *buffer);
