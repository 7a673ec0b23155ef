/* Each frame, faces are followed by their patches, which costs next to nothing.
 * A few times a second the searcher looks for new faces, and the detector
 * corrects the boxes. */
#include "track/tracker.h"

#include <math.h>

#include "base/limits.h"
#include "base/log.h"
#include "face/inspect.h"
#include "face/scan.h"
#include "image/artefacts.h"

SRCIRLS_LOG_CATEGORY ("srcirlstrack", "following faces");

/* In seconds. */
#define SEARCH_INTERVAL 0.2
#define TIME_TOLERANCE 0.005 /* containers round their timestamps */
#define MAX_MISLAID_TIME 0.7 /* a hidden track is expected where it was */
#define MAX_UNDETECTED_TIME 0.45
#define MAX_TIME_WITHOUT_REGION 0.6
#define USUAL_FRAME_TIME (1.0 / 30)

/* In smallest faces. */
#define MIN_TRACK_WIDTH 0.75F

#define MIN_NEW_CONFIDENCE 0.7F
#define GLIMPSE_CONFIDENCE 0.5F

/* A detection and a track whose centres are further apart, in face widths, are
 * not the same face. */
#define MAX_DISTANCE 1.0F

struct _SrcirlsTracker {
  SrcirlsDetector *detector;
  SrcirlsTrackerOptions options;
  GDestroyNotify forget;
  SrcirlsOrientation orientation;
  SrcirlsSearcher searcher;
  SrcirlsScenery scenery;
  guint last_id;

  SrcirlsTracking state;
  SrcirlsFrame frame;         /* the present one, showing the upright scene */
  SrcirlsArtefacts artefacts; /* the usual ones */
  GstClockTime last_time;
  gdouble next_search;
};

SrcirlsTracker *
srcirls_tracker_new (SrcirlsDetector *detector,
    const SrcirlsTrackerOptions *options, GDestroyNotify forget)
{
  SrcirlsTracker *self = g_new0 (SrcirlsTracker, 1);

  self->options = *options;
  self->forget = forget;
  self->searcher.min_face = options->min_face;
  self->orientation.fixed = options->has_direction;
  self->state.tracks = g_ptr_array_new_with_free_func (g_free);
  srcirls_tracker_set_detector (self, detector);
  return self;
}

void
srcirls_tracker_free (SrcirlsTracker *tracker)
{
  srcirls_tracker_set_detector (tracker, NULL);
  g_ptr_array_unref (tracker->state.tracks);
  g_free (tracker);
}

void
srcirls_tracker_set_detector (
    SrcirlsTracker *tracker, SrcirlsDetector *detector)
{
  gfloat chosen = tracker->options.min_face;

  srcirls_tracker_reset (tracker);
  g_clear_pointer (&tracker->detector, srcirls_detector_unref);
  tracker->state.min_face = 0;
  if (detector) {
    tracker->detector = srcirls_detector_ref (detector);
    tracker->state.min_face = chosen > 0 ? chosen : SRCIRLS_USUAL_MIN_FACE;
  }
}

static SrcirlsTrack *
track_at (const SrcirlsTracker *self, guint index)
{
  return self->state.tracks->pdata[index];
}

static void
end_track (SrcirlsTracker *self, guint index)
{
  SrcirlsTrack *track = track_at (self, index);

  GST_DEBUG ("track %u ends", track->id);
  if (track->data)
    self->forget (track->data);
  srcirls_exposure_clear (&track->exposure);
  g_ptr_array_remove_index (self->state.tracks, index);
}

static void
forget_scene (SrcirlsTracker *self)
{
  while (self->state.tracks->len > 0)
    end_track (self, 0);
  srcirls_searcher_reset (&self->searcher);
  srcirls_scenery_reset (&self->scenery);
  self->next_search = 0;
}

void
srcirls_tracker_reset (SrcirlsTracker *tracker)
{
  forget_scene (tracker);
  srcirls_orientation_reset (&tracker->orientation);
  tracker->last_time = GST_CLOCK_TIME_NONE;
}

static SrcirlsLuma
upright_scene (const SrcirlsTrackerOptions *options, const SrcirlsLuma *tagged)
{
  if (!options->has_direction)
    return *tagged;

  SrcirlsLuma stored = srcirls_luma_unturn (tagged);

  return srcirls_luma_turn (&stored, options->direction);
}

SrcirlsImage *
srcirls_tracker_keep_opening (
    const SrcirlsTrackerOptions *options, const SrcirlsLuma *first)
{
  SrcirlsLuma scene = upright_scene (options, first);

  return srcirls_scenery_copy_background (&scene);
}

/* Returns the seconds since the last frame. The clock counts from the video's
 * first frame, even if the tracker begins later. */
static gdouble
advance_clock (SrcirlsTracker *self, GstClockTime time)
{
  gdouble elapsed = USUAL_FRAME_TIME;

  if (GST_CLOCK_TIME_IS_VALID (time) &&
      GST_CLOCK_TIME_IS_VALID (self->last_time) &&
      time > self->last_time + GST_MSECOND)
    elapsed = (gdouble) (time - self->last_time) / GST_SECOND;
  if (self->options.opening && self->state.now == 0)
    self->state.now = (gdouble) time / GST_SECOND;
  self->last_time = time;
  self->state.now += elapsed;
  return elapsed;
}

/* Searches fall on whole multiples of their interval, so that where a video is
 * split does not change the frame in which a face is found. */
static void
plan_next_search (SrcirlsTracker *self)
{
  gdouble interval = (self->frame.frugal ? 2 : 1) * SEARCH_INTERVAL;
  gdouble origin = USUAL_FRAME_TIME - TIME_TOLERANCE;

  self->next_search =
      origin + interval * (floor ((self->state.now - origin) / interval) + 1);
}

static void
place (SrcirlsTracker *self, SrcirlsTrack *track, const SrcirlsPosedFace *seen)
{
  srcirls_track_place (track, &self->state.scene, seen, self->state.now);
}

static SrcirlsTrack *
begin_track (SrcirlsTracker *self, const SrcirlsPosedFace *seen)
{
  SrcirlsTrack *track = g_new0 (SrcirlsTrack, 1);
  SrcirlsBox box = seen->face.box;

  track->id = ++self->last_id;
  track->listed_at = self->state.now;
  place (self, track, seen);
  GST_DEBUG ("track %u begins at %" GST_TIME_FORMAT ": %.0fx%.0f at %.0f,%.0f",
      track->id, GST_TIME_ARGS (self->last_time), box.width, box.height, box.x,
      box.y);
  g_ptr_array_add (self->state.tracks, track);
  return track;
}

/* In face widths; a difference in size counts too. */
static gfloat
distance (const SrcirlsTracker *self, const SrcirlsTrack *track,
    const SrcirlsPosedFace *seen)
{
  SrcirlsLuma scene = srcirls_pose_scene (seen->pose, &self->state.scene);
  SrcirlsBox a = srcirls_track_box_in (track, &scene), b = seen->face.box;
  SrcirlsPoint from = srcirls_box_centre (a), to = srcirls_box_centre (b);

  return (hypotf (to.x - from.x, to.y - from.y) + fabsf (a.width - b.width)) /
      MAX (a.width, b.width);
}

static gboolean
is_expected (const SrcirlsTracker *self, const SrcirlsTrack *track)
{
  gdouble unseen = self->state.now - track->detected_at;

  return track->listed_at < self->state.now &&
      (track->visible || (!track->displaced && unseen <= MAX_MISLAID_TIME));
}

/* Gives each detection to the nearest track, the closest pairs first, and
 * leaves in @faces those that found none. The detector also sees a face dimly
 * in the wrong pose, so a track changes its pose only for a better one. */
static void
assign_detections (SrcirlsTracker *self, GArray *faces)
{
  while (faces->len > 0) {
    const SrcirlsPosedFace *all = (gpointer) faces->data;
    SrcirlsTrack *nearest = NULL;
    gfloat least = MAX_DISTANCE;
    guint face = 0;

    for (guint i = 0; i < self->state.tracks->len; i++) {
      SrcirlsTrack *track = track_at (self, i);

      for (guint j = 0; is_expected (self, track) && j < faces->len; j++) {
        gfloat apart =
            distance (self, track, &all[j]) + (track->visible ? 0 : 0.2F);

        if (apart < least) {
          least = apart;
          nearest = track;
          face = j;
        }
      }
    }
    if (!nearest)
      return;
    if (all[face].pose == nearest->pose || !nearest->visible ||
        all[face].face.confidence > nearest->face.confidence)
      place (self, nearest, &all[face]);
    nearest->listed_at = self->state.now;
    g_array_remove_index (faces, face);
  }
}

/* Looks again at @seen. Without a detector, a face is wherever it is said to
 * be. */
static gboolean
inspect (SrcirlsTracker *self, SrcirlsPosedFace *seen, GError **error)
{
  SrcirlsLuma scene = srcirls_pose_scene (seen->pose, &self->state.scene);
  SrcirlsDetection *face = &seen->face;

  if (!self->detector) {
    *face = (SrcirlsDetection){ .box = face->box, .confidence = 1 };
    return TRUE;
  }
  if (self->state.alone)
    return srcirls_inspect_well (
        self->detector, &scene, face->box, face->roll, face, error);

  /* Landmarks are steadier from frame to frame without the finest detail. */
  scene.smoothing = MAX (scene.smoothing, 1);
  return srcirls_inspect (
      self->detector, &scene, face->box, face->roll, face, error);
}

/* Returns SrcirlsPosedFace. */
static GArray *
find_faces (SrcirlsTracker *self, GError **error)
{
  g_autoptr (GArray) tracked = g_array_new (FALSE, FALSE, sizeof (SrcirlsBox));

  for (guint i = 0; i < self->state.tracks->len; i++) {
    const SrcirlsTrack *track = track_at (self, i);
    SrcirlsBox box = srcirls_track_box_in (track, &self->state.scene);

    if (track->visible && !track->abrupt)
      g_array_append_val (tracked, box);
  }

  g_autoptr (GArray) upright = srcirls_searcher_find (&self->searcher,
      self->detector, &self->frame, tracked, self->state.now, error);

  if (!upright)
    return NULL;
  return srcirls_orientation_search (&self->orientation, self->detector,
      &self->frame, &self->searcher, upright, self->state.now, error);
}

/* Whether someone who is out of sight may be about to come back. A glimpse of a
 * face then brings the next search forward. */
static gboolean
awaits_return (const SrcirlsTracker *self)
{
  for (guint i = 0; i < self->state.tracks->len; i++)
    if (!track_at (self, i)->visible)
      return !self->frame.frugal;
  return FALSE;
}

static gboolean
search (SrcirlsTracker *self, GError **error)
{
  g_autoptr (GArray) faces = find_faces (self, error);

  if (!faces)
    return FALSE;
  /* Upstream may put its boxes on only some of the frames. */
  if (!self->frame.regions || self->frame.regions->len > 0)
    plan_next_search (self);
  assign_detections (self, faces);

  for (guint i = 0;
       i < faces->len && self->state.tracks->len < SRCIRLS_MAX_FRAME_FACES;
       i++) {
    SrcirlsPosedFace *seen = &g_array_index (faces, SrcirlsPosedFace, i);
    const SrcirlsDetection *face = &seen->face;

    if (!self->frame.still &&
        face->box.width < MIN_TRACK_WIDTH * self->state.min_face) {
      GST_DEBUG ("a face at %.0f,%.0f is only %.0f pixels wide; see min-face",
          face->box.x, face->box.y, face->box.width);
      continue;
    }

    gboolean is_glimpse = face->confidence >= GLIMPSE_CONFIDENCE;

    if (face->confidence < MIN_NEW_CONFIDENCE && !inspect (self, seen, error))
      return FALSE;
    if (face->confidence >= MIN_NEW_CONFIDENCE) {
      begin_track (self, seen);
      continue;
    }
    GST_DEBUG ("what is at %.0f,%.0f is too unlike a face: confidence %.2f",
        face->box.x, face->box.y, face->confidence);
    if (is_glimpse && awaits_return (self))
      self->next_search = MIN (self->next_search,
          self->state.now + SEARCH_INTERVAL / 2 - TIME_TOLERANCE);
  }
  return TRUE;
}

/* Whether @box of the upright scene is ignored, or the detector has just put
 * another track on it. */
static gboolean
is_taken (const SrcirlsTracker *self, const SrcirlsTrack *track, SrcirlsBox box)
{
  for (guint i = 0; i < self->state.tracks->len; i++) {
    const SrcirlsTrack *other = track_at (self, i);

    if (other != track && other->visible &&
        other->detected_at == self->state.now &&
        srcirls_box_overlap (
            srcirls_track_box_in (other, &self->state.scene), box) > 0.5F)
      return TRUE;
  }
  return srcirls_frame_ignores (&self->frame, box);
}

/* Places the track where a close look finds its face. One that is missed is
 * followed blindly for a moment, unless its picture has changed too. */
static gboolean
correct (SrcirlsTracker *self, SrcirlsTrack *track, GError **error)
{
  SrcirlsPosedFace seen = { track->face, track->pose };
  gdouble unseen = self->state.now - track->detected_at;

  seen.face.box = track->follower.box;
  if (!inspect (self, &seen, error))
    return FALSE;
  track->inspected_at = self->state.now;

  gboolean taken = is_taken (self, track,
      srcirls_box_between (&track->scene, &self->state.scene, seen.face.box));

  if (!taken && seen.face.confidence > 0) {
    place (self, track, &seen);
    return TRUE;
  }
  track->face.confidence = 0;
  if (taken || unseen > (track->abrupt ? 0 : MAX_UNDETECTED_TIME))
    srcirls_track_hide (track);
  return TRUE;
}

gboolean
srcirls_tracker_inspect (SrcirlsTracker *tracker, SrcirlsTrack *track,
    SrcirlsDetection *face, GError **error)
{
  if (track->inspected_at < tracker->state.now &&
      !correct (tracker, track, error))
    return FALSE;
  *face = track->face;
  return TRUE;
}

SrcirlsTrack *
srcirls_tracker_hand_over (
    SrcirlsTracker *tracker, SrcirlsTrack *track, SrcirlsTrack *heir)
{
  SrcirlsPosedFace seen = { track->face, track->pose };

  srcirls_track_hide (track);
  track->displaced = TRUE;
  if (heir)
    place (tracker, heir, &seen);
  else
    heir = begin_track (tracker, &seen);
  heir->listed_at = heir->inspected_at = tracker->state.now;
  return heir;
}

/* Checks the faces that a search has missed, or that have changed abruptly. */
static gboolean
correct_tracks (SrcirlsTracker *self, gboolean searched, GError **error)
{
  gdouble now = self->state.now;
  gboolean vanished = FALSE, remains = FALSE;

  for (guint i = 0; i < self->state.tracks->len; i++) {
    SrcirlsTrack *track = track_at (self, i);

    if (!track->visible)
      continue;
    if (self->frame.regions && now - track->listed_at > MAX_TIME_WITHOUT_REGION)
      srcirls_track_hide (track);
    else if (track->detected_at < now && (searched || track->abrupt) &&
        !correct (self, track, error))
      return FALSE;
    vanished |= track->abrupt && !track->visible;
    remains |= track->visible;
  }
  if (vanished && !remains)
    srcirls_orientation_doubt (&self->orientation);
  return TRUE;
}

/* Frames differ by their type, so the measures are averaged. */
static void
note_artefacts (SrcirlsTracker *self, const SrcirlsLuma *luma)
{
  SrcirlsArtefacts now = srcirls_artefacts_measure (luma),
                   *usual = &self->artefacts;
  gfloat rate = self->next_search == 0 ? 1 : 0.25F;

  usual->noise += rate * (now.noise - usual->noise);
  usual->blockiness += rate * (now.blockiness - usual->blockiness);
  GST_LOG ("noise %.3f, blockiness %.2f", usual->noise, usual->blockiness);
}

const SrcirlsTracking *
srcirls_tracker_begin_frame (
    SrcirlsTracker *tracker, const SrcirlsFrame *given, GError **error)
{
  SrcirlsTracking *state = &tracker->state;
  SrcirlsFrame *frame = &tracker->frame;
  SrcirlsLuma scene = upright_scene (&tracker->options, given->luma);

  if (scene.width != state->scene.width || scene.height != state->scene.height)
    srcirls_tracker_reset (tracker);
  else if (tracker->options.untracked)
    forget_scene (tracker);
  state->scene = scene;
  *frame = *given;
  frame->luma = &state->scene;
  frame->still |= tracker->options.untracked;

  gdouble elapsed = advance_clock (tracker, frame->time);
  gboolean search_due =
      frame->still || frame->key || state->now >= tracker->next_search;

  /* A long gap that a gate made does not count: if this frame shows a face, the
   * gate opens and more frames follow at once. */
  state->alone = frame->still ||
      (elapsed * GST_SECOND >= SRCIRLS_STILL_INTERVAL &&
          (frame->interval == 0 || frame->interval >= SRCIRLS_STILL_INTERVAL));
  if (search_due && tracker->detector)
    note_artefacts (tracker, given->luma);
  if (tracker->detector && !frame->still)
    state->scene.smoothing =
        srcirls_artefacts_get_smoothing (tracker->artefacts);
  for (guint i = 0; i < state->tracks->len; i++)
    srcirls_track_follow (
        track_at (tracker, i), &state->scene, elapsed, !tracker->detector);
  if (search_due && !search (tracker, error))
    return NULL;
  return correct_tracks (tracker, search_due && !frame->regions, error) ? state
                                                                        : NULL;
}

static void
check_for_scenery (SrcirlsTracker *self, SrcirlsTrack *track)
{
  const SrcirlsLuma *scene = &self->state.scene;
  gboolean scenery = srcirls_scenery_holds (&self->scenery, &track->first_place,
      scene, srcirls_track_box_in (track, scene), self->frame.still,
      self->state.now);

  if (scenery != track->scenery)
    GST_DEBUG ("track %u %s", track->id,
        scenery ? "has not stirred: it is not reported, as part of the scene"
                : "is not part of the scene after all");
  track->scenery = scenery;
}

void
srcirls_tracker_end_frame (SrcirlsTracker *tracker)
{
  gdouble now = tracker->state.now;
  gboolean has_scenery = tracker->detector && !tracker->options.untracked;
  gboolean check_all = has_scenery &&
      srcirls_scenery_step (&tracker->scenery, &tracker->state.scene,
          tracker->options.opening, now);

  for (guint i = tracker->state.tracks->len; i-- > 0;) {
    SrcirlsTrack *track = track_at (tracker, i);
    SrcirlsFollower *follower = &track->follower;
    gdouble unseen = now - track->detected_at;

    if (!track->visible) {
      gdouble usual = track->displaced ? 0 : MAX_MISLAID_TIME;

      if (unseen >= MAX (track->patience, usual))
        end_track (tracker, i);
      continue;
    }
    /* An abrupt change may be someone who passes in front of a portrait. */
    if (has_scenery && !track->doubted && !track->abrupt &&
        (unseen == 0 || check_all))
      check_for_scenery (tracker, track);
    if (unseen == 0 || !tracker->detector)
      srcirls_patch_take (&follower->patch, &track->scene, follower->box);
  }
}
