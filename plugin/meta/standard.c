#include "plugin/meta/standard.h"

#ifdef HAVE_ANALYTICS
#include <gst/analytics/analytics.h>
#endif

#include "plugin/meta/fields.h"

#define OBJECT_TYPE "face"

/* Added to an id that an element upstream has used. */
#define SPARE_IDS (1 << 30)

/* Untracked faces need distinct ids too, and 0 is every other detector's. */
static gint
region_id (const SrcirlsState *state, guint index)
{
  guint track = g_array_index (state->faces, SrcirlsFace, index).track;

  return (gint) (track ? track : index + 1);
}

static GstVideoRegionOfInterestMeta *
next_region (GstBuffer *buffer, gpointer *cursor)
{
  return (GstVideoRegionOfInterestMeta *) gst_buffer_iterate_meta_filtered (
      buffer, cursor, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE);
}

/* The id of the smallest region that holds the middle of @face, or 0. */
static gint
parent_id (GstBuffer *buffer, SrcirlsBox face)
{
  SrcirlsPoint middle = srcirls_box_centre (face);
  const GstVideoRegionOfInterestMeta *region;
  gpointer cursor = NULL;
  gfloat least = G_MAXFLOAT;
  gint id = 0;

  while ((region = next_region (buffer, &cursor))) {
    SrcirlsBox box = { (gfloat) region->x, (gfloat) region->y,
      (gfloat) region->w, (gfloat) region->h };

    if (srcirls_box_contains (box, middle) && srcirls_box_area (box) < least) {
      least = srcirls_box_area (box);
      id = region->id;
    }
  }
  return id;
}

static void
add_regions (GstBuffer *buffer, const SrcirlsState *state)
{
  /* First, since our own regions are nobody's parent. */
  g_autofree gint *parents = g_new (gint, state->faces->len);

  for (guint i = 0; i < state->faces->len; i++)
    parents[i] =
        parent_id (buffer, g_array_index (state->faces, SrcirlsFace, i).box);

  for (guint i = 0; i < state->faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);
    GstVideoRectangle box = srcirls_box_round (face->box);
    gint id = region_id (state, i);
    gboolean taken =
        gst_buffer_get_video_region_of_interest_meta_id (buffer, id) != NULL;
    GstVideoRegionOfInterestMeta *region =
        gst_buffer_add_video_region_of_interest_meta (
            buffer, OBJECT_TYPE, box.x, box.y, box.w, box.h);

    region->id = taken ? id | SPARE_IDS : id;
    region->parent_id = parents[i];
    gst_video_region_of_interest_meta_add_param (
        region, srcirls_face_to_structure (face));
  }
}

/* A conversion strips a region's params, which leaves its id to know it by. */
static void
remove_region (GstBuffer *buffer, gint id)
{
  GstVideoRegionOfInterestMeta *region =
      gst_buffer_get_video_region_of_interest_meta_id (buffer, id | SPARE_IDS);

  if (!region)
    region = gst_buffer_get_video_region_of_interest_meta_id (buffer, id);
  if (region && region->roi_type == g_quark_from_static_string (OBJECT_TYPE))
    gst_buffer_remove_meta (buffer, &region->meta);
}

#ifdef HAVE_ANALYTICS
static void
relate (const GstAnalyticsMtd *detection, const GstAnalyticsMtd *detail)
{
  gst_analytics_relation_meta_set_relation (detection->meta,
      GST_ANALYTICS_REL_TYPE_RELATE_TO, detection->id, detail->id);
}

static void
add_detection (GstAnalyticsRelationMeta *meta, const SrcirlsFace *face)
{
  GstVideoRectangle box = srcirls_box_round (face->box);
  const gchar *name = srcirls_face_name (face);
  GQuark label =
      g_quark_from_string (name ? name : srcirls_status_name (face->status));
  GstAnalyticsMtd detection, detail;

  if (!gst_analytics_relation_meta_add_od_mtd (meta,
          g_quark_from_static_string (OBJECT_TYPE), box.x, box.y, box.w, box.h,
          1, &detection))
    return;
  if (face->status != SRCIRLS_STATUS_UNDECIDED &&
      gst_analytics_relation_meta_add_one_cls_mtd (meta,
          (gfloat) (name ? face->score : 1 - face->score), label, &detail))
    relate (&detection, &detail);
  if (face->track &&
      gst_analytics_relation_meta_add_tracking_mtd (
          meta, face->track, GST_CLOCK_TIME_NONE, &detail))
    relate (&detection, &detail);
}

/* Consumers read only a buffer's first analytics meta, so all share it. */
static void
add_analytics (GstBuffer *buffer, const SrcirlsState *state)
{
  GstAnalyticsRelationMeta *meta =
      gst_buffer_get_analytics_relation_meta (buffer);

  for (guint i = 0; i < state->faces->len; i++) {
    if (!meta)
      meta = gst_buffer_add_analytics_relation_meta (buffer);
    add_detection (meta, &g_array_index (state->faces, SrcirlsFace, i));
  }
}

/* The meta can only go whole, so it stays if it holds more than faces. */
static void
remove_analytics (GstBuffer *buffer)
{
  GstAnalyticsRelationMeta *meta =
      gst_buffer_get_analytics_relation_meta (buffer);
  GstAnalyticsMtd detection, detail;
  gpointer cursor = NULL;
  gsize of_faces = 0;

  if (!meta)
    return;
  while (gst_analytics_relation_meta_iterate (
      meta, &cursor, gst_analytics_od_mtd_get_mtd_type (), &detection)) {
    gpointer related = NULL;

    if (gst_analytics_od_mtd_get_obj_type (&detection) !=
        g_quark_from_static_string (OBJECT_TYPE))
      return;
    of_faces++;
    while (gst_analytics_relation_meta_get_direct_related (meta, detection.id,
        GST_ANALYTICS_REL_TYPE_RELATE_TO, GST_ANALYTICS_MTD_TYPE_ANY, &related,
        &detail))
      of_faces++;
  }
  if (of_faces == gst_analytics_relation_get_length (meta))
    gst_buffer_remove_meta (buffer, (GstMeta *) meta);
}
#endif

void
srcirls_standard_metas_add (GstBuffer *buffer, const SrcirlsState *state)
{
  add_regions (buffer, state);
#ifdef HAVE_ANALYTICS
  add_analytics (buffer, state);
#endif
}

void
srcirls_standard_metas_remove (GstBuffer *buffer, const SrcirlsState *state)
{
  for (guint i = 0; i < state->faces->len; i++)
    remove_region (buffer, region_id (state, i));
#ifdef HAVE_ANALYTICS
  remove_analytics (buffer);
#endif
}
