/* From a record to who appears in it. */
#pragma once

#include "label/analysis/listing.h"
#include "match/recogniser.h"

/* Without a @recogniser everyone is a stranger, and the views must be of the
 * `learned` projection. The listing borrows its names from @recogniser. */
SrcirlsListing *srcirls_judge_record (SrcirlsRecogniser *recogniser,
    const gchar *file, const SrcirlsRecord *record, GError **error);
