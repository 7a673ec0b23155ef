/* --discover: a folder of pictures for each stranger. */
#pragma once

#include "projection/projection.h"

/* Call before the videos are read. Makes @folder, for its owner alone; one that
 * exists must be empty, since it may hold the names that the user gave. */
gboolean label_discover_prepare (
    const gchar *folder, const SrcirlsProjection *projection, GError **error);

/* Groups and numbers the strangers of @listings, an array of SrcirlsListing. */
gboolean label_discover (
    const gchar *folder, const GPtrArray *listings, GError **error);
