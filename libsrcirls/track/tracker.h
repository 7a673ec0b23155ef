/* Follows the faces of one stream, and takes a projected view of each now and
 * then. It knows no gallery: unless the caller settles tracks, the same frames
 * give the same tracks and views whoever is enrolled. A track ends when another
 * person takes its place. One thread at a time, any thread. */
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
  gboolean liveness;  /* test it, and say so in each view */

  /* How to turn the stored pixels. Without one, the tag and the faces tell. */
  gboolean has_direction;
  GstVideoOrientationMethod direction;
} SrcirlsTrackerOptions;

typedef struct _SrcirlsTracker SrcirlsTracker;

/* Without a @detector each frame is a face crop. Takes references. */
SrcirlsTracker *srcirls_tracker_new (SrcirlsDetector *detector,
    SrcirlsProjection *projection, const SrcirlsTrackerOptions *options);
void srcirls_tracker_free (SrcirlsTracker *tracker);

/* Returns the SrcirlsTrack that are alive after the frame, valid until the next
 * call, or NULL on failure. A track that is no longer listed has ended. */
const GPtrArray *srcirls_tracker_step (
    SrcirlsTracker *tracker, const SrcirlsFrame *given, GError **error);

/* Whether the last step saw a face that is not part of the scenery. */
gboolean srcirls_tracker_has_face (const SrcirlsTracker *tracker);

/* The scene in which the last step's boxes and views lie. It reads that frame's
 * pixels. */
const SrcirlsLuma *srcirls_tracker_get_scene (const SrcirlsTracker *tracker);

/* Ends all tracks, and goes on with other models. */
void srcirls_tracker_set_models (SrcirlsTracker *tracker,
    SrcirlsDetector *detector, SrcirlsProjection *projection);

/* Ends all tracks, as after a seek. */
void srcirls_tracker_reset (SrcirlsTracker *tracker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsTracker, srcirls_tracker_free)
