/* One face, followed from frame to frame. Times are the tracker's, in seconds.
 */
#pragma once

#include "track/exposure.h"
#include "track/orientation.h"
#include "track/scenery.h"

typedef struct {
  guint id;                 /* from 1, never reused by a tracker */
  SrcirlsLuma scene;        /* the frame, turned so that this face is upright */
  SrcirlsFollower follower; /* its box is in that scene */
  gboolean visible;         /* FALSE while it is lost, and may yet come back */
  gboolean scenery; /* so far it is part of the scene, and not reported */
  gboolean broken;  /* in this frame: it jumped, changed abruptly or vanished */
  SrcirlsFirstPlace first_place;
  SrcirlsExposure exposure; /* since the last break, while it is `exposed` */

  /* The caller's to set. */
  gboolean doubted; /* it may be on another face, whose moves must not count */
  gdouble patience; /* how long it is kept out of sight, if above the usual */
  gboolean exposed; /* its picture is poor enough for a long exposure */
  gpointer data;

  /*< private >*/
  SrcirlsPose pose;
  SrcirlsDetection face; /* as the detector last saw it */
  gboolean abrupt;       /* the face changed abruptly in this frame */
  gboolean displaced;    /* another is in its place: it is not looked for */
  gdouble detected_at, inspected_at;
  gdouble listed_at; /* a search last found it; a close look does not count */
} SrcirlsTrack;

/* Begins a frame, whose upright scene is @upright: moves the box to where the
 * face is @elapsed seconds on. A @fixed box stays. */
void srcirls_track_follow (SrcirlsTrack *track, const SrcirlsLuma *upright,
    gdouble elapsed, gboolean fixed);

/* The detector saw the face as @seen. */
void srcirls_track_place (SrcirlsTrack *track, const SrcirlsLuma *upright,
    const SrcirlsPosedFace *seen, gdouble now);

/* The detector did not see it. */
void srcirls_track_hide (SrcirlsTrack *track);

/* Its box in the scene @other, which shows the same frame. */
SrcirlsBox srcirls_track_box_in (
    const SrcirlsTrack *track, const SrcirlsLuma *other);
