#include "label/analysis/recorder.h"

#include "face/portrait.h"

/* A box that still overlaps the last waypoint's this much needs no new one. */
#define AT_REST 0.93F

/* How much better a view must be to be worth a new portrait. */
#define PORTRAIT_GAIN 0.05F

/* Small enough for a web page, and good enough to enrol from. */
#define PORTRAIT_SIDE 224

struct _LabelRecorder {
  SrcirlsRecord *record;
  gboolean keep_crops, has_face;
  SrcirlsObserver *observer;
  GError *error; /* the first in encoding a portrait */
};

/* The trace of a track that is still alive. */
typedef struct {
  LabelRecorder *recorder;
  SrcirlsTrace *trace;
  SrcirlsPortrait *portrait;
} Draft;

static void
finish_draft (gpointer data)
{
  Draft *draft = data;
  GError **error = &draft->recorder->error;

  if (draft->portrait) {
    draft->trace->portrait =
        srcirls_portrait_get_jpeg (draft->portrait, *error ? NULL : error);
    srcirls_portrait_unref (draft->portrait);
  }
  g_free (draft);
}

LabelRecorder *
label_recorder_new (SrcirlsRecord *record, gboolean keep_crops,
    SrcirlsDetector *detector, SrcirlsProjection *projection,
    const SrcirlsTrackerOptions *options)
{
  LabelRecorder *self = g_new0 (LabelRecorder, 1);

  self->record = record;
  self->keep_crops = keep_crops;
  self->observer =
      srcirls_observer_new (detector, projection, options, finish_draft);
  return self;
}

void
label_recorder_free (LabelRecorder *recorder)
{
  srcirls_observer_free (recorder->observer);
  g_clear_error (&recorder->error);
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
offer_portrait (Draft *draft, const SrcirlsSubject *subject)
{
  const SrcirlsTrack *track = subject->track;
  /* It may never grow large enough for a view. */
  SrcirlsDetection face = { .box = track->follower.box, .has_landmarks = TRUE };
  gfloat merit = -G_MAXFLOAT;

  if (subject->view && !track->doubted) {
    face = subject->view->detection;
    merit = srcirls_portrait_rank_in (&track->scene, subject->view);
  }
  if (draft->portrait && merit <= draft->trace->merit + PORTRAIT_GAIN)
    return;
  g_clear_pointer (&draft->portrait, srcirls_portrait_unref);
  draft->portrait = srcirls_portrait_cut (&track->scene, &face, PORTRAIT_SIDE);
  draft->trace->merit = merit;
}

/* In fractions of the @picture as a player shows it. */
static SrcirlsBox
shown_box (const SrcirlsTrack *track, const SrcirlsLuma *picture)
{
  return srcirls_affine_apply_box (
      srcirls_affine_scaling (
          1.0F / picture->width, 1.0F / picture->height, 0, 0),
      srcirls_box_intersect (srcirls_track_box_in (track, picture),
          srcirls_luma_bounds (picture)));
}

static void
record_subject (LabelRecorder *self, SrcirlsSubject *subject,
    const SrcirlsLuma *picture, SrcirlsSpan shown)
{
  const SrcirlsTrack *track = subject->track;
  SrcirlsWaypoint waypoint = { shown.start, .marks = subject->marks };
  Draft *draft = subject->data;

  if (!draft) {
    draft = subject->data = g_new0 (Draft, 1);
    draft->recorder = self;
    draft->trace = srcirls_record_add_trace (self->record, shown.start);
  }

  SrcirlsTrace *trace = draft->trace;

  if (track->visible) {
    waypoint.box = shown_box (track, picture);
    trace->last_seen = shown.end;
    trace->stirred = track->first_place.stirred;
    trace->rest = track->first_place.rest;
    offer_portrait (draft, subject);
  }
  if (track->visible && !track->scenery) {
    trace->end = shown.end;
    self->has_face = TRUE;
  }
  move_to (trace->path, waypoint);
  if (subject->view)
    srcirls_trace_add_view (trace, subject->view, self->keep_crops);
}

gboolean
label_recorder_step (LabelRecorder *recorder, const SrcirlsFrame *frame,
    SrcirlsSpan shown, GError **error)
{
  const GPtrArray *subjects =
      srcirls_observer_step (recorder->observer, frame, error);

  if (!subjects)
    return FALSE;
  recorder->record->n_frames++;
  recorder->record->duration = shown.end;
  recorder->has_face = FALSE;
  for (guint i = 0; i < subjects->len; i++)
    record_subject (recorder, subjects->pdata[i], frame->luma, shown);
  return TRUE;
}

gboolean
label_recorder_has_face (const LabelRecorder *recorder)
{
  return recorder->has_face;
}

gboolean
label_recorder_finish (LabelRecorder *recorder, GError **error)
{
  srcirls_observer_reset (recorder->observer);
  if (!recorder->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&recorder->error));
  return FALSE;
}
