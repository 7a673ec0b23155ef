/* The files of one video under --output-dir. */
#pragma once

#include "label/output.h"
#include "label/video.h"

/* Always writes the JSON Lines, and those formats that @options ask for. A
 * video that broke off gets no annotated or blurred copy. */
gboolean label_write_sidecars (const LabelOptions *options,
    const LabelOutput *output, const LabelVideo *video, GError **error);

/* @format is the name of a SrcirlsMarkerFormat. */
void label_format_markers (
    GString *out, const LabelVideo *video, const gchar *format);
