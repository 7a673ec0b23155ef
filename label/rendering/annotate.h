/* A copy of a video with the boxes and names drawn in. */
#pragma once

#include "label/video.h"

/* Writes an upright MP4 with all of the sound to @fd, a file that is empty.
 * Advances the progress bar by up to the input's weight. */
gboolean label_annotate (
    const LabelVideo *video, guint threads, gint fd, GError **error);
