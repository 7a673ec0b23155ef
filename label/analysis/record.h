/* What one video shows of faces, whoever is enrolled: all that a cache keeps.
 * Times count from the first frame. */
#pragma once

#include "identity/judge.h"

/* Where a face is from @time until the next waypoint, in fractions of the
 * picture that a player shows. A box without area says that it is out of sight.
 */
typedef struct {
  GstClockTime time;
  SrcirlsBox box;
  guint64 marks; /* the SrcirlsMarks of its first frame */
} SrcirlsWaypoint;

/* What a track leaves behind. */
typedef struct {
  GstClockTime start, end; /* from its first frame to the end of its last */
  GArray *path;            /* SrcirlsWaypoint, in the order of time */
  /* SrcirlsView, by value, as a rule without a crop: one for each waypoint that
   * is marked VIEWED. */
  GArray *views;
  GBytes *portrait; /* its best view, as a JPEG; or NULL */
  gfloat merit;     /* of that view; the higher the better */
} SrcirlsTrace;

/* The video's pictures, as a player shows them. */
typedef struct {
  gint width, height;
  gint fps_n, fps_d; /* 0/1 if the file states no rate */
} SrcirlsVideoShape;

typedef struct {
  SrcirlsVideoShape shape;
  gchar *warning; /* about the file, without its name; or NULL */
  GstClockTime duration;
  guint64 n_frames;
  GPtrArray *traces; /* SrcirlsTrace, in the order of their start */
} SrcirlsRecord;

SrcirlsRecord *srcirls_record_new (void);
void srcirls_record_free (SrcirlsRecord *record);

/* Appends an empty trace, which @record owns. */
SrcirlsTrace *srcirls_record_add_trace (
    SrcirlsRecord *record, GstClockTime start);

/* Appends a copy of a projected @view. */
void srcirls_trace_add_view (
    SrcirlsTrace *trace, const SrcirlsView *view, gboolean with_crop);

/* The box of @trace at @time; it has no area if the face is not in sight. */
SrcirlsBox srcirls_trace_box_at (const SrcirlsTrace *trace, GstClockTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsRecord, srcirls_record_free)
