/* Are these one person? The answers for likenesses that no track connects. */
#pragma once

#include "face/view.h"
#include "identity/cut-offs.h"
#include "model/likeness.h"

/* How many other people of a camera or archive are enough to tell what all its
 * faces share, such as infrared light, from what one person's do. */
#define SRCIRLS_MAX_OTHERS 32

/* Adds to a person's @likeness that of a view, @seen, of that @grade. A weak
 * view counts for less, so that a weight of 1 is what tells people apart. */
void srcirls_identity_add_view (
    SrcirlsLikeness *likeness, const SrcirlsLikeness *seen, SrcirlsGrade grade);

/* Surely one person, with no other evidence. */
gboolean srcirls_identity_is_same (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);

/* FALSE if nothing suggests it. */
gboolean srcirls_identity_may_be_same (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);

/* The chance under which someone is taken for the most alike of @count people.
 * More people are more chances of a look-alike. */
gdouble srcirls_identity_chance_to_join (guint count);

/* Whether the person at @index is known to be someone else. */
typedef gboolean (*SrcirlsRuledOutFunc) (guint index, gpointer data);

/* The index of the one of @count @people who surely is the person @seen, or -1.
 * @others are from the same camera or archive. @is_ruled_out may be NULL. */
gint srcirls_identity_find (const SrcirlsLikeness *people, guint count,
    const SrcirlsLikeness *seen, SrcirlsOthers others,
    SrcirlsRuledOutFunc is_ruled_out, gpointer data);

/* The chance up to which a match is a hit, in a search of @count appearances at
 * that @stranger_rate. */
gdouble srcirls_identity_chance_to_hit (gdouble stranger_rate, guint count);
