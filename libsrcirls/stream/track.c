#include <math.h>

#include "stream/track-private.h"

/* A patch's change is a jolt when it passes this, plus a multiple of what is
 * usual for the track. Two people's faces mostly differ by 0.18 or more. */
#define LEAST_JOLT 0.09F
#define JOLT_FACTOR 2.0F
#define CERTAIN_JOLT 0.3F

/* Between frames this many seconds apart, no change can be called usual. */
#define SLOW_FRAME_TIME 0.11

/* Seconds for which a face is taken to keep its velocity. */
#define MAX_PREDICTION 0.25F

/* A box that the detector moves further may have been on another face. */
#define STEADY_OVERLAP 0.4F

/* Least similarities of a view to the track's earlier ones. */
#define SAME_PERSON 0.3F
#define SAME_PERSON_POORLY_SEEN 0.15F
#define SAME_PERSON_IN_DOUBT 0.45F
#define OTHER_PERSON_IN_DOUBT 0.38F

/* Views in a row that neither confirm nor refute, before the track is given up.
 */
#define MAX_DOUBTFUL_VIEWS 3

/* A face of less confidence is half hidden or turned, and waits this many
 * seconds for a better moment. */
#define VIEW_CONFIDENCE 0.85F
#define PATIENCE 1.0
#define PUT_OFF_TIME 0.09

/* Beyond this width, growing makes a face no easier to recognise. */
#define AMPLE_WIDTH 80.0F
#define WORTHWHILE_GROWTH 1.15F

/* Seconds between views. */
#define SHORTEST_INTERVAL 0.06
#define RELAXED_INTERVAL 0.6
#define LONGEST_INTERVAL 2.0
#define CHANGED_LOOK_INTERVAL 0.4

/* A patch this unlike that of the last view is worth another. */
#define CHANGED_LOOK 0.15F
#define IN_PLACE_OVERLAP 0.7F

SrcirlsTrackState *
srcirls_track_new (guint id, SrcirlsBox box, gdouble now)
{
  SrcirlsTrackState *self = g_new0 (SrcirlsTrackState, 1);

  self->track = (SrcirlsTrack){ .id = id, .box = box, .visible = TRUE };
  self->detected_at = self->listed_at = self->viewed_at = now;
  return self;
}

void
srcirls_track_free (SrcirlsTrackState *self)
{
  g_clear_pointer (&self->track.fresh, srcirls_view_unref);
  for (gsize i = 0; i < SRCIRLS_TRACK_MEMORY; i++)
    g_clear_pointer (&self->memory[i], srcirls_view_unref);
  g_free (self);
}

static void
doubt (SrcirlsTrackState *self)
{
  /* With no views there is nobody to confuse it with. */
  if (self->n_usable_views > 0)
    self->track.doubted = TRUE;
}

void
srcirls_track_follow (SrcirlsTrackState *self, const SrcirlsLuma *luma,
    gdouble elapsed, gboolean fixed)
{
  SrcirlsBox before = self->track.box, box = before;
  gfloat seconds = (gfloat) elapsed;

  self->jolted = FALSE;
  if (!self->track.visible)
    return;

  box.x += self->velocity.x * MIN (seconds, MAX_PREDICTION);
  box.y += self->velocity.y * MIN (seconds, MAX_PREDICTION);

  gfloat change = srcirls_patch_follow (&self->patch, luma, &box);

  gfloat allowance =
      elapsed < SLOW_FRAME_TIME ? JOLT_FACTOR * self->usual_change : 0;

  self->jolted = change > MIN (CERTAIN_JOLT, LEAST_JOLT + allowance);
  self->usual_change +=
      0.25F * (MIN (change, CERTAIN_JOLT) - self->usual_change);
  if (self->jolted)
    doubt (self);
  if (fixed)
    return;

  self->track.box = box;
  self->velocity.x += 0.5F * ((box.x - before.x) / seconds - self->velocity.x);
  self->velocity.y += 0.5F * ((box.y - before.y) / seconds - self->velocity.y);
}

void
srcirls_track_place (SrcirlsTrackState *self, SrcirlsBox box, gdouble now)
{
  if (srcirls_box_overlap (box, self->track.box) < STEADY_OVERLAP)
    doubt (self);
  self->track.box = box;
  self->track.visible = TRUE;
  self->displaced = FALSE;
  self->detected_at = now;
}

void
srcirls_track_hide (SrcirlsTrackState *self)
{
  self->track.visible = FALSE;
  self->velocity = (SrcirlsPoint){ 0 };
  doubt (self);
}

static gdouble
backed_off (guint n_attempts)
{
  return MIN (ldexp (SHORTEST_INTERVAL, CLAMP ((gint) n_attempts - 1, 0, 8)),
      LONGEST_INTERVAL);
}

/* A face that changes without moving may be dissolving into another. */
static gboolean
changed_in_place (const SrcirlsTrackState *self)
{
  return srcirls_box_overlap (self->track.box, self->viewed_box) >
      IN_PLACE_OVERLAP &&
      srcirls_patch_change (&self->patch, &self->viewed_patch) > CHANGED_LOOK;
}

gboolean
srcirls_track_wants_view (const SrcirlsTrackState *self, gdouble now)
{
  const SrcirlsTrack *track = &self->track;
  gdouble waited = now - self->viewed_at;
  gdouble interval = backed_off (MAX (self->n_usable_views, self->n_views / 2));

  if (now < self->put_off_until)
    return FALSE;
  if (self->n_views == 0)
    return TRUE;
  if (track->doubted)
    return waited >= backed_off (self->n_doubtful_views);
  if (waited >= CHANGED_LOOK_INTERVAL && changed_in_place (self))
    return TRUE;
  if (track->pace == SRCIRLS_PACE_SETTLED)
    return waited >= LONGEST_INTERVAL;
  if (track->pace == SRCIRLS_PACE_RECHECK)
    return waited >= CHANGED_LOOK_INTERVAL;
  if (track->pace == SRCIRLS_PACE_SOON)
    interval = backed_off (self->n_views / 4);
  if (track->pace == SRCIRLS_PACE_RELAXED)
    interval = MAX (interval, RELAXED_INTERVAL);
  return waited >= interval ||
      (waited >= SHORTEST_INTERVAL && self->viewed_box.width < AMPLE_WIDTH &&
          track->box.width > WORTHWHILE_GROWTH * self->viewed_box.width);
}

gboolean
srcirls_track_accepts (
    const SrcirlsTrackState *self, const SrcirlsDetection *face, gdouble now)
{
  return face->confidence >= VIEW_CONFIDENCE ||
      now - self->viewed_at >= PATIENCE;
}

void
srcirls_track_put_off (SrcirlsTrackState *self, gdouble now)
{
  self->put_off_until = now + PUT_OFF_TIME;
}

gfloat
srcirls_track_resemblance (
    const SrcirlsTrackState *self, const SrcirlsView *view)
{
  gfloat greatest = -1;

  for (gsize i = 0; i < SRCIRLS_TRACK_MEMORY && self->memory[i]; i++)
    greatest =
        fmaxf (greatest, srcirls_view_similarity (self->memory[i], view));
  return greatest;
}

static void
remember (SrcirlsTrackState *self, SrcirlsView *view)
{
  SrcirlsView **oldest =
      &self->memory[self->n_usable_views++ % SRCIRLS_TRACK_MEMORY];

  g_clear_pointer (oldest, srcirls_view_unref);
  *oldest = srcirls_view_ref (view);
}

typedef enum {
  SAME,
  UNSURE,
  OTHER
} Identity;

static Identity
identity_of (
    const SrcirlsTrackState *self, const SrcirlsView *view, gboolean learned)
{
  gfloat resemblance = srcirls_track_resemblance (self, view);
  gboolean doubted = self->track.doubted;

  if (self->n_usable_views == 0)
    return SAME;
  if (!learned)
    return doubted ? OTHER : SAME; /* its features cannot settle a doubt */
  if (resemblance >= (doubted ? SAME_PERSON_IN_DOUBT : SAME_PERSON))
    return SAME;
  if (srcirls_view_is_clear (view) &&
      resemblance < (doubted ? OTHER_PERSON_IN_DOUBT : SAME_PERSON))
    return OTHER;
  if (!doubted && resemblance >= SAME_PERSON_POORLY_SEEN)
    return SAME;
  return self->n_doubtful_views + 1 >= MAX_DOUBTFUL_VIEWS &&
          srcirls_view_is_usable (view)
      ? OTHER
      : UNSURE;
}

gboolean
srcirls_track_take_view (SrcirlsTrackState *self, SrcirlsView *view,
    gboolean learned, gboolean still, gdouble now)
{
  SrcirlsTrack *track = &self->track;
  Identity identity = identity_of (self, view, learned);

  if (identity == OTHER || (identity == UNSURE && still))
    return FALSE;

  self->n_views++;
  self->viewed_at = now;
  self->viewed_box = view->detection.box;
  track->resumed = track->doubted;
  track->doubted = identity == UNSURE;
  self->n_doubtful_views = track->doubted ? self->n_doubtful_views + 1 : 0;
  if (track->doubted)
    return TRUE;

  track->fresh = srcirls_view_ref (view);
  if (srcirls_view_is_usable (view))
    remember (self, view);
  return TRUE;
}
