/* People's names, and the other text that a gallery stores. */
#pragma once

#include <glib.h>

/* Whether @text is UTF-8 of at most SRCIRLS_MAX_NAME_BYTES, on one line and
 * without control characters. */
gboolean srcirls_text_is_storable (const gchar *text);

/* @text with whatever is not storable replaced or cut off. */
gchar *srcirls_text_make_storable (const gchar *text);

/* The stored form of a name that a user gave: accents composed, and no space
 * around it. Fails if it is empty or not storable. */
gchar *srcirls_name_normalise (const gchar *name, GError **error);
