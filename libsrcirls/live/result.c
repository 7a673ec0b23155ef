#include "live/result.h"

#include "base/log.h"
#include "live/frame-copy.h"

SRCIRLS_LOG_CATEGORY ("srcirlstrack", "following faces");

/* Seconds. An older result says too little of the picture: its faces are
 * hidden.
 */
#define MAX_AGE 1.0

/* A box that overlaps the analysed one this much is not worth a flicker. */
#define SAME_PLACE 0.9F

#define USUAL_FRAME_TIME (GST_SECOND / 30)

struct _SrcirlsResult {
  SrcirlsState *state;
  GstClockTime time, followed_to;
  gdouble taken_at;

  /* For each face. */
  GArray *tracks; /* SrcirlsTrack, for their geometry alone */
  gboolean *changed;
};

SrcirlsResult *
srcirls_result_new (SrcirlsState *state, const SrcirlsAnalyser *analyser,
    const SrcirlsFrame *frame, gdouble taken_at)
{
  SrcirlsResult *result = g_new (SrcirlsResult, 1);

  *result = (SrcirlsResult){ .state = state,
    .time = frame->time,
    .followed_to = frame->time,
    .taken_at = taken_at,
    .tracks = srcirls_analyser_copy_tracks (analyser),
    .changed = g_new0 (gboolean, state->faces->len) };
  return result;
}

void
srcirls_result_free (SrcirlsResult *result)
{
  srcirls_state_free (result->state);
  g_array_unref (result->tracks);
  g_free (result->changed);
  g_free (result);
}

static void
inherit_face (SrcirlsState *state, const SrcirlsFace *face)
{
  const SrcirlsFace *again = srcirls_faces_find (state->faces, face->track);

  if (face->status != SRCIRLS_STATUS_UNDECIDED &&
      (!again || again->status == SRCIRLS_STATUS_UNDECIDED) &&
      !srcirls_faces_find (state->withheld, face->track))
    srcirls_faces_append (state->withheld, face);
}

void
srcirls_result_inherit (SrcirlsResult *result, const SrcirlsResult *earlier)
{
  const GArray *lists[] = { earlier->state->faces, earlier->state->withheld };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < lists[i]->len; j++)
      inherit_face (result->state, &g_array_index (lists[i], SrcirlsFace, j));
}

static GstClockTime
time_between (GstClockTime from, GstClockTime to, GstClockTime otherwise)
{
  return GST_CLOCK_TIME_IS_VALID (to) && from < to ? to - from : otherwise;
}

static void
hide_faces (SrcirlsState *state)
{
  for (guint i = 0; i < state->faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);

    g_array_append_val (state->hidden, face->track);
    if (!srcirls_faces_find (state->withheld, face->track))
      srcirls_faces_append (state->withheld, face);
  }
  g_array_set_size (state->faces, 0);
}

static void
move_box (SrcirlsFace *face, SrcirlsBox box)
{
  if (srcirls_box_overlap (face->box, box) < SAME_PLACE)
    face->box = box;
}

static void
follow_faces (
    SrcirlsResult *self, const SrcirlsFrame *frame, SrcirlsState *state)
{
  gdouble elapsed = (gdouble) time_between (
                        self->followed_to, frame->time, USUAL_FRAME_TIME) /
      GST_SECOND;

  self->followed_to = frame->time;
  for (guint i = 0; i < state->faces->len; i++) {
    SrcirlsTrack *track = &g_array_index (self->tracks, SrcirlsTrack, i);
    SrcirlsFollower *follower = &track->follower;
    SrcirlsLuma scene = srcirls_luma_with_scene (*frame->luma, &track->scene);
    SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);

    if (!self->changed[i] &&
        !srcirls_follower_step (follower, &scene, elapsed)) {
      GST_DEBUG ("track %u has changed since it was analysed", face->track);
      self->changed[i] = TRUE;
    }
    if (!self->changed[i])
      move_box (face, srcirls_luma_box_to_stored (&scene, follower->box));
    if (self->changed[i] && face->status != SRCIRLS_STATUS_UNDECIDED) {
      srcirls_faces_append (state->withheld, face);
      face->status = SRCIRLS_STATUS_UNDECIDED;
      face->reason = SRCIRLS_REASON_CHANGED;
    }
  }
}

SrcirlsState *
srcirls_result_carry (
    SrcirlsResult *result, const SrcirlsFrame *frame, gboolean own, gdouble now)
{
  SrcirlsState *state = srcirls_state_copy (result->state);

  g_array_set_size (result->state->withheld, 0);
  if (own)
    return state;

  state->age = time_between (result->time, frame->time, 0);
  if (now - result->taken_at > MAX_AGE)
    hide_faces (state);
  else
    follow_faces (result, frame, state);
  return state;
}
