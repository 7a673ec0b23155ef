/* How a head is turned, as its five landmarks show it. */
#pragma once

#include "face/detector.h"

/* From 0 for a head that faces the camera, or has no landmarks, to 1 for a
 * profile. Looking up or down counts too, but leaning does not. */
gfloat srcirls_face_turn (const SrcirlsDetection *face);
