/* What a track leaves behind, whoever is enrolled: enough to judge it later
 * against any gallery. Times count from the video's first frame. */
#pragma once

#include "face/view.h"

/* What befell a track in one frame. */
typedef enum {
  SRCIRLS_MARK_VIEWED = 1 << 0,   /* a view was taken */
  SRCIRLS_MARK_ALONE = 1 << 1,    /* of a still picture: no other will come */
  SRCIRLS_MARK_BREAK = 1 << 2,    /* the face may be another's from here on */
  SRCIRLS_MARK_ALTERED = 1 << 3,  /* it has changed by degrees, as in a fade */
  SRCIRLS_MARK_FAMILIAR = 1 << 4, /* the view is surely like the earlier ones */
} SrcirlsMarks;

#define SRCIRLS_MARKS_CHANGE (SRCIRLS_MARK_BREAK | SRCIRLS_MARK_ALTERED)

/* How many of a track's latest views may be averaged, or judged again. */
#define SRCIRLS_RECENT_VIEWS 8

typedef struct {
  SrcirlsView *view;
  SrcirlsMarks marks; /* of its frame, and of all since the view before */
} SrcirlsMarkedView;

/* Where a face is from @time until the next waypoint, in fractions of the
 * picture that a player shows. A box without area says that it is out of sight.
 */
typedef struct {
  GstClockTime time;
  SrcirlsBox box;
  guint64 marks; /* the SrcirlsMarks of its first frame */
} SrcirlsWaypoint;

typedef struct {
  /* From its first frame to the end of the last in which it is in sight and is
   * no scenery. */
  GstClockTime start, end;
  GArray *path; /* SrcirlsWaypoint, in the order of time */
  /* SrcirlsView, by value, as a rule without a crop: one for each waypoint that
   * is marked VIEWED. */
  GArray *views;
  GBytes *portrait; /* its best view, as a JPEG; or NULL */
  gfloat merit;     /* of that view; the higher the better */

  /* To join the parts of a video, where a face may rest across the seam. */
  GstClockTime last_seen; /* as @end, scenery or not */
  gboolean stirred;       /* as in SrcirlsFirstPlace, at that time */
  guint rest;             /* likewise */
} SrcirlsTrace;

SrcirlsTrace *srcirls_trace_new (GstClockTime start);
void srcirls_trace_free (SrcirlsTrace *trace);

/* Appends a copy of a projected @view. */
void srcirls_trace_add_view (
    SrcirlsTrace *trace, const SrcirlsView *view, gboolean with_crop);

/* The box of @trace at @time; it has no area if the face is not in sight. */
SrcirlsBox srcirls_trace_box_at (const SrcirlsTrace *trace, GstClockTime time);
