/* A copy of a video with the boxes and names drawn in. */
#pragma once

#include "label/video.h"

/* As label_copy (). */
gboolean label_annotate (
    const LabelVideo *video, guint threads, gint fd, GError **error);
