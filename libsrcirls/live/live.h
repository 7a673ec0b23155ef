/* Has the scheduler's workers analyse a live stream. The stream does not wait:
 * its frames are copied to a short queue, and each carries the latest result.
 * Call from one thread at a time. */
#pragma once

#include "live/demand.h"
#include "stream/analyser.h"

typedef struct _SrcirlsLive SrcirlsLive;

typedef struct {
  guint64 analysed;
  guint64 skipped;     /* frames not analysed, for lack of time */
  guint64 undecoded;   /* frames that the gate has left out, for lack of time */
  gdouble seconds;     /* of processor time, analysing */
  gboolean overloaded; /* see SrcirlsAllowance */
} SrcirlsLiveStats;

/* The workers use @analyser and @demand until srcirls_live_free(). */
SrcirlsLive *srcirls_live_new (
    SrcirlsAnalyser *analyser, SrcirlsDemand *demand);
void srcirls_live_free (SrcirlsLive *live);

/* As srcirls_analyser_step(), but the state comes of an earlier frame, and has
 * the time at which this one arrived. Only a frame that comes long after the
 * last waits for its own result. @video is what @frame reads. */
SrcirlsState *srcirls_live_step (SrcirlsLive *live, const SrcirlsFrame *frame,
    const GstVideoFrame *video, GError **error);

/* Ends all tracks, and drops any result still on its way. */
void srcirls_live_reset (SrcirlsLive *live);

SrcirlsLiveStats srcirls_live_get_stats (SrcirlsLive *live);
