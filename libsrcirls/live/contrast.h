/* How well lit a scene is. In a dim one, a face costs an encoder few bytes. */
#pragma once

#include "image/luma.h"

/* Above 0, and 1 for any scene in good light. A few lamps or a caption do not
 * count. It reads about a thousand pixels. */
gfloat srcirls_measure_contrast (const SrcirlsLuma *luma);
