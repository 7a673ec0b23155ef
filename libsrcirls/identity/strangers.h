/* Gives a returning stranger the id they had before. The memory is bounded,
 * shared by the whole process, and not written anywhere by itself. Thread-safe.
 */
#pragma once

#include "face/view.h"
#include "model/likeness.h"

/* Beyond this, the stranger seen longest ago is forgotten. */
#define SRCIRLS_MAX_STRANGERS 1000

/* @views are good views of one track that matched nobody enrolled, made by
 * @projection. @known_id is the id this track was given earlier, or 0; it is
 * then kept, and the views only refresh the memory. Returns an id from 1, or 0
 * if @projection cannot tell strangers apart. An id is never given again to
 * someone else. */
guint srcirls_strangers_identify (SrcirlsProjection *projection,
    SrcirlsView *const *views, guint count, guint known_id);

/* The same for views that are gathered already. With a stored @known_id, it
 * puts a stranger of an earlier run back. */
guint srcirls_strangers_remember (
    const SrcirlsLikeness *likeness, guint known_id);

/* New ids will be above @last_id. */
void srcirls_strangers_reserve_ids (guint last_id);

/* Wipes the face of @id, which is not given again. */
void srcirls_strangers_forget (guint id);
