/* Gives a returning stranger the id they had before. The memory is bounded,
 * shared by the whole process, and not written anywhere by itself. Thread-safe.
 */
#pragma once

#include "face/view.h"
#include "identity/comparison.h"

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

/* The ids of the strangers whom one camera has shown lately, the latest last.
 * It holds no face, so to forget a stranger is to forget them here too. All
 * zero is none. */
typedef struct {
  guint ids[SRCIRLS_MAX_OTHERS];
  guint count;
} SrcirlsPassers;

/* As srcirls_strangers_remember (), for the camera of these @passers: what its
 * faces share does not count as likeness. Adds the id to them. */
guint srcirls_strangers_meet (
    SrcirlsPassers *passers, const SrcirlsLikeness *likeness, guint known_id);

/* Copies the faces of those @passers who are still remembered to @faces, which
 * has room for all. Returns how many. */
guint srcirls_strangers_recall (
    const SrcirlsPassers *passers, SrcirlsLikeness *faces);

/* New ids will be above @last_id. */
void srcirls_strangers_reserve_ids (guint last_id);

/* Wipes the face of @id, which is not given again. */
void srcirls_strangers_forget (guint id);
