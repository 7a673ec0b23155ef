#include "face/face-json.h"

static JsonArray *
box_to_json (SrcirlsBox box)
{
  GstVideoRectangle pixels = srcirls_box_round (box);
  JsonArray *array = json_array_sized_new (4);

  json_array_add_int_element (array, pixels.x);
  json_array_add_int_element (array, pixels.y);
  json_array_add_int_element (array, pixels.w);
  json_array_add_int_element (array, pixels.h);
  return array;
}

void
srcirls_face_add_details_to_json (const SrcirlsFace *face, JsonObject *object)
{
  srcirls_json_set_rounded (object, "score", face->score, 3);
  if (face->reason)
    json_object_set_string_member (
        object, "reason", srcirls_reason_name (face->reason));
  if (face->stranger)
    json_object_set_int_member (object, "stranger", face->stranger);
  if (face->snapshot)
    srcirls_json_set_path (object, "snapshot", face->snapshot);
}

void
srcirls_face_add_details_to_structure (
    const SrcirlsFace *face, GstStructure *structure)
{
  gst_structure_set (structure, "score", G_TYPE_DOUBLE, face->score, NULL);
  if (face->reason)
    gst_structure_set (structure, "reason", G_TYPE_STRING,
        srcirls_reason_name (face->reason), NULL);
  if (face->stranger)
    gst_structure_set (
        structure, "stranger", G_TYPE_UINT, face->stranger, NULL);
  if (face->snapshot)
    gst_structure_set (
        structure, "snapshot", G_TYPE_STRING, face->snapshot, NULL);
}

JsonArray *
srcirls_faces_to_json (const GArray *faces)
{
  JsonArray *array = json_array_sized_new (faces->len);

  for (guint i = 0; i < faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (faces, SrcirlsFace, i);
    JsonObject *object = json_object_new ();

    if (face->track)
      json_object_set_int_member (object, "track", face->track);
    json_object_set_array_member (object, "box", box_to_json (face->box));
    json_object_set_string_member (
        object, "status", srcirls_status_name (face->status));
    json_object_set_string_member (object, "name", srcirls_face_name (face));
    json_object_set_string_member (object, "best", face->best);
    srcirls_face_add_details_to_json (face, object);
    json_array_add_object_element (array, object);
  }
  return array;
}
