#include "label/analysis/recorder.h"

#include "face/portrait.h"
#include "track/tracker.h"

/* A box that still overlaps the last waypoint's this much needs no new one. */
#define AT_REST 0.93F

/* How much better a view must be to be worth a new portrait. */
#define PORTRAIT_GAIN 0.05F

/* Small enough for a web page, and good enough to enrol from. */
#define PORTRAIT_SIDE 224

/* The trace of a track that is still alive. */
typedef struct {
  SrcirlsTrace *trace;
  guint64 last_frame; /* in which the tracker listed it */
  SrcirlsPortrait *portrait;
} Draft;

struct _SrcirlsRecorder {
  SrcirlsRecord *record;
  gboolean keep_crops;
  GHashTable *drafts; /* by the track's id */
};

static void
draft_free (gpointer data)
{
  Draft *draft = data;

  g_clear_pointer (&draft->portrait, srcirls_portrait_unref);
  g_free (draft);
}

SrcirlsRecorder *
srcirls_recorder_new (SrcirlsRecord *record, gboolean keep_crops)
{
  SrcirlsRecorder *self = g_new (SrcirlsRecorder, 1);

  self->record = record;
  self->keep_crops = keep_crops;
  self->drafts = g_hash_table_new_full (NULL, NULL, NULL, draft_free);
  return self;
}

void
srcirls_recorder_free (SrcirlsRecorder *recorder)
{
  g_hash_table_unref (recorder->drafts);
  g_free (recorder);
}

static void
move_to (GArray *path, SrcirlsWaypoint next)
{
  if (path->len > 0 && !next.marks) {
    SrcirlsBox last = g_array_index (path, SrcirlsWaypoint, path->len - 1).box;

    if (next.box.width == 0 ? last.width == 0
                            : srcirls_box_overlap (last, next.box) > AT_REST)
      return;
  }
  g_array_append_val (path, next);
}

static void
offer_portrait (Draft *draft, const SrcirlsView *view, const SrcirlsLuma *luma)
{
  gfloat merit = srcirls_portrait_rank_in (luma, view);

  if (draft->portrait && merit < draft->trace->merit + PORTRAIT_GAIN)
    return;
  g_clear_pointer (&draft->portrait, srcirls_portrait_unref);
  draft->portrait =
      srcirls_portrait_cut (luma, &view->detection, PORTRAIT_SIDE);
  draft->trace->merit = merit;
}

static gboolean
finish_trace (const Draft *draft, GError **error)
{
  if (draft->portrait)
    draft->trace->portrait = srcirls_portrait_get_jpeg (draft->portrait, error);
  return !draft->portrait || draft->trace->portrait;
}

static Draft *
find_draft (SrcirlsRecorder *self, const SrcirlsTrack *track, GstClockTime time)
{
  gpointer key = GUINT_TO_POINTER (track->id);
  Draft *draft = g_hash_table_lookup (self->drafts, key);

  if (!draft) {
    draft = g_new0 (Draft, 1);
    draft->trace = srcirls_record_add_trace (self->record, time);
    g_hash_table_insert (self->drafts, key, draft);
  }
  return draft;
}

/* Ends the tracks that were not listed in frame number @frame. */
static gboolean
end_tracks (SrcirlsRecorder *self, guint64 frame, GError **error)
{
  GHashTableIter iter;
  Draft *draft;

  g_hash_table_iter_init (&iter, self->drafts);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &draft)) {
    if (draft->last_frame == frame)
      continue;
    if (!finish_trace (draft, error))
      return FALSE;
    g_hash_table_iter_remove (&iter);
  }
  return TRUE;
}

gboolean
srcirls_recorder_step (SrcirlsRecorder *recorder, const GPtrArray *tracks,
    SrcirlsSpan shown, const SrcirlsLuma *picture, const SrcirlsLuma *luma,
    GError **error)
{
  guint64 number = recorder->record->n_frames++;
  SrcirlsAffine to_fractions = srcirls_affine_scaling (
      1.0F / picture->width, 1.0F / picture->height, 0, 0);

  recorder->record->duration = shown.end;
  for (guint i = 0; i < tracks->len; i++) {
    const SrcirlsTrack *track = tracks->pdata[i];
    Draft *draft = find_draft (recorder, track, shown.start);
    SrcirlsBox box = track->follower.box;
    SrcirlsWaypoint waypoint = { shown.start, .marks = track->marks };

    draft->last_frame = number;
    if (track->visible && !track->scenery)
      draft->trace->end = shown.end;
    if (track->visible) {
      waypoint.box = srcirls_affine_apply_box (to_fractions,
          srcirls_luma_box_to_scene (
              picture, srcirls_luma_box_to_stored (luma, box)));
    }
    move_to (draft->trace->path, waypoint);
    if (track->fresh)
      srcirls_trace_add_view (draft->trace, track->fresh, recorder->keep_crops);
    if (track->fresh && !track->doubted) {
      offer_portrait (draft, track->fresh, luma);
    } else if (track->visible && !draft->portrait) {
      /* It may never grow large enough for a view. */
      draft->portrait = srcirls_portrait_cut (luma,
          &(SrcirlsDetection){ .box = box, .has_landmarks = TRUE },
          PORTRAIT_SIDE);
      draft->trace->merit = -G_MAXFLOAT;
    }
  }
  return end_tracks (recorder, number, error);
}

gboolean
srcirls_recorder_finish (SrcirlsRecorder *recorder, GError **error)
{
  return end_tracks (recorder, recorder->record->n_frames, error);
}

struct _LabelRecorder {
  SrcirlsTracker *tracker;
  SrcirlsRecorder *recorder;
};

LabelRecorder *
label_recorder_new (const LabelAnalyser *analyser, SrcirlsRecord *record,
    const SrcirlsImage *opening)
{
  const SrcirlsSettings *settings = analyser->options->settings;
  SrcirlsTrackerOptions options = srcirls_settings_for_tracker (settings);
  LabelRecorder *self = g_new (LabelRecorder, 1);

  self->tracker =
      srcirls_tracker_new (analyser->detector, analyser->projection, &options);
  self->recorder = srcirls_recorder_new (record, settings->robust);
  return self;
}

void
label_recorder_free (LabelRecorder *recorder)
{
  srcirls_recorder_free (recorder->recorder);
  srcirls_tracker_free (recorder->tracker);
  g_free (recorder);
}

SrcirlsImage *
label_recorder_keep_opening (
    const LabelAnalyser *analyser, const SrcirlsClipFrame *first)
{
  return srcirls_luma_resize (&first->luma, 1, 1);
}

gboolean
label_recorder_step (
    LabelRecorder *recorder, const SrcirlsClipFrame *frame, GError **error)
{
  const GPtrArray *tracks = srcirls_tracker_step (recorder->tracker,
      &(SrcirlsFrame){ .luma = &frame->luma,
          .time = frame->time,
          .interval = frame->interval,
          .key = frame->key,
          .still = frame->duration >= SRCIRLS_STILL_INTERVAL },
      error);

  return tracks &&
      srcirls_recorder_step (recorder->recorder, tracks,
          (SrcirlsSpan){ frame->time, frame->time + frame->duration },
          &frame->luma, srcirls_tracker_get_scene (recorder->tracker), error);
}

gboolean
label_recorder_has_face (const LabelRecorder *recorder)
{
  return srcirls_tracker_has_face (recorder->tracker);
}

gboolean
label_recorder_finish (LabelRecorder *recorder, GError **error)
{
  return srcirls_recorder_finish (recorder->recorder, error);
}
