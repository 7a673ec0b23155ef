/* Follows the faces of one stream. It knows where faces are, and whether a box
 * is surely on the same face as a frame ago; it knows nothing of people. One
 * thread at a time, any thread. */
#pragma once

#include "track/frame.h"
#include "track/track.h"

/* A frame that lasts this long, or comes this long after the last, is judged by
 * itself. */
#define SRCIRLS_STILL_INTERVAL (900 * GST_MSECOND)

/* All zero gives the defaults. */
typedef struct {
  gfloat min_face;    /* the least width to look for, in the scene's pixels */
  gboolean untracked; /* each frame is a still, and each face a new track */
  gboolean liveness;  /* for whoever takes views: test it, and say so in each */

  /* How to turn the stored pixels. Without one, the tag and the faces tell. */
  gboolean has_direction;
  GstVideoOrientationMethod direction;

  /* To begin in the middle of a video: what srcirls_tracker_keep_opening ()
   * made of its first frame. Borrowed. */
  const SrcirlsImage *opening;
} SrcirlsTrackerOptions;

typedef struct _SrcirlsTracker SrcirlsTracker;

/* What the tracker has made of the present frame. */
typedef struct {
  GPtrArray *tracks; /* SrcirlsTrack; one that is no longer listed has ended */
  SrcirlsLuma scene; /* upright; it reads the frame's pixels */
  gdouble now;       /* in seconds; it rises whatever the timestamps do */
  gboolean alone;    /* the frame is a still: no other will soon follow */
  gfloat min_face;   /* the least width; 0 where each frame is a face crop */
} SrcirlsTracking;

/* Without a @detector each frame is a face crop. Takes a reference. @forget is
 * given the data of each track that ends. */
SrcirlsTracker *srcirls_tracker_new (SrcirlsDetector *detector,
    const SrcirlsTrackerOptions *options, GDestroyNotify forget);
void srcirls_tracker_free (SrcirlsTracker *tracker);

/* A small copy of a video's @first frame, which tells a portrait on the wall
 * from someone who came later and keeps still. The caller frees it. */
SrcirlsImage *srcirls_tracker_keep_opening (
    const SrcirlsTrackerOptions *options, const SrcirlsLuma *first);

/* Moves the tracks on to the frame @given, which must last until
 * srcirls_tracker_end_frame (). The result is the same pointer for every frame,
 * or NULL on failure. */
const SrcirlsTracking *srcirls_tracker_begin_frame (
    SrcirlsTracker *tracker, const SrcirlsFrame *given, GError **error);

/* Has the detector look closely at a visible @track, which may move or hide it.
 * Sets a confidence of 0 if the @face is not there. */
gboolean srcirls_tracker_inspect (SrcirlsTracker *tracker, SrcirlsTrack *track,
    SrcirlsDetection *face, GError **error);

/* The face that @track is on is not its own. Hides it, and gives the face to
 * the hidden track @heir, or with NULL to a new one, which it returns. */
SrcirlsTrack *srcirls_tracker_hand_over (
    SrcirlsTracker *tracker, SrcirlsTrack *track, SrcirlsTrack *heir);

/* Finds the scenery, and ends the tracks that have been out of sight too long.
 */
void srcirls_tracker_end_frame (SrcirlsTracker *tracker);

/* Ends all tracks, as after a seek. */
void srcirls_tracker_reset (SrcirlsTracker *tracker);

/* Ends all tracks, and goes on with another detector or with none. */
void srcirls_tracker_set_detector (
    SrcirlsTracker *tracker, SrcirlsDetector *detector);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsTracker, srcirls_tracker_free)
