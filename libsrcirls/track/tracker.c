/* Each frame, faces are followed by their patches, which costs next to nothing.
 * A few times a second the searcher looks for new faces, and the detector
 * corrects the boxes. Views are taken when a track asks for one. */
#include "track/tracker.h"

#include <math.h>

#include "base/limits.h"
#include "base/log.h"
#include "face/inspect.h"
#include "face/scan.h"
#include "image/artefacts.h"
#include "track/orientation.h"
#include "track/search.h"
#include "track/track-private.h"

SRCIRLS_LOG_CATEGORY ("srcirlstrack", "following faces");

/* In seconds. */
#define SEARCH_INTERVAL 0.19
#define MAX_MISLAID_TIME 0.7 /* a hidden track is expected where it was */
#define MAX_HIDDEN_TIME 2.0  /* and after that, is known again by its looks */
#define MAX_UNDETECTED_TIME 0.45
#define MAX_TIME_WITHOUT_REGION 0.6
#define USUAL_FRAME_TIME (1.0 / 30)

/* In smallest faces. */
#define MIN_TRACK_WIDTH 0.75F
#define MIN_VIEW_WIDTH 0.87F

#define MIN_NEW_CONFIDENCE 0.7F

/* A detection and a track whose centres are further apart, in face widths, are
 * not the same face. */
#define MAX_DISTANCE 1.0F

struct _SrcirlsTracker {
  SrcirlsDetector *detector;
  SrcirlsProjection *projection;
  const SrcirlsModel *model; /* the projection's, or NULL */
  SrcirlsOrientation orientation;
  SrcirlsSearcher searcher;
  SrcirlsScenery scenery;
  GPtrArray *tracks; /* SrcirlsTrackState */
  gboolean untracked, liveness;
  guint last_id;

  SrcirlsLuma tagged, scene;  /* as given, and as searched */
  SrcirlsArtefacts artefacts; /* the usual ones */
  gboolean alone;             /* this frame is judged by itself */
  GstClockTime last_time;
  gdouble now; /* only ever rises, whatever the timestamps do */
  gdouble next_search;
};

SrcirlsTracker *
srcirls_tracker_new (SrcirlsDetector *detector, SrcirlsProjection *projection,
    const SrcirlsTrackerOptions *options)
{
  SrcirlsTracker *self = g_new0 (SrcirlsTracker, 1);

  self->searcher.min_face = options->min_face;
  self->orientation.fixed = options->has_direction;
  self->orientation.direction = options->direction;
  self->liveness = options->liveness;
  self->untracked = options->untracked;
  self->tracks =
      g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_track_free);
  srcirls_tracker_set_models (self, detector, projection);
  return self;
}

static void
release_models (SrcirlsTracker *self)
{
  srcirls_tracker_reset (self);
  g_clear_pointer (&self->detector, srcirls_detector_unref);
  g_clear_pointer (&self->projection, srcirls_projection_unref);
}

void
srcirls_tracker_free (SrcirlsTracker *tracker)
{
  release_models (tracker);
  g_ptr_array_unref (tracker->tracks);
  g_free (tracker);
}

void
srcirls_tracker_set_models (SrcirlsTracker *tracker, SrcirlsDetector *detector,
    SrcirlsProjection *projection)
{
  release_models (tracker);
  tracker->detector = detector ? srcirls_detector_ref (detector) : NULL;
  tracker->projection = srcirls_projection_ref (projection);
  tracker->model = srcirls_projection_get_model (projection);
}

static void
forget_scene (SrcirlsTracker *self)
{
  g_ptr_array_set_size (self->tracks, 0);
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

/* Returns the seconds since the last frame. */
static gdouble
advance_clock (SrcirlsTracker *self, GstClockTime time)
{
  gdouble elapsed = USUAL_FRAME_TIME;

  if (GST_CLOCK_TIME_IS_VALID (time) &&
      GST_CLOCK_TIME_IS_VALID (self->last_time) &&
      time > self->last_time + GST_MSECOND)
    elapsed = (gdouble) (time - self->last_time) / GST_SECOND;
  self->last_time = time;
  self->now += elapsed;
  return elapsed;
}

static SrcirlsTrackState *
begin_track (SrcirlsTracker *self, const SrcirlsDetection *face)
{
  SrcirlsBox box = face->box;
  SrcirlsTrackState *track =
      srcirls_track_new (++self->last_id, box, self->now);

  track->roll = face->roll;
  GST_DEBUG ("track %u begins at %" GST_TIME_FORMAT ": %.0fx%.0f at %.0f,%.0f",
      track->track.id, GST_TIME_ARGS (self->last_time), box.width, box.height,
      box.x, box.y);
  g_ptr_array_add (self->tracks, track);
  return track;
}

/* In face widths; a difference in size counts too. */
static gfloat
distance (SrcirlsBox a, SrcirlsBox b)
{
  SrcirlsPoint from = srcirls_box_centre (a), to = srcirls_box_centre (b);

  return (hypotf (to.x - from.x, to.y - from.y) + fabsf (a.width - b.width)) /
      MAX (a.width, b.width);
}

static gboolean
is_expected (const SrcirlsTracker *self, const SrcirlsTrackState *track)
{
  gdouble unseen = self->now - track->detected_at;

  return unseen > 0 &&
      (track->track.visible ||
          (!track->displaced && unseen <= MAX_MISLAID_TIME));
}

/* Gives each detection to the nearest track, the closest pairs first, and
 * leaves in @faces those that found none. */
static void
assign_detections (SrcirlsTracker *self, GArray *faces)
{
  while (faces->len > 0) {
    SrcirlsTrackState *nearest = NULL;
    gfloat least = MAX_DISTANCE;
    guint face = 0;

    for (guint i = 0; i < self->tracks->len; i++) {
      SrcirlsTrackState *track = self->tracks->pdata[i];

      for (guint j = 0; is_expected (self, track) && j < faces->len; j++) {
        gfloat apart = distance (track->track.follower.box,
                           g_array_index (faces, SrcirlsDetection, j).box) +
            (track->track.visible ? 0 : 0.2F);

        if (apart < least) {
          least = apart;
          nearest = track;
          face = j;
        }
      }
    }
    if (!nearest)
      return;
    srcirls_track_place (
        nearest, g_array_index (faces, SrcirlsDetection, face).box, self->now);
    nearest->roll = g_array_index (faces, SrcirlsDetection, face).roll;
    nearest->listed_at = self->now;
    g_array_remove_index (faces, face);
  }
}

/* Without a detector, a face is wherever it is said to be. */
static gboolean
inspect (SrcirlsTracker *self, const SrcirlsFrame *frame, SrcirlsBox box,
    gfloat roll, SrcirlsDetection *face, GError **error)
{
  *face = (SrcirlsDetection){ .box = box, .confidence = 1 };
  if (!self->detector)
    return TRUE;
  if (self->alone)
    return srcirls_inspect_well (
        self->detector, frame->luma, box, roll, face, error);

  /* Landmarks are steadier from frame to frame without the finest detail. */
  SrcirlsLuma smoothed = *frame->luma;

  smoothed.smoothing = MAX (smoothed.smoothing, 1);
  return srcirls_inspect (self->detector, &smoothed, box, roll, face, error);
}

static gfloat
least_face (const SrcirlsTracker *self)
{
  return self->searcher.min_face > 0 ? self->searcher.min_face
                                     : SRCIRLS_USUAL_MIN_FACE;
}

static GArray *
visible_boxes (const SrcirlsTracker *self)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (SrcirlsBox));

  for (guint i = 0; i < self->tracks->len; i++) {
    const SrcirlsTrackState *track = self->tracks->pdata[i];

    if (track->track.visible && !track->abrupt)
      g_array_append_val (boxes, track->track.follower.box);
  }
  return boxes;
}

/* Where the scene proves to lie another way, turns it, which ends all tracks.
 */
static GArray *
find_faces (SrcirlsTracker *self, const SrcirlsFrame *frame, GError **error)
{
  g_autoptr (GArray) tracked = visible_boxes (self);
  SrcirlsBox moved;
  gboolean turned = FALSE;
  g_autoptr (GArray) faces = srcirls_searcher_find (&self->searcher,
      self->detector, frame, tracked, self->now, &moved, error);

  if (!faces ||
      (self->detector &&
          !srcirls_orientation_probe (&self->orientation, self->detector,
              self->projection, frame, moved, self->now, faces, &turned,
              error)))
    return NULL;
  if (!turned)
    return g_steal_pointer (&faces);

  forget_scene (self);
  self->scene = srcirls_orientation_apply (&self->orientation, &self->tagged);
  return srcirls_searcher_find (&self->searcher, self->detector, frame,
      g_array_set_size (tracked, 0), self->now, &moved, error);
}

static gboolean
search (SrcirlsTracker *self, const SrcirlsFrame *frame, GError **error)
{
  g_autoptr (GArray) faces = find_faces (self, frame, error);

  if (!faces)
    return FALSE;
  /* Upstream may put its boxes on only some of the frames. */
  if (!frame->regions || frame->regions->len > 0)
    self->next_search = self->now + (frame->frugal ? 2 : 1) * SEARCH_INTERVAL;
  assign_detections (self, faces);

  for (guint i = 0;
       i < faces->len && self->tracks->len < SRCIRLS_MAX_FRAME_FACES; i++) {
    SrcirlsDetection face = g_array_index (faces, SrcirlsDetection, i);

    if (self->detector && !frame->still &&
        face.box.width < MIN_TRACK_WIDTH * least_face (self)) {
      GST_DEBUG ("a face at %.0f,%.0f is only %.0f pixels wide; see min-face",
          face.box.x, face.box.y, face.box.width);
      continue;
    }
    if (face.confidence < MIN_NEW_CONFIDENCE &&
        !inspect (self, frame, face.box, face.roll, &face, error))
      return FALSE;
    if (face.confidence >= MIN_NEW_CONFIDENCE)
      begin_track (self, &face);
    else
      GST_DEBUG ("what is at %.0f,%.0f is too unlike a face: confidence %.2f",
          face.box.x, face.box.y, face.confidence);
  }
  return TRUE;
}

/* Whether the detector has just put another track on @box. */
static gboolean
is_taken (
    const SrcirlsTracker *self, const SrcirlsTrackState *track, SrcirlsBox box)
{
  for (guint i = 0; i < self->tracks->len; i++) {
    const SrcirlsTrackState *other = self->tracks->pdata[i];

    if (other != track && other->track.visible &&
        other->detected_at == self->now &&
        srcirls_box_overlap (other->track.follower.box, box) > 0.5F)
      return TRUE;
  }
  return FALSE;
}

/* As for srcirls_track_take_view (). */
static gdouble
chance_of (const SrcirlsTracker *self, const SrcirlsTrackState *track,
    const SrcirlsView *view)
{
  SrcirlsLikeness likeness = srcirls_likeness_of (self->model, view->feature);

  return self->model ? srcirls_likeness_chance (&track->likeness, &likeness)
                     : -1;
}

/* A face that a track refused, or that a new track shows for the first time,
 * may be one that was lost a moment ago. */
static SrcirlsTrackState *
find_lost_owner (const SrcirlsTracker *self, const SrcirlsView *view)
{
  SrcirlsTrackState *owner = NULL;
  gdouble least = 1;

  for (guint i = 0; i < self->tracks->len; i++) {
    SrcirlsTrackState *track = self->tracks->pdata[i];
    gdouble chance = track->track.visible ? 1 : chance_of (self, track, view);

    if (chance >= 0 && chance < least) {
      least = chance;
      owner = track;
    }
  }
  return srcirls_view_is_usable (view) &&
          srcirls_judge_identity (least, FALSE, FALSE) == SRCIRLS_IDENTITY_SAME
      ? owner
      : NULL;
}

static gboolean
offer_view (SrcirlsTracker *self, SrcirlsTrackState *track, SrcirlsView *view)
{
  return srcirls_track_take_view (track, view, self->model,
      chance_of (self, track, view), self->alone, self->now);
}

static gboolean
take_view (SrcirlsTracker *self, const SrcirlsFrame *frame,
    SrcirlsTrackState *track, const SrcirlsDetection *face, GError **error)
{
  g_autoptr (SrcirlsView) view =
      srcirls_view_take (frame->luma, face, self->projection, error);

  if (!view)
    return FALSE;
  if (track->n_views > 0 && offer_view (self, track, view))
    return TRUE;

  SrcirlsTrackState *owner = find_lost_owner (self, view);

  if (owner || track->n_views > 0) {
    srcirls_track_hide (track);
    track->displaced = TRUE;
    track = owner ? owner : begin_track (self, face);
    srcirls_track_place (track, face->box, self->now);
    track->listed_at = self->now;
  }
  offer_view (self, track, view);
  return TRUE;
}

/* Views are most of the cost, and those of a face that is still far away, or
 * that follow closely on fruitless ones, seldom decide. */
static gboolean
is_worth_scarce_time (
    const SrcirlsTracker *self, const SrcirlsTrackState *track)
{
  const gfloat near_width = 1.25F * least_face (self);
  const gdouble far_interval = 2.0, back_off = 0.19;
  gdouble waited = self->now - track->viewed_at;

  if (self->detector && track->track.follower.box.width < near_width)
    return waited >= far_interval;
  return waited >= back_off * (CLAMP (track->n_views, 1, 4) - 1);
}

/* As srcirls_track_wants_view (). */
static const gchar *
wants_view (const SrcirlsTracker *self, const SrcirlsFrame *frame,
    const SrcirlsTrackState *track)
{
  gboolean small = self->detector &&
      track->track.follower.box.width < MIN_VIEW_WIDTH * least_face (self);

  if (track->track.fresh)
    return NULL;
  /* Without a model, views are cheap, and nothing else tells people apart. */
  if ((self->alone && !track->track.scenery) || !self->model)
    return "each frame needs one";
  if (frame->frugal && !is_worth_scarce_time (self, track))
    return NULL;
  return srcirls_track_wants_view (track, small, frame->frugal, self->now);
}

/* Has the detector look at a track if it needs that, and takes its view. */
static gboolean
tend (SrcirlsTracker *self, const SrcirlsFrame *frame, SrcirlsTrackState *track,
    gboolean searched, GError **error)
{
  gdouble unseen = self->now - track->detected_at;
  SrcirlsDetection face;

  if (!track->track.visible)
    return TRUE;
  if (frame->regions &&
      self->now - track->listed_at > MAX_TIME_WITHOUT_REGION) {
    srcirls_track_hide (track);
    return TRUE;
  }
  if (!wants_view (self, frame, track) &&
      (unseen == 0 || !(searched || track->abrupt)))
    return TRUE;
  if (!inspect (
          self, frame, track->track.follower.box, track->roll, &face, error))
    return FALSE;

  gboolean misplaced = is_taken (self, track, face.box) ||
      srcirls_frame_ignores (frame, face.box);

  if (misplaced || face.confidence == 0) {
    srcirls_track_put_off (track, self->now);
    if (misplaced || unseen > (track->abrupt ? 0 : MAX_UNDETECTED_TIME))
      srcirls_track_hide (track);
    return TRUE;
  }

  srcirls_track_place (track, face.box, self->now);
  track->roll = face.roll;

  const gchar *cause = wants_view (self, frame, track);

  if (!cause)
    return TRUE;
  GST_DEBUG ("track %u wants a view at %" GST_TIME_FORMAT ": %s",
      track->track.id, GST_TIME_ARGS (frame->time), cause);
  if (self->alone || srcirls_track_accepts (track, &face, self->now))
    return take_view (self, frame, track, &face, error);
  GST_DEBUG ("track %u waits for a better view: confidence %.2f",
      track->track.id, face.confidence);
  srcirls_track_put_off (track, self->now);
  return TRUE;
}

static gboolean
test_liveness (SrcirlsTracker *self, SrcirlsTrackState *track, GError **error)
{
  SrcirlsView *view = track->track.fresh;

  if (track->track.marks & SRCIRLS_MARKS_CHANGE)
    srcirls_liveness_doubt (&track->liveness);
  if (!view)
    return TRUE;
  if (!srcirls_liveness_test (&track->liveness, self->detector, &self->scene,
          &view->detection, self->now, error))
    return FALSE;
  view->liveness = track->liveness.verdict;
  return TRUE;
}

static gboolean
has_ended (const SrcirlsTracker *self, const SrcirlsTrackState *track)
{
  gdouble unseen = self->now - track->detected_at;

  if (track->n_usable_views > 0)
    return unseen > MAX_HIDDEN_TIME;
  return track->displaced || unseen > MAX_MISLAID_TIME;
}

static void
check_for_scenery (
    SrcirlsTracker *self, const SrcirlsFrame *frame, SrcirlsTrackState *state)
{
  SrcirlsTrack *track = &state->track;
  gboolean scenery = srcirls_scenery_holds (&self->scenery, &state->first_place,
      frame->luma, track->follower.box, frame->still, self->now);

  if (scenery != track->scenery)
    GST_DEBUG ("track %u %s", track->id,
        scenery ? "has not stirred: it is not reported, as part of the scene"
                : "is not part of the scene after all");
  track->scenery = scenery;
}

static void
finish_frame (SrcirlsTracker *self, const SrcirlsFrame *frame)
{
  gboolean has_scenery = self->detector && !self->untracked;
  gboolean check_all = has_scenery &&
      srcirls_scenery_step (&self->scenery, frame->luma, self->now);

  for (guint i = self->tracks->len; i-- > 0;) {
    SrcirlsTrackState *track = self->tracks->pdata[i];
    SrcirlsFollower *follower = &track->track.follower;

    if (track->track.visible) {
      if (has_scenery && !track->track.doubted &&
          (track->detected_at == self->now || check_all))
        check_for_scenery (self, frame, track);
      if (track->detected_at == self->now || !self->detector)
        srcirls_patch_take (&follower->patch, frame->luma, follower->box);
      if (track->viewed_at == self->now)
        track->viewed_patch = follower->patch;
    } else if (has_ended (self, track)) {
      GST_DEBUG ("track %u ends", track->track.id);
      g_ptr_array_remove_index (self->tracks, i);
    }
  }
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

gboolean
srcirls_tracker_has_face (const SrcirlsTracker *tracker)
{
  for (guint i = 0; i < tracker->tracks->len; i++) {
    const SrcirlsTrack *track = tracker->tracks->pdata[i];

    if (track->visible && !track->scenery)
      return TRUE;
  }
  return FALSE;
}

const SrcirlsLuma *
srcirls_tracker_get_scene (const SrcirlsTracker *tracker)
{
  return &tracker->scene;
}

const GPtrArray *
srcirls_tracker_step (
    SrcirlsTracker *tracker, const SrcirlsFrame *given, GError **error)
{
  SrcirlsFrame own = *given, *frame = &own;

  if (given->luma->width != tracker->tagged.width ||
      given->luma->height != tracker->tagged.height)
    srcirls_tracker_reset (tracker);
  else if (tracker->untracked)
    forget_scene (tracker);
  own.luma = &tracker->scene;
  own.still |= tracker->untracked;

  gdouble elapsed = advance_clock (tracker, frame->time);
  gboolean search_due =
      frame->still || frame->key || tracker->now >= tracker->next_search;

  /* A gate that held frames back brings more at once if there is a face. */
  tracker->alone = frame->still ||
      (elapsed * GST_SECOND >= SRCIRLS_STILL_INTERVAL &&
          (frame->interval == 0 || frame->interval >= SRCIRLS_STILL_INTERVAL));
  if (search_due && tracker->detector && tracker->model)
    note_artefacts (tracker, given->luma);
  tracker->tagged = *given->luma;
  if (!frame->still)
    tracker->tagged.smoothing =
        srcirls_artefacts_get_smoothing (tracker->artefacts);
  tracker->scene =
      srcirls_orientation_apply (&tracker->orientation, &tracker->tagged);
  for (guint i = 0; i < tracker->tracks->len; i++)
    srcirls_track_follow (
        tracker->tracks->pdata[i], frame->luma, elapsed, !tracker->detector);
  if (search_due && !search (tracker, frame, error))
    return NULL;
  for (guint i = 0; i < tracker->tracks->len; i++)
    if (!tend (tracker, frame, tracker->tracks->pdata[i],
            search_due && !frame->regions, error))
      return NULL;
  for (guint i = 0; tracker->liveness && i < tracker->tracks->len; i++)
    if (!test_liveness (tracker, tracker->tracks->pdata[i], error))
      return NULL;
  finish_frame (tracker, frame);
  return tracker->tracks;
}
