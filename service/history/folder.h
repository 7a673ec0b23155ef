/* What the writer of a history keeps beside the database:
 *
 * - the claim of claim.h;
 * - `notice`, which tells of a database that was lost. It is made with the
 *   database, and is usually empty, so it also shows that there was one;
 * - `reserve`, which holds the space that erasing needs on a full disk.
 *
 * The caller lets one thread in at a time. */
#pragma once

#include <glib.h>

#define SRCIRLS_HISTORY_FILE "history.sqlite"

typedef struct _SrcirlsHistoryFolder SrcirlsHistoryFolder;

/* Changes nothing on the disk. */
SrcirlsHistoryFolder *srcirls_history_folder_new (const gchar *path);
void srcirls_history_folder_free (SrcirlsHistoryFolder *self);

/* Whether there was a database, which is now gone or empty. */
gboolean srcirls_history_folder_lost_database (
    const SrcirlsHistoryFolder *self);

/* Before the database is opened: claims the folder for @holder, and makes the
 * database's file if need be, for its owner alone. */
gboolean srcirls_history_folder_prepare (
    SrcirlsHistoryFolder *self, const gchar *holder, GError **error);

/* Once the database has opened. */
void srcirls_history_folder_confirm (SrcirlsHistoryFolder *self);

/* Moves a damaged database, which is closed, out of the way, and makes a new
 * one of what can still be read. */
void srcirls_history_folder_set_aside (SrcirlsHistoryFolder *self);

/* What happened and what to do, a line for each loss; or NULL. Borrowed. */
const gchar *srcirls_history_folder_get_notice (
    const SrcirlsHistoryFolder *self);
void srcirls_history_folder_clear_notice (SrcirlsHistoryFolder *self);

/* Takes the reserve's space if the disk has it, or gives it back. */
void srcirls_history_folder_reserve (SrcirlsHistoryFolder *self, gboolean take);
