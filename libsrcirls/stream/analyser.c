#include "stream/analyser.h"

#include "recognition/source.h"
#include "stream/dossier.h"
#include "stream/search.h"
#include "visitors/snapshots.h"

struct _SrcirlsAnalyser {
  SrcirlsAnalyserOptions options;
  SrcirlsSource *source;
  guint source_seen;
  SrcirlsRecogniser *recogniser;
  SrcirlsTracker *tracker;
  GHashTable *dossiers; /* by track id */
  guint last_lone_id;
  SrcirlsSnapshots *snapshots;
  gboolean snapshots_failing;
};

static gboolean
rejudge (SrcirlsAnalyser *self, GError **error)
{
  GHashTableIter iter;
  gpointer dossier;

  g_hash_table_iter_init (&iter, self->dossiers);
  while (g_hash_table_iter_next (&iter, NULL, &dossier))
    if (!srcirls_dossier_rejudge (dossier, self->recogniser, error))
      return FALSE;
  return TRUE;
}

static gboolean
follow_gallery (SrcirlsAnalyser *self, GError **error)
{
  g_autoptr (GError) problem = NULL;
  SrcirlsRecogniser *latest =
      srcirls_source_poll (self->source, &self->source_seen, &problem);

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
  self->dossiers = g_hash_table_new_full (
      NULL, NULL, NULL, (GDestroyNotify) srcirls_dossier_free);
  self->source = srcirls_source_acquire (gallery, recognition, error);
  if (!self->source || !follow_gallery (self, error))
    return NULL;
  if (options->snapshot_dir) {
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
  g_hash_table_unref (analyser->dossiers);
  g_clear_pointer (&analyser->snapshots, srcirls_snapshots_free);
  g_clear_pointer (&analyser->tracker, srcirls_tracker_free);
  g_clear_pointer (&analyser->recogniser, srcirls_recogniser_unref);
  g_clear_pointer (&analyser->source, srcirls_source_release);
  g_free (analyser);
}

static void
close_dossiers_not_in (SrcirlsAnalyser *self, const SrcirlsState *state)
{
  GHashTableIter iter;
  gpointer track;

  g_hash_table_iter_init (&iter, self->dossiers);
  while (g_hash_table_iter_next (&iter, &track, NULL)) {
    if (state && srcirls_state_has_track (state, GPOINTER_TO_UINT (track)))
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
  close_dossiers_not_in (analyser, NULL);
}

static SrcirlsDossier *
dossier_of (SrcirlsAnalyser *self, const SrcirlsTrack *track)
{
  SrcirlsDossier *dossier =
      g_hash_table_lookup (self->dossiers, GUINT_TO_POINTER (track->id));

  if (!dossier) {
    dossier = srcirls_dossier_new ();
    g_hash_table_insert (self->dossiers, GUINT_TO_POINTER (track->id), dossier);
  }
  return dossier;
}

/* A full disk is worth one warning, and is no reason to stop recognising. */
static void
take_snapshot (
    SrcirlsAnalyser *self, const SrcirlsLuma *luma, const SrcirlsTrack *track)
{
  g_autoptr (GError) problem = NULL;
  SrcirlsDossier *dossier = dossier_of (self, track);
  const gchar *path = srcirls_snapshots_offer (
      self->snapshots, track->id, luma, track->fresh, &problem);

  if (path && !dossier->snapshot)
    dossier->snapshot = g_strdup (path);
  if (problem && !self->snapshots_failing)
    self->options.warn (problem, self->options.warn_data);
  self->snapshots_failing = problem != NULL;
}

static gboolean
file_fresh_views (SrcirlsAnalyser *self, const SrcirlsFrame *frame,
    const GPtrArray *tracks, GError **error)
{
  for (guint i = 0; i < tracks->len; i++) {
    const SrcirlsTrack *track = tracks->pdata[i];

    if (!track->fresh)
      continue;
    if (!srcirls_dossier_add (dossier_of (self, track), self->recogniser, track,
            frame->still || !self->options.track, error))
      return FALSE;
    if (self->snapshots && !track->doubted)
      take_snapshot (self, frame->luma, track);
  }
  return TRUE;
}

static gboolean
has_namesake (SrcirlsAnalyser *self, const GPtrArray *tracks,
    const SrcirlsTrack *track, guint32 label)
{
  for (guint i = 0; i < tracks->len; i++) {
    const SrcirlsTrack *other = tracks->pdata[i];
    const SrcirlsVerdict *verdict = &dossier_of (self, other)->verdict;

    if (other != track && other->visible &&
        verdict->status == SRCIRLS_STATUS_KNOWN && verdict->label == label)
      return TRUE;
  }
  return FALSE;
}

static void
report_track (SrcirlsAnalyser *self, const SrcirlsLuma *luma,
    const GPtrArray *tracks, SrcirlsTrack *track, GArray *faces)
{
  const SrcirlsDossier *dossier = dossier_of (self, track);
  const SrcirlsVerdict *verdict = &dossier->verdict;
  gboolean confirmed = srcirls_dossier_is_confirmed (dossier);
  gboolean contested = verdict->status == SRCIRLS_STATUS_KNOWN &&
      has_namesake (self, tracks, track, verdict->label);
  SrcirlsFace face = {
    .track = track->id,
    .box = srcirls_luma_box_to_stored (luma, track->box),
    .status = track->doubted || (contested && !confirmed)
        ? SRCIRLS_STATUS_UNDECIDED
        : verdict->status,
    .best = (gchar *) srcirls_recogniser_get_name (
        self->recogniser, verdict->label),
    .score = verdict->score,
    .snapshot = dossier->snapshot,
  };

  if (verdict->status != SRCIRLS_STATUS_KNOWN)
    face.stranger = dossier->stranger;
  srcirls_faces_append (faces, &face);
  track->pace = contested ? SRCIRLS_PACE_USUAL : srcirls_dossier_pace (dossier);
}

static void
free_lone_track (gpointer data)
{
  SrcirlsTrack *track = data;

  srcirls_view_unref (track->fresh);
  g_free (track);
}

/* A track of one frame for each face, found as in a photo. */
static GPtrArray *
lone_tracks (SrcirlsAnalyser *self, const SrcirlsFrame *frame, GError **error)
{
  g_autoptr (GPtrArray) tracks =
      g_ptr_array_new_with_free_func (free_lone_track);
  g_autoptr (GArray) faces = srcirls_frame_locate_faces (frame,
      srcirls_recogniser_get_detector (self->recogniser),
      self->options.tracker.min_face, error);

  for (guint i = 0; faces && i < faces->len; i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);
    SrcirlsTrack track = { .id = ++self->last_lone_id,
      .box = face->box,
      .visible = TRUE,
      .fresh = srcirls_recogniser_view (
          self->recogniser, frame->luma, face, error) };

    if (!track.fresh)
      return NULL;
    g_ptr_array_add (tracks, g_memdup2 (&track, sizeof track));
  }
  return faces ? g_steal_pointer (&tracks) : NULL;
}

SrcirlsState *
srcirls_analyser_step (
    SrcirlsAnalyser *analyser, const SrcirlsFrame *frame, GError **error)
{
  g_autoptr (GPtrArray) lone = NULL;
  const GPtrArray *tracks;

  if (!follow_gallery (analyser, error))
    return NULL;
  if (analyser->options.track)
    tracks = srcirls_tracker_step (analyser->tracker, frame, error);
  else
    tracks = lone = lone_tracks (analyser, frame, error);
  if (!tracks || !file_fresh_views (analyser, frame, tracks, error))
    return NULL;

  SrcirlsState *state = srcirls_state_new ();

  for (guint i = 0; i < tracks->len; i++) {
    SrcirlsTrack *track = tracks->pdata[i];

    if (track->visible)
      report_track (analyser, frame->luma, tracks, track, state->faces);
    else
      g_array_append_val (state->hidden, track->id);
  }
  close_dossiers_not_in (analyser, state);
  return state;
}
