/* GStreamer's own metas for the faces, for elements that do not know ours:
 * regions of interest and, from GStreamer 1.24, GstAnalytics. */
#pragma once

#include "stream/state.h"

void srcirls_standard_metas_add (GstBuffer *buffer, const SrcirlsState *state);

/* Removes what was added for @state, and leaves other elements' metas. */
void srcirls_standard_metas_remove (
    GstBuffer *buffer, const SrcirlsState *state);
