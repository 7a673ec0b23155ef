/* --apply: carries out what a user has named and corrected on the page. */
#pragma once

#include "label/options.h"

/* Each input is a file of JSON Lines, or "-" for standard input. A line gives a
 * name to a folder of pictures, which is enrolled, or to one appearance. Every
 * line is checked before anything is changed. */
gboolean label_apply (const LabelOptions *options, GError **error);
