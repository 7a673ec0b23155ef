#include "stream/analyser.h"

#include <math.h>

#include "base/error.h"
#include "face/pose.h"
#include "identity/evidence.h"
#include "identity/observer.h"
#include "identity/strangers.h"
#include "identity/voting.h"
#include "image/colour.h"
#include "stream/snapshots.h"

/* What the gallery has made of one track. */
typedef struct {
  SrcirlsAnalyser *analyser;
  const SrcirlsSubject *subject;
  SrcirlsEvidence evidence;
  guint stranger;         /* see SrcirlsFace */
  SrcirlsPassers passers; /* the camera's, when the track began */

  /* Whose picture the track's snapshot is, as far as is known. */
  SrcirlsStatus pictured;
  gchar *pictured_name;
  gboolean may_have_changed;
} Findings;

struct _SrcirlsAnalyser {
  SrcirlsAnalyserOptions options;
  SrcirlsGalleryMonitor *monitor;
  guint gallery_seen;
  SrcirlsRecogniser *recogniser;
  SrcirlsObserver *observer;
  GPtrArray *findings; /* of each track that is alive; its subject owns them */
  GArray *shown;       /* SrcirlsTrack */
  SrcirlsPassers passers;
  SrcirlsUrgency urgency;
  SrcirlsSnapshots *snapshots;
  gboolean snapshots_failing, lacks_colour;
};

static void
findings_free (gpointer data)
{
  Findings *findings = data;
  SrcirlsAnalyser *self = findings->analyser;

  g_ptr_array_remove (self->findings, findings);
  srcirls_recruits_end (self->options.recruits, findings->subject->track->id);
  if (self->snapshots)
    srcirls_snapshots_end (self->snapshots, findings->subject->track->id);
  g_free (findings->pictured_name);
  g_free (findings);
}

/* Weighs the track's recent views from number @first on. */
static gboolean
weigh_views (const SrcirlsAnalyser *self, Findings *findings, guint first,
    GError **error)
{
  const SrcirlsSubject *subject = findings->subject;
  g_autofree SrcirlsLikeness *faces =
      g_new (SrcirlsLikeness, findings->passers.count);
  const SrcirlsLikeness *pointers[SRCIRLS_MAX_OTHERS];
  SrcirlsOthers others = { pointers,
    srcirls_strangers_recall (&findings->passers, faces) };
  SrcirlsVerdict votes[SRCIRLS_RECENT_VIEWS];

  for (guint i = 0; i < others.count; i++)
    pointers[i] = &faces[i];
  if (!srcirls_vote (self->recogniser, subject->recent, first,
          subject->n_recent, others, votes, error))
    return FALSE;
  for (guint i = first; i < subject->n_recent; i++) {
    const SrcirlsVerdict *vote = &votes[i - first];

    srcirls_evidence_step (&findings->evidence, subject->recent[i].marks, vote);
    srcirls_evidence_log (&findings->evidence, subject->track->id,
        srcirls_recogniser_get_name (self->recogniser, vote->label));
  }
  return TRUE;
}

static gboolean
rejudge (const SrcirlsAnalyser *self, Findings *findings, GError **error)
{
  findings->evidence = (SrcirlsEvidence){ 0 };
  if (!weigh_views (self, findings, 0, error))
    return FALSE;
  srcirls_evidence_step (
      &findings->evidence, findings->subject->unviewed, NULL);
  return TRUE;
}

static gboolean
follow_gallery (SrcirlsAnalyser *self, GError **error)
{
  g_autoptr (GError) problem = NULL;
  SrcirlsRecogniser *latest = srcirls_gallery_monitor_poll (
      self->monitor, &self->gallery_seen, &problem);

  if (problem) {
    g_prefix_error (&problem, "Keeping the gallery as it was: ");
    self->options.warn (problem, self->options.warn_data);
  }
  if (!latest)
    return TRUE;

  g_autoptr (SrcirlsRecogniser) old = self->recogniser;
  SrcirlsDetector *detector = srcirls_recogniser_get_detector (latest);
  SrcirlsProjection *projection = srcirls_recogniser_get_projection (latest);

  self->recogniser = latest;
  if (!old) {
    self->observer = srcirls_observer_new (
        detector, projection, &self->options.tracker, findings_free);
  } else if (!detector != !srcirls_recogniser_get_detector (old) ||
      !srcirls_projection_equal (
          projection, srcirls_recogniser_get_projection (old))) {
    srcirls_observer_set_models (self->observer, detector, projection);
  }
  for (guint i = 0; i < self->findings->len; i++)
    if (!rejudge (self, self->findings->pdata[i], error))
      return FALSE;
  return TRUE;
}

SrcirlsAnalyser *
srcirls_analyser_new (const gchar *gallery,
    const SrcirlsRecogniserOptions *recognition,
    const SrcirlsAnalyserOptions *options, GError **error)
{
  g_autoptr (SrcirlsAnalyser) self = g_new0 (SrcirlsAnalyser, 1);

  self->options = *options;
  self->findings = g_ptr_array_new ();
  self->shown = g_array_new (FALSE, FALSE, sizeof (SrcirlsTrack));
  self->monitor = srcirls_gallery_monitor_acquire (gallery, recognition, error);
  if (!self->monitor || !follow_gallery (self, error))
    return NULL;
  if (options->tracker.liveness &&
      !srcirls_liveness_prepare (
          srcirls_recogniser_get_detector (self->recogniser), error))
    return NULL;
  if (options->snapshot_dir || options->portraits) {
    self->snapshots = srcirls_snapshots_new (
        options->snapshot_dir, options->snapshot_max_bytes, error);
    if (!self->snapshots)
      return NULL;
  }
  return g_steal_pointer (&self);
}

void
srcirls_analyser_free (SrcirlsAnalyser *analyser)
{
  g_clear_pointer (&analyser->observer, srcirls_observer_free);
  g_ptr_array_unref (analyser->findings);
  g_array_unref (analyser->shown);
  g_clear_pointer (&analyser->snapshots, srcirls_snapshots_free);
  g_clear_pointer (&analyser->recogniser, srcirls_recogniser_unref);
  g_clear_pointer (&analyser->monitor, srcirls_gallery_monitor_release);
  g_free (analyser);
}

void
srcirls_analyser_reset (SrcirlsAnalyser *analyser)
{
  srcirls_observer_reset (analyser->observer);
}

static Findings *
findings_of (SrcirlsAnalyser *self, SrcirlsSubject *subject)
{
  if (!subject->data) {
    Findings *findings = subject->data = g_new0 (Findings, 1);

    findings->analyser = self;
    findings->subject = subject;
    findings->passers = self->passers;
    g_ptr_array_add (self->findings, findings);
  }
  return subject->data;
}

/* A new verdict must not go with the picture of someone who was there before.
 */
static void
drop_stale_snapshot (SrcirlsAnalyser *self, Findings *findings)
{
  SrcirlsVerdict verdict =
      srcirls_evidence_verdict (&findings->evidence, FALSE);
  const gchar *name = verdict.status == SRCIRLS_STATUS_KNOWN
      ? srcirls_recogniser_get_name (self->recogniser, verdict.label)
      : NULL;

  if (verdict.status == SRCIRLS_STATUS_UNDECIDED ||
      (verdict.status == findings->pictured &&
          g_strcmp0 (name, findings->pictured_name) == 0))
    return;
  if (findings->pictured != SRCIRLS_STATUS_UNDECIDED ||
      findings->may_have_changed)
    srcirls_snapshots_end (self->snapshots, findings->subject->track->id);
  findings->pictured = verdict.status;
  g_free (findings->pictured_name);
  findings->pictured_name = g_strdup (name);
}

/* A full disk is worth one warning, and is no reason to stop recognising. */
static void
take_snapshot (SrcirlsAnalyser *self, const SrcirlsSubject *subject)
{
  const SrcirlsTrack *track = subject->track;
  g_autoptr (GError) problem = NULL;

  drop_stale_snapshot (self, subject->data);
  srcirls_snapshots_offer (self->snapshots, track->id, &track->scene,
      subject->view, srcirls_recogniser_get_projection (self->recogniser),
      &problem);
  if (problem && !self->snapshots_failing)
    self->options.warn (problem, self->options.warn_data);
  self->snapshots_failing = problem != NULL;
}

/* Only a warning: a camera that turns to infrared at night has colour again at
 * dawn, and must still be running then. */
static void
warn_of_lost_colour (SrcirlsAnalyser *self, const SrcirlsView *view)
{
  gboolean lacks_colour = view->liveness == SRCIRLS_LIVENESS_NO_COLOUR;

  if (lacks_colour && !self->lacks_colour) {
    g_autoptr (GError) problem =
        g_error_new_literal (SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
            "Naming nobody for now: " SRCIRLS_LIVENESS_NEEDS_COLOUR);

    self->options.warn (problem, self->options.warn_data);
  }
  self->lacks_colour = lacks_colour;
}

static gboolean
add_view (SrcirlsAnalyser *self, const SrcirlsSubject *subject, GError **error)
{
  warn_of_lost_colour (self, subject->view);
  if (!weigh_views (self, subject->data, subject->n_recent - 1, error))
    return FALSE;
  if (subject->track->doubted || subject->track->scenery)
    return TRUE;
  /* In a dissolve the face may be a mix of two. */
  if (!(subject->marks & SRCIRLS_MARK_ALTERED) ||
      (subject->marks & SRCIRLS_MARK_FAMILIAR))
    srcirls_recruits_offer (
        self->options.recruits, subject->track->id, subject->view);
  if (self->snapshots)
    take_snapshot (self, subject);
  return TRUE;
}

static gboolean
judge_subject (SrcirlsAnalyser *self, SrcirlsSubject *subject, GError **error)
{
  Findings *findings = findings_of (self, subject);

  /* Without a model every view is marked, and a real change ends the track. */
  findings->may_have_changed |= (subject->marks & SRCIRLS_MARKS_CHANGE) &&
      srcirls_projection_tells_strangers_apart (
          srcirls_recogniser_get_projection (self->recogniser));
  if (!subject->view)
    srcirls_evidence_step (&findings->evidence, subject->marks, NULL);
  else if (!add_view (self, subject, error))
    return FALSE;

  SrcirlsVerdict verdict = srcirls_evidence_verdict (&findings->evidence, TRUE);

  /* A name that was only just earned is worth checking. */
  subject->schedule.settled =
      verdict.status == SRCIRLS_STATUS_KNOWN && verdict.narrow
      ? SRCIRLS_STATUS_UNDECIDED
      : verdict.status;
  subject->schedule.awaits_clear =
      srcirls_evidence_awaits_clear_view (&findings->evidence);
  if (verdict.status == SRCIRLS_STATUS_UNKNOWN && !subject->track->doubted &&
      (subject->view || !findings->stranger))
    findings->stranger = srcirls_strangers_meet (
        &self->passers, &subject->likeness, findings->stranger);
  return TRUE;
}

static SrcirlsVerdict
verdict_on (const GPtrArray *subjects, const Findings *findings)
{
  SrcirlsVerdict own = srcirls_evidence_verdict (&findings->evidence, FALSE);

  for (guint i = 0; own.status == SRCIRLS_STATUS_KNOWN && i < subjects->len;
       i++) {
    const Findings *other = ((SrcirlsSubject *) subjects->pdata[i])->data;
    SrcirlsVerdict its = srcirls_evidence_verdict (&other->evidence, FALSE);

    if (other != findings && srcirls_verdicts_share_name (&own, &its))
      return srcirls_evidence_verdict (&findings->evidence, TRUE);
  }
  return own;
}

static void
describe_pose (
    SrcirlsFace *face, const SrcirlsLuma *scene, const SrcirlsDetection *seen)
{
  SrcirlsBox box = srcirls_affine_apply_box (scene->scene_to_stored, seen->box);
  SrcirlsPoint stored[SRCIRLS_N_LANDMARKS];

  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    stored[i] =
        srcirls_affine_apply (scene->scene_to_stored, seen->landmarks[i]);
    face->landmarks[i] = (SrcirlsPoint){ (stored[i].x - box.x) / box.width,
      (stored[i].y - box.y) / box.height };
  }
  face->has_landmarks = TRUE;
  face->roll = atan2f (stored[1].y - stored[0].y, stored[1].x - stored[0].x) *
      180 / G_PI;
  face->turn = srcirls_face_turn (seen);
}

static void
report_subject (SrcirlsAnalyser *self, const GPtrArray *subjects,
    const SrcirlsSubject *subject, GArray *faces)
{
  const SrcirlsTrack *track = subject->track;
  const Findings *findings = subject->data;
  SrcirlsVerdict verdict = verdict_on (subjects, findings);
  SrcirlsFace face = {
    .track = track->id,
    .box = srcirls_luma_box_to_stored (&track->scene, track->follower.box),
    .status = verdict.status,
    .reason = subject->n_recent > 0 ? verdict.reason : subject->obstacle,
    .best =
        (gchar *) srcirls_recogniser_get_name (self->recogniser, verdict.label),
    .score = verdict.score,
    .stranger = verdict.status == SRCIRLS_STATUS_KNOWN ? 0 : findings->stranger,
  };
  const SrcirlsView *view = subject->n_recent > 0
      ? subject->recent[subject->n_recent - 1].view
      : NULL;
  g_autoptr (GBytes) embedding = view && self->options.embeddings
      ? g_bytes_new (view->feature, view->dim * sizeof *view->feature)
      : NULL;

  face.embedding = embedding;
  if (track->face.has_landmarks)
    describe_pose (&face, &track->scene, &track->face);
  if (self->snapshots)
    srcirls_snapshots_show (self->snapshots, &face);
  /* Other programs cannot serialise metadata that holds a portrait. */
  if (!self->options.portraits)
    face.portrait = NULL;
  srcirls_faces_append (faces, &face);
  g_array_append_vals (self->shown, track, 1);
  self->urgency = MAX (self->urgency,
      face.status == SRCIRLS_STATUS_UNDECIDED ? SRCIRLS_URGENCY_UNDECIDED
                                              : SRCIRLS_URGENCY_SETTLED);
}

SrcirlsState *
srcirls_analyser_step (
    SrcirlsAnalyser *analyser, const SrcirlsFrame *frame, GError **error)
{
  if (analyser->options.tracker.liveness &&
      !srcirls_luma_has_colour (frame->luma)) {
    g_set_error_literal (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        SRCIRLS_LIVENESS_NEEDS_COLOUR);
    return NULL;
  }

  const GPtrArray *subjects = follow_gallery (analyser, error)
      ? srcirls_observer_step (analyser->observer, frame, error)
      : NULL;

  if (!subjects)
    return NULL;
  for (guint i = 0; i < subjects->len; i++)
    if (!judge_subject (analyser, subjects->pdata[i], error))
      return NULL;

  srcirls_recruits_expire (analyser->options.recruits);

  SrcirlsState *state = srcirls_state_new ();

  if (frame->ignored)
    g_array_append_vals (
        state->unreported, frame->ignored->data, frame->ignored->len);
  analyser->urgency = SRCIRLS_URGENCY_EMPTY;
  g_array_set_size (analyser->shown, 0);
  for (guint i = 0; i < subjects->len; i++) {
    const SrcirlsSubject *subject = subjects->pdata[i];

    if (subject->track->scenery) {
      SrcirlsBox box = srcirls_luma_box_to_stored (
          &subject->track->scene, subject->track->follower.box);

      g_array_append_val (state->unreported, box);
      continue;
    }
    if (subject->track->visible)
      report_subject (analyser, subjects, subject, state->faces);
    else
      g_array_append_val (state->hidden, subject->track->id);
  }
  return state;
}

SrcirlsGalleryMonitor *
srcirls_analyser_get_monitor (const SrcirlsAnalyser *analyser)
{
  return analyser->monitor;
}

SrcirlsUrgency
srcirls_analyser_get_urgency (const SrcirlsAnalyser *analyser)
{
  return analyser->urgency;
}

GArray *
srcirls_analyser_copy_tracks (const SrcirlsAnalyser *analyser)
{
  return g_array_copy (analyser->shown);
}
