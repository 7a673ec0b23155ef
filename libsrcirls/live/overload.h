/* What each live stream may have when there is too little processor time for
 * all of them.
 *
 * As soon as frames wait, all streams are analysed frugally. If frames are late
 * all the same, the measured cost of a stream tells how many fit. That many are
 * served, in the order of their claims. The others are paused: only their key
 * frames are decoded. A visit that is analysed too thinly gets no name, so it
 * is better to serve some streams well than all of them badly.
 *
 * This is the policy alone: it has no clock, thread or lock. Times are seconds.
 */
#pragma once

#include "live/demand.h"
#include "stream/analyser.h"

/* How often srcirls_overload_review() wants to be called. */
#define SRCIRLS_REVIEW_INTERVAL 0.25

typedef struct {
  gdouble interval;       /* least between analysed frames; may be infinite */
  gdouble usual_interval; /* what that would be without overload */
  gboolean frugal;        /* for SrcirlsFrame */
  SrcirlsShed shed;
  gboolean overloaded; /* it is no passing hiccup, so the user should know */
} SrcirlsAllowance;

typedef struct _SrcirlsOverload SrcirlsOverload;
typedef struct _SrcirlsShare SrcirlsShare;

SrcirlsOverload *srcirls_overload_new (guint n_workers);
void srcirls_overload_free (SrcirlsOverload *overload);

/* A stream's share lasts until it is removed, or @overload is freed. */
SrcirlsShare *srcirls_overload_add (SrcirlsOverload *overload);
void srcirls_overload_remove (SrcirlsOverload *overload, SrcirlsShare *share);

/* A frame of the stream has been decoded, or a paused stream's key frame has
 * shown a face. The stream is @active unless its frames are few anyway, as
 * behind a closed gate. */
SrcirlsAllowance srcirls_overload_allow (SrcirlsOverload *overload,
    SrcirlsShare *share, gdouble now, gboolean active, SrcirlsUrgency urgency);

/* Since the last review, frames have waited for @delay on average, to be
 * decoded and for a worker; and the processors were @busy, from 0 to 1. */
void srcirls_overload_review (
    SrcirlsOverload *overload, gdouble now, gdouble delay, gdouble busy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsOverload, srcirls_overload_free)
