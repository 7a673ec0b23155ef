/* The tracker's side of a track: how it moves, when it wants a view, and
 * whether a view is still of the same person. Times are the tracker's, in
 * seconds. */
#pragma once

#include "stream/patch.h"
#include "stream/track.h"

#define SRCIRLS_TRACK_MEMORY 6

typedef struct {
  SrcirlsTrack track;

  SrcirlsPoint velocity; /* pixels a second */
  SrcirlsPatch patch;    /* from the last frame */
  gfloat usual_change;   /* of the patch from one frame to the next */
  gboolean jolted;       /* this frame's change was out of the ordinary */
  gboolean
      displaced; /* someone else is where it was: only a view brings it back */
  gdouble detected_at;
  gdouble listed_at; /* a search last found it; a close look does not count */

  /* The last attempt at a view. */
  gdouble put_off_until; /* the face was not fit for one */
  gdouble viewed_at;
  SrcirlsBox viewed_box;
  SrcirlsPatch viewed_patch;
  guint n_views, n_usable_views, n_doubtful_views;

  SrcirlsView *memory[SRCIRLS_TRACK_MEMORY]; /* the latest usable views */
} SrcirlsTrackState;

SrcirlsTrackState *srcirls_track_new (guint id, SrcirlsBox box, gdouble now);
void srcirls_track_free (SrcirlsTrackState *self);

/* Moves the box to where the face is @elapsed seconds on. A @fixed box stays.
 */
void srcirls_track_follow (SrcirlsTrackState *self, const SrcirlsLuma *luma,
    gdouble elapsed, gboolean fixed);

/* The detector saw the face at @box. */
void srcirls_track_place (SrcirlsTrackState *self, SrcirlsBox box, gdouble now);

/* The detector did not see it. */
void srcirls_track_hide (SrcirlsTrackState *self);

gboolean srcirls_track_wants_view (const SrcirlsTrackState *self, gdouble now);

/* Whether @face is worth the view that the track wants. */
gboolean srcirls_track_accepts (
    const SrcirlsTrackState *self, const SrcirlsDetection *face, gdouble now);

/* A look was in vain: the next waits a moment. */
void srcirls_track_put_off (SrcirlsTrackState *self, gdouble now);

/* Adds a @view of the present frame, unless it is of someone else. @learned
 * tells that features compare as embeddings do, and @still that no later view
 * will settle a doubt. */
gboolean srcirls_track_take_view (SrcirlsTrackState *self, SrcirlsView *view,
    gboolean learned, gboolean still, gdouble now);

/* The greatest similarity of @view to those remembered, or -1 if there are
 * none. */
gfloat srcirls_track_resemblance (
    const SrcirlsTrackState *self, const SrcirlsView *view);
