/* Puts new files in place of old ones, which it keeps. All are written in full
 * before the first is moved, so a failure in writing changes nothing.
 *
 * An old file goes, under its own name, into a folder "before-restore-TIME"
 * beside it. What root makes belongs to the owner of the folder around it. */
#pragma once

#include <sys/types.h>

#include "base/file.h"

typedef struct _WatchInstallation WatchInstallation;

WatchInstallation *watch_installation_new (void);

/* Deletes the new files that were not put in place. */
void watch_installation_free (WatchInstallation *self);

/* Makes @path with @mode, and its parents, if need be. */
gboolean watch_installation_make_folder (
    const gchar *path, mode_t mode, GError **error);

/* Returns the file to write the new content of @path to, borrowed. Its path is
 * in a hidden folder, and ends in the same name. It gets the owner and mode of
 * the old file or, if there is none, of @model, which may be NULL or missing.
 */
const SrcirlsFile *watch_installation_add (WatchInstallation *self,
    const gchar *path, const gchar *model, GError **error);

/* Goes through the files in the order of adding, and prints what it does. A
 * file that has the new content already is left alone. */
gboolean watch_installation_commit (WatchInstallation *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WatchInstallation, watch_installation_free)
