/* Makes one record of the parts of a video that were analysed apart. */
#pragma once

#include "label/analysis/record.h"

/* Appends what @later holds from @seam on, which is the time of a frame.
 * @record ends just before that frame. @later should begin somewhat earlier: a
 * face that both have in one place before the seam keeps one trace. */
void srcirls_record_stitch (
    SrcirlsRecord *record, const SrcirlsRecord *later, GstClockTime seam);
