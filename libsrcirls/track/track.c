#include "track/track.h"

#include "base/log.h"

SRCIRLS_LOG_CATEGORY ("srcirlstrack", "following faces");

/* A box that the detector moves further may have been on another face. */
#define STEADY_OVERLAP 0.4F

static void
mark_break (SrcirlsTrack *track, const gchar *cause)
{
  GST_DEBUG ("track %u may be someone else's now: %s", track->id, cause);
  track->broken = TRUE;
  srcirls_exposure_clear (&track->exposure);
}

void
srcirls_track_follow (SrcirlsTrack *track, const SrcirlsLuma *upright,
    gdouble elapsed, gboolean fixed)
{
  SrcirlsFollower *follower = &track->follower;
  SrcirlsBox before = follower->box;

  track->scene = srcirls_pose_scene (track->pose, upright);
  track->broken = FALSE;
  track->abrupt = track->visible &&
      !srcirls_follower_step (follower, &track->scene, elapsed);
  if (track->abrupt)
    mark_break (track, "the face changed abruptly");
  if (fixed) {
    follower->box = before;
    follower->velocity = (SrcirlsPoint){ 0 };
  }
  if (track->visible && track->exposed)
    srcirls_exposure_add (&track->exposure, &track->scene, follower->box,
        (SrcirlsPoint){
            follower->box.x - before.x, follower->box.y - before.y },
        elapsed);
  else
    srcirls_exposure_clear (&track->exposure);
}

void
srcirls_track_place (SrcirlsTrack *track, const SrcirlsLuma *upright,
    const SrcirlsPosedFace *seen, gdouble now)
{
  if (track->follower.box.width > 0 &&
      (seen->pose != track->pose ||
          srcirls_box_overlap (seen->face.box, track->follower.box) <
              STEADY_OVERLAP))
    mark_break (track, "the face jumped");
  track->pose = seen->pose;
  track->scene = srcirls_pose_scene (seen->pose, upright);
  track->face = seen->face;
  track->follower.box = seen->face.box;
  track->visible = TRUE;
  track->displaced = FALSE;
  track->detected_at = now;
}

void
srcirls_track_hide (SrcirlsTrack *track)
{
  track->visible = FALSE;
  track->follower.velocity = (SrcirlsPoint){ 0 };
  mark_break (track, "the face is out of sight");
}

SrcirlsBox
srcirls_track_box_in (const SrcirlsTrack *track, const SrcirlsLuma *other)
{
  return srcirls_box_between (&track->scene, other, track->follower.box);
}
