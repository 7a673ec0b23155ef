/* Finds the faces that a plain search cannot see: those of a camera that is
 * turned, or whose picture is squeezed to half its width, with no tag to say
 * so; and heads that are rolled. */
#pragma once

#include "face/detector.h"
#include "projection/projection.h"
#include "track/frame.h"

/* How a stream's frames must be changed to show upright faces. */
typedef struct {
  guint quarter_turns; /* clockwise */
  gboolean widened;
} SrcirlsPose;

/* All zero follows the stream's tag, and knows nothing yet. */
typedef struct {
  gboolean fixed; /* to @direction, whatever the tag and the faces say */
  GstVideoOrientationMethod direction;

  /*< private >*/
  SrcirlsPose pose;
  guint support; /* for the pose, from the faces seen in it */
  gboolean begun;
  gdouble credit, credited_at; /* in probes, and seconds */
  guint next_probe, n_due;
  SrcirlsBox moved, last_witness, last_objector; /* in stored pixels */
} SrcirlsOrientation;

/* Forgets what was found. */
void srcirls_orientation_reset (SrcirlsOrientation *orientation);

/* The scene to search, of a frame that is turned as its tag says. */
SrcirlsLuma srcirls_orientation_apply (
    const SrcirlsOrientation *orientation, const SrcirlsLuma *tagged);

/* Call after each search of such a scene at @now, with the box in which it has
 * @moved and the @faces found. Adds rolled faces to them. Sets @changed if the
 * scene must be made anew. */
gboolean srcirls_orientation_probe (SrcirlsOrientation *orientation,
    SrcirlsDetector *detector, SrcirlsProjection *projection,
    const SrcirlsFrame *frame, SrcirlsBox moved, gdouble now, GArray *faces,
    gboolean *changed, GError **error);
