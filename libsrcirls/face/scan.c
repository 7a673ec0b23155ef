#include "face/scan.h"

#include <math.h>

#include "face/inspect.h"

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
gfloat
srcirls_scan_shrink (const SrcirlsLuma *luma, gfloat min_face, gboolean exact,
    SrcirlsSearch search)
{
  gfloat long_side = (gfloat) MAX (luma->width, luma->height);
  gfloat shrink = min_face / LEAST_INPUT_FACE;

  /* A small picture is a portrait, with no far faces to strain for. */
  if (search == SRCIRLS_SEARCH_CAREFUL && long_side > 2 * LEAST_INPUT_SIDE)
    shrink *= CAREFUL_SHRINK_SHARE;
  if (shrink >= 2)
    shrink = exact ? floorf (shrink) : ceilf (shrink);
  return CLAMP (shrink, LEAST_SHRINK, ceilf (long_side / LEAST_INPUT_SIDE));
}

static gboolean
needs_tiles (SrcirlsBox area, gfloat shrink)
{
  return MAX (area.width, area.height) > GREATEST_INPUT_SIDE * shrink;
}

gboolean
srcirls_scan_tiles (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, gfloat shrink, gfloat roll, SrcirlsSearch search,
    GArray *faces, GError **error)
{
  SrcirlsPoint centre = srcirls_box_centre (area);
  SrcirlsAffine turn = srcirls_affine_turning (1, roll, centre, centre);
  gfloat side = TILE_SIDE * shrink, step = (TILE_SIDE - TILE_OVERLAP) * shrink;
  gint n_columns = (gint) ceilf (MAX (area.width - side, 0) / step) + 1;
  gint n_rows = (gint) ceilf (MAX (area.height - side, 0) / step) + 1;

  if (!needs_tiles (area, shrink))
    return srcirls_detector_scan (
        detector, luma, area, shrink, roll, search, faces, error);
  for (gint row = 0; row < n_rows; row++) {
    for (gint column = 0; column < n_columns; column++) {
      SrcirlsBox tile = { area.x + (gfloat) column * step,
        area.y + (gfloat) row * step, side, side };

      tile = srcirls_box_intersect (tile, area);
      tile = srcirls_box_around (
          srcirls_affine_apply (turn, srcirls_box_centre (tile)), tile.width,
          tile.height);

      SrcirlsBox shown = srcirls_box_intersect (srcirls_luma_bounds (luma),
          srcirls_box_around (
              srcirls_box_centre (tile), 1.5F * side, 1.5F * side));

      if (srcirls_box_area (shown) > 0 &&
          !srcirls_detector_scan (
              detector, luma, tile, shrink, roll, search, faces, error))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean
srcirls_scan_filling_face (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, GArray *faces, GError **error)
{
  gfloat width = 0.8F * MIN (area.width, 0.8F * area.height);
  SrcirlsDetection face;

  if (!srcirls_inspect_well (detector, luma,
          srcirls_box_around (srcirls_box_centre (area), width, 1.3F * width),
          0, &face, error))
    return FALSE;
  if (face.confidence > 0)
    g_array_append_val (faces, face);
  return TRUE;
}

void
srcirls_detections_limit (GArray *faces, SrcirlsBox area, gfloat min_face)
{
  for (guint i = faces->len; i-- > 0;) {
    SrcirlsBox box = g_array_index (faces, SrcirlsDetection, i).box;

    if (box.width < WIDTH_TOLERANCE * min_face ||
        !srcirls_box_contains (area, srcirls_box_centre (box)))
      g_array_remove_index_fast (faces, i);
  }
  srcirls_detections_thin (faces);
}

static gboolean
has_likely_face (const GArray *faces)
{
  for (guint i = 0; i < faces->len; i++)
    if (g_array_index (faces, SrcirlsDetection, i).confidence >=
        LIKELY_CONFIDENCE)
      return TRUE;
  return FALSE;
}

GArray *
srcirls_scan_area (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox area, gfloat min_face, SrcirlsSearch search, GError **error)
{
  gfloat shrink = srcirls_scan_shrink (
      luma, srcirls_min_face (luma, min_face), min_face > 0, search);
  g_autoptr (GArray) faces = srcirls_detections_new ();
  gfloat last_shrink =
      ceilf (MAX (area.width, area.height) / SRCIRLS_DETECTOR_WINDOW_SIDE);

  if (!srcirls_scan_tiles (
          detector, luma, area, shrink, 0, search, faces, error))
    return NULL;

  /* Faces too large for that scan. */
  while (needs_tiles (area, shrink) ||
      MIN (area.width, area.height) > GREATEST_INPUT_FACE * shrink) {
    shrink = MIN (shrink *
            (needs_tiles (area, shrink) ? TILE_OVERLAP / LEAST_INPUT_FACE : 12),
        last_shrink);
    if (!srcirls_scan_tiles (detector, luma, area, shrink, 0,
            SRCIRLS_SEARCH_QUICK, faces, error))
      return NULL;
  }
  if (!has_likely_face (faces) &&
      !srcirls_scan_filling_face (detector, luma, area, faces, error))
    return NULL;
  srcirls_detections_limit (faces, area, min_face);
  return g_steal_pointer (&faces);
}
