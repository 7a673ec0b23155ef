/* Runs an analyser beside a live stream. The stream never waits: a frame that
 * comes while the analyser is busy is not analysed, and each frame carries the
 * latest result. Call from one thread at a time. */
#pragma once

#include "stream/analyser.h"

typedef struct _SrcirlsLive SrcirlsLive;

/* @analyser belongs to a thread of ours until srcirls_live_free(). */
SrcirlsLive *srcirls_live_new (SrcirlsAnalyser *analyser);
void srcirls_live_free (SrcirlsLive *live);

/* As srcirls_analyser_step(), but the state is of an earlier frame. Only a
 * still picture, which has no other like it, is waited for. @video is what
 * @frame reads. */
SrcirlsState *srcirls_live_step (SrcirlsLive *live, const SrcirlsFrame *frame,
    const GstVideoFrame *video, GError **error);

/* Ends all tracks, and drops any result still on its way. */
void srcirls_live_reset (SrcirlsLive *live);
