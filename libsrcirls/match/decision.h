/* From a match to a verdict on one view. */
#pragma once

#include "face/face.h"
#include "face/view.h"
#include "match/odds.h"

#define SRCIRLS_DEFAULT_STRANGER_RATE 0.001
#define SRCIRLS_MIN_STRANGER_RATE 1e-9
#define SRCIRLS_MAX_STRANGER_RATE 0.5

typedef struct {
  SrcirlsStatus status;
  SrcirlsReason reason;
  guint32
      label; /* the nearest person; SRCIRLS_LABEL_STRANGER if there is none */
  gdouble score;      /* 0 to 1, a function of the chance alone */
  gdouble chance;     /* the share of strangers who match as well */
  gboolean usable;    /* the view was good enough to count */
  gboolean narrow;    /* it would get no name at a tenth of the stranger rate */
  gboolean unmatched; /* were the view clear, it would be `unknown` */
  SrcirlsMatch match;
} SrcirlsVerdict;

SrcirlsVerdict srcirls_decide (const SrcirlsMatch *match,
    const SrcirlsView *view, SrcirlsOdds odds, gdouble stranger_rate);

/* A half at the default stranger rate, and 0.9 at a hundredth of it. */
gdouble srcirls_score (gdouble chance);
