#include "plugin/meta/meta.h"

static void
append_int (GValue *array, gint number)
{
  GValue value = G_VALUE_INIT;

  g_value_set_int (g_value_init (&value, G_TYPE_INT), number);
  gst_value_array_append_and_take_value (array, &value);
}

static GstStructure *
face_to_structure (const SrcirlsFace *face)
{
  GstVideoRectangle pixels = srcirls_box_round (face->box);
  GstStructure *structure = gst_structure_new ("face", "track", G_TYPE_UINT,
      face->track, "status", G_TYPE_STRING, srcirls_status_name (face->status),
      "name", G_TYPE_STRING, srcirls_face_name (face), "best", G_TYPE_STRING,
      face->best, "score", G_TYPE_DOUBLE, face->score, NULL);
  GValue box = G_VALUE_INIT;

  gst_value_array_init (&box, 4);
  append_int (&box, pixels.x);
  append_int (&box, pixels.y);
  append_int (&box, pixels.w);
  append_int (&box, pixels.h);
  gst_structure_take_value (structure, "box", &box);
  if (face->stranger)
    gst_structure_set (
        structure, "stranger", G_TYPE_UINT, face->stranger, NULL);
  if (face->snapshot)
    gst_structure_set (
        structure, "snapshot", G_TYPE_STRING, face->snapshot, NULL);
  return structure;
}

static void
write_state (GstBuffer *buffer, const SrcirlsState *state)
{
  GstStructure *structure = gst_custom_meta_get_structure (
      gst_buffer_add_custom_meta (buffer, SRCIRLS_META_NAME));
  GValue faces = G_VALUE_INIT, hidden = G_VALUE_INIT;

  gst_value_array_init (&faces, state->faces->len);
  for (guint i = 0; i < state->faces->len; i++) {
    GValue face = G_VALUE_INIT;

    g_value_take_boxed (g_value_init (&face, GST_TYPE_STRUCTURE),
        face_to_structure (&g_array_index (state->faces, SrcirlsFace, i)));
    gst_value_array_append_and_take_value (&faces, &face);
  }
  gst_structure_take_value (structure, "faces", &faces);

  gst_value_array_init (&hidden, state->hidden->len);
  for (guint i = 0; i < state->hidden->len; i++)
    append_int (&hidden, (gint) g_array_index (state->hidden, guint, i));
  gst_structure_take_value (structure, "hidden", &hidden);

  if (state->timestamp > 0)
    gst_structure_set (
        structure, "timestamp", G_TYPE_DOUBLE, state->timestamp, NULL);
}

static gint
int_at (const GValue *array, guint index)
{
  return g_value_get_int (gst_value_array_get_value (array, index));
}

static void
read_face (const GstStructure *structure, GArray *faces)
{
  const GValue *box = gst_structure_get_value (structure, "box");
  const gchar *status = gst_structure_get_string (structure, "status");
  SrcirlsFace face = {
    .box = { (gfloat) int_at (box, 0), (gfloat) int_at (box, 1),
        (gfloat) int_at (box, 2), (gfloat) int_at (box, 3) },
    .best = (gchar *) gst_structure_get_string (structure, "best"),
    .snapshot = (gchar *) gst_structure_get_string (structure, "snapshot"),
  };

  if (g_strcmp0 (status, srcirls_status_name (SRCIRLS_STATUS_KNOWN)) == 0)
    face.status = SRCIRLS_STATUS_KNOWN;
  if (g_strcmp0 (status, srcirls_status_name (SRCIRLS_STATUS_UNKNOWN)) == 0)
    face.status = SRCIRLS_STATUS_UNKNOWN;
  gst_structure_get_uint (structure, "track", &face.track);
  gst_structure_get_uint (structure, "stranger", &face.stranger);
  gst_structure_get_double (structure, "score", &face.score);
  srcirls_faces_append (faces, &face);
}

static SrcirlsState *
read_state (GstCustomMeta *meta)
{
  const GstStructure *structure = gst_custom_meta_get_structure (meta);
  const GValue *faces = gst_structure_get_value (structure, "faces");
  const GValue *hidden = gst_structure_get_value (structure, "hidden");
  SrcirlsState *state = srcirls_state_new ();

  for (guint i = 0; faces && i < gst_value_array_get_size (faces); i++)
    read_face (gst_value_get_structure (gst_value_array_get_value (faces, i)),
        state->faces);
  for (guint i = 0; hidden && i < gst_value_array_get_size (hidden); i++) {
    guint track = int_at (hidden, i);

    g_array_append_val (state->hidden, track);
  }
  gst_structure_get_double (structure, "timestamp", &state->timestamp);
  return state;
}

static gboolean
transform_meta (GstBuffer *to, GstCustomMeta *meta, GstBuffer *from,
    GQuark type, gpointer data, gpointer user_data)
{
  SrcirlsAffine map = srcirls_affine_scaling (1, 1, 0, 0);

  if (GST_VIDEO_META_TRANSFORM_IS_SCALE (type)) {
    const GstVideoMetaTransform *scale = data;

    map.xx = (gfloat) scale->out_info->width / (gfloat) scale->in_info->width;
    map.yy = (gfloat) scale->out_info->height / (gfloat) scale->in_info->height;
  } else if (!GST_META_TRANSFORM_IS_COPY (type)) {
    return FALSE;
  }

  g_autoptr (SrcirlsState) state = read_state (meta);

  for (guint i = 0; i < state->faces->len; i++) {
    SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);

    face->box = srcirls_affine_apply_box (map, face->box);
  }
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
  GstCustomMeta *earlier =
      gst_buffer_get_custom_meta (buffer, SRCIRLS_META_NAME);

  if (earlier)
    gst_buffer_remove_meta (buffer, &earlier->meta);
  write_state (buffer, state);

  for (guint i = 0; i < state->faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (state->faces, SrcirlsFace, i);
    GstVideoRectangle box = srcirls_box_round (face->box);
    GstVideoRegionOfInterestMeta *region =
        gst_buffer_add_video_region_of_interest_meta (
            buffer, "face", box.x, box.y, box.w, box.h);

    region->id = (gint) face->track;
    gst_video_region_of_interest_meta_add_param (
        region, face_to_structure (face));
  }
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
