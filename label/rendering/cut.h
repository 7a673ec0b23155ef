/* --cut: one video of the appearances in many. */
#pragma once

#include "label/output.h"

/* Writes the appearances of @videos, an array of LabelVideo in which there is
 * at least one, as an MP4 at @path. It has the size and the rate that most of
 * them have, and the first sound track of each. */
gboolean label_cut (const LabelOutput *output, const gchar *path,
    const GPtrArray *videos, GError **error);
