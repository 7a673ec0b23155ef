/* Takes views of the faces that a tracker follows, and keeps each track to one
 * person: it ends when another takes its place, and goes on when its own comes
 * back. It knows no gallery: unless the caller settles schedules, the same
 * frames give the same tracks and views whoever is enrolled. One thread at a
 * time, any thread. */
#pragma once

#include "identity/schedule.h"
#include "identity/trace.h"
#include "model/likeness.h"
#include "track/tracker.h"

/* A track, and what its views have shown. */
typedef struct {
  SrcirlsTrack *track;
  SrcirlsLikeness likeness; /* of the views that were its own */
  SrcirlsSchedule schedule;
  SrcirlsReason obstacle; /* to its first view */
  gpointer data;          /* the caller's */

  SrcirlsMarkedView recent[SRCIRLS_RECENT_VIEWS]; /* the oldest first */
  guint n_recent;
  SrcirlsMarks unviewed; /* of the frames since the latest view */

  /* Of this frame. */
  SrcirlsMarks marks;
  SrcirlsView *view; /* projected; or NULL */

  /*< private >*/
  GDestroyNotify forget;
  SrcirlsLivenessRecord liveness;
  gdouble own_chance; /* of its last view that left no doubt */
  guint n_doubts;     /* views in a row that left the track in doubt */
} SrcirlsSubject;

typedef struct _SrcirlsObserver SrcirlsObserver;

/* Without a @detector each frame is a face crop. Takes references. @forget is
 * given the data of each subject whose track ends. */
SrcirlsObserver *srcirls_observer_new (SrcirlsDetector *detector,
    SrcirlsProjection *projection, const SrcirlsTrackerOptions *options,
    GDestroyNotify forget);
void srcirls_observer_free (SrcirlsObserver *observer);

/* Returns the SrcirlsSubject that are alive after the frame, valid until the
 * next call, or NULL on failure. */
const GPtrArray *srcirls_observer_step (
    SrcirlsObserver *observer, const SrcirlsFrame *frame, GError **error);

/* Ends all tracks, as after a seek. */
void srcirls_observer_reset (SrcirlsObserver *observer);

/* Ends all tracks, and goes on with other models. */
void srcirls_observer_set_models (SrcirlsObserver *observer,
    SrcirlsDetector *detector, SrcirlsProjection *projection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsObserver, srcirls_observer_free)
