#include "stream/search.h"

#include "base/limits.h"
#include "face/inspect.h"
#include "face/locate.h"

/* In seconds. It finds a face that the detector missed when it last moved. */
#define FULL_SEARCH_INTERVAL 4.0

/* In smallest faces. A change of size costs the detector as much as an area of
 * this side does, so smaller ones would save nothing. */
#define LEAST_AREA_SIDE 20.0F

void
srcirls_searcher_reset (SrcirlsSearcher *searcher)
{
  srcirls_motion_clear (&searcher->motion);
  searcher->next_full_search = 0;
}

gboolean
srcirls_frame_ignores (const SrcirlsFrame *frame, SrcirlsBox box)
{
  return srcirls_boxes_contain (frame->ignored,
      srcirls_affine_apply (
          frame->luma->scene_to_stored, srcirls_box_centre (box)));
}

static GArray *
drop_ignored (const SrcirlsFrame *frame, GArray *faces)
{
  for (guint i = faces ? faces->len : 0; i-- > 0;)
    if (srcirls_frame_ignores (
            frame, g_array_index (faces, SrcirlsDetection, i).box))
      g_array_remove_index (faces, i);
  return faces;
}

/* A region is usually a face's box, but may be a whole person's. Without a
 * detector it is taken for the face crop. */
static gboolean
search_region (SrcirlsDetector *detector, const SrcirlsLuma *luma,
    SrcirlsBox region, gfloat min_face, GArray *faces, GError **error)
{
  SrcirlsDetection face = { .box = region, .confidence = 1 };

  if (detector && !srcirls_inspect (detector, luma, region, 0, &face, error))
    return FALSE;
  if (face.confidence > 0) {
    g_array_append_val (faces, face);
    return TRUE;
  }

  g_autoptr (GArray) within = srcirls_scan_area (
      detector, luma, region, min_face, SRCIRLS_SEARCH_QUICK, error);

  if (within)
    g_array_append_vals (faces, within->data, within->len);
  return within != NULL;
}

static GArray *
search_regions (SrcirlsDetector *detector, const SrcirlsFrame *frame,
    gfloat min_face, GError **error)
{
  const SrcirlsLuma *luma = frame->luma;
  g_autoptr (GArray) faces = srcirls_detections_new ();

  for (guint i = 0; i < MIN (frame->regions->len, SRCIRLS_MAX_FRAME_FACES);
       i++) {
    SrcirlsBox region = srcirls_box_intersect (srcirls_luma_bounds (luma),
        srcirls_luma_box_to_scene (
            luma, g_array_index (frame->regions, SrcirlsBox, i)));

    if (srcirls_box_area (region) > 0 &&
        !search_region (detector, luma, region, min_face, faces, error))
      return NULL;
  }
  srcirls_detections_thin (faces);
  return g_steal_pointer (&faces);
}

/* Widens a span by a margin, since only a part of a face may have moved, and
 * shifts it back within 0 to @limit. */
static void
widen (gfloat *start, gfloat *length, gfloat min_face, gfloat limit)
{
  gfloat wide = MIN (
      MAX (1.25F * *length + 4 * min_face, LEAST_AREA_SIDE * min_face), limit);

  *start = CLAMP (*start - (wide - *length) / 2, 0, limit - wide);
  *length = wide;
}

static SrcirlsBox
choose_area (SrcirlsSearcher *searcher, const SrcirlsFrame *frame,
    const GArray *tracked, gdouble now, SrcirlsSearch *search)
{
  const SrcirlsLuma *luma = frame->luma;
  SrcirlsBox bounds = srcirls_luma_bounds (luma);
  gfloat min_face = srcirls_min_face (luma, searcher->min_face);
  g_autoptr (GArray) masked = g_array_copy ((GArray *) tracked);

  for (guint i = 0; frame->ignored && i < frame->ignored->len; i++) {
    SrcirlsBox box = srcirls_luma_box_to_scene (
        luma, g_array_index (frame->ignored, SrcirlsBox, i));

    g_array_append_val (masked, box);
  }

  SrcirlsBox area =
      srcirls_motion_find (&searcher->motion, luma, min_face, masked);

  if (srcirls_box_area (area) > 0) {
    widen (&area.x, &area.width, min_face, bounds.width);
    widen (&area.y, &area.height, min_face, bounds.height);
  }
  *search = SRCIRLS_SEARCH_QUICK;
  if (frame->still || now >= searcher->next_full_search)
    *search = SRCIRLS_SEARCH_CAREFUL;
  else if (srcirls_box_area (area) >= 0.6F * srcirls_box_area (bounds))
    *search = SRCIRLS_SEARCH_ROUTINE;
  else
    return area;
  searcher->next_full_search = now + FULL_SEARCH_INTERVAL;
  return bounds;
}

GArray *
srcirls_searcher_find (SrcirlsSearcher *searcher, SrcirlsDetector *detector,
    const SrcirlsFrame *frame, const GArray *tracked, gdouble now,
    GError **error)
{
  if (frame->regions)
    return drop_ignored (
        frame, search_regions (detector, frame, searcher->min_face, error));
  if (!detector)
    return drop_ignored (
        frame, srcirls_locate_faces (NULL, frame->luma, 0, error));

  SrcirlsSearch search;
  SrcirlsBox area = choose_area (searcher, frame, tracked, now, &search);

  if (srcirls_box_area (area) == 0)
    return srcirls_detections_new ();
  srcirls_motion_accept (&searcher->motion);
  return drop_ignored (frame,
      srcirls_scan_area (
          detector, frame->luma, area, searcher->min_face, search, error));
}
