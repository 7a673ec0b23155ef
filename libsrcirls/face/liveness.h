/* Tells a live face from a print or a screen, by its colours and surroundings.
 */
#pragma once

#include "face/detector.h"

typedef enum {
  SRCIRLS_LIVENESS_ACCEPTED, /* live, or not tested */
  SRCIRLS_LIVENESS_REJECTED,
  SRCIRLS_LIVENESS_NO_COLOUR, /* grey or of one tint, as infrared is */
} SrcirlsLiveness;

#define SRCIRLS_LIVENESS_NEEDS_COLOUR \
  "liveness needs colour, and the picture is grey or infrared"

/* What is known of one face. All zero is nothing. */
typedef struct {
  SrcirlsLiveness verdict;

  /*< private >*/
  gboolean tested;
  gfloat log_odds; /* that it is live */
  gdouble tested_at;
} SrcirlsLivenessRecord;

/* Finds and compiles the network, on the device of @detector. Without one there
 * are only face crops, which is an error. */
gboolean srcirls_liveness_prepare (SrcirlsDetector *detector, GError **error);

/* Weighs @face as it is at @now, in seconds, into @record, unless that was
 * clearly live a moment ago. Any number of threads may call at once. */
gboolean srcirls_liveness_test (SrcirlsLivenessRecord *record,
    SrcirlsDetector *detector, const SrcirlsLuma *luma,
    const SrcirlsDetection *face, gdouble now, GError **error);

/* The face may be another by now: what spoke for it counts no more. */
void srcirls_liveness_doubt (SrcirlsLivenessRecord *record);
