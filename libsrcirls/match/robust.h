/* Matching for faces that are partly covered or corrupted, on the stored crops.
 * Immutable; any number of threads may call at once. */
#pragma once

#include "face/view.h"
#include "gallery/gallery.h"
#include "match/matcher.h"

typedef struct _SrcirlsRobust SrcirlsRobust;

/* @gallery must be open to SRCIRLS_GALLERY_CROPS, and outlive the result. */
SrcirlsRobust *srcirls_robust_new (
    const SrcirlsGallery *gallery, GError **error);
void srcirls_robust_free (SrcirlsRobust *robust);

/* Revises the ordinary @match of @view, and its @chance: the share of strangers
 * who match as well. Both stay as they are unless the pixels give better
 * evidence. Then @match holds the two people whom the pixels favour, the best
 * with a residual of 0 and the rival of 1, and @chance alone tells how sure
 * that is. It does nothing for one person, or crops under 8 pixels a side. */
void srcirls_robust_revise (SrcirlsRobust *robust, const SrcirlsView *view,
    SrcirlsMatch *match, gdouble *chance);
