#include "service/history/database.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "service/history/schema.h"

/* How long to wait for another program that writes, in milliseconds. Those that
 * only read are never waited for. */
#define PATIENCE 1000

#define MAGIC "SQLite format 3"

struct _SrcirlsDatabase {
  gchar *path, *log_path;
  gchar *holder; /* NULL if it only reads */

  GMutex lock;
  SrcirlsHistoryFolder *folder;
  sqlite3 *connection;
  guint n_openings;
  GError *error;
};

SrcirlsDatabase *
srcirls_database_new (const gchar *folder, const gchar *holder)
{
  SrcirlsDatabase *self = g_new0 (SrcirlsDatabase, 1);

  self->path = g_build_filename (folder, SRCIRLS_HISTORY_FILE, NULL);
  self->log_path = g_strconcat (self->path, "-wal", NULL);
  self->holder = g_strdup (holder);
  self->folder = srcirls_history_folder_new (folder);
  g_mutex_init (&self->lock);
  return self;
}

void
srcirls_database_free (SrcirlsDatabase *self)
{
  sqlite3_close (self->connection);
  srcirls_history_folder_free (self->folder);
  g_mutex_clear (&self->lock);
  g_free (self->path);
  g_free (self->log_path);
  g_free (self->holder);
  g_free (self);
}

static gboolean
check (SrcirlsDatabase *self, gint code)
{
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
    return TRUE;
  if (self->error)
    return FALSE;

  GQuark domain = G_FILE_ERROR;
  gint cause = code == SQLITE_BUSY ? G_FILE_ERROR_AGAIN : G_FILE_ERROR_NOSPC;

  if (code != SQLITE_BUSY && code != SQLITE_FULL && code != SQLITE_IOERR) {
    domain = SRCIRLS_ERROR;
    cause = code == SQLITE_CORRUPT || code == SQLITE_NOTADB
        ? SRCIRLS_ERROR_DAMAGED
        : SRCIRLS_ERROR_FAILED;
  }
  g_set_error (&self->error, domain, cause, "%s: %s", self->path,
      sqlite3_errmsg (self->connection));
  return FALSE;
}

static void
execute (SrcirlsDatabase *self, const gchar *sql)
{
  if (!self->error)
    check (self, sqlite3_exec (self->connection, sql, NULL, NULL, NULL));
}

static gint
bind (sqlite3_stmt *query, gint index, gchar type, va_list *values)
{
  if (type == 'i')
    return sqlite3_bind_int64 (query, index, va_arg (*values, gint64));
  if (type == 'd')
    return sqlite3_bind_double (query, index, va_arg (*values, gdouble));
  if (type == 't')
    return sqlite3_bind_text (
        query, index, va_arg (*values, const gchar *), -1, SQLITE_TRANSIENT);

  GBytes *bytes = va_arg (*values, GBytes *);
  gsize size = 0;
  gconstpointer data = bytes ? g_bytes_get_data (bytes, &size) : NULL;

  return sqlite3_bind_blob64 (query, index, data, size, SQLITE_TRANSIENT);
}

static sqlite3_stmt *
prepare (SrcirlsDatabase *self, const gchar *sql, const gchar *types,
    va_list *values)
{
  sqlite3_stmt *query = NULL;

  if (self->error ||
      !check (
          self, sqlite3_prepare_v2 (self->connection, sql, -1, &query, NULL)))
    return NULL;
  for (gint i = 0; types[i] && i < sqlite3_bind_parameter_count (query); i++)
    check (self, bind (query, i + 1, types[i], values));
  return query;
}

sqlite3_stmt *
srcirls_database_query (
    SrcirlsDatabase *self, const gchar *sql, const gchar *types, ...)
{
  va_list values;

  va_start (values, types);
  sqlite3_stmt *query = prepare (self, sql, types, &values);
  va_end (values);
  return query;
}

gboolean
srcirls_database_next (SrcirlsDatabase *self, sqlite3_stmt *query)
{
  gint code = self->error ? SQLITE_DONE : sqlite3_step (query);

  if (code == SQLITE_ROW)
    return TRUE;
  check (self, code);
  sqlite3_finalize (query);
  return FALSE;
}

gint64
srcirls_database_run (
    SrcirlsDatabase *self, const gchar *sql, const gchar *types, ...)
{
  gint64 number = 0;
  va_list values;

  va_start (values, types);
  sqlite3_stmt *query = prepare (self, sql, types, &values);
  va_end (values);
  while (srcirls_database_next (self, query))
    number = sqlite3_column_int64 (query, 0);
  return number;
}

gchar *
srcirls_database_text (sqlite3_stmt *query, gint column)
{
  const gchar *text = (const gchar *) sqlite3_column_text (query, column);

  return text ? g_utf8_make_valid (text, -1) : NULL;
}

GBytes *
srcirls_database_bytes (sqlite3_stmt *query, gint column)
{
  gconstpointer data = sqlite3_column_blob (query, column);

  return data ? g_bytes_new (data, sqlite3_column_bytes (query, column)) : NULL;
}

/* 0 for an empty file. One that is refused is left as it is. */
static gint64
read_format (SrcirlsDatabase *self)
{
  gint64 id = srcirls_database_run (self, "PRAGMA application_id", "");
  gint64 format = srcirls_database_run (self, "PRAGMA user_version", "");
  gint64 n_tables =
      srcirls_database_run (self, "SELECT count(*) FROM sqlite_master", "");

  if (self->error || (n_tables == 0 && self->holder))
    return 0;
  if (id != SRCIRLS_HISTORY_APPLICATION_ID || format < 1)
    g_set_error (&self->error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: it is not a history of visits", self->path);
  else if (format > SRCIRLS_HISTORY_FORMAT)
    g_set_error (&self->error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: the history has version %" G_GINT64_FORMAT ", and needs a later "
        "release: this one reads version %d",
        self->path, format, SRCIRLS_HISTORY_FORMAT);
  return format;
}

static void
prepare_writing (SrcirlsDatabase *self, gint64 format)
{
  if (!self->error)
    check (self, srcirls_schema_prepare_writing (self->connection, format));
  /* The log is kept short, so that the reserve is enough to empty it. It is
   * made by the first read. */
  execute (self,
      "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 200;"
      "SELECT * FROM state");
  if (!self->error)
    srcirls_history_folder_confirm (self->folder);
}

static gboolean
is_damaged (const SrcirlsDatabase *self)
{
  return self->holder &&
      g_error_matches (self->error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED);
}

static void
set_aside (SrcirlsDatabase *self)
{
  if (self->connection)
    sqlite3_db_config (
        self->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  g_clear_pointer (&self->connection, sqlite3_close);
  srcirls_history_folder_set_aside (self->folder);
}

static void
open_connection (SrcirlsDatabase *self)
{
  if (self->holder)
    srcirls_history_folder_prepare (self->folder, self->holder, &self->error);
  else if (g_access (self->path, R_OK) != 0)
    srcirls_file_fail (self->path, "read the history", &self->error);
  if (!self->error &&
      check (self,
          sqlite3_open_v2 (self->path, &self->connection,
              self->holder ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY,
              NULL)))
    sqlite3_busy_timeout (self->connection, PATIENCE);

  gint64 format = read_format (self);

  execute (self, SRCIRLS_SQL_SETTINGS);
  if (self->holder)
    prepare_writing (self, format);
  if (!self->error)
    check (self,
        srcirls_schema_prepare_reading (
            self->connection, self->holder ? SRCIRLS_HISTORY_FORMAT : format));
  if (is_damaged (self))
    set_aside (self);
  else if (self->error)
    g_clear_pointer (&self->connection, sqlite3_close);
  else
    self->n_openings++;
}

static gint
empty_log (SrcirlsDatabase *self)
{
  sqlite3_busy_timeout (self->connection, 0);

  gint code = sqlite3_wal_checkpoint_v2 (
      self->connection, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);

  sqlite3_busy_timeout (self->connection, PATIENCE);
  return code;
}

/* SQLite would go on using a file that has been deleted or overwritten, and
 * nothing would be kept. The file is read through SQLite, since closing another
 * descriptor of it would drop SQLite's locks. */
static void
close_if_lost (SrcirlsDatabase *self)
{
  sqlite3_file *file = NULL;
  gint has_moved = FALSE;
  gchar start[sizeof MAGIC];

  sqlite3_file_control (
      self->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  sqlite3_file_control (
      self->connection, "main", SQLITE_FCNTL_FILE_POINTER, (gpointer) &file);
  if (has_moved || !g_file_test (self->log_path, G_FILE_TEST_EXISTS)) {
    /* A file that was only moved gets all its visits, and one that took its
     * place finds no log that is not its own. */
    empty_log (self);
    g_clear_pointer (&self->connection, sqlite3_close);
    return;
  }

  gint code = file->pMethods->xRead (file, start, sizeof start, 0);

  if (code == SQLITE_IOERR_SHORT_READ ||
      (code == SQLITE_OK && memcmp (start, MAGIC, sizeof start) != 0))
    set_aside (self);
}

static void
lock (SrcirlsDatabase *self)
{
  g_mutex_lock (&self->lock);
  if (self->connection && self->holder)
    close_if_lost (self);
  if (!self->connection)
    open_connection (self);

  /* Opening takes a little space. */
  gboolean is_full = self->holder &&
      g_error_matches (self->error, G_FILE_ERROR, G_FILE_ERROR_NOSPC);

  if (is_full)
    srcirls_history_folder_reserve (self->folder, FALSE);
  if (is_full || is_damaged (self)) {
    g_clear_error (&self->error);
    open_connection (self);
  }
}

static gboolean
unlock (SrcirlsDatabase *self, GError **error)
{
  if (self->connection && is_damaged (self))
    set_aside (self);

  GError *failure = g_steal_pointer (&self->error);

  g_mutex_unlock (&self->lock);
  if (!failure)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}

guint
srcirls_database_begin (SrcirlsDatabase *self, SrcirlsDatabaseAccess access)
{
  lock (self);
  execute (
      self, access == SRCIRLS_DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
  return self->n_openings;
}

gboolean
srcirls_database_end (SrcirlsDatabase *self, GError **error)
{
  execute (self, "COMMIT");
  if (self->connection && !sqlite3_get_autocommit (self->connection))
    sqlite3_exec (self->connection, "ROLLBACK", NULL, NULL, NULL);
  return unlock (self, error);
}

gboolean
srcirls_database_scrub (SrcirlsDatabase *self, GError **error)
{
  lock (self);
  if (!self->error)
    check (self, empty_log (self));
  return unlock (self, error);
}

SrcirlsHistoryFolder *
srcirls_database_lock_folder (SrcirlsDatabase *self)
{
  g_mutex_lock (&self->lock);
  return self->folder;
}

void
srcirls_database_unlock_folder (SrcirlsDatabase *self)
{
  g_mutex_unlock (&self->lock);
}

gboolean
srcirls_database_copy (
    SrcirlsDatabase *self, const gchar *destination, GError **error)
{
  lock (self);
  srcirls_database_run (self, "VACUUM INTO ?", "t", destination);
  return unlock (self, error);
}

gboolean
srcirls_database_verify (SrcirlsDatabase *self, GError **error)
{
  lock (self);
  if (!srcirls_database_run (self,
          "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1", "") &&
      !self->error)
    g_set_error (&self->error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED,
        "%s: the history is damaged", self->path);
  return unlock (self, error);
}
