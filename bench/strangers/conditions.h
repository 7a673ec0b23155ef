/* Conditions that are drawn onto a photo, the same for everybody. */
#pragma once

#include "face/detector.h"

/* Puts the @face of @picture behind "sunglasses", or into "infrared" light. */
void draw_condition (
    SrcirlsImage *picture, const SrcirlsDetection *face, const gchar *name);
