/* From the traces of a video to who appears in it. */
#pragma once

#include "identity/appearance.h"
#include "identity/trace.h"
#include "match/recogniser.h"

/* Returns the SrcirlsAppearance of @traces, an array of SrcirlsTrace, in the
 * order of their start; or NULL on failure. They borrow their names from
 * @recogniser. Without one everyone is a stranger, and the views must be of the
 * default model. */
GPtrArray *srcirls_replay_traces (SrcirlsRecogniser *recogniser,
    const GPtrArray *traces, GstClockTime duration, GError **error);
