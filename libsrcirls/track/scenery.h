/* Tells a face that is part of a fixed camera's scene, such as a portrait on
 * the wall, from a person.
 *
 * A face is scenery if it is small, was there when the stream began, and has
 * not stirred since. One that came later becomes scenery after a minute in
 * which it never left its first place. Neither holds in a picture that has no
 * noise or motion anywhere: that is a photo or a slide. */
#pragma once

#include "track/patch.h"

/* Seconds of rest after which a face that came later is scenery. */
#define SRCIRLS_SCENERY_REST 60

/* All zero before the first frame. */
typedef struct {
  SrcirlsImage *background; /* the first frame */
  GArray *places; /* SrcirlsFirstPlace of the faces that have proved scenery */
  SrcirlsImage *thumbnail; /* at the last check */
  gdouble checked_at;
  guint64 n_frames;
  guint n_changes;             /* checks at which the picture had changed */
  gboolean classified, frozen; /* as a camera's picture, or as a photo */
} SrcirlsScenery;

/* Where a track's face was first seen. All zero before that. */
typedef struct {
  SrcirlsBox box;
  SrcirlsPatch patch;
  gboolean in_background, stirred;
  gboolean proved; /* it has been scenery for a while */
  gdouble seen_at;
  guint at_rest_since; /* a value of n_changes */
  guint rest;          /* seconds since then in which the picture changed */
} SrcirlsFirstPlace;

void srcirls_scenery_reset (SrcirlsScenery *self);

/* What is kept of a stream's @first frame. The caller frees it. */
SrcirlsImage *srcirls_scenery_copy_background (const SrcirlsLuma *first);

/* Call for each frame, before the next function. @now is in seconds. @opening
 * is the background if the stream began before these frames, or else NULL.
 * Returns whether the picture has just proved to be a photo: ask again of every
 * face then. */
gboolean srcirls_scenery_step (SrcirlsScenery *self, const SrcirlsLuma *luma,
    const SrcirlsImage *opening, gdouble now);

/* Whether the face that was detected at @box is scenery. The first frame's
 * faces are held for it until the picture proves to be a photo, unless that
 * frame is a @still. */
gboolean srcirls_scenery_holds (SrcirlsScenery *self, SrcirlsFirstPlace *place,
    const SrcirlsLuma *luma, SrcirlsBox box, gboolean still, gdouble now);
