/* One person's stay in front of one camera. */
#pragma once

#include "base/json.h"
#include "face/face.h"
#include "gallery/gallery.h"

/* A stretch of one camera's video, in milliseconds of stream time. It tells
 * which scenes and clips show a visit, whatever the calendar does. */
typedef struct {
  gint64 session; /* random, for each connection to a camera; 0 if unknown */
  gint64 start, end;
} SrcirlsSpan;

/* The end of a visit that goes on. */
#define SRCIRLS_SPAN_OPEN (-1)

typedef struct {
  gint64 id; /* from 1, and never used again; 0 until it is stored */
  gchar *camera;
  gint64 began, ended; /* Unix milliseconds */
  SrcirlsStatus status;
  SrcirlsReason reason;
  SrcirlsPersonId person;     /* 0 unless KNOWN */
  SrcirlsPersonId nearest;    /* otherwise the person most alike, or 0 */
  gchar *name, *nearest_name; /* of those two, or NULL */
  gboolean is_missing;        /* the person is no longer enrolled */
  gdouble score;              /* NAN if the verdict is the user's */
  guint stranger;             /* 0 unless UNKNOWN */
  gchar *frigate_event;       /* the id of the same visit in Frigate, or NULL */
  SrcirlsSpan span;           /* it is stored, but not read back */
  gboolean has_picture, has_scene, has_clip;
} SrcirlsVisit;

void srcirls_visit_clear (SrcirlsVisit *visit);

/* An array of SrcirlsVisit that clears them. */
GArray *srcirls_visits_new (void);

/* The reasons for which an undecided visit was nearly given the name of its
 * `nearest`, as SQL. */
gchar *srcirls_near_reasons_to_sql (void);

/* Whether @visit was nearly given the name of its `nearest`. */
gboolean srcirls_visit_was_nearly_named (const SrcirlsVisit *visit);

JsonObject *srcirls_visit_to_json (const SrcirlsVisit *visit);

/* Sets a member to @time, in Unix milliseconds, as Unix seconds. */
void srcirls_json_set_moment (
    JsonObject *object, const gchar *member, gint64 time);

/* Unix milliseconds. */
gint64 srcirls_moment_now (void);

/* Reads Unix seconds, or a date or time of ISO 8601, which is local unless it
 * has a zone. A local time occurs twice when clocks go back in autumn: the
 * start of a range means the first, and one that @is_end the second. */
gboolean srcirls_moment_parse (
    const gchar *text, gboolean is_end, gint64 *time, GError **error);
