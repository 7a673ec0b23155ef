/* The network sees a face well only at some sizes and nearly upright, and which
 * sizes varies from face to face. So a photo is scanned at every halving, and
 * then finer or rolled, as the faces that it has shown suggest. */
#include "face/locate.h"

#include <math.h>

#include "face/inspect.h"

#define USUAL_PIXELS (1920.0F * 1080)

/* A picture of this side is a portrait: one scan shows its face. */
#define PORTRAIT_SIDE 256

/* In the network's pixels. */
#define LAST_SCAN_SIDE 128
#define BARELY_SEEN_WIDTH 32 /* others of this size may have been missed */
#define ROLLED_FACE_WIDTH 44

#define FINEST_SHRINK 2
#define ROLLED_SCAN_STEP 3

/* The only face, and this share of the short side wide, is the subject. */
#define SUBJECT_SHARE 0.2F
#define SURE_CONFIDENCE 0.85F
#define LIKELY_CONFIDENCE 0.65F

/* Of the boxes that two scans give one face. */
#define MIN_OVERLAP 0.35F

typedef struct {
  SrcirlsDetection face; /* as the best scan saw it; first, to sort by */
  gfloat second;         /* the confidence of the next best */
  gboolean inspected;
} Candidate;

typedef struct {
  SrcirlsDetector *detector;
  const SrcirlsLuma *luma;
  SrcirlsBox bounds;
  gfloat min_face;
  gboolean portrait;
  GArray *candidates;
  GArray *faces; /* that passed inspection, the most certain first */
} Search;

static void
add_candidate (Search *self, const SrcirlsDetection *face)
{
  for (guint i = 0; i < self->candidates->len; i++) {
    Candidate *known = &g_array_index (self->candidates, Candidate, i);

    if (srcirls_box_overlap (known->face.box, face->box) < MIN_OVERLAP)
      continue;
    known->second =
        MAX (known->second, MIN (known->face.confidence, face->confidence));
    if (face->confidence > known->face.confidence) {
      known->face = *face;
      known->inspected = FALSE;
    }
    return;
  }
  g_array_append_vals (self->candidates, &(Candidate){ .face = *face }, 1);
}

static gboolean
scan (Search *self, gfloat shrink, gfloat roll, GError **error)
{
  g_autoptr (GArray) found = srcirls_detections_new ();
  SrcirlsPoint centre = srcirls_box_centre (self->bounds);
  SrcirlsBox area = srcirls_affine_apply_box (
      srcirls_affine_turning (1, roll, centre, centre), self->bounds);

  if (!srcirls_scan_tiles (self->detector, self->luma, area, shrink, roll,
          self->portrait || roll != 0 ? SRCIRLS_SEARCH_QUICK
                                      : SRCIRLS_SEARCH_CAREFUL,
          found, error))
    return FALSE;
  srcirls_detections_limit (found, self->bounds, self->min_face);
  for (guint i = 0; i < found->len; i++)
    add_candidate (self, &g_array_index (found, SrcirlsDetection, i));
  return TRUE;
}

/* At @shrink, then at each @step smaller. */
static gboolean
scan_pyramid (
    Search *self, gfloat shrink, gfloat step, gfloat roll, GError **error)
{
  gfloat long_side = MAX (self->bounds.width, self->bounds.height);

  while (scan (self, shrink, roll, error)) {
    if (self->portrait || long_side / shrink <= LAST_SCAN_SIDE)
      return TRUE;
    shrink *= step;
  }
  return FALSE;
}

static gboolean
is_surely_found (const Search *self, SrcirlsBox box)
{
  for (guint i = 0; i < self->faces->len; i++) {
    const SrcirlsDetection *face =
        &g_array_index (self->faces, SrcirlsDetection, i);

    if (face->confidence >= SURE_CONFIDENCE &&
        srcirls_is_same_face (face->box, box))
      return TRUE;
  }
  return FALSE;
}

static gboolean
inspect_candidates (Search *self, GError **error)
{
  g_array_sort (self->candidates, srcirls_detection_compare);
  for (guint i = 0; i < self->candidates->len; i++) {
    Candidate *candidate = &g_array_index (self->candidates, Candidate, i);
    SrcirlsDetection face = candidate->face;

    if (candidate->inspected || is_surely_found (self, face.box))
      continue;
    candidate->inspected = TRUE;
    if (!srcirls_inspect_thoroughly (
            self->detector, self->luma, &face, candidate->second, error))
      return FALSE;
    if (face.confidence > 0)
      g_array_append_val (self->faces, face);
  }
  srcirls_detections_thin (self->faces);
  return TRUE;
}

static const SrcirlsDetection *
best_face (const Search *self, gfloat min_confidence)
{
  const SrcirlsDetection *best = (SrcirlsDetection *) self->faces->data;

  return self->faces->len > 0 && best->confidence >= min_confidence ? best
                                                                    : NULL;
}

static gboolean
find_upright (Search *self, gfloat shrink, GError **error)
{
  g_autoptr (GArray) filling = srcirls_detections_new ();

  if (!scan_pyramid (self, shrink, 2, 0, error) ||
      !inspect_candidates (self, error))
    return FALSE;
  if (best_face (self, SURE_CONFIDENCE))
    return TRUE;
  if (!srcirls_scan_filling_face (
          self->detector, self->luma, self->bounds, filling, error))
    return FALSE;
  srcirls_detections_limit (filling, self->bounds, self->min_face);
  if (filling->len > 0)
    add_candidate (self, (SrcirlsDetection *) filling->data);
  return inspect_candidates (self, error);
}

static gboolean
may_have_smaller_faces (const Search *self, gfloat shrink)
{
  for (guint i = 0; i < self->faces->len; i++)
    if (g_array_index (self->faces, SrcirlsDetection, i).box.width <
        BARELY_SEEN_WIDTH * shrink)
      return TRUE;
  return !best_face (self, LIKELY_CONFIDENCE);
}

static gboolean
find_smaller (Search *self, gfloat shrink, GError **error)
{
  while (shrink > FINEST_SHRINK && may_have_smaller_faces (self, shrink)) {
    shrink = MAX (floorf (shrink / 2), FINEST_SHRINK);
    if (!scan (self, shrink, 0, error) || !inspect_candidates (self, error))
      return FALSE;
  }
  return TRUE;
}

/* The people in one photo are mostly of a size. */
static gboolean
find_rolled (Search *self, gfloat shrink, GError **error)
{
  const SrcirlsDetection *sure = best_face (self, SURE_CONFIDENCE);

  if (sure && (self->faces->len == 1 || self->portrait) &&
      sure->box.width >=
          SUBJECT_SHARE * MIN (self->bounds.width, self->bounds.height))
    return TRUE;
  if (!self->portrait)
    shrink = ceilf (shrink);
  if (sure)
    shrink = MAX (shrink, roundf (sure->box.width / ROLLED_FACE_WIDTH));
  return scan_pyramid (
             self, shrink, ROLLED_SCAN_STEP, SRCIRLS_SCAN_ROLL, error) &&
      scan_pyramid (
          self, shrink, ROLLED_SCAN_STEP, -SRCIRLS_SCAN_ROLL, error) &&
      inspect_candidates (self, error);
}

/* By the area, since a panorama's faces are no larger for its length. */
static gfloat
usual_min_face (SrcirlsBox bounds)
{
  return SRCIRLS_USUAL_MIN_FACE *
      sqrtf (MAX (srcirls_box_area (bounds) / USUAL_PIXELS, 1));
}

GArray *
srcirls_locate_faces (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    gfloat min_face, GError **error)
{
  SrcirlsDetection whole = { .box = srcirls_luma_bounds (luma),
    .confidence = 1 };

  if (!detector)
    return g_array_append_val (srcirls_detections_new (), whole);

  g_autoptr (GArray) faces = srcirls_detections_new ();
  g_autoptr (GArray) candidates =
      g_array_new (FALSE, FALSE, sizeof (Candidate));
  Search search = { detector, luma, whole.box, min_face,
    MAX (luma->width, luma->height) <= PORTRAIT_SIDE, candidates, faces };
  gfloat shrink = srcirls_scan_shrink (luma,
      min_face > 0 ? min_face : usual_min_face (whole.box), min_face > 0,
      SRCIRLS_SEARCH_CAREFUL);

  if (!find_upright (&search, shrink, error) ||
      (min_face == 0 && !find_smaller (&search, shrink, error)) ||
      !find_rolled (&search, shrink, error))
    return NULL;
  for (guint i = 0; i < faces->len; i++)
    if (!srcirls_steady_landmarks (
            detector, luma, &g_array_index (faces, SrcirlsDetection, i), error))
      return NULL;
  return g_steal_pointer (&faces);
}

gfloat
srcirls_face_dominance (const SrcirlsDetection *face, const SrcirlsLuma *luma)
{
  SrcirlsBox bounds = srcirls_luma_bounds (luma);
  SrcirlsPoint centre = srcirls_box_centre (face->box);
  gfloat across = 2 * centre.x / bounds.width - 1;
  gfloat down = 2 * centre.y / bounds.height - 1;

  /* At the middle of an edge, a face counts for a twentieth. */
  return srcirls_box_area (srcirls_box_intersect (face->box, bounds)) *
      expf (-3 * (across * across + down * down));
}

const SrcirlsDetection *
srcirls_dominant_face (const GArray *faces, const SrcirlsLuma *luma)
{
  const SrcirlsDetection *best = NULL;

  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);

    if (!best ||
        srcirls_face_dominance (face, luma) >
            srcirls_face_dominance (best, luma))
      best = face;
  }
  return best;
}
