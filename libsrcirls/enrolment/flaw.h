/* Whether a face is good enough to be enrolled. */
#pragma once

#include "face/view.h"

/* As srcirls_view_flaw (), which misses many a blurred face: the embedding of
 * one can be strong, and yet close to that of any other blurred face. */
const gchar *srcirls_enrolment_flaw (const SrcirlsView *view);
