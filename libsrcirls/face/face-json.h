/* Faces as JSON, and the same fields in a GstStructure. */
#pragma once

#include "base/json.h"
#include "face/face.h"

/* The `faces` array of a frame or a picture, from an array of SrcirlsFace. */
JsonArray *srcirls_faces_to_json (const GArray *faces);

/* Adds `score`, and `reason`, `stranger` and `snapshot` if the face has them.
 */
void srcirls_face_add_details_to_json (
    const SrcirlsFace *face, JsonObject *object);
void srcirls_face_add_details_to_structure (
    const SrcirlsFace *face, GstStructure *structure);
