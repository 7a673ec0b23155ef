/* Joins the pieces of one person's broken tracks. */
#pragma once

#include "identity/appearance.h"

/* @pieces are SrcirlsAppearance of one part each, in the order of their start,
 * from a video of that @duration. Returns the appearances that they make, in
 * that order. Joining gives no piece a name that it lacks. */
GPtrArray *srcirls_join_appearances (
    const GPtrArray *pieces, GstClockTime duration);
