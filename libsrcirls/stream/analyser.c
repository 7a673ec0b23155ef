#include "stream/analyser.h"

#include "base/error.h"
#include "identity/strangers.h"
#include "image/colour.h"
#include "stream/snapshots.h"

/* What is known of the person of one track. */
typedef struct {
  SrcirlsJudge judge;
  guint stranger; /* see SrcirlsFace */

  /* Whose picture the track's snapshot is, as far as is known. */
  SrcirlsStatus pictured;
  gchar *pictured_name;
  gboolean may_have_changed;

  /* A ring of the latest views, to judge again when the gallery changes. */
  struct {
    SrcirlsView *view;
    SrcirlsMarks marks; /* with those of the frames since the view before */
    SrcirlsStatus status;
  } latest[SRCIRLS_JUDGE_VIEWS];
  guint n_views;
  SrcirlsMarks marks; /* since the last view */
} Person;

struct _SrcirlsAnalyser {
  SrcirlsAnalyserOptions options;
  SrcirlsGalleryMonitor *monitor;
  guint gallery_seen;
  SrcirlsRecogniser *recogniser;
  SrcirlsTracker *tracker;
  GHashTable *people; /* by track id */
  GArray *followers;
  SrcirlsUrgency urgency;
  SrcirlsSnapshots *snapshots;
  gboolean snapshots_failing, lacks_colour;
};

static void
person_free (gpointer data)
{
  Person *person = data;

  for (guint i = 0; i < SRCIRLS_JUDGE_VIEWS; i++)
    g_clear_pointer (&person->latest[i].view, srcirls_view_unref);
  g_free (person->pictured_name);
  g_free (person);
}

static void
identify_stranger (const SrcirlsAnalyser *self, Person *person)
{
  SrcirlsView *views[SRCIRLS_JUDGE_VIEWS];
  guint count = 0;

  if (srcirls_judge_verdict (&person->judge, FALSE).status !=
      SRCIRLS_STATUS_UNKNOWN)
    return;
  for (guint i = 0; i < SRCIRLS_JUDGE_VIEWS; i++)
    if (person->latest[i].status == SRCIRLS_STATUS_UNKNOWN)
      views[count++] = person->latest[i].view;
  person->stranger = srcirls_strangers_identify (
      srcirls_recogniser_get_projection (self->recogniser), views, count,
      person->stranger);
}

/* Hands the judge the view of that @number, which must be in the ring. */
static gboolean
judge_view (const SrcirlsAnalyser *self, guint track, Person *person,
    guint number, GError **error)
{
  guint slot = number % SRCIRLS_JUDGE_VIEWS;
  SrcirlsVerdict verdict;

  if (!srcirls_recogniser_judge (
          self->recogniser, &person->latest[slot].view, 1, &verdict, error))
    return FALSE;
  person->latest[slot].status = verdict.status;
  srcirls_judge_step (&person->judge, person->latest[slot].marks, &verdict);
  srcirls_judge_log (&person->judge, track,
      srcirls_recogniser_get_name (self->recogniser, verdict.label));
  return TRUE;
}

static gboolean
rejudge (SrcirlsAnalyser *self, GError **error)
{
  GHashTableIter iter;
  gpointer track;
  Person *person;

  g_hash_table_iter_init (&iter, self->people);
  while (g_hash_table_iter_next (&iter, &track, (gpointer *) &person)) {
    srcirls_judge_init (&person->judge);
    for (guint i = person->n_views - MIN (person->n_views, SRCIRLS_JUDGE_VIEWS);
         i < person->n_views; i++)
      if (!judge_view (self, GPOINTER_TO_UINT (track), person, i, error))
        return FALSE;
    srcirls_judge_step (&person->judge, person->marks, NULL);
    identify_stranger (self, person);
  }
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
    self->tracker =
        srcirls_tracker_new (detector, projection, &self->options.tracker);
  } else if (!detector != !srcirls_recogniser_get_detector (old) ||
      !srcirls_projection_equal (
          projection, srcirls_recogniser_get_projection (old))) {
    srcirls_analyser_reset (self);
    srcirls_tracker_set_models (self->tracker, detector, projection);
  }
  return rejudge (self, error);
}

SrcirlsAnalyser *
srcirls_analyser_new (const gchar *gallery,
    const SrcirlsRecogniserOptions *recognition,
    const SrcirlsAnalyserOptions *options, GError **error)
{
  g_autoptr (SrcirlsAnalyser) self = g_new0 (SrcirlsAnalyser, 1);

  self->options = *options;
  self->people = g_hash_table_new_full (NULL, NULL, NULL, person_free);
  self->followers = g_array_new (FALSE, FALSE, sizeof (SrcirlsFollower));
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
  g_hash_table_unref (analyser->people);
  g_array_unref (analyser->followers);
  g_clear_pointer (&analyser->snapshots, srcirls_snapshots_free);
  g_clear_pointer (&analyser->tracker, srcirls_tracker_free);
  g_clear_pointer (&analyser->recogniser, srcirls_recogniser_unref);
  g_clear_pointer (&analyser->monitor, srcirls_gallery_monitor_release);
  g_free (analyser);
}

static gboolean
has_id (gconstpointer track, gconstpointer id)
{
  return ((const SrcirlsTrack *) track)->id == GPOINTER_TO_UINT (id);
}

static void
forget_people_not_in (SrcirlsAnalyser *self, const GPtrArray *tracks)
{
  GHashTableIter iter;
  gpointer track;

  g_hash_table_iter_init (&iter, self->people);
  while (g_hash_table_iter_next (&iter, &track, NULL)) {
    if (tracks &&
        g_ptr_array_find_with_equal_func (
            (GPtrArray *) tracks, track, has_id, NULL))
      continue;
    if (self->snapshots)
      srcirls_snapshots_end (self->snapshots, GPOINTER_TO_UINT (track));
    g_hash_table_iter_remove (&iter);
  }
}

void
srcirls_analyser_reset (SrcirlsAnalyser *analyser)
{
  srcirls_tracker_reset (analyser->tracker);
  forget_people_not_in (analyser, NULL);
}

static Person *
person_of (SrcirlsAnalyser *self, const SrcirlsTrack *track)
{
  gpointer key = GUINT_TO_POINTER (track->id);
  Person *person = g_hash_table_lookup (self->people, key);

  if (!person) {
    person = g_new0 (Person, 1);
    srcirls_judge_init (&person->judge);
    g_hash_table_insert (self->people, key, person);
  }
  return person;
}

/* A new verdict must not go with the picture of someone who was there before.
 */
static void
drop_stale_snapshot (SrcirlsAnalyser *self, guint track, Person *person)
{
  SrcirlsVerdict verdict = srcirls_judge_verdict (&person->judge, FALSE);
  const gchar *name = verdict.status == SRCIRLS_STATUS_KNOWN
      ? srcirls_recogniser_get_name (self->recogniser, verdict.label)
      : NULL;

  if (verdict.status == SRCIRLS_STATUS_UNDECIDED ||
      (verdict.status == person->pictured &&
          g_strcmp0 (name, person->pictured_name) == 0))
    return;
  if (person->pictured != SRCIRLS_STATUS_UNDECIDED || person->may_have_changed)
    srcirls_snapshots_end (self->snapshots, track);
  person->pictured = verdict.status;
  g_free (person->pictured_name);
  person->pictured_name = g_strdup (name);
}

/* A full disk is worth one warning, and is no reason to stop recognising. */
static void
take_snapshot (SrcirlsAnalyser *self, const SrcirlsTrack *track)
{
  g_autoptr (GError) problem = NULL;

  drop_stale_snapshot (self, track->id, person_of (self, track));
  srcirls_snapshots_offer (self->snapshots, track->id,
      srcirls_tracker_get_scene (self->tracker), track->fresh,
      srcirls_recogniser_get_projection (self->recogniser), &problem);
  if (problem && !self->snapshots_failing)
    self->options.warn (problem, self->options.warn_data);
  self->snapshots_failing = problem != NULL;
}

/* A camera that turns to infrared at night must still run at dawn. */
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
judge_track (SrcirlsAnalyser *self, SrcirlsTrack *track, GError **error)
{
  Person *person = person_of (self, track);
  guint slot = person->n_views % SRCIRLS_JUDGE_VIEWS;

  person->marks |= track->marks;
  /* Without a model every view is marked, and a real change ends the track. */
  person->may_have_changed |= (track->marks & SRCIRLS_MARKS_CHANGE) &&
      srcirls_projection_tells_strangers_apart (
          srcirls_recogniser_get_projection (self->recogniser));
  if (!track->fresh) {
    srcirls_judge_step (&person->judge, track->marks, NULL);
    return TRUE;
  }
  warn_of_lost_colour (self, track->fresh);
  g_clear_pointer (&person->latest[slot].view, srcirls_view_unref);
  person->latest[slot].view = srcirls_view_ref (track->fresh);
  person->latest[slot].marks = person->marks;
  person->marks = 0;
  if (!judge_view (self, track->id, person, person->n_views++, error))
    return FALSE;

  SrcirlsVerdict verdict = srcirls_judge_verdict (&person->judge, TRUE);

  /* A name that was only just earned is worth checking as the face comes
   * nearer. */
  track->settled = verdict.status == SRCIRLS_STATUS_KNOWN && verdict.narrow
      ? SRCIRLS_STATUS_UNDECIDED
      : verdict.status;
  identify_stranger (self, person);
  if (self->snapshots && !track->doubted && !track->scenery)
    take_snapshot (self, track);
  return TRUE;
}

static SrcirlsVerdict
verdict_on (
    SrcirlsAnalyser *self, const GPtrArray *tracks, const SrcirlsTrack *track)
{
  const SrcirlsJudge *judge = &person_of (self, track)->judge;
  SrcirlsVerdict own = srcirls_judge_verdict (judge, FALSE);

  for (guint i = 0; own.status == SRCIRLS_STATUS_KNOWN && i < tracks->len;
       i++) {
    SrcirlsVerdict other = srcirls_judge_verdict (
        &person_of (self, tracks->pdata[i])->judge, FALSE);

    if (tracks->pdata[i] != track && other.status == SRCIRLS_STATUS_KNOWN &&
        other.label == own.label)
      return srcirls_judge_verdict (judge, TRUE);
  }
  return own;
}

static void
report_track (SrcirlsAnalyser *self, const GPtrArray *tracks,
    const SrcirlsTrack *track, GArray *faces)
{
  const Person *person = person_of (self, track);
  SrcirlsVerdict verdict = verdict_on (self, tracks, track);
  SrcirlsFace face = {
    .track = track->id,
    .box = srcirls_luma_box_to_stored (
        srcirls_tracker_get_scene (self->tracker), track->follower.box),
    .status = verdict.status,
    .reason = person->n_views > 0 ? verdict.reason : track->obstacle,
    .best =
        (gchar *) srcirls_recogniser_get_name (self->recogniser, verdict.label),
    .score = verdict.score,
    .stranger = verdict.status == SRCIRLS_STATUS_KNOWN ? 0 : person->stranger,
  };

  if (self->snapshots)
    srcirls_snapshots_show (self->snapshots, &face);
  /* Other programs can serialise metadata that has none. */
  if (!self->options.portraits)
    face.portrait = NULL;
  srcirls_faces_append (faces, &face);
  g_array_append_vals (self->followers, &track->follower, 1);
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

  const GPtrArray *tracks = follow_gallery (analyser, error)
      ? srcirls_tracker_step (analyser->tracker, frame, error)
      : NULL;

  if (!tracks)
    return NULL;
  for (guint i = 0; i < tracks->len; i++)
    if (!judge_track (analyser, tracks->pdata[i], error))
      return NULL;

  SrcirlsState *state = srcirls_state_new ();

  analyser->urgency = SRCIRLS_URGENCY_EMPTY;
  g_array_set_size (analyser->followers, 0);
  for (guint i = 0; i < tracks->len; i++) {
    const SrcirlsTrack *track = tracks->pdata[i];

    if (track->scenery)
      continue;
    if (track->visible)
      report_track (analyser, tracks, track, state->faces);
    else
      g_array_append_val (state->hidden, track->id);
  }
  forget_people_not_in (analyser, tracks);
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
srcirls_analyser_copy_followers (const SrcirlsAnalyser *analyser)
{
  return g_array_copy (analyser->followers);
}

const SrcirlsLuma *
srcirls_analyser_get_scene (const SrcirlsAnalyser *analyser)
{
  return srcirls_tracker_get_scene (analyser->tracker);
}
