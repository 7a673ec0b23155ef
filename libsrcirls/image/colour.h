/* The colours of the pixels whose brightness a SrcirlsLuma reads. */
#pragma once

#include "image/luma.h"

/* Whether the pixels' format can hold colour. They may all be grey even so. */
gboolean srcirls_luma_has_colour (const SrcirlsLuma *luma);

/* As srcirls_luma_sample(), but returns red, green and blue for each pixel, in
 * unpadded rows. Free them with g_free(). */
guint8 *srcirls_luma_sample_rgb (const SrcirlsLuma *luma,
    SrcirlsAffine out_to_scene, gint width, gint height);
