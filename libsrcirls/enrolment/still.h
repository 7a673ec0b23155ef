/* The people in a photo. */
#pragma once

#include "enrolment/sighting.h"

/* All zero gives the defaults. */
typedef struct {
  gfloat min_face;   /* as for srcirls_locate_faces() */
  gboolean liveness; /* test it, and say so in each view */
} SrcirlsStillOptions;

/* Returns SrcirlsSighting, the most certain first, or NULL on failure. Without
 * a @detector the photo is a face crop. If its faces prove to lie on their side
 * or upside down, @luma is turned so that they stand upright. */
GArray *srcirls_still_sightings (SrcirlsDetector *detector,
    SrcirlsProjection *projection, SrcirlsStillOptions options,
    SrcirlsLuma *luma, GError **error);
