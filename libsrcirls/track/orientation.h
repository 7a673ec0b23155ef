/* Finds the faces that an upright search cannot see: of someone who lies down,
 * under a ceiling camera, on a phone that was turned, or in a picture that is
 * squeezed to half its width with no tag to say so. Each face has a pose of its
 * own, so one never hides another. */
#pragma once

#include "track/search.h"

/* How the scene must be changed to show a face upright. */
typedef enum {
  SRCIRLS_POSE_UPRIGHT,
  SRCIRLS_POSE_TURNED_RIGHT,
  SRCIRLS_POSE_TURNED_OVER,
  SRCIRLS_POSE_TURNED_LEFT,
  SRCIRLS_POSE_WIDENED,
  SRCIRLS_N_POSES
} SrcirlsPose;

typedef struct {
  SrcirlsDetection face; /* in the scene of its pose */
  SrcirlsPose pose;
} SrcirlsPosedFace;

SrcirlsLuma srcirls_pose_scene (SrcirlsPose pose, const SrcirlsLuma *upright);

/* Where the @box of one scene lies in another scene of the same frame. */
SrcirlsBox srcirls_box_between (
    const SrcirlsLuma *from, const SrcirlsLuma *to, SrcirlsBox box);

/* All zero knows nothing yet. */
typedef struct {
  gboolean fixed; /* the user gave the direction, so no other turn is tried */

  /*< private >*/
  guint searches_left[SRCIRLS_N_POSES]; /* since it last showed a face */
  gboolean begun, settled;              /* a face has been seen well */
  gdouble credit, credited_at;          /* in probes, and seconds */
  guint next_probe, n_due;
  SrcirlsBox moved;
} SrcirlsOrientation;

/* Forgets what was found. */
void srcirls_orientation_reset (SrcirlsOrientation *orientation);

/* The last face in sight has vanished at once, as when the camera is turned:
 * the next search tries the other turns. */
void srcirls_orientation_doubt (SrcirlsOrientation *orientation);

/* Call after each search of @frame by @searcher at @now, with the @upright
 * SrcirlsDetection that it found. Returns those and the faces in other poses,
 * as SrcirlsPosedFace, each in its best pose; or NULL on failure. */
GArray *srcirls_orientation_search (SrcirlsOrientation *orientation,
    SrcirlsDetector *detector, const SrcirlsFrame *frame,
    const SrcirlsSearcher *searcher, const GArray *upright, gdouble now,
    GError **error);
