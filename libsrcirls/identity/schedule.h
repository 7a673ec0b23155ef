/* The one rule for when a track gets a view: when its wait is over.
 *
 * The wait starts at one frame, and grows with each view up to two seconds. A
 * break in the track ends it, and it is short while the face alters or comes
 * nearer. A track that has its verdict is only checked: for changes, and every
 * two seconds. Without a gallery, a track gets every view that is due. */
#pragma once

#include "face/view.h"
#include "track/patch.h"

/* A plain value. Times are the tracker's, in seconds. */
typedef struct {
  guint n_views;
  gdouble fading;  /* during what may be a dissolve, its first chance; else 0 */
  gboolean broken; /* the caller sets this at a break in the track */
  SrcirlsStatus settled; /* and this to a verdict that needs no more views */
  gboolean awaits_clear; /* and this while only a clear view could decide */

  /*< private >*/
  gdouble wait, viewed_at, viewed_chance, put_off_until;
  SrcirlsFollower viewed; /* the box and the patch at the last view */
  gboolean seen_clearly;
} SrcirlsSchedule;

/* For a track that begins @now. */
SrcirlsSchedule srcirls_schedule_begin (gdouble now);

/* Whether the @face is due a view. One well under @min_face wide is not worth a
 * first. Where time is short, a @frugal schedule waits longer. */
gboolean srcirls_schedule_is_due (const SrcirlsSchedule *schedule,
    const SrcirlsFollower *face, gfloat min_face, gboolean frugal, gdouble now);

/* Whether the view that is due is worth taking, now that a close look has shown
 * the @face. A track that awaits a clear view passes over most others. */
gboolean srcirls_schedule_accepts (
    const SrcirlsSchedule *schedule, const SrcirlsDetection *face, gdouble now);

/* A close look gave no view: the next waits a moment. */
void srcirls_schedule_note_miss (SrcirlsSchedule *schedule, gdouble now);

/* Whether @face has stayed in place since its last view and yet looks
 * different, so that it may be dissolving into another. */
gboolean srcirls_schedule_is_altered (
    const SrcirlsSchedule *schedule, const SrcirlsFollower *face);

/* A view of that @grade was taken of @face. @chance is the share of strangers
 * who are as like the track's earlier views. */
void srcirls_schedule_note_view (SrcirlsSchedule *schedule,
    const SrcirlsFollower *face, SrcirlsGrade grade, gdouble chance,
    gdouble now);
