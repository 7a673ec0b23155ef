/* What the subcommands that change a gallery share. */
#pragma once

#include "gallery/draft.h"

/* The stored form of @name, if that person is in @draft of the file @path. */
gchar *srcirls_edit_find_person (const SrcirlsDraft *draft, const gchar *path,
    const gchar *name, GError **error);

/* Projects on all cores, commits, and warns of what the user should know.
 * @changed, which may be NULL, is the set of names that gained faces. */
gboolean srcirls_edit_save (
    SrcirlsDraft *draft, GHashTable *changed, GError **error);

/* Prints "PATH: 2 people, 9 faces". */
void srcirls_edit_print_totals (const SrcirlsDraft *draft, const gchar *path);
