#include "identity/observer.h"

#include <math.h>
#include <string.h>

#include "base/log.h"
#include "face/inspect.h"
#include "face/sharpness.h"
#include "identity/comparison.h"
#include "identity/spans.h"

SRCIRLS_LOG_CATEGORY ("srcirlstrack", "following faces");

/* Fair views in a row that leave a doubt open, before the track is given up. */
#define MAX_DOUBTS 3

/* A face that is less sharp only gets more blurred in a long exposure. */
#define LEAST_EXPOSED_SHARPNESS 0.25F

struct _SrcirlsObserver {
  SrcirlsTracker *tracker;
  SrcirlsDetector *detector;
  SrcirlsProjection *projection;
  const SrcirlsModel *model; /* the projection's, or NULL */
  gboolean liveness;
  GDestroyNotify forget;
  GPtrArray *subjects;

  /* Of the present frame. */
  const SrcirlsTracking *tracking;
  gboolean frugal;
};

static void
subject_free (gpointer data)
{
  SrcirlsSubject *subject = data;

  if (subject->data)
    subject->forget (subject->data);
  for (guint i = 0; i < subject->n_recent; i++)
    srcirls_view_unref (subject->recent[i].view);
  g_free (subject);
}

SrcirlsObserver *
srcirls_observer_new (SrcirlsDetector *detector, SrcirlsProjection *projection,
    const SrcirlsTrackerOptions *options, GDestroyNotify forget)
{
  SrcirlsObserver *self = g_new0 (SrcirlsObserver, 1);

  self->tracker = srcirls_tracker_new (NULL, options, subject_free);
  self->liveness = options->liveness;
  self->forget = forget;
  self->subjects = g_ptr_array_new ();
  srcirls_observer_set_models (self, detector, projection);
  return self;
}

void
srcirls_observer_free (SrcirlsObserver *observer)
{
  srcirls_tracker_free (observer->tracker);
  srcirls_projection_unref (observer->projection);
  g_ptr_array_unref (observer->subjects);
  g_free (observer);
}

void
srcirls_observer_reset (SrcirlsObserver *observer)
{
  srcirls_tracker_reset (observer->tracker);
}

void
srcirls_observer_set_models (SrcirlsObserver *observer,
    SrcirlsDetector *detector, SrcirlsProjection *projection)
{
  srcirls_tracker_set_detector (observer->tracker, detector);
  g_clear_pointer (&observer->projection, srcirls_projection_unref);
  observer->detector = detector;
  observer->projection = srcirls_projection_ref (projection);
  observer->model = srcirls_projection_get_model (projection);
}

static SrcirlsSubject *
subject_of (const SrcirlsObserver *self, SrcirlsTrack *track)
{
  if (!track->data) {
    SrcirlsSubject *subject = track->data = g_new0 (SrcirlsSubject, 1);

    subject->track = track;
    subject->forget = self->forget;
    subject->obstacle = SRCIRLS_REASON_SMALL;
    track->exposed = self->model && track->scene.smoothing > 0;
    subject->schedule = srcirls_schedule_begin (self->tracking->now);
  }
  return track->data;
}

/* Takes over the break that the tracker has seen in this frame, if any. */
static void
note_break (SrcirlsSubject *subject)
{
  SrcirlsTrack *track = subject->track;

  if (!track->broken)
    return;
  track->broken = FALSE;
  subject->marks |= SRCIRLS_MARK_BREAK;
  subject->unviewed |= SRCIRLS_MARK_BREAK;
  if (subject->schedule.n_views > 0 && !track->doubted)
    subject->schedule.broken = track->doubted = TRUE;
}

/* The chance up to which a face that turns up after a break is the track's own.
 * One poor picture makes everybody in it alike, so it must also be a third as
 * sure, in powers of ten, as the track's own last view was. */
static gdouble
chance_to_resume (const SrcirlsSubject *subject)
{
  return MIN (SRCIRLS_EXPECTED_CHANCE, cbrt (subject->own_chance));
}

/* Whether a view leaves it open that the face is another's, given the @chance
 * that a stranger is as like the track's person. */
static gboolean
leaves_doubt (const SrcirlsSubject *subject, gdouble chance)
{
  if (subject->likeness.weight < 1)
    return FALSE;
  return chance > (subject->track->doubted ? chance_to_resume (subject)
                                           : SRCIRLS_UNLIKE_CHANCE);
}

static gboolean
shows_another (const SrcirlsObserver *self, const SrcirlsSubject *subject,
    SrcirlsGrade grade, gdouble chance)
{
  if (!self->model)
    return subject->track->doubted;
  return leaves_doubt (subject, chance) &&
      (self->tracking->alone || grade == SRCIRLS_GRADE_CLEAR ||
          (grade >= SRCIRLS_GRADE_FAIR && subject->n_doubts + 1 >= MAX_DOUBTS));
}

static void
keep_view (SrcirlsSubject *subject, SrcirlsView *view)
{
  SrcirlsMarkedView *recent = subject->recent;

  if (subject->n_recent == SRCIRLS_RECENT_VIEWS) {
    srcirls_view_unref (recent[0].view);
    memmove (recent, recent + 1, --subject->n_recent * sizeof *recent);
  }
  subject->view = srcirls_view_ref (view);
  recent[subject->n_recent++] =
      (SrcirlsMarkedView){ view, subject->marks | subject->unviewed };
  subject->unviewed = 0;
}

/* A long exposure is for a noisy picture. Otherwise it begins with a view that
 * is poor but not blurred, and lasts until one is clear. */
static gboolean
needs_exposure (const SrcirlsTrack *track, const SrcirlsView *view)
{
  SrcirlsGrade enough =
      track->exposed ? SRCIRLS_GRADE_CLEAR : SRCIRLS_GRADE_FAIR;

  return track->scene.smoothing > 0 ||
      (srcirls_view_grade (view) < enough &&
          srcirls_sharpness (view->crop) >= LEAST_EXPOSED_SHARPNESS);
}

static void
add_view (const SrcirlsObserver *self, SrcirlsSubject *subject,
    SrcirlsView *view, const SrcirlsLikeness *seen)
{
  SrcirlsTrack *track = subject->track;
  SrcirlsGrade grade = srcirls_view_grade (view);
  gdouble chance = srcirls_likeness_chance (&subject->likeness, seen);

  srcirls_patch_take (
      &track->follower.patch, &track->scene, track->follower.box);

  /* During a fade, every view that is good enough must bear the name out. */
  gboolean altered =
      srcirls_schedule_is_altered (&subject->schedule, &track->follower) ||
      (subject->schedule.fading > 0 && grade >= SRCIRLS_GRADE_GOOD);

  track->doubted = self->model && leaves_doubt (subject, chance);
  GST_DEBUG (
      "track %u: view %u, %.0f pixels wide, quality %.2f: %s (chance %.2g)",
      track->id, subject->schedule.n_views + 1, view->detection.box.width,
      view->quality,
      track->doubted ? "perhaps someone else" : "the same person", chance);
  subject->marks |= SRCIRLS_MARK_VIEWED |
      (self->tracking->alone ? SRCIRLS_MARK_ALONE : 0) |
      (track->doubted || !self->model ? SRCIRLS_MARK_BREAK : 0) |
      (altered ? SRCIRLS_MARK_ALTERED : 0) |
      (chance <= SRCIRLS_SAME_CHANCE && !track->doubted ? SRCIRLS_MARK_FAMILIAR
                                                        : 0);
  keep_view (subject, view);
  track->exposed =
      self->model && !self->tracking->alone && needs_exposure (track, view);
  subject->n_doubts = track->doubted ? subject->n_doubts + 1 : 0;
  srcirls_schedule_note_view (
      &subject->schedule, &track->follower, grade, chance, self->tracking->now);

  /* The likeness is of all views, so that no chain of small steps, as through a
   * dissolve, leads from one person to another. */
  if (!track->doubted) {
    srcirls_identity_add_view (&subject->likeness, seen, grade);
    subject->own_chance = chance;
  }
  if (grade >= SRCIRLS_GRADE_FAIR || subject->likeness.weight >= 1)
    track->patience = (gdouble) SRCIRLS_MAX_ABSENCE / GST_SECOND;
}

/* The track out of sight whose person is the one @seen, or NULL. */
static SrcirlsTrack *
find_lost (const SrcirlsObserver *self, const SrcirlsLikeness *seen)
{
  const GPtrArray *tracks = self->tracking->tracks;
  SrcirlsTrack *found = NULL;
  gdouble least = 1;

  for (guint i = 0; i < tracks->len; i++) {
    SrcirlsTrack *track = tracks->pdata[i];
    const SrcirlsSubject *subject = subject_of (self, track);
    gdouble chance =
        track->visible ? 1 : srcirls_likeness_chance (&subject->likeness, seen);

    if (chance < least && chance <= chance_to_resume (subject)) {
      least = chance;
      found = track;
    }
  }
  return found;
}

/* Gives @view to the track of the person whom it shows, and returns that. */
static SrcirlsSubject *
place_view (
    const SrcirlsObserver *self, SrcirlsSubject *subject, SrcirlsView *view)
{
  SrcirlsLikeness seen = srcirls_likeness_of (self->model, view->feature);
  SrcirlsGrade grade = srcirls_view_grade (view);
  gboolean another = shows_another (self, subject, grade,
      srcirls_likeness_chance (&subject->likeness, &seen));
  SrcirlsTrack *lost =
      (another || subject->schedule.n_views == 0) && grade >= SRCIRLS_GRADE_FAIR
      ? find_lost (self, &seen)
      : NULL;

  if (another || lost) {
    SrcirlsTrack *heir =
        srcirls_tracker_hand_over (self->tracker, subject->track, lost);

    GST_DEBUG ("track %u: the face is someone else's, that of track %u",
        subject->track->id, heir->id);
    note_break (subject);
    subject = subject_of (self, heir);
    note_break (subject);
  }
  add_view (self, subject, view, &seen);
  return subject;
}

/* Without a model, views are cheap, and nothing else tells people apart. */
static gboolean
needs_every_frame (const SrcirlsObserver *self, const SrcirlsSubject *subject)
{
  return !self->model || (self->tracking->alone && !subject->track->scenery);
}

static gboolean
is_due (const SrcirlsObserver *self, const SrcirlsSubject *subject)
{
  return subject->track->visible && !subject->view &&
      (needs_every_frame (self, subject) ||
          srcirls_schedule_is_due (&subject->schedule,
              &subject->track->follower, self->tracking->min_face, self->frugal,
              self->tracking->now));
}

static gboolean
take_view (SrcirlsObserver *self, SrcirlsSubject *subject, GError **error)
{
  SrcirlsTrack *track = subject->track;
  SrcirlsDetection face;

  if (!srcirls_tracker_inspect (self->tracker, track, &face, error))
    return FALSE;
  note_break (subject);
  /* The close look has measured the face better. */
  if (!is_due (self, subject))
    return TRUE;
  if (face.confidence == 0) {
    GST_DEBUG (
        "track %u gets no view: a close look misses the face", track->id);
    srcirls_schedule_note_miss (&subject->schedule, self->tracking->now);
    subject->obstacle = SRCIRLS_REASON_UNCLEAR;
    return TRUE;
  }
  if (!needs_every_frame (self, subject) &&
      !srcirls_schedule_accepts (
          &subject->schedule, &face, self->tracking->now)) {
    srcirls_schedule_note_miss (&subject->schedule, self->tracking->now);
    return TRUE;
  }

  SrcirlsLuma scene = srcirls_exposure_show (&track->exposure, &track->scene);

  if (self->detector &&
      !srcirls_steady_landmarks (self->detector, &scene, &face, error))
    return FALSE;

  g_autoptr (SrcirlsView) view =
      srcirls_view_take (&scene, &face, self->projection, error);

  if (view)
    place_view (self, subject, view);
  return view != NULL;
}

static gboolean
test_liveness (
    const SrcirlsObserver *self, SrcirlsSubject *subject, GError **error)
{
  SrcirlsView *view = subject->view;

  if (subject->marks & SRCIRLS_MARKS_CHANGE)
    srcirls_liveness_doubt (&subject->liveness);
  if (!view)
    return TRUE;
  if (!srcirls_liveness_test (&subject->liveness, self->detector,
          &subject->track->scene, &view->detection, self->tracking->now, error))
    return FALSE;
  view->liveness = subject->liveness.verdict;
  return TRUE;
}

const GPtrArray *
srcirls_observer_step (
    SrcirlsObserver *observer, const SrcirlsFrame *frame, GError **error)
{
  observer->frugal = frame->frugal;
  observer->tracking =
      srcirls_tracker_begin_frame (observer->tracker, frame, error);
  if (!observer->tracking)
    return NULL;

  const GPtrArray *tracks = observer->tracking->tracks;

  for (guint i = 0; i < tracks->len; i++) {
    SrcirlsSubject *subject = subject_of (observer, tracks->pdata[i]);

    subject->view = NULL;
    subject->marks = 0;
    note_break (subject);
  }
  for (guint i = 0; i < tracks->len; i++) {
    SrcirlsSubject *subject = subject_of (observer, tracks->pdata[i]);

    if (is_due (observer, subject) && !take_view (observer, subject, error))
      return NULL;
  }
  srcirls_tracker_end_frame (observer->tracker);

  g_ptr_array_set_size (observer->subjects, 0);
  for (guint i = 0; i < tracks->len; i++) {
    SrcirlsSubject *subject = subject_of (observer, tracks->pdata[i]);

    if (observer->liveness && !test_liveness (observer, subject, error))
      return NULL;
    g_ptr_array_add (observer->subjects, subject);
  }
  return observer->subjects;
}
