#include "face/locate.h"

#include <math.h>

/* The widths, in its own input, at which the detector is dependable. */
#define LEAST_INPUT_FACE 16.0F
#define GREATEST_INPUT_FACE 300.0F

/* A larger input is scanned in tiles, which bounds the memory. */
#define GREATEST_INPUT_SIDE 1280.0F
#define TILE_SIDE 960.0F
#define TILE_OVERLAP 128.0F

#define LIKELY_CONFIDENCE 0.65F
#define CAREFUL_SHRINK_SHARE 0.75F

/* Enlarging further shows nothing more. */
#define LEAST_SHRINK 0.75F

/* A picture is not shrunk below this side, since that would save nothing. */
#define LEAST_INPUT_SIDE 128.0F

/* A scan may measure a face as this share of its true width. */
#define WIDTH_TOLERANCE 0.75F

#define USUAL_LONG_SIDE 1920.0F

gfloat
srcirls_min_face (const SrcirlsLuma *luma, gfloat min_face)
{
  gfloat long_side = (gfloat) MAX (luma->width, luma->height);

  return min_face > 0
      ? min_face
      : SRCIRLS_USUAL_MIN_FACE * MAX (long_side / USUAL_LONG_SIDE, 1);
}

/* A whole factor where it can be, which is sampled faster. */
static gfloat
first_shrink (const SrcirlsLuma *luma, gfloat min_face, SrcirlsSearch search)
{
  gfloat long_side = (gfloat) MAX (luma->width, luma->height);
  gfloat shrink = srcirls_min_face (luma, min_face) / LEAST_INPUT_FACE;

  if (search == SRCIRLS_SEARCH_CAREFUL)
    shrink *= CAREFUL_SHRINK_SHARE;
  if (shrink >= 2)
    shrink = min_face > 0 ? floorf (shrink) : ceilf (shrink);
  return CLAMP (shrink, LEAST_SHRINK, ceilf (long_side / LEAST_INPUT_SIDE));
}

static gboolean
needs_tiles (SrcirlsBox area, gfloat shrink)
{
  return MAX (area.width, area.height) > GREATEST_INPUT_SIDE * shrink;
}

static gboolean
scan (SrcirlsDetector *detector, const SrcirlsLuma *luma, SrcirlsBox area,
    gfloat shrink, SrcirlsSearch search, GArray *faces, GError **error)
{
  gfloat side = TILE_SIDE * shrink, step = (TILE_SIDE - TILE_OVERLAP) * shrink;
  gint n_columns = (gint) ceilf (MAX (area.width - side, 0) / step) + 1;
  gint n_rows = (gint) ceilf (MAX (area.height - side, 0) / step) + 1;

  if (!needs_tiles (area, shrink))
    return srcirls_detector_scan (
        detector, luma, area, shrink, search, faces, error);
  for (gint row = 0; row < n_rows; row++) {
    for (gint column = 0; column < n_columns; column++) {
      SrcirlsBox tile = { area.x + (gfloat) column * step,
        area.y + (gfloat) row * step, side, side };

      if (!srcirls_detector_scan (detector, luma,
              srcirls_box_intersect (tile, area), shrink, search, faces, error))
        return FALSE;
    }
  }
  return TRUE;
}

/* Where no other is likely: a face that fills @area shows only with a margin.
 */
static gboolean
add_filling_face (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, GArray *faces, GError **error)
{
  gfloat width = 0.8F * MIN (area.width, 0.8F * area.height);
  SrcirlsDetection face = { 0 };

  for (guint i = 0; i < faces->len; i++)
    if (g_array_index (faces, SrcirlsDetection, i).confidence >=
        LIKELY_CONFIDENCE)
      return TRUE;
  if (!srcirls_detector_inspect_well (detector, luma,
          srcirls_box_around (srcirls_box_centre (area), width, 1.3F * width),
          &face, error))
    return FALSE;
  if (face.confidence > 0)
    g_array_append_val (faces, face);
  return TRUE;
}

GArray *
srcirls_search_faces (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, gfloat min_face, SrcirlsSearch search, GError **error)
{
  /* A small picture is a portrait, with no far faces to strain for. */
  if (search == SRCIRLS_SEARCH_CAREFUL &&
      (gfloat) MAX (luma->width, luma->height) <= 2 * LEAST_INPUT_SIDE)
    search = SRCIRLS_SEARCH_QUICK;

  gfloat shrink = first_shrink (luma, min_face, search);
  g_autoptr (GArray) faces = srcirls_detections_new ();
  gfloat last_shrink =
      ceilf (MAX (area.width, area.height) / SRCIRLS_DETECTOR_WINDOW_SIDE);

  if (!scan (detector, luma, area, shrink, search, faces, error))
    return NULL;

  /* Faces too large for that scan. */
  while (needs_tiles (area, shrink) ||
      MIN (area.width, area.height) > GREATEST_INPUT_FACE * shrink) {
    shrink = MIN (shrink *
            (needs_tiles (area, shrink) ? TILE_OVERLAP / LEAST_INPUT_FACE : 12),
        last_shrink);
    if (!scan (
            detector, luma, area, shrink, SRCIRLS_SEARCH_QUICK, faces, error))
      return NULL;
  }

  if (!add_filling_face (detector, luma, area, faces, error))
    return NULL;

  for (guint i = faces->len; i-- > 0;) {
    SrcirlsBox box = g_array_index (faces, SrcirlsDetection, i).box;

    if (box.width < WIDTH_TOLERANCE * min_face ||
        !srcirls_box_contains (area, srcirls_box_centre (box)))
      g_array_remove_index_fast (faces, i);
  }
  srcirls_detections_thin (faces);
  return g_steal_pointer (&faces);
}

gboolean
srcirls_confirm_faces (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    GArray *faces, GError **error)
{
  for (guint i = faces->len; i-- > 0;) {
    SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);

    if (!srcirls_detector_inspect_well (detector, luma, face->box, face, error))
      return FALSE;
    if (face->confidence == 0)
      g_array_remove_index (faces, i);
  }
  srcirls_detections_thin (faces);
  return TRUE;
}

GArray *
srcirls_locate_faces (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    gfloat min_face, GError **error)
{
  SrcirlsDetection whole = { .box = srcirls_luma_bounds (luma),
    .confidence = 1 };

  if (!detector)
    return g_array_append_val (srcirls_detections_new (), whole);

  g_autoptr (GArray) faces = srcirls_search_faces (
      detector, luma, whole.box, min_face, SRCIRLS_SEARCH_CAREFUL, error);

  if (!faces || !srcirls_confirm_faces (detector, luma, faces, error))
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
