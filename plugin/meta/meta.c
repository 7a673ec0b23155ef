#include "plugin/meta/meta.h"

#include "plugin/meta/fields.h"
#include "plugin/meta/standard.h"

static SrcirlsState *
read_state (GstCustomMeta *meta)
{
  return srcirls_state_read (gst_custom_meta_get_structure (meta));
}

static void
write_state (GstBuffer *buffer, const SrcirlsState *state)
{
  srcirls_state_write (state,
      gst_custom_meta_get_structure (
          gst_buffer_add_custom_meta (buffer, SRCIRLS_META_NAME)));
}

/* A face that @map puts outside @picture is hidden, so its track goes on. */
static void
move_faces (SrcirlsState *state, SrcirlsAffine map, GstVideoRectangle picture)
{
  SrcirlsBox bounds = { (gfloat) picture.x, (gfloat) picture.y,
    (gfloat) picture.w, (gfloat) picture.h };

  for (guint i = 0; i < state->unreported->len; i++) {
    SrcirlsBox *box = &g_array_index (state->unreported, SrcirlsBox, i);

    *box = srcirls_box_intersect (srcirls_affine_apply_box (map, *box), bounds);
  }
  for (guint i = state->faces->len; i-- > 0;) {
    SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);

    face->box = srcirls_box_intersect (
        srcirls_affine_apply_box (map, face->box), bounds);
    if (srcirls_box_area (face->box) > 0)
      continue;
    if (face->track)
      g_array_append_val (state->hidden, face->track);
    g_array_remove_index (state->faces, i);
  }
}

static void
follow_scale (SrcirlsState *state, const GstVideoMetaTransform *scale)
{
  const GstVideoInfo *in = scale->in_info, *out = scale->out_info;

  move_faces (state,
      srcirls_affine_scaling ((gfloat) out->width / (gfloat) in->width,
          (gfloat) out->height / (gfloat) in->height, 0, 0),
      (GstVideoRectangle){ 0, 0, out->width, out->height });
}

#if GST_CHECK_VERSION(1, 28, 0)
/* FALSE for a perspective, under which a box is no longer a box. */
static gboolean
follow_matrix (SrcirlsState *state, const GstVideoMetaTransformMatrix *change)
{
  const gfloat (*m)[3] = change->matrix;
  GstVideoRectangle in = change->in_rectangle, out = change->out_rectangle;
  SrcirlsAffine to_origin =
      srcirls_affine_scaling (1, 1, (gfloat) -in.x, (gfloat) -in.y);
  SrcirlsAffine from_origin = { m[0][0], m[0][1], m[0][2] + (gfloat) out.x,
    m[1][0], m[1][1], m[1][2] + (gfloat) out.y };

  if (m[2][0] != 0 || m[2][1] != 0 || m[2][2] != 1)
    return FALSE;
  move_faces (state, srcirls_affine_then (to_origin, from_origin), out);
  return TRUE;
}
#endif

static gboolean
follow (SrcirlsState *state, GQuark type, gconstpointer change)
{
#if GST_CHECK_VERSION(1, 28, 0)
  if (GST_VIDEO_META_TRANSFORM_IS_MATRIX (type))
    return follow_matrix (state, change);
#endif
  if (!GST_VIDEO_META_TRANSFORM_IS_SCALE (type))
    return GST_META_TRANSFORM_IS_COPY (type);
  follow_scale (state, change);
  return TRUE;
}

static gboolean
transform_meta (GstBuffer *to, GstCustomMeta *meta, GstBuffer *from,
    GQuark type, gpointer change, gpointer unused)
{
  g_autoptr (SrcirlsState) state = read_state (meta);

  if (!follow (state, type, change))
    return FALSE;
  write_state (to, state);
  return TRUE;
}

void
srcirls_meta_register (void)
{
  static const gchar *tags[] = { GST_META_TAG_VIDEO_STR,
    GST_META_TAG_VIDEO_SIZE_STR, GST_META_TAG_VIDEO_ORIENTATION_STR, NULL };

  if (!gst_meta_get_info (SRCIRLS_META_NAME))
    gst_meta_register_custom (
        SRCIRLS_META_NAME, tags, transform_meta, NULL, NULL);
}

void
srcirls_meta_attach (GstBuffer *buffer, const SrcirlsState *state)
{
  GstCustomMeta *meta;

  while ((meta = gst_buffer_get_custom_meta (buffer, SRCIRLS_META_NAME))) {
    g_autoptr (SrcirlsState) earlier = read_state (meta);

    srcirls_standard_metas_remove (buffer, earlier);
    gst_buffer_remove_meta (buffer, &meta->meta);
  }
  write_state (buffer, state);
  srcirls_standard_metas_add (buffer, state);
}

SrcirlsState *
srcirls_meta_read (GstBuffer *buffer)
{
  GstCustomMeta *meta = gst_buffer_get_custom_meta (buffer, SRCIRLS_META_NAME);

  return meta ? read_state (meta) : NULL;
}

SrcirlsState *
srcirls_meta_require (GstBuffer *buffer, GstElement *element, gboolean *warned)
{
  SrcirlsState *state = srcirls_meta_read (buffer);

  if (state)
    return state;
  if (!*warned)
    GST_ELEMENT_WARNING (element, STREAM, FAILED,
        ("A frame has no face metadata: put srcirlsrec upstream, after any "
         "videoflip, videocrop or compositor"),
        (NULL));
  *warned = TRUE;
  return srcirls_state_new ();
}
