#include "track/search.h"

#include "base/limits.h"
#include "base/log.h"
#include "face/inspect.h"
#include "face/locate.h"

SRCIRLS_LOG_CATEGORY ("srcirlssearch", "searches for faces");

/* Seconds between careful searches of the whole scene, which find a face that
 * was missed when it last moved. An unchanged scene would give the same result.
 */
#define CAREFUL_INTERVAL 4.0
#define UNCHANGED_CAREFUL_INTERVAL 60.0

/* In smallest faces. A change of size costs the detector as much as an area of
 * this side does, so smaller ones would save nothing. */
#define LEAST_AREA_SIDE 20.0F

/* In heights of the face. */
#define BODY_HEIGHT 8

void
srcirls_searcher_reset (SrcirlsSearcher *searcher)
{
  srcirls_motion_clear (&searcher->motion);
  searcher->begun = FALSE;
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
find_motion (SrcirlsSearcher *searcher, const SrcirlsFrame *frame,
    const GArray *tracked, gfloat min_face)
{
  g_autoptr (GArray) masked = g_array_copy ((GArray *) tracked);

  for (guint i = 0; frame->ignored && i < frame->ignored->len; i++) {
    SrcirlsBox box = srcirls_luma_box_to_scene (
        frame->luma, g_array_index (frame->ignored, SrcirlsBox, i));

    g_array_append_val (masked, box);
  }
  return srcirls_motion_find (&searcher->motion, frame->luma, min_face, masked);
}

/* The movement that is not of the people whose faces are @tracked. */
static SrcirlsBox
find_other_motion (SrcirlsSearcher *searcher, const SrcirlsFrame *frame,
    const GArray *tracked, gfloat min_face)
{
  g_autoptr (GArray) bodies = g_array_copy ((GArray *) tracked);

  for (guint i = 0; i < bodies->len; i++) {
    SrcirlsBox *box = &g_array_index (bodies, SrcirlsBox, i);

    *box = (SrcirlsBox){ box->x - box->width, box->y - box->height / 2,
      3 * box->width, BODY_HEIGHT * box->height };
  }
  return find_motion (searcher, frame, bodies, min_face);
}

static gboolean
take_careful_turn (
    SrcirlsSearcher *searcher, gboolean still, gboolean stirs, gdouble now)
{
  searcher->stirred |= stirs;
  if (searcher->begun && !still &&
      now - searcher->searched_carefully_at <
          (searcher->stirred ? CAREFUL_INTERVAL : UNCHANGED_CAREFUL_INTERVAL))
    return FALSE;
  searcher->begun = TRUE;
  searcher->stirred = FALSE;
  searcher->searched_carefully_at = now;
  return TRUE;
}

static SrcirlsBox
choose_area (SrcirlsSearcher *searcher, const SrcirlsFrame *frame,
    const GArray *tracked, gdouble now)
{
  SrcirlsBox bounds = srcirls_luma_bounds (frame->luma);
  gfloat min_face = srcirls_min_face (frame->luma, searcher->min_face);
  SrcirlsBox area = searcher->moved =
      find_motion (searcher, frame, tracked, min_face);
  gboolean stirs =
      srcirls_box_area (area) > 0 || tracked->len != searcher->n_tracked;

  if (srcirls_box_area (area) > 0 && tracked->len > 0)
    searcher->moved = find_other_motion (searcher, frame, tracked, min_face);
  searcher->n_tracked = tracked->len;
  searcher->effort = SRCIRLS_SEARCH_CAREFUL;
  if (take_careful_turn (searcher, frame->still, stirs, now))
    return bounds;
  if (srcirls_box_area (area) > 0) {
    widen (&area.x, &area.width, min_face, bounds.width);
    widen (&area.y, &area.height, min_face, bounds.height);
  }
  searcher->effort = SRCIRLS_SEARCH_QUICK;
  if (srcirls_box_area (area) < 0.6F * srcirls_box_area (bounds))
    return area;
  searcher->searched_carefully_at = now;
  return bounds;
}

static GArray *
search_motion (SrcirlsSearcher *searcher, SrcirlsDetector *detector,
    const SrcirlsFrame *frame, const GArray *tracked, gdouble now,
    GError **error)
{
  SrcirlsBox area = searcher->area =
      choose_area (searcher, frame, tracked, now);
  SrcirlsSearch search = searcher->effort;

  if (srcirls_box_area (area) == 0) {
    GST_LOG (
        "nothing new moves at %" GST_TIME_FORMAT, GST_TIME_ARGS (frame->time));
    return srcirls_detections_new ();
  }
  GST_DEBUG ("a %s search at %" GST_TIME_FORMAT ", of %.0fx%.0f at %.0f,%.0f",
      search == SRCIRLS_SEARCH_CAREFUL ? "careful" : "quick",
      GST_TIME_ARGS (frame->time), area.width, area.height, area.x, area.y);
  srcirls_motion_accept (&searcher->motion);
  return srcirls_scan_area (
      detector, frame->luma, area, searcher->min_face, search, error);
}

GArray *
srcirls_searcher_find (SrcirlsSearcher *searcher, SrcirlsDetector *detector,
    const SrcirlsFrame *frame, const GArray *tracked, gdouble now,
    GError **error)
{
  GArray *faces;

  searcher->area = searcher->moved = (SrcirlsBox){ 0 };
  if (frame->regions)
    faces = search_regions (detector, frame, searcher->min_face, error);
  else if (!detector)
    faces = srcirls_locate_faces (NULL, frame->luma, 0, error);
  else
    faces = search_motion (searcher, detector, frame, tracked, now, error);

  for (guint i = faces ? faces->len : 0; i-- > 0;) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);
    gboolean ignored = srcirls_frame_ignores (frame, face->box);

    GST_DEBUG ("found %.0fx%.0f at %.0f,%.0f, with confidence %.2f%s",
        face->box.width, face->box.height, face->box.x, face->box.y,
        face->confidence, ignored ? ", in an ignored place" : "");
    if (ignored)
      g_array_remove_index (faces, i);
  }
  return faces;
}
