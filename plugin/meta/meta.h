/* SrcirlsMeta, the custom meta that carries a frame's state downstream. */
#pragma once

#include "stream/state.h"

#define SRCIRLS_META_NAME "SrcirlsMeta"

/* Call before the others; any number of times. */
void srcirls_meta_register (void);

/* Attaches @state to a writable @buffer, in place of any earlier one, with a
 * region of interest and, where there is GstAnalytics, a detection a face. */
void srcirls_meta_attach (GstBuffer *buffer, const SrcirlsState *state);

/* The state that @buffer carries, or NULL if it has none. */
SrcirlsState *srcirls_meta_read (GstBuffer *buffer);

/* The same for an element that is of no use without: it gets an empty state in
 * place of NULL, and posts a warning unless *@warned, which is then set. */
SrcirlsState *srcirls_meta_require (
    GstBuffer *buffer, GstElement *element, gboolean *warned);
