/* The files in a folder as people really keep it. */
#pragma once

#include <glib.h>

/* The paths of all files under @folder, each starting with @folder, in an order
 * that depends on their names alone. Links are followed, but never back into a
 * folder that is being walked. Hidden files and the litter of operating
 * systems, file servers and editors are passed over.
 *
 * Fails only if @folder cannot be listed. A subfolder that cannot, and a broken
 * link, are listed as files, so that opening them reports the cause. */
GPtrArray *srcirls_walk (const gchar *folder, GError **error);

/* Whether a file's first bytes, or its name, say that it is a video. */
gboolean srcirls_is_video_file (const gchar *path);

/* Whether the name alone promises a picture or a video. */
gboolean srcirls_is_named_as_media (const gchar *path);
