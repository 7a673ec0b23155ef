/* The files of one video under --output-dir. */
#pragma once

#include "archive/listing.h"
#include "gallery-tools/label/output.h"

/* Always writes the JSON Lines, and those formats that @options ask for. The
 * annotated copy needs @record; pass NULL if the video broke off. */
gboolean label_write_sidecars (const LabelOptions *options,
    const LabelOutput *output, const LabelInput *input,
    const SrcirlsRecord *record, const SrcirlsListing *listing, GError **error);
