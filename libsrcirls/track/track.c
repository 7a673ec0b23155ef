#include <math.h>

#include "base/log.h"
#include "track/track-private.h"

SRCIRLS_LOG_CATEGORY ("srcirlstrack", "following faces");

/* A box that the detector moves further may have been on another face. */
#define STEADY_OVERLAP 0.4F

/* Views in a row that neither confirm nor refute, before the track is given up.
 */
#define MAX_DOUBTFUL_VIEWS 3

/* Views after a change, which a new verdict may need. */
#define FOLLOW_UP_VIEWS 2

/* A face of less confidence is half hidden or turned, and waits this many
 * seconds for a better moment. */
#define VIEW_CONFIDENCE 0.75F
#define PATIENCE 0.4
#define PUT_OFF_TIME 0.09

/* Beyond this width, growing makes a face no easier to recognise. */
#define AMPLE_WIDTH 80.0F
#define NEAR_WIDTH 40.0F
#define WORTHWHILE_GROWTH 1.15F

/* Seconds between views. */
#define SECOND_VIEW_INTERVAL 0.03
#define SHORTEST_INTERVAL 0.06
#define LONGEST_INTERVAL 2.0
#define FOLLOW_UP_INTERVAL 0.19
#define ALTERED_INTERVAL 0.19
#define RELAXED_INTERVAL 0.6
#define FRUGAL_INTERVAL 1.0

/* A patch this unlike that of the last view, in a box that has stayed where it
 * was, may be dissolving into another face. */
#define ALTERED_CHANGE 0.1
#define IN_PLACE_OVERLAP 0.6

/* An altered face that is this like its earlier views has only talked or
 * turned. Any other may be a mix of two, whose last change is too slight to
 * notice. */
#define UNMIXED_CHANCE 1e-20

SrcirlsTrackState *
srcirls_track_new (guint id, SrcirlsBox box, gdouble now)
{
  SrcirlsTrackState *self = g_new0 (SrcirlsTrackState, 1);

  self->track.id = id;
  self->track.follower.box = box;
  self->track.visible = TRUE;
  self->track.obstacle = SRCIRLS_REASON_SMALL;
  self->detected_at = self->listed_at = self->viewed_at = now;
  return self;
}

void
srcirls_track_free (SrcirlsTrackState *self)
{
  g_clear_pointer (&self->track.fresh, srcirls_view_unref);
  g_free (self);
}

static void
mark_break (SrcirlsTrackState *self, const gchar *cause)
{
  GST_DEBUG ("track %u may be someone else's now: %s", self->track.id, cause);
  self->track.marks |= SRCIRLS_MARK_BREAK;
  self->track.doubted = self->n_views > 0;
}

void
srcirls_track_follow (SrcirlsTrackState *self, const SrcirlsLuma *luma,
    gdouble elapsed, gboolean fixed)
{
  SrcirlsFollower *follower = &self->track.follower;
  SrcirlsBox before = follower->box;

  g_clear_pointer (&self->track.fresh, srcirls_view_unref);
  self->track.marks = 0;
  self->abrupt =
      self->track.visible && !srcirls_follower_step (follower, luma, elapsed);
  if (self->abrupt)
    mark_break (self, "the face changed abruptly");
  if (fixed) {
    follower->box = before;
    follower->velocity = (SrcirlsPoint){ 0 };
  }
}

void
srcirls_track_place (SrcirlsTrackState *self, SrcirlsBox box, gdouble now)
{
  if (srcirls_box_overlap (box, self->track.follower.box) < STEADY_OVERLAP)
    mark_break (self, "the face jumped");
  self->track.follower.box = box;
  self->track.visible = TRUE;
  self->displaced = FALSE;
  self->detected_at = now;
}

void
srcirls_track_hide (SrcirlsTrackState *self)
{
  self->track.visible = FALSE;
  self->track.follower.velocity = (SrcirlsPoint){ 0 };
  mark_break (self, "the face is out of sight");
}

static gdouble
backed_off (guint n_attempts)
{
  return MIN (ldexp (SHORTEST_INTERVAL, CLAMP ((gint) n_attempts - 1, 0, 8)),
      LONGEST_INTERVAL);
}

/* Several poor views count as one clear one: the most while the face is near
 * enough to be named, and may yet get better by coming nearer. */
static guint
count_attempts (const SrcirlsTrackState *self)
{
  gfloat width = self->track.follower.box.width;

  return MAX (self->n_clear_views,
      self->n_views / (width >= NEAR_WIDTH && width < AMPLE_WIDTH ? 6 : 2));
}

static gboolean
is_altered (const SrcirlsTrackState *self)
{
  const SrcirlsFollower *follower = &self->track.follower;

  return srcirls_box_overlap (follower->box, self->viewed_box) >
      IN_PLACE_OVERLAP &&
      srcirls_patch_change (&follower->patch, &self->viewed_patch) >
      ALTERED_CHANGE;
}

const gchar *
srcirls_track_wants_view (
    const SrcirlsTrackState *self, gboolean small, gboolean frugal, gdouble now)
{
  const SrcirlsTrack *track = &self->track;
  gboolean settled = track->settled != SRCIRLS_STATUS_UNDECIDED;
  gdouble waited = now - self->viewed_at;

  if (now < self->put_off_until ||
      (frugal && settled && waited < FRUGAL_INTERVAL))
    return NULL;
  if (self->n_views == 0)
    return small ? NULL : "it is new";
  if (track->doubted)
    return waited >= backed_off (self->n_doubtful_views) ? "it is in doubt"
                                                         : NULL;
  if (waited >= (track->settled == SRCIRLS_STATUS_UNKNOWN ? RELAXED_INTERVAL
                                                          : ALTERED_INTERVAL) &&
      is_altered (self))
    return "it has altered";
  if (self->n_fading_views > 0 && track->settled != SRCIRLS_STATUS_UNKNOWN &&
      waited >= SHORTEST_INTERVAL)
    return "it may be altering still";
  if (small || settled)
    return waited >= LONGEST_INTERVAL ? "it is due a check" : NULL;
  if (self->n_views == 1 && waited >= SECOND_VIEW_INTERVAL)
    return "a name needs two";
  if (self->improved && waited >= SHORTEST_INTERVAL)
    return "it has become clearer";
  if (self->n_views_due > 0 && waited >= FOLLOW_UP_INTERVAL)
    return "it has changed";
  if (waited >= backed_off (count_attempts (self)))
    return "it has too few";
  return waited >= SHORTEST_INTERVAL && self->viewed_box.width < AMPLE_WIDTH &&
          track->follower.box.width > WORTHWHILE_GROWTH * self->viewed_box.width
      ? "it has grown"
      : NULL;
}

gboolean
srcirls_track_accepts (
    const SrcirlsTrackState *self, const SrcirlsDetection *face, gdouble now)
{
  return face->confidence >= VIEW_CONFIDENCE ||
      now - self->viewed_at >= PATIENCE ||
      (!self->track.doubted && is_altered (self));
}

void
srcirls_track_put_off (SrcirlsTrackState *self, gdouble now)
{
  self->put_off_until = now + PUT_OFF_TIME;
  self->track.obstacle = SRCIRLS_REASON_UNCLEAR;
}

static SrcirlsIdentity
identity_of (const SrcirlsTrackState *self, const SrcirlsView *view,
    gdouble chance, gboolean alone)
{
  gboolean followed = !self->track.doubted;

  if (self->n_usable_views == 0)
    return SRCIRLS_IDENTITY_SAME;
  if (chance < 0)
    return followed ? SRCIRLS_IDENTITY_SAME : SRCIRLS_IDENTITY_OTHER;

  SrcirlsIdentity identity =
      srcirls_judge_identity (chance, followed, srcirls_view_is_clear (view));
  gboolean last_try = alone ||
      (self->n_doubtful_views + 1 >= MAX_DOUBTFUL_VIEWS &&
          srcirls_view_is_usable (view));

  return identity == SRCIRLS_IDENTITY_UNSURE && last_try
      ? SRCIRLS_IDENTITY_OTHER
      : identity;
}

gboolean
srcirls_track_take_view (SrcirlsTrackState *self, SrcirlsView *view,
    const SrcirlsModel *model, gdouble chance, gboolean alone, gdouble now)
{
  static const gchar *const words[] = {
    [SRCIRLS_IDENTITY_SAME] = "the same person",
    [SRCIRLS_IDENTITY_UNSURE] = "perhaps someone else",
    [SRCIRLS_IDENTITY_OTHER] = "someone else",
  };
  SrcirlsTrack *track = &self->track;
  gboolean was_doubted = track->doubted, altered = is_altered (self);
  SrcirlsIdentity identity = identity_of (self, view, chance, alone);

  GST_DEBUG ("track %u: view %u, %.0f pixels wide, confidence %.2f: %s "
             "(chance %.2g)",
      track->id, self->n_views + 1, view->detection.box.width,
      view->detection.confidence, words[identity], chance);
  if (identity == SRCIRLS_IDENTITY_OTHER)
    return FALSE;

  track->fresh = srcirls_view_ref (view);
  track->marks |= SRCIRLS_MARK_VIEWED | (alone ? SRCIRLS_MARK_ALONE : 0) |
      (altered ? SRCIRLS_MARK_ALTERED : 0);
  track->doubted = identity == SRCIRLS_IDENTITY_UNSURE;
  if (track->marks & SRCIRLS_MARK_ALTERED || was_doubted)
    self->n_views_due = FOLLOW_UP_VIEWS;
  else if (self->n_views_due > 0)
    self->n_views_due--;

  gfloat quality = view->strength * view->detection.confidence;

  self->improved = quality > WORTHWHILE_GROWTH * self->viewed_quality;
  self->viewed_quality = quality;
  /* In a dissolve each view is the least like the earlier ones yet. */
  if (self->n_fading_views > 0) {
    altered |= chance > self->fading_chance;
    self->fading_chance = MAX (self->fading_chance, chance);
    self->n_fading_views--;
    track->marks |= SRCIRLS_MARK_ALTERED;
  } else {
    self->fading_chance = chance;
  }
  if (altered && !was_doubted && chance > UNMIXED_CHANCE)
    self->n_fading_views = FOLLOW_UP_VIEWS;
  self->n_views++;
  self->viewed_at = now;
  self->viewed_box = view->detection.box;
  self->n_doubtful_views = track->doubted ? self->n_doubtful_views + 1 : 0;
  if (chance >= 0 && chance <= SRCIRLS_CHANCE_SAME_PERSON)
    track->marks |= SRCIRLS_MARK_FAMILIAR;
  if (track->doubted || chance < 0)
    track->marks |= SRCIRLS_MARK_BREAK;
  if (!track->doubted && srcirls_view_is_usable (view)) {
    self->n_usable_views++;
    self->n_clear_views += srcirls_view_is_clear (view);
    srcirls_likeness_add (&self->likeness, model, view->feature);
  }
  return TRUE;
}
