/* Faces as JSON. */
#pragma once

#include <json-glib/json-glib.h>

#include "face/face.h"

/* The `faces` array of a frame or a picture, from an array of SrcirlsFace. */
JsonArray *srcirls_faces_to_json (const GArray *faces);

/* Sets a member to @value, rounded to @decimals. */
void srcirls_json_set_rounded (
    JsonObject *object, const gchar *member, gdouble value, gint decimals);

/* @object on one line, ending in a line feed. */
gchar *srcirls_json_line (JsonObject *object);
