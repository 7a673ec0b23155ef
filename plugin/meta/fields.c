#include "plugin/meta/fields.h"

#include <math.h>

#include "base/limits.h"
#include "face/face-json.h"
#include "face/portrait.h"

static void
append_int (GValue *array, gint number)
{
  GValue value = G_VALUE_INIT;

  g_value_set_int (g_value_init (&value, G_TYPE_INT), number);
  gst_value_array_append_and_take_value (array, &value);
}

static void
write_box (GstStructure *structure, SrcirlsBox box)
{
  GstVideoRectangle pixels = srcirls_box_round (box);
  GValue array = G_VALUE_INIT;

  gst_value_array_init (&array, 4);
  append_int (&array, pixels.x);
  append_int (&array, pixels.y);
  append_int (&array, pixels.w);
  append_int (&array, pixels.h);
  gst_structure_take_value (structure, "box", &array);
}

static void
write_pose (GstStructure *structure, const SrcirlsFace *face)
{
  GstVideoRectangle box = srcirls_box_round (face->box);
  GValue array = G_VALUE_INIT;

  gst_value_array_init (&array, 2 * SRCIRLS_N_LANDMARKS);
  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    append_int (
        &array, box.x + (gint) lroundf (face->landmarks[i].x * (gfloat) box.w));
    append_int (
        &array, box.y + (gint) lroundf (face->landmarks[i].y * (gfloat) box.h));
  }
  gst_structure_take_value (structure, "landmarks", &array);
  gst_structure_set (structure, "roll", G_TYPE_DOUBLE, face->roll, "turn",
      G_TYPE_DOUBLE, face->turn, NULL);
}

GstStructure *
srcirls_face_to_structure (const SrcirlsFace *face)
{
  GstStructure *structure = gst_structure_new ("face", "track", G_TYPE_UINT,
      face->track, "status", G_TYPE_STRING, srcirls_status_name (face->status),
      "name", G_TYPE_STRING, srcirls_face_name (face), "best", G_TYPE_STRING,
      face->best, NULL);

  write_box (structure, face->box);
  srcirls_face_add_details_to_structure (face, structure);
  if (face->has_landmarks)
    write_pose (structure, face);
  if (face->embedding)
    gst_structure_set (
        structure, "embedding", G_TYPE_BYTES, face->embedding, NULL);
  if (face->portrait)
    gst_structure_set (
        structure, "portrait", SRCIRLS_TYPE_PORTRAIT, face->portrait, NULL);
  return structure;
}

static void
write_faces (GstStructure *structure, const gchar *field, const GArray *faces)
{
  GValue array = G_VALUE_INIT;

  gst_value_array_init (&array, faces->len);
  for (guint i = 0; i < faces->len; i++) {
    GValue face = G_VALUE_INIT;

    g_value_take_boxed (g_value_init (&face, GST_TYPE_STRUCTURE),
        srcirls_face_to_structure (&g_array_index (faces, SrcirlsFace, i)));
    gst_value_array_append_and_take_value (&array, &face);
  }
  gst_structure_take_value (structure, field, &array);
}

static void
write_unreported (GstStructure *structure, const GArray *boxes)
{
  GValue array = G_VALUE_INIT;

  gst_value_array_init (&array, boxes->len);
  for (guint i = 0; i < boxes->len; i++) {
    GstStructure *region = gst_structure_new_empty ("region");
    GValue value = G_VALUE_INIT;

    write_box (region, g_array_index (boxes, SrcirlsBox, i));
    g_value_take_boxed (g_value_init (&value, GST_TYPE_STRUCTURE), region);
    gst_value_array_append_and_take_value (&array, &value);
  }
  gst_structure_take_value (structure, "unreported", &array);
}

void
srcirls_state_write (const SrcirlsState *state, GstStructure *structure)
{
  GValue hidden = G_VALUE_INIT;

  write_faces (structure, "faces", state->faces);
  if (state->withheld->len > 0)
    write_faces (structure, "withheld", state->withheld);
  if (state->unreported->len > 0)
    write_unreported (structure, state->unreported);
  if (state->age > 0)
    gst_structure_set (structure, "age", G_TYPE_UINT64, state->age, NULL);

  gst_value_array_init (&hidden, state->hidden->len);
  for (guint i = 0; i < state->hidden->len; i++)
    append_int (&hidden, (gint) g_array_index (state->hidden, guint, i));
  gst_structure_take_value (structure, "hidden", &hidden);

  if (state->timestamp > 0)
    gst_structure_set (
        structure, "timestamp", G_TYPE_DOUBLE, state->timestamp, NULL);
}

/* NULL if @field is no array, or has no value of @type at @index. */
static const GValue *
element_of (
    const GstStructure *structure, const gchar *field, guint index, GType type)
{
  const GValue *array = gst_structure_get_value (structure, field);

  if (!array || !GST_VALUE_HOLDS_ARRAY (array) ||
      index >= gst_value_array_get_size (array))
    return NULL;

  const GValue *element = gst_value_array_get_value (array, index);

  return G_VALUE_HOLDS (element, type) ? element : NULL;
}

static gboolean
read_box (const GstStructure *structure, SrcirlsBox *box)
{
  gfloat *parts[] = { &box->x, &box->y, &box->width, &box->height };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    const GValue *part = element_of (structure, "box", i, G_TYPE_INT);

    if (!part)
      return FALSE;
    *parts[i] = (gfloat) CLAMP (g_value_get_int (part),
        -SRCIRLS_MAX_PICTURE_SIDE, SRCIRLS_MAX_PICTURE_SIDE);
  }
  return TRUE;
}

/* The face's box has been read. */
static gboolean
read_pose (const GstStructure *structure, SrcirlsFace *face)
{
  SrcirlsBox box = face->box;

  for (guint i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    const GValue *x = element_of (structure, "landmarks", 2 * i, G_TYPE_INT);
    const GValue *y =
        element_of (structure, "landmarks", 2 * i + 1, G_TYPE_INT);

    if (!x || !y || box.width <= 0 || box.height <= 0)
      return FALSE;
    face->landmarks[i] =
        (SrcirlsPoint){ ((gfloat) g_value_get_int (x) - box.x) / box.width,
          ((gfloat) g_value_get_int (y) - box.y) / box.height };
  }
  return gst_structure_get_double (structure, "roll", &face->roll) &&
      gst_structure_get_double (structure, "turn", &face->turn);
}

static void
read_face (const GstStructure *structure, GArray *faces)
{
  SrcirlsFace face = {
    .status = srcirls_status_from_name (
        gst_structure_get_string (structure, "status")),
    .reason = srcirls_reason_from_name (
        gst_structure_get_string (structure, "reason")),
    .best = (gchar *) gst_structure_get_string (structure, "best"),
    .snapshot = (gchar *) gst_structure_get_string (structure, "snapshot"),
  };

  gst_structure_get_uint (structure, "track", &face.track);
  gst_structure_get_uint (structure, "stranger", &face.stranger);
  gst_structure_get_double (structure, "score", &face.score);
  gst_structure_get (
      structure, "portrait", SRCIRLS_TYPE_PORTRAIT, &face.portrait, NULL);
  gst_structure_get (
      structure, "embedding", G_TYPE_BYTES, &face.embedding, NULL);
  if (read_box (structure, &face.box)) {
    face.has_landmarks = read_pose (structure, &face);
    srcirls_faces_append (faces, &face);
  }
  g_bytes_unref (face.embedding);
  g_clear_pointer (&face.portrait, srcirls_portrait_unref);
}

SrcirlsState *
srcirls_state_read (const GstStructure *structure)
{
  SrcirlsState *state = srcirls_state_new ();
  const GValue *value;

  for (guint i = 0;
       (value = element_of (structure, "faces", i, GST_TYPE_STRUCTURE)); i++)
    read_face (gst_value_get_structure (value), state->faces);
  for (guint i = 0;
       (value = element_of (structure, "withheld", i, GST_TYPE_STRUCTURE)); i++)
    read_face (gst_value_get_structure (value), state->withheld);
  for (guint i = 0;
       (value = element_of (structure, "unreported", i, GST_TYPE_STRUCTURE));
       i++) {
    SrcirlsBox box;

    if (read_box (gst_value_get_structure (value), &box))
      g_array_append_val (state->unreported, box);
  }
  gst_structure_get_uint64 (structure, "age", &state->age);
  for (guint i = 0; (value = element_of (structure, "hidden", i, G_TYPE_INT));
       i++) {
    guint track = g_value_get_int (value);

    g_array_append_val (state->hidden, track);
  }
  gst_structure_get_double (structure, "timestamp", &state->timestamp);
  return state;
}
