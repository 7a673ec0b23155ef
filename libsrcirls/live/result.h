/* What the analysis of one live frame gave, carried over to the frames after
 * it. Each face is followed in those, so that its name does not outlast a cut.
 */
#pragma once

#include "stream/analyser.h"

typedef struct _SrcirlsResult SrcirlsResult;

/* Takes @state, which @analyser has just given for @frame. @taken_at is when
 * that came, by srcirls_monotonic_time(). */
SrcirlsResult *srcirls_result_new (SrcirlsState *state,
    const SrcirlsAnalyser *analyser, const SrcirlsFrame *frame,
    gdouble taken_at);
void srcirls_result_free (SrcirlsResult *result);

/* Takes over the verdicts of @earlier, which no frame has carried, that @result
 * does not repeat. Events come of the frames, and none may be lost. */
void srcirls_result_inherit (
    SrcirlsResult *result, const SrcirlsResult *earlier);

/* The state of @frame: the analysed one, if it is @own, or else a later one
 * than any that @result was carried to before. */
SrcirlsState *srcirls_result_carry (SrcirlsResult *result,
    const SrcirlsFrame *frame, gboolean own, gdouble now);
