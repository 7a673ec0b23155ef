#include "service/history/database.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

#define APPLICATION_ID 0x53524948 /* "SRIH" */
#define SCHEMA_VERSION 1
#define PAGE_BYTES 1024

/* How long to wait for another process, in milliseconds. */
#define PATIENCE 5000

/* Times are Unix milliseconds. `nearest` is the person most alike where there
 * is no `name`. A `corrected` verdict is the user's. `quality` is the picture's
 * rank. `model` tells which features can be compared. Both `feature` and
 * `faces`, a person's face ids, are little-endian arrays of 32-bit numbers.
 *
 * SQLite overwrites a row that is deleted, but not the copies that it left when
 * it moved the row between pages. Only a row's start ever moves, so `padding`
 * keeps the face out of it. */
#define SCHEMA                                                               \
  "PRAGMA page_size = %d; PRAGMA auto_vacuum = FULL; BEGIN;"                 \
  "CREATE TABLE visits (id INTEGER PRIMARY KEY AUTOINCREMENT,"               \
  " camera TEXT NOT NULL, began INTEGER NOT NULL, ended INTEGER NOT NULL,"   \
  " status TEXT NOT NULL, name TEXT, nearest TEXT, reason TEXT, score REAL," \
  " stranger INTEGER, corrected INTEGER NOT NULL DEFAULT 0, quality REAL);"  \
  "CREATE INDEX by_time ON visits (began);"                                  \
  "CREATE INDEX by_camera ON visits (camera, began);"                        \
  "CREATE INDEX by_status ON visits (status, began);"                        \
  "CREATE INDEX by_name ON visits (name, began) WHERE name NOT NULL;"        \
  "CREATE INDEX by_stranger ON visits (stranger, began)"                     \
  " WHERE stranger NOT NULL;"                                                \
  "CREATE INDEX by_quality ON visits (stranger, quality)"                    \
  " WHERE stranger NOT NULL;"                                                \
  "CREATE TABLE pictures (visit INTEGER PRIMARY KEY,"                        \
  " padding BLOB DEFAULT (zeroblob(%d)),"                                    \
  " model TEXT, feature BLOB, jpeg BLOB NOT NULL);"                          \
  "CREATE TABLE people (name TEXT PRIMARY KEY, faces BLOB NOT NULL);"        \
  "CREATE TABLE state (galleries TEXT, last_stranger INTEGER NOT NULL);"     \
  "INSERT INTO state VALUES (NULL, 0);"                                      \
  "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT"

struct _SrcirlsDatabase {
  gchar *path;
  SrcirlsDatabaseAccess access;

  GMutex lock;
  sqlite3 *connection;
  GError *error;
};

SrcirlsDatabase *
srcirls_database_new (const gchar *path, SrcirlsDatabaseAccess access)
{
  SrcirlsDatabase *self = g_new0 (SrcirlsDatabase, 1);

  self->path = g_strdup (path);
  self->access = access;
  g_mutex_init (&self->lock);
  return self;
}

void
srcirls_database_free (SrcirlsDatabase *self)
{
  sqlite3_close (self->connection);
  g_mutex_clear (&self->lock);
  g_free (self->path);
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

/* SQLite would let everyone read it. Its side files take this one's mode. */
static void
make_file (SrcirlsDatabase *self)
{
  g_autofree gchar *folder = g_path_get_dirname (self->path);
  gint fd = g_mkdir_with_parents (folder, 0700) == 0
      ? g_open (self->path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)
      : -1;

  if (fd < 0)
    srcirls_file_fail (self->path, "keep the history here", &self->error);
  else
    close (fd);
}

/* Returns whether the file is new. One that is refused is left as it is. */
static gboolean
check_schema (SrcirlsDatabase *self)
{
  gint64 id = srcirls_database_run (self, "PRAGMA application_id", "");
  gint64 version = srcirls_database_run (self, "PRAGMA user_version", "");
  gint64 n_tables =
      srcirls_database_run (self, "SELECT count(*) FROM sqlite_master", "");

  if (self->error || (n_tables == 0 && self->access == SRCIRLS_DATABASE_WRITE))
    return !self->error;
  if (id != APPLICATION_ID)
    g_set_error (&self->error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: it is not a history of visits", self->path);
  else if (version != SCHEMA_VERSION)
    g_set_error (&self->error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: the history has version %" G_GINT64_FORMAT ", and needs a later "
        "release: this one reads version %d",
        self->path, version, SCHEMA_VERSION);
  return FALSE;
}

static void
open_connection (SrcirlsDatabase *self)
{
  gboolean writing = self->access == SRCIRLS_DATABASE_WRITE;

  if (writing)
    make_file (self);
  else if (g_access (self->path, R_OK) != 0)
    srcirls_file_fail (self->path, "read the history", &self->error);
  if (!self->error &&
      check (self,
          sqlite3_open_v2 (self->path, &self->connection,
              writing ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY, NULL)))
    sqlite3_busy_timeout (self->connection, PATIENCE);

  gboolean is_new = check_schema (self);

  /* Deleted rows are overwritten, and no copy goes to a temporary file. */
  execute (self,
      "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
      "PRAGMA synchronous = FULL");
  if (is_new) {
    g_autofree gchar *schema = g_strdup_printf (
        SCHEMA, PAGE_BYTES, PAGE_BYTES, APPLICATION_ID, SCHEMA_VERSION);

    execute (self, schema);
  }
  if (writing)
    execute (self, "PRAGMA journal_mode = WAL");
  if (self->error)
    g_clear_pointer (&self->connection, sqlite3_close);
}

static void
lock (SrcirlsDatabase *self)
{
  g_mutex_lock (&self->lock);
  if (!self->connection)
    open_connection (self);
}

static gboolean
unlock (SrcirlsDatabase *self, GError **error)
{
  GError *failure = g_steal_pointer (&self->error);

  g_mutex_unlock (&self->lock);
  if (!failure)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}

void
srcirls_database_begin (SrcirlsDatabase *self, SrcirlsDatabaseAccess access)
{
  lock (self);
  execute (
      self, access == SRCIRLS_DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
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
    check (self,
        sqlite3_wal_checkpoint_v2 (
            self->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL));
  return unlock (self, error);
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
  if (!srcirls_database_run (
          self, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", "") &&
      !self->error)
    g_set_error (&self->error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED,
        "%s: the history is damaged", self->path);
  return unlock (self, error);
}
