/* --xmp: the names, in a sidecar that photo managers read. */
#pragma once

#include "label/output.h"
#include "label/video.h"

/* Writes the sidecar at @path: regions for a photo, and the people for a video.
 * It keeps what is there already; a new one starts from the input's own XMP. A
 * photo's record must still have its traces. */
gboolean label_write_xmp (const LabelOutput *output, const gchar *path,
    const LabelVideo *video, GError **error);
