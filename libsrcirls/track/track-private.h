/* The tracker's side of a track: when it wants a view, and what it remembers of
 * its person. Times are the tracker's, in seconds. */
#pragma once

#include "model/likeness.h"
#include "track/scenery.h"
#include "track/track.h"

typedef struct {
  SrcirlsTrack track;

  gboolean abrupt;    /* the face changed abruptly in this frame */
  gboolean displaced; /* another is in its place: only a view brings it back */
  SrcirlsFirstPlace first_place;
  gfloat roll; /* see SrcirlsDetection */
  SrcirlsLivenessRecord liveness;
  gdouble detected_at;
  gdouble listed_at; /* a search last found it; a close look does not count */

  /* The last attempt at a view. */
  gdouble put_off_until; /* the face was not fit for one */
  gdouble viewed_at;
  SrcirlsBox viewed_box;
  SrcirlsPatch viewed_patch;
  guint n_views, n_usable_views, n_clear_views, n_doubtful_views;
  gfloat viewed_quality;
  gdouble fading_chance;
  gboolean improved;    /* on the one before: a second may give a verdict */
  guint n_fading_views; /* due at once, to see a dissolve to its end */
  guint n_views_due;    /* soon, since the face has changed */

  /* Of all usable views together, so that no chain of small steps, as through a
   * dissolve, leads from one person to another. */
  SrcirlsLikeness likeness;
} SrcirlsTrackState;

SrcirlsTrackState *srcirls_track_new (guint id, SrcirlsBox box, gdouble now);
void srcirls_track_free (SrcirlsTrackState *self);

/* Begins a frame: moves the box to where the face is @elapsed seconds on. A
 * @fixed box stays. */
void srcirls_track_follow (SrcirlsTrackState *self, const SrcirlsLuma *luma,
    gdouble elapsed, gboolean fixed);

/* The detector saw the face at @box. */
void srcirls_track_place (SrcirlsTrackState *self, SrcirlsBox box, gdouble now);

/* The detector did not see it. */
void srcirls_track_hide (SrcirlsTrackState *self);

/* Why the track wants a view now, in words for the log, or NULL if it does not.
 * A face that is @small gets one only to check that it is still the same. A
 * @frugal tracker lets a settled track wait. */
const gchar *srcirls_track_wants_view (const SrcirlsTrackState *self,
    gboolean small, gboolean frugal, gdouble now);

/* Whether @face is worth the view that the track wants. */
gboolean srcirls_track_accepts (
    const SrcirlsTrackState *self, const SrcirlsDetection *face, gdouble now);

/* A look was in vain: the next waits a moment. */
void srcirls_track_put_off (SrcirlsTrackState *self, gdouble now);

/* Adds a @view of the present frame, unless it is of someone else. @chance is
 * the share of strangers who are as like the track's person, or negative if the
 * features cannot tell. No later view will settle a doubt of one that is
 * @alone. */
gboolean srcirls_track_take_view (SrcirlsTrackState *self, SrcirlsView *view,
    const SrcirlsModel *model, gdouble chance, gboolean alone, gdouble now);
