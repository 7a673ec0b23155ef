/* --discover: a folder of pictures for each stranger. */
#pragma once

#include "projection/projection.h"

/* Call before the videos are read. Makes @folder, for its owner alone; one that
 * exists must be empty, since it may hold the names that the user gave. */
gboolean label_discover_prepare (
    const gchar *folder, const SrcirlsProjection *projection, GError **error);

/* Groups and numbers the strangers of @videos, an array of LabelVideo. */
gboolean label_discover (
    const gchar *folder, const GPtrArray *videos, GError **error);

/* Where the pictures of group @number go, which counts from 1. */
gchar *label_discover_folder (
    const gchar *folder, guint number, guint n_groups);
