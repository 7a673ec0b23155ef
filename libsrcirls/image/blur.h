/* Smoothing a small square picture, whose levels are held as floats. */
#pragma once

#include "image/image.h"

gfloat *srcirls_levels_of (const SrcirlsImage *image);

/* Rounds and clips. */
void srcirls_levels_store (const gfloat *levels, SrcirlsImage *image);

/* A Gaussian blur, with these deviations in pixels. Both are above 0. */
void srcirls_blur (gfloat *levels, gint side, gdouble across, gdouble down);
