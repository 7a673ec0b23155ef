/* The next content of a file, written beside it and then moved into its place.
 * Readers see the old content or the new, whatever becomes of the writer.
 *
 * The new file, ".NAME.new", is also the lock: writers take turns at it, and
 * the next one clears away what a killed one left. */
#pragma once

#include <sys/types.h>

#include "base/file.h"

typedef struct _SrcirlsReplacement SrcirlsReplacement;

/* Waits for other writers of @path. A symbolic link is followed, and stays. An
 * existing file keeps its owner, mode and ACL; a new one gets @mode. */
SrcirlsReplacement *srcirls_replacement_begin (
    const gchar *path, mode_t mode, GError **error);

/* Whether there is a file to replace. */
gboolean srcirls_replacement_has_original (const SrcirlsReplacement *self);

/* Where to write. Borrowed. */
const SrcirlsFile *srcirls_replacement_get_file (
    const SrcirlsReplacement *self);

/* On success the content is on the disk, and the lock is released. */
gboolean srcirls_replacement_commit (SrcirlsReplacement *self, GError **error);

/* Without a commit, nothing has changed. */
void srcirls_replacement_free (SrcirlsReplacement *self);

/* Deletes the new file of the replacement begun last, if it is unfinished. For
 * the signal handler of a process that is about to end. */
void srcirls_replacement_abandon_latest (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsReplacement, srcirls_replacement_free)
