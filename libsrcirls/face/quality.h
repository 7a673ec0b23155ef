/* How good a view is, as one number with a reason. It starts from the model's
 * rating of the crop, and falls for what the model cannot see or tends to miss:
 * pose, blur, size and the detector's doubt. */
#pragma once

#include "face/detector.h"
#include "face/face.h"
#include "model/cohort.h"

/* What a view is good for. Each grade includes those below it. */
typedef enum {
  SRCIRLS_GRADE_USELESS,
  SRCIRLS_GRADE_WEAK,  /* it may get a name, if it matches well enough */
  SRCIRLS_GRADE_FAIR,  /* it tells people apart */
  SRCIRLS_GRADE_GOOD,  /* it may be enrolled */
  SRCIRLS_GRADE_CLEAR, /* if it matches nobody, it shows a stranger */
} SrcirlsGrade;

/* The quality of an ordinary good photo. */
#define SRCIRLS_USUAL_QUALITY 1.3F

SrcirlsGrade srcirls_grade_of (gfloat quality);

/* The quality of the @crop of a @face: 1 is just good enough to enrol. Without
 * a model's @rating, it is the most that the crop could have. @weakness is set
 * to the likeliest cause, should the view not be clear. */
gfloat srcirls_estimate_quality (const SrcirlsDetection *face,
    const SrcirlsImage *crop, const SrcirlsQuality *rating,
    SrcirlsReason *weakness);
