/* The changes that users make to a gallery, from a shell or from the web page.
 * Names are as a user gave them. Only saving names the file in its errors. */
#pragma once

#include "gallery/draft.h"

/* The stored form of @name, if that person has a face in @draft. */
gchar *srcirls_edit_find_person (
    const SrcirlsDraft *draft, const gchar *name, GError **error);

/* To a name that nobody with a face has. */
gboolean srcirls_edit_rename (SrcirlsDraft *draft, const gchar *name,
    const gchar *new_name, GError **error);

/* Merges the person @name, who may be absent, into the person @into. */
gboolean srcirls_edit_merge (
    SrcirlsDraft *draft, const gchar *name, const gchar *into, GError **error);

/* Removes the person, who may be absent; or with a @name of NULL the strangers.
 * With a @face, removes only those of their faces that have that id or source,
 * and never the person. */
gboolean srcirls_edit_remove (
    SrcirlsDraft *draft, const gchar *name, const gchar *face, GError **error);

/* Removes all faces of the stored @name, and leaves the person absent.
 * Returns their number. */
guint srcirls_edit_remove_faces (SrcirlsDraft *draft, const gchar *name);

/* Projects on all cores, and commits. @changed, which may be NULL, is the set
 * of names that gained faces. What the user should know is appended to
 * @warnings, as new strings; or, if that is NULL, printed. */
gboolean srcirls_edit_save (SrcirlsDraft *draft, GHashTable *changed,
    GPtrArray *warnings, GError **error);

/* Prints "PATH: 2 people, 9 faces". */
void srcirls_edit_print_totals (const SrcirlsDraft *draft, const gchar *path);
