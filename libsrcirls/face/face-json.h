/* Faces as JSON. */
#pragma once

#include "base/json.h"
#include "face/face.h"

/* The `faces` array of a frame or a picture, from an array of SrcirlsFace. */
JsonArray *srcirls_faces_to_json (const GArray *faces);
