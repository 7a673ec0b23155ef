#include <math.h>

#include "stream/track-private.h"

/* A patch's change is a jolt above the first, and above the second too if that
 * is several times what is usual for the track. */
#define CERTAIN_JOLT 0.2F
#define LEAST_JOLT 0.03F
#define JOLT_FACTOR 5.0F

/* Least similarities of a view to the track's earlier ones. */
#define SAME_PERSON 0.3F
#define SAME_PERSON_IN_DOUBT 0.5F
#define SAME_PICTURE_WITHOUT_MODEL 0.8F

/* Beyond this width, growing makes a face no easier to recognise. */
#define AMPLE_WIDTH 80.0F
#define WORTHWHILE_GROWTH 1.12F

/* Seconds between views. */
#define SHORTEST_INTERVAL 0.06
#define LONGEST_INTERVAL 2.0
#define CHANGED_LOOK_INTERVAL 0.3

/* A patch this unlike that of the last view is worth another. */
#define CHANGED_LOOK 0.4F

SrcirlsTrackState *
srcirls_track_new (guint id, SrcirlsBox box, GstClockTime time, gdouble now)
{
  SrcirlsTrackState *self = g_new0 (SrcirlsTrackState, 1);

  self->track = (SrcirlsTrack){
    .id = id, .box = box, .first_seen = time, .last_seen = time, .visible = TRUE
  };
  self->detected_at = now;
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

  box.x += self->velocity.x * seconds;
  box.y += self->velocity.y * seconds;

  gfloat change = srcirls_patch_follow (&self->patch, luma, &box);

  self->jolted = change >
      MIN (CERTAIN_JOLT, LEAST_JOLT + JOLT_FACTOR * self->usual_change);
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
  if (srcirls_box_overlap (box, self->track.box) < 0.4F)
    doubt (self);
  self->track.box = box;
  self->track.visible = TRUE;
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

gboolean
srcirls_track_wants_view (const SrcirlsTrackState *self, gdouble now)
{
  const SrcirlsTrack *track = &self->track;
  gdouble waited = now - self->viewed_at;

  if (self->n_views == 0)
    return TRUE;
  if (track->doubted)
    return self->n_doubtful_views == 0 ||
        waited >= backed_off (self->n_doubtful_views);
  if (waited < SHORTEST_INTERVAL)
    return FALSE;
  if (waited >= CHANGED_LOOK_INTERVAL &&
      srcirls_patch_change (&self->patch, &self->viewed_patch) > CHANGED_LOOK)
    return TRUE;
  if (track->settled)
    return waited >= LONGEST_INTERVAL;
  if (self->viewed_width < AMPLE_WIDTH &&
      track->box.width > WORTHWHILE_GROWTH * self->viewed_width)
    return TRUE;
  return waited >= backed_off (MAX (self->n_usable_views, self->n_views / 2));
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

gboolean
srcirls_track_take_view (
    SrcirlsTrackState *self, SrcirlsView *view, gboolean learned, gdouble now)
{
  SrcirlsTrack *track = &self->track;
  gfloat resemblance = srcirls_track_resemblance (self, view);
  gboolean usable = srcirls_view_is_usable (view);
  gboolean same;

  if (learned)
    same = resemblance >= (track->doubted ? SAME_PERSON_IN_DOUBT : SAME_PERSON);
  else
    same = !track->doubted || resemblance >= SAME_PICTURE_WITHOUT_MODEL;
  same = same || self->n_usable_views == 0;
  if (!same && usable)
    return FALSE;

  track->doubted = !same;
  self->n_doubtful_views = same ? 0 : self->n_doubtful_views + 1;
  self->n_views++;
  self->viewed_at = now;
  self->viewed_width = view->detection.box.width;
  track->fresh = srcirls_view_ref (view);
  if (usable)
    remember (self, view);
  return TRUE;
}
