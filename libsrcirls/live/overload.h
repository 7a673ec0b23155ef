/* What each live stream may have when there is too little processor time for
 * all of them. While frames wait too long, the measures follow one another:
 *
 * 1. Every stream is analysed less often, and with fewer views.
 * 2. Frames that no other refers to are not decoded.
 * 3. There are only so many *places*. A stream without one is paused: it has
 *    only its key frames decoded. A visit that is analysed too thinly gets no
 *    name, so it is better to serve some streams well, and take turns.
 *
 * This is the policy alone: it has no clock, thread or lock. Times are seconds.
 */
#pragma once

#include "live/demand.h"
#include "stream/analyser.h"

/* How often srcirls_overload_review() wants to be called. */
#define SRCIRLS_REVIEW_INTERVAL 0.25

typedef struct {
  gdouble
      interval; /* the least time between analysed frames; may be infinite */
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

/* A frame of the stream has been decoded. The stream is @active unless its
 * frames are few anyway, as behind a closed gate. */
SrcirlsAllowance srcirls_overload_allow (SrcirlsOverload *overload,
    SrcirlsShare *share, gdouble now, gboolean active, SrcirlsUrgency urgency);

/* Since the last review, frames have waited for @delay on average, to be
 * decoded and for a worker; and the processors were @busy, from 0 to 1. */
void srcirls_overload_review (
    SrcirlsOverload *overload, gdouble now, gdouble delay, gdouble busy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsOverload, srcirls_overload_free)
