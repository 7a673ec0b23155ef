/* A pose that has lately shown a face is searched like the upright one. The
 * others are probed: a probe is one small scan of what has moved. Probes take
 * turns, and are paid from a credit that grows slowly, so an empty scene costs
 * nothing and a busy one little. */
#include "track/orientation.h"

#include <math.h>

#include "base/log.h"
#include "face/inspect.h"
#include "face/scan.h"

SRCIRLS_LOG_CATEGORY ("srcirlssearch", "searches for faces");

/* Whatever has moved is shrunk to this, which shows a walking person's face. An
 * area that fits the small side at half its size takes that, and costs less. */
#define PROBE_SIDE 320.0F
#define SMALL_PROBE_SIDE 128.0F
#define PROBE_MARGIN 1.1F
#define MAX_INSPECTED 2

/* Probes a second, and how many may be saved up: until a face has been seen
 * well, and from then on. */
#define UNSURE_RATE 2.0
#define UNSURE_CREDIT 18
#define SETTLED_RATE 0.25
#define SETTLED_CREDIT 5
#define PROBES_PER_SEARCH 2

/* A pose is searched this often after its last face: a minute of motion. */
#define SEARCHES_A_FACE 300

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

typedef struct {
  SrcirlsPose pose;
  gfloat roll;
} Probe;

#define N_TURNS 3
static const Probe probes[] = {
  { SRCIRLS_POSE_TURNED_RIGHT, 0 },
  { SRCIRLS_POSE_TURNED_LEFT, 0 },
  { SRCIRLS_POSE_TURNED_OVER, 0 },
  { SRCIRLS_POSE_WIDENED, 0 },
  { SRCIRLS_POSE_UPRIGHT, SRCIRLS_SCAN_ROLL },
  { SRCIRLS_POSE_UPRIGHT, -SRCIRLS_SCAN_ROLL },
};

/* One call of srcirls_orientation_search (). */
typedef struct {
  SrcirlsOrientation *orientation;
  SrcirlsDetector *detector;
  const SrcirlsFrame *frame;
  GArray *found; /* SrcirlsPosedFace */
} Context;

SrcirlsLuma
srcirls_pose_scene (SrcirlsPose pose, const SrcirlsLuma *upright)
{
  static const GstVideoOrientationMethod turns[] = {
    GST_VIDEO_ORIENTATION_IDENTITY, GST_VIDEO_ORIENTATION_90R,
    GST_VIDEO_ORIENTATION_180, GST_VIDEO_ORIENTATION_90L
  };

  return pose == SRCIRLS_POSE_WIDENED
      ? srcirls_luma_widen (upright, SQUEEZE)
      : srcirls_luma_turn (upright, turns[pose]);
}

SrcirlsBox
srcirls_box_between (
    const SrcirlsLuma *from, const SrcirlsLuma *to, SrcirlsBox box)
{
  return srcirls_luma_box_to_scene (
      to, srcirls_affine_apply_box (from->scene_to_stored, box));
}

void
srcirls_orientation_reset (SrcirlsOrientation *orientation)
{
  *orientation = (SrcirlsOrientation){ .fixed = orientation->fixed };
}

void
srcirls_orientation_doubt (SrcirlsOrientation *orientation)
{
  orientation->credit = MAX (orientation->credit, N_TURNS);
  orientation->next_probe = 0;
}

/* Whether @face stands upright in the scene of @pose. Its shape matters only
 * where the scene may be squeezed: some people's faces are narrow. */
static gboolean
is_upright (const SrcirlsDetection *face, SrcirlsPose pose)
{
  gboolean turned =
      pose != SRCIRLS_POSE_UPRIGHT && pose != SRCIRLS_POSE_WIDENED;

  return face->confidence >= UPRIGHT_CONFIDENCE &&
      fabsf (face->roll) <= MAX_UPRIGHT_ROLL &&
      (turned || face->box.width >= UPRIGHT_ASPECT * face->box.height);
}

static gboolean
is_frontal (const SrcirlsDetection *face)
{
  const SrcirlsPoint *marks = face->landmarks;

  return fabsf (marks[2].x - (marks[0].x + marks[1].x) / 2) <=
      MAX_FRONTAL_OFFSET * (marks[1].x - marks[0].x);
}

static SrcirlsBox
upright_box (const Context *context, const SrcirlsPosedFace *posed)
{
  const SrcirlsLuma *upright = context->frame->luma;
  SrcirlsLuma scene = srcirls_pose_scene (posed->pose, upright);

  return srcirls_box_between (&scene, upright, posed->face.box);
}

/* A face that is found in two poses keeps the one that the detector is surer
 * of. */
static void
add_face (Context *context, const SrcirlsDetection *face, SrcirlsPose pose)
{
  SrcirlsPosedFace posed = { *face, pose };
  SrcirlsBox box = upright_box (context, &posed);

  if (srcirls_frame_ignores (context->frame, box))
    return;
  for (guint i = context->found->len; i-- > 0;) {
    const SrcirlsPosedFace *other =
        &g_array_index (context->found, SrcirlsPosedFace, i);

    if (!srcirls_is_same_face (box, upright_box (context, other)))
      continue;
    if (other->face.confidence >= face->confidence)
      return;
    g_array_remove_index (context->found, i);
  }
  g_array_append_val (context->found, posed);
  if (is_upright (face, pose)) {
    context->orientation->settled = TRUE;
    context->orientation->searches_left[pose] = SEARCHES_A_FACE;
  }
}

static void
add_faces (Context *context, const GArray *faces, SrcirlsPose pose)
{
  for (guint i = 0; i < faces->len; i++)
    add_face (context, &g_array_index (faces, SrcirlsDetection, i), pose);
}

static gboolean
search_pose (Context *context, const SrcirlsSearcher *searcher,
    SrcirlsPose pose, GError **error)
{
  SrcirlsLuma scene = srcirls_pose_scene (pose, context->frame->luma);
  g_autoptr (GArray) faces = srcirls_scan_area (context->detector, &scene,
      srcirls_box_between (context->frame->luma, &scene, searcher->area),
      searcher->min_face, searcher->effort, error);

  context->orientation->searches_left[pose]--;
  if (faces)
    add_faces (context, faces, pose);
  return faces != NULL;
}

/* Adds what a probe has proposed at @box in its @scene, if a close look finds a
 * good face there, and a poorer one or none in the upright scene. */
static gboolean
confirm (Context *context, Probe probe, const SrcirlsLuma *scene,
    SrcirlsBox box, GError **error)
{
  const SrcirlsLuma *upright = context->frame->luma;
  SrcirlsDetection face, as_it_is;

  if (!srcirls_inspect (
          context->detector, scene, box, probe.roll, &face, error))
    return FALSE;
  GST_LOG ("a probe finds %.0fx%.0f, with confidence %.2f and a roll of %.0f",
      face.box.width, face.box.height, face.confidence, face.roll);
  if (probe.pose == SRCIRLS_POSE_UPRIGHT) {
    if (face.confidence >= ROLLED_CONFIDENCE && face.roll != 0)
      add_face (context, &face, probe.pose);
    return TRUE;
  }
  if (!is_upright (&face, probe.pose) ||
      (probe.pose == SRCIRLS_POSE_WIDENED && !is_frontal (&face)))
    return TRUE;
  if (!srcirls_inspect (context->detector, upright,
          srcirls_box_between (scene, upright, face.box), 0, &as_it_is, error))
    return FALSE;
  if (!is_upright (&as_it_is, SRCIRLS_POSE_UPRIGHT) &&
      as_it_is.confidence < face.confidence)
    add_face (context, &face, probe.pose);
  return TRUE;
}

static gfloat
probe_side (SrcirlsBox moved)
{
  return PROBE_MARGIN * MAX (moved.width, moved.height) <= 2 * SMALL_PROBE_SIDE
      ? SMALL_PROBE_SIDE
      : PROBE_SIDE;
}

static gboolean
run_probe (Context *context, Probe probe, GError **error)
{
  SrcirlsLuma scene = srcirls_pose_scene (probe.pose, context->frame->luma);
  SrcirlsBox area = srcirls_box_between (
      context->frame->luma, &scene, context->orientation->moved);
  gfloat input = probe_side (context->orientation->moved);
  gfloat shrink = MAX (PROBE_MARGIN * MAX (area.width, area.height) / input, 1);
  gfloat side = (input - 1) * shrink;
  g_autoptr (GArray) faces = srcirls_detections_new ();

  if (!srcirls_detector_scan (context->detector, &scene,
          srcirls_box_around (srcirls_box_centre (area), side, side), shrink,
          probe.roll, SRCIRLS_SEARCH_QUICK, faces, error))
    return FALSE;
  srcirls_detections_limit (faces, srcirls_luma_bounds (&scene), 0);
  for (guint i = 0; i < MIN (faces->len, MAX_INSPECTED); i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);

    if (face->confidence >= PROPOSED_CONFIDENCE &&
        !confirm (context, probe, &scene, face->box, error))
      return FALSE;
  }
  return TRUE;
}

static void
earn_credit (SrcirlsOrientation *self, gdouble now)
{
  gdouble most = self->settled ? SETTLED_CREDIT : UNSURE_CREDIT;
  gdouble earned =
      (now - self->credited_at) * (self->settled ? SETTLED_RATE : UNSURE_RATE);

  self->credit = self->begun ? MIN (self->credit + earned, most) : most;
  self->credited_at = now;
  self->begun = TRUE;
}

/* All faces of a picture are squeezed or none is, so one good face settles
 * that. */
static gboolean
is_worth_probing (const SrcirlsOrientation *self, SrcirlsPose pose)
{
  if (pose == SRCIRLS_POSE_WIDENED)
    return self->searches_left[pose] == 0 &&
        self->searches_left[SRCIRLS_POSE_UPRIGHT] == 0;
  return pose == SRCIRLS_POSE_UPRIGHT ||
      (!self->fixed && self->searches_left[pose] == 0);
}

static gboolean
run_probes (Context *context, guint allowed, GError **error)
{
  SrcirlsOrientation *self = context->orientation;
  gfloat cost = powf (probe_side (self->moved) / PROBE_SIDE, 2);

  while (self->n_due > 0 && self->credit >= cost && allowed > 0) {
    guint index = self->next_probe;

    self->next_probe = (index + 1) % G_N_ELEMENTS (probes);
    self->n_due--;
    if (!is_worth_probing (self, probes[index].pose))
      continue;
    self->credit -= cost;
    allowed--;
    GST_LOG ("probe %u of %zu costs %.2f, and leaves %.2f", index + 1,
        G_N_ELEMENTS (probes), cost, self->credit);
    if (!run_probe (context, probes[index], error))
      return FALSE;
  }
  return TRUE;
}

GArray *
srcirls_orientation_search (SrcirlsOrientation *orientation,
    SrcirlsDetector *detector, const SrcirlsFrame *frame,
    const SrcirlsSearcher *searcher, const GArray *upright, gdouble now,
    GError **error)
{
  g_autoptr (GArray) found =
      g_array_new (FALSE, FALSE, sizeof (SrcirlsPosedFace));
  Context context = { orientation, detector, frame, found };
  guint allowed = !orientation->begun || frame->still ? G_N_ELEMENTS (probes)
                                                      : PROBES_PER_SEARCH;

  add_faces (&context, upright, SRCIRLS_POSE_UPRIGHT);
  for (SrcirlsPose pose = SRCIRLS_POSE_UPRIGHT + 1; pose < SRCIRLS_N_POSES;
       pose++)
    if (orientation->searches_left[pose] > 0 &&
        srcirls_box_area (searcher->area) > 0 &&
        !search_pose (&context, searcher, pose, error))
      return NULL;
  earn_credit (orientation, now);
  if (srcirls_box_area (searcher->moved) > 0) {
    orientation->moved = searcher->moved;
    orientation->n_due = G_N_ELEMENTS (probes);
  }
  return run_probes (&context, allowed, error) ? g_steal_pointer (&found)
                                               : NULL;
}
