/* The history's SQLite file: statements in transactions. Any thread may begin
 * one; they take turns.
 *
 * Within a transaction the first failure is kept, later statements do nothing,
 * and srcirls_database_end() reports it. */
#pragma once

#include <sqlite3.h>

#include "service/history/folder.h"

typedef struct _SrcirlsDatabase SrcirlsDatabase;

typedef enum {
  SRCIRLS_DATABASE_READ,
  SRCIRLS_DATABASE_WRITE,
} SrcirlsDatabaseAccess;

/* The file is opened by the first transaction that can. Without a @holder it is
 * only read. With one, @folder is claimed as claim.h says, and the file is made
 * or migrated if need be. If it is deleted or proves damaged, a new one is
 * begun, and the folder has a notice of that. */
SrcirlsDatabase *srcirls_database_new (
    const gchar *folder, const gchar *holder);
void srcirls_database_free (SrcirlsDatabase *self);

/* Returns a number that rises whenever the file is opened anew. */
guint srcirls_database_begin (
    SrcirlsDatabase *self, SrcirlsDatabaseAccess access);

/* Commits, or undoes everything. Errors name the file. Two kinds may pass:
 * G_FILE_ERROR_NOSPC is a disk that is full or fails, and G_FILE_ERROR_AGAIN
 * another program that holds the file. */
gboolean srcirls_database_end (SrcirlsDatabase *self, GError **error);

/* @types has a letter for each parameter that follows: `i` for a gint64, `d`
 * for a gdouble, `t` for a string and `b` for GBytes. NULL and NAN are NULL. */
sqlite3_stmt *srcirls_database_query (
    SrcirlsDatabase *self, const gchar *sql, const gchar *types, ...);

/* Moves to the next row. At the end it frees @query, and returns FALSE. */
gboolean srcirls_database_next (SrcirlsDatabase *self, sqlite3_stmt *query);

/* Runs a statement through. Returns the number in its last row, or 0. */
gint64 srcirls_database_run (
    SrcirlsDatabase *self, const gchar *sql, const gchar *types, ...);

/* Copies of a column of the present row, or NULL. */
gchar *srcirls_database_text (sqlite3_stmt *query, gint column);
GBytes *srcirls_database_bytes (sqlite3_stmt *query, gint column);

/* Outside a transaction: empties the write-ahead log, in which deleted rows
 * would linger. While another program reads the file, it fails at once with
 * G_FILE_ERROR_AGAIN. */
gboolean srcirls_database_scrub (SrcirlsDatabase *self, GError **error);

/* Outside a transaction: see srcirls_history_copy() and _verify(). */
gboolean srcirls_database_copy (
    SrcirlsDatabase *self, const gchar *destination, GError **error);
gboolean srcirls_database_verify (SrcirlsDatabase *self, GError **error);

/* Outside a transaction: borrows the folder, between the two calls. */
SrcirlsHistoryFolder *srcirls_database_lock_folder (SrcirlsDatabase *self);
void srcirls_database_unlock_folder (SrcirlsDatabase *self);
