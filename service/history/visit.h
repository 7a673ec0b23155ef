/* One person's stay in front of one camera. */
#pragma once

#include "base/json.h"
#include "face/face.h"

typedef struct {
  gint64 id; /* from 1, and never used again; 0 until it is stored */
  gchar *camera;
  gint64 began, ended; /* Unix milliseconds */
  SrcirlsStatus status;
  SrcirlsReason reason;
  gchar *name;    /* NULL unless KNOWN */
  gchar *nearest; /* otherwise the person most alike, if there is any */
  gdouble score;  /* NAN if the verdict is the user's */
  guint stranger; /* 0 unless UNKNOWN */
  gboolean has_picture;
} SrcirlsVisit;

void srcirls_visit_clear (SrcirlsVisit *visit);

/* An array of SrcirlsVisit that clears them. */
GArray *srcirls_visits_new (void);

JsonObject *srcirls_visit_to_json (const SrcirlsVisit *visit);

/* Sets a member to @time, in Unix milliseconds, as Unix seconds. */
void srcirls_json_set_moment (
    JsonObject *object, const gchar *member, gint64 time);

/* Unix milliseconds. */
gint64 srcirls_moment_now (void);

/* Reads Unix seconds, or a date or time of ISO 8601, which is local unless it
 * has a zone. */
gboolean srcirls_moment_parse (const gchar *text, gint64 *time, GError **error);
