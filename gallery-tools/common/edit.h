/* The changes that users make to a gallery, from a shell or from the web page.
 * Names are as a user gave them. Only saving names the file in its errors. */
#pragma once

#include "gallery/draft.h"

/* The stored form of @name, if that person is in @draft. */
gchar *srcirls_edit_find_person (
    const SrcirlsDraft *draft, const gchar *name, GError **error);

/* To a name that nobody else has. */
gboolean srcirls_edit_rename (SrcirlsDraft *draft, const gchar *name,
    const gchar *new_name, GError **error);

/* Gives the faces of @name to the person @into. */
gboolean srcirls_edit_merge (
    SrcirlsDraft *draft, const gchar *name, const gchar *into, GError **error);

/* Removes the person, or with a @name of NULL the strangers; with a @face, only
 * those of their faces that have that id or source. */
gboolean srcirls_edit_remove (
    SrcirlsDraft *draft, const gchar *name, const gchar *face, GError **error);

/* Projects on all cores, and commits. @changed, which may be NULL, is the set
 * of names that gained faces. What the user should know is appended to
 * @warnings, as new strings; or, if that is NULL, printed. */
gboolean srcirls_edit_save (SrcirlsDraft *draft, GHashTable *changed,
    GPtrArray *warnings, GError **error);

/* Prints "PATH: 2 people, 9 faces". */
void srcirls_edit_print_totals (const SrcirlsDraft *draft, const gchar *path);
