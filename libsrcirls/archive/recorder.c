#include "archive/recorder.h"

#include "archive/thumbnail.h"
#include "enrolment/likeness.h"
#include "stream/track.h"
#include "visitors/portrait.h"

/* A box that still overlaps the last waypoint's this much needs no new one. */
#define AT_REST 0.93F

/* How much better a view must be to be worth a new portrait. */
#define PORTRAIT_GAIN 0.05F

/* A face that is missed for longer, or jumps further, may be another. */
#define BLINK (GST_SECOND / 4)
#define LEAST_OVERLAP 0.3F

/* The trace of a track that is still alive. */
typedef struct {
  SrcirlsTrace *trace;
  guint64 last_frame; /* in which the tracker listed it */
  SrcirlsBox box;     /* where it was last in sight */
  guint n_offered, view_stride;
  gboolean recognisable; /* it has had a usable view */
  GdkPixbuf *portrait;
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

  g_clear_object (&draft->portrait);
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
move_to (GArray *path, GstClockTime time, SrcirlsBox box)
{
  SrcirlsWaypoint next = { time, box };

  if (path->len > 0) {
    SrcirlsBox last = g_array_index (path, SrcirlsWaypoint, path->len - 1).box;

    if (box.width == 0 ? last.width == 0
                       : srcirls_box_overlap (last, box) > AT_REST)
      return;
  }
  g_array_append_val (path, next);
}

/* Keeps every view_stride-th view, and doubles the stride when the trace is
 * full, so that its views stay spread evenly over the whole track. */
static void
offer_view (Draft *draft, const SrcirlsView *view, gboolean keep_crop)
{
  GArray *views = draft->trace->views;

  if (draft->n_offered++ % draft->view_stride != 0)
    return;
  if (views->len == SRCIRLS_MAX_TRACE_VIEWS) {
    for (guint i = 1; i < views->len; i++)
      g_array_remove_index (views, i);
    draft->view_stride *= 2;
  }
  srcirls_trace_add_view (draft->trace, view, keep_crop);
}

static void
offer_portrait (Draft *draft, const SrcirlsView *view, const SrcirlsLuma *luma,
    const GstVideoFrame *frame)
{
  gfloat merit = srcirls_portrait_rank_in (luma, view);

  if (draft->portrait && merit < draft->trace->merit + PORTRAIT_GAIN)
    return;
  g_clear_object (&draft->portrait);
  draft->portrait = srcirls_thumbnail_cut (frame, luma, &view->detection);
  draft->trace->merit = merit;
}

static gboolean
finish_trace (const Draft *draft, GError **error)
{
  if (draft->portrait)
    draft->trace->portrait = srcirls_thumbnail_encode (draft->portrait, error);
  return !draft->portrait || draft->trace->portrait;
}

static gfloat
similarity_to_last_view (const Draft *draft, const SrcirlsTrack *track)
{
  const GArray *views = draft->trace->views;

  if (!track->fresh || views->len == 0)
    return 1;
  return srcirls_view_similarity (
      track->fresh, &g_array_index (views, SrcirlsView, views->len - 1));
}

/* Until a track has a usable view, the tracker cannot tell when another person
 * takes its place, and later it can take a look-alike for the same person. The
 * faces before and after must each earn their name. */
static gboolean
may_be_another (
    const Draft *draft, const SrcirlsTrack *track, GstClockTime time)
{
  gfloat similarity = similarity_to_last_view (draft, track);

  if (!track->visible)
    return FALSE;
  if (draft->recognisable)
    return track->resumed && similarity < SRCIRLS_COSINE_SAME_PERSON;
  return time > draft->trace->end + BLINK ||
      srcirls_box_overlap (draft->box, track->box) < LEAST_OVERLAP ||
      similarity < SRCIRLS_COSINE_FITS_ONE;
}

static Draft *
find_draft (SrcirlsRecorder *self, const SrcirlsTrack *track, GstClockTime time,
    GError **error)
{
  gpointer key = GUINT_TO_POINTER (track->id);
  Draft *draft = g_hash_table_lookup (self->drafts, key);

  if (draft && !may_be_another (draft, track, time))
    return draft;
  if (draft && !finish_trace (draft, error))
    return NULL;
  draft = g_new0 (Draft, 1);
  draft->trace = srcirls_record_add_trace (self->record, time);
  draft->view_stride = 1;
  g_hash_table_insert (self->drafts, key, draft);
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
    const SrcirlsPlayhead *playhead, const SrcirlsLuma *luma,
    const GstVideoFrame *frame, GError **error)
{
  guint64 number = recorder->record->n_frames++;
  SrcirlsAffine to_fractions =
      srcirls_affine_scaling (1.0F / luma->width, 1.0F / luma->height, 0, 0);

  recorder->record->duration = playhead->end;
  for (guint i = 0; i < tracks->len; i++) {
    const SrcirlsTrack *track = tracks->pdata[i];
    Draft *draft = find_draft (recorder, track, playhead->start, error);

    if (!draft)
      return FALSE;
    draft->last_frame = number;
    /* A face in doubt may be another's, and must not get this one's name. */
    if (!track->visible || track->doubted) {
      move_to (draft->trace->path, playhead->start, (SrcirlsBox){ 0 });
      continue;
    }
    draft->box = track->box;
    draft->trace->end = playhead->end;
    move_to (draft->trace->path, playhead->start,
        srcirls_affine_apply_box (to_fractions,
            srcirls_box_intersect (track->box, srcirls_luma_bounds (luma))));
    if (track->fresh) {
      draft->recognisable |= srcirls_view_is_usable (track->fresh);
      offer_view (draft, track->fresh, recorder->keep_crops);
      offer_portrait (draft, track->fresh, luma, frame);
    } else if (!draft->portrait) {
      /* It may never grow large enough for a view. */
      draft->portrait = srcirls_thumbnail_cut (frame, luma,
          &(SrcirlsDetection){ .box = track->box, .has_landmarks = TRUE });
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
