#pragma once

#include "image/image.h"

/* The ratio of fine detail to coarse in an aligned crop. Faces
 * large enough to enrol have 0.29 or more, in photos and surveillance video;
 * with a blur of 4% of their width, less than 0.25. */
gfloat srcirls_sharpness (const SrcirlsImage *crop);
