/* The verdicts on a track's views, which its evidence then weighs. */
#pragma once

#include "identity/trace.h"
#include "match/recogniser.h"

/* Sets a vote for each of a track's @count successive @views from number @first
 * on. A poor view that earns no name by itself may get one by its mean with the
 * poor views before it, in which noise cancels. @others are strangers whom the
 * camera has shown. Without a @recogniser nobody is enrolled. */
gboolean srcirls_vote (SrcirlsRecogniser *recogniser,
    const SrcirlsMarkedView *views, guint first, guint count,
    SrcirlsOthers others, SrcirlsVerdict *votes, GError **error);
