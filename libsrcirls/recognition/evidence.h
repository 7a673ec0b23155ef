/* From the verdicts on one track's views to a verdict on the track. */
#pragma once

#include "recognition/decision.h"

/* A match that fewer strangers reach hints at the person. */
#define SRCIRLS_SUGGESTIVE_CHANCE 0.005

/* @verdicts are in the order of time. A name, and `unknown` too, needs several
 * views that agree, unless the track is from a @still picture. With no verdict
 * at all it is undecided, with the label SRCIRLS_LABEL_STRANGER. */
SrcirlsVerdict srcirls_weigh_verdicts (
    const SrcirlsVerdict *verdicts, guint count, gboolean still);
