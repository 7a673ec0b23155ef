/* How well strangers match a gallery that has no model behind it, estimated
 * from the gallery's own faces. */
#pragma once

#include "match/matcher.h"

/* Returns what the gallery stores: empty if the projection needs no
 * calibration, or if the faces are too few. In that last case, and only then,
 * @shortfall is set to a sentence for the user. */
GBytes *srcirls_calibration_fit (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, gchar **shortfall, GError **error);

/* The share of strangers who match as well as @match does, above 0 and at most
 * 1. It is 1 if @calibration, which is not trusted, is empty or malformed.
 * @solver is what made @match: the residuals of one solver, or one penalty, are
 * no measure for those of another. */
gdouble srcirls_calibration_chance (GBytes *calibration,
    const SrcirlsSolverParams *solver, const SrcirlsMatch *match);
