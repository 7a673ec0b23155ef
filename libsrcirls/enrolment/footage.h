/* The people in a clip, each with a few sharp and varied views. Its memory does
 * not grow with the clip's length. */
#pragma once

#include "enrolment/sighting.h"
#include "match/recogniser.h"
#include "track/tracker.h"

typedef struct _SrcirlsFootage SrcirlsFootage;

/* As for srcirls_observer_new (). With a @recogniser, which is borrowed, each
 * person is judged as the element would judge their tracks. */
SrcirlsFootage *srcirls_footage_new (SrcirlsDetector *detector,
    SrcirlsProjection *projection, SrcirlsRecogniser *recogniser,
    const SrcirlsTrackerOptions *options);
void srcirls_footage_free (SrcirlsFootage *self);

gboolean srcirls_footage_feed (
    SrcirlsFootage *self, const SrcirlsFrame *frame, GError **error);

/* The size of the scene in which the views lie, and its map to stored pixels.
 */
SrcirlsLuma srcirls_footage_get_geometry (const SrcirlsFootage *self);

/* Ends the clip, and returns its SrcirlsSighting. A person's dominance is
 * summed over the frames that show them. */
GArray *srcirls_footage_finish (SrcirlsFootage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsFootage, srcirls_footage_free)
