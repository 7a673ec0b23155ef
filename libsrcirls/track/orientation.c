/* A probe is one small scan of what has moved, turned, widened or rolled.
 * Probes take turns, and are paid from a credit that grows slowly, so an empty
 * scene costs nothing and a busy one little. */
#include "track/orientation.h"

#include <math.h>

#include "base/log.h"
#include "face/inspect.h"
#include "face/scan.h"
#include "face/view.h"

SRCIRLS_LOG_CATEGORY ("srcirlssearch", "searches for faces");

/* Whatever has moved is shrunk to this, which shows a walking person's face. */
#define PROBE_SIDE 320.0F
#define PROBE_MARGIN 1.1F
#define MAX_INSPECTED 2

/* Probes a second, and how many may be saved up. */
#define UNSURE_RATE 2.0
#define SETTLED_RATE 0.25
#define UNSURE_CREDIT 18
#define PROBES_PER_SEARCH 2

#define MAX_SUPPORT 3
#define SQUEEZE 2.0F

#define PROPOSED_CONFIDENCE 0.6F
#define ROLLED_CONFIDENCE 0.8F

/* What 19 in 20 upright faces reach, and next to no turned or squeezed one. */
#define UPRIGHT_CONFIDENCE 0.88F
#define UPRIGHT_ASPECT 0.69F
#define MAX_UPRIGHT_ROLL 25

/* How far the nose may be from between the eyes, as a share of their distance.
 * A face that is turned aside is narrow too. */
#define MAX_FRONTAL_OFFSET 0.2F

/* A face that overlaps its last place this much may be a picture. */
#define UNMOVED_OVERLAP 0.9F

typedef enum {
  PROBE_RIGHT,
  PROBE_OVER,
  PROBE_LEFT,
  PROBE_WIDTH,
  PROBE_ROLL_RIGHT,
  PROBE_ROLL_LEFT,
  N_PROBES
} Probe;

static const GstVideoOrientationMethod turns[] = {
  GST_VIDEO_ORIENTATION_IDENTITY, GST_VIDEO_ORIENTATION_90R,
  GST_VIDEO_ORIENTATION_180, GST_VIDEO_ORIENTATION_90L
};

/* One call of srcirls_orientation_probe(). */
typedef struct {
  SrcirlsDetector *detector;
  SrcirlsProjection *projection;
  const SrcirlsFrame *frame;
} Context;

void
srcirls_orientation_reset (SrcirlsOrientation *orientation)
{
  *orientation = (SrcirlsOrientation){ .fixed = orientation->fixed,
    .direction = orientation->direction };
}

SrcirlsLuma
srcirls_orientation_apply (
    const SrcirlsOrientation *orientation, const SrcirlsLuma *tagged)
{
  SrcirlsLuma scene =
      orientation->fixed ? srcirls_luma_unturn (tagged) : *tagged;

  scene = srcirls_luma_turn (&scene,
      orientation->fixed ? orientation->direction
                         : turns[orientation->pose.quarter_turns]);
  return orientation->pose.widened ? srcirls_luma_widen (&scene, SQUEEZE)
                                   : scene;
}

static gboolean
is_upright (const SrcirlsDetection *face)
{
  return face->confidence >= UPRIGHT_CONFIDENCE &&
      fabsf (face->roll) <= MAX_UPRIGHT_ROLL &&
      face->box.width >= UPRIGHT_ASPECT * face->box.height;
}

static gboolean
is_frontal (const SrcirlsDetection *face)
{
  const SrcirlsPoint *marks = face->landmarks;

  return fabsf (marks[2].x - (marks[0].x + marks[1].x) / 2) <=
      MAX_FRONTAL_OFFSET * (marks[1].x - marks[0].x);
}

/* A picture on the wall or the table must count only once. */
static gboolean
has_moved (SrcirlsBox *last, const SrcirlsLuma *scene, SrcirlsBox box)
{
  SrcirlsBox stored = srcirls_luma_box_to_stored (scene, box);

  if (srcirls_box_overlap (*last, stored) >= UNMOVED_OVERLAP)
    return FALSE;
  *last = stored;
  return TRUE;
}

/* Whether one of @faces bears the pose out anew. */
static gboolean
take_support (
    SrcirlsOrientation *self, const SrcirlsLuma *scene, const GArray *faces)
{
  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);

    if (!is_upright (face))
      continue;
    if (!has_moved (&self->last_witness, scene, face->box))
      return FALSE;
    self->support = MIN (self->support + 1, MAX_SUPPORT);
    return TRUE;
  }
  return FALSE;
}

/* The likeliest few faces at that @roll in the stored box @moved, inspected. */
static GArray *
scan_moved (const Context *context, const SrcirlsLuma *scene, SrcirlsBox moved,
    gfloat roll, GError **error)
{
  SrcirlsBox area = srcirls_luma_box_to_scene (scene, moved);
  gfloat shrink =
      MAX (PROBE_MARGIN * MAX (area.width, area.height) / PROBE_SIDE, 1);
  gfloat side = (PROBE_SIDE - 1) * shrink;
  g_autoptr (GArray) faces = srcirls_detections_new ();

  if (!srcirls_detector_scan (context->detector, scene,
          srcirls_box_around (srcirls_box_centre (area), side, side), shrink,
          roll, SRCIRLS_SEARCH_ROUTINE, faces, error))
    return NULL;
  srcirls_detections_limit (faces, srcirls_luma_bounds (scene), 0);
  g_array_set_size (faces, MIN (faces->len, MAX_INSPECTED));
  for (guint i = faces->len; i-- > 0;) {
    SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);
    SrcirlsFrame in_scene = { .luma = scene,
      .ignored = context->frame->ignored };

    if (face->confidence < PROPOSED_CONFIDENCE ||
        srcirls_frame_ignores (&in_scene, face->box))
      g_array_remove_index (faces, i);
    else if (!srcirls_inspect (
                 context->detector, scene, face->box, roll, face, error))
      return NULL;
  }
  return g_steal_pointer (&faces);
}

static gboolean
probe_roll (const SrcirlsOrientation *self, const Context *context, gfloat roll,
    GArray *faces, GError **error)
{
  g_autoptr (GArray) found =
      scan_moved (context, context->frame->luma, self->moved, roll, error);

  for (guint i = 0; found && i < found->len; i++) {
    const SrcirlsDetection *face = &g_array_index (found, SrcirlsDetection, i);

    if (face->confidence >= ROLLED_CONFIDENCE && face->roll != 0)
      g_array_append_vals (faces, face, 1);
  }
  srcirls_detections_thin (faces);
  return found != NULL;
}

/* Whether @face is a better one in the @other scene than in the present one. */
static gboolean
check_objection (const Context *context, const SrcirlsLuma *other,
    const SrcirlsDetection *face, gboolean *holds, GError **error)
{
  const SrcirlsLuma *present = context->frame->luma;
  SrcirlsDetection as_it_is;

  *holds = FALSE;
  if (!srcirls_inspect (context->detector, present,
          srcirls_luma_box_to_scene (
              present, srcirls_luma_box_to_stored (other, face->box)),
          0, &as_it_is, error))
    return FALSE;
  if (is_upright (&as_it_is) || as_it_is.confidence >= face->confidence)
    return TRUE;

  g_autoptr (SrcirlsView) view =
      srcirls_view_take (other, face, context->projection, error);

  *holds = view && srcirls_view_is_usable (view);
  return view != NULL;
}

static gboolean
probe_pose (SrcirlsOrientation *self, const Context *context, Probe probe,
    gboolean *changed, GError **error)
{
  const SrcirlsLuma *present = context->frame->luma;
  SrcirlsPose pose = self->pose;
  SrcirlsLuma other;

  if (probe == PROBE_WIDTH) {
    pose.widened = !pose.widened;
    other = srcirls_luma_widen (present, pose.widened ? SQUEEZE : 1 / SQUEEZE);
  } else {
    pose.quarter_turns =
        (pose.quarter_turns + probe + 1) % G_N_ELEMENTS (turns);
    other = srcirls_luma_turn (present, turns[probe + 1]);
  }

  g_autoptr (GArray) faces =
      scan_moved (context, &other, self->moved, 0, error);
  gboolean objected = FALSE;

  if (!faces)
    return FALSE;
  for (guint i = 0; i < faces->len && !objected; i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);

    if (!is_upright (face) || (probe == PROBE_WIDTH && !is_frontal (face)))
      continue;
    if (!check_objection (context, &other, face, &objected, error))
      return FALSE;
    objected = objected && has_moved (&self->last_objector, &other, face->box);
  }
  if (objected && self->support > 0) {
    /* Straight back to it, while the face is there. */
    self->support--;
    self->credit++;
    self->n_due++;
    self->next_probe = probe;
  } else if (objected) {
    GST_INFO ("faces are upright with a turn of %u degrees clockwise%s",
        90 * pose.quarter_turns, pose.widened ? ", at twice the width" : "");
    self->pose = pose;
    self->n_due = 0;
    *changed = TRUE;
  }
  return TRUE;
}

static void
earn_credit (SrcirlsOrientation *self, gdouble now)
{
  /* Most cameras are upright, and one face is enough to believe it. */
  gboolean as_tagged = self->pose.quarter_turns == 0 && !self->pose.widened;
  gboolean settled = self->support >= (as_tagged ? 1 : MAX_SUPPORT);
  gdouble earned =
      (now - self->credited_at) * (settled ? SETTLED_RATE : UNSURE_RATE);

  if (!self->begun)
    earned = settled ? N_PROBES - PROBE_ROLL_RIGHT : UNSURE_CREDIT;
  self->credit =
      MIN (self->credit + earned, settled ? N_PROBES : UNSURE_CREDIT);
  self->credited_at = now;
}

gboolean
srcirls_orientation_probe (SrcirlsOrientation *orientation,
    SrcirlsDetector *detector, SrcirlsProjection *projection,
    const SrcirlsFrame *frame, SrcirlsBox moved, gdouble now, GArray *faces,
    gboolean *changed, GError **error)
{
  SrcirlsOrientation *self = orientation;
  const Context context = { detector, projection, frame };
  gboolean borne_out = take_support (self, frame->luma, faces);
  guint allowed = !self->begun || frame->still ? N_PROBES : PROBES_PER_SEARCH;

  *changed = FALSE;
  earn_credit (self, now);
  self->begun = TRUE;
  if (srcirls_box_area (moved) > 0) {
    self->moved = srcirls_luma_box_to_stored (frame->luma, moved);
    self->n_due = N_PROBES;
  }
  while (self->n_due > 0 && self->credit >= 1 && allowed > 0) {
    Probe probe = self->next_probe;
    gboolean rolls = probe >= PROBE_ROLL_RIGHT;

    self->next_probe = (probe + 1) % N_PROBES;
    self->n_due--;
    if (!rolls && (borne_out || (self->fixed && probe != PROBE_WIDTH)))
      continue;
    self->credit--;
    allowed--;
    GST_LOG ("probe %d of %d, with %.0f more to spend", probe + 1, N_PROBES,
        floor (self->credit));
    if (rolls ? !probe_roll (self, &context,
                    probe == PROBE_ROLL_RIGHT ? SRCIRLS_SCAN_ROLL
                                              : -SRCIRLS_SCAN_ROLL,
                    faces, error)
              : !probe_pose (self, &context, probe, changed, error))
      return FALSE;
  }
  return TRUE;
}
