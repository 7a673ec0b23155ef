/* Gives a returning stranger the id they had before. The memory is bounded,
 * shared by the whole process, and never written anywhere. Thread-safe. */
#pragma once

#include "face/view.h"

/* Beyond this, the stranger seen longest ago is forgotten. */
#define SRCIRLS_MAX_STRANGERS 1000

/* @views are good views of one track that matched nobody enrolled, made by
 * @projection. @known_id is the id this track was given earlier, or 0; it is
 * then kept, and the views only refresh the memory. Returns an id from 1, or 0
 * if @projection cannot tell strangers apart. An id is never given again to
 * someone else. */
guint srcirls_strangers_identify (SrcirlsProjection *projection,
    SrcirlsView *const *views, guint count, guint known_id);
