#include "service/history/salvage.h"

#include "service/history/schema.h"

/* To get past damage, ever later ids are tried. The step doubles after so many
 * tries. */
#define TRIES_PER_STEP 16

/* What the loss of a row means for the other tables, in either format. */
#define MEND                                                         \
  "DELETE FROM pictures WHERE visit NOT IN (SELECT id FROM visits);" \
  "UPDATE visits SET quality = NULL"                                 \
  " WHERE id NOT IN (SELECT visit FROM pictures);"                   \
  "INSERT INTO state (last_stranger)"                                \
  " SELECT (SELECT ifnull(max(stranger), 0) FROM visits)"            \
  " WHERE NOT EXISTS (SELECT * FROM state);"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

/* NULL on failure. */
static sqlite3_stmt *
prepare (sqlite3 *connection, const gchar *sql)
{
  sqlite3_stmt *statement = NULL;

  sqlite3_prepare_v2 (connection, sql, -1, &statement, NULL);
  return statement;
}

static gint64
read_number (sqlite3 *connection, const gchar *sql)
{
  g_autoptr (sqlite3_stmt) query = prepare (connection, sql);

  return query && sqlite3_step (query) == SQLITE_ROW
      ? sqlite3_column_int64 (query, 0)
      : 0;
}

static gboolean
execute (sqlite3 *connection, const gchar *sql)
{
  return sqlite3_exec (connection, sql, NULL, NULL, NULL) == SQLITE_OK;
}

/* The first column of @row is its rowid, which is left out. */
static gboolean
insert_row (sqlite3_stmt *insert, sqlite3_stmt *row)
{
  sqlite3_reset (insert);
  for (gint i = 1; i < sqlite3_column_count (row); i++)
    sqlite3_bind_value (insert, i, sqlite3_column_value (row, i));
  return sqlite3_step (insert) == SQLITE_DONE;
}

static gboolean
copy_rows (sqlite3_stmt *rows, sqlite3_stmt *insert)
{
  gint64 last = G_MININT64;

  for (guint n_failures = 0;; n_failures++) {
    gint code;

    sqlite3_reset (rows);
    sqlite3_bind_int64 (rows, 1, last);
    while ((code = sqlite3_step (rows)) == SQLITE_ROW &&
        sqlite3_column_int64 (rows, 0) > last) {
      if (!insert_row (insert, rows))
        return FALSE;
      last = sqlite3_column_int64 (rows, 0);
      n_failures = 0;
    }

    guint shift = MIN (n_failures / TRIES_PER_STEP, 62);
    gint64 step = G_GINT64_CONSTANT (1) << shift;

    if (code == SQLITE_DONE || last > G_MAXINT64 - step)
      return TRUE;
    /* Visits' ids start at 1, so the search starts again there. */
    if (last < 0 && last + step >= 0) {
      last = 0;
      n_failures = 0;
    } else {
      last += step;
    }
  }
}

static gboolean
copy_table (sqlite3 *from, sqlite3 *to, const gchar *table)
{
  g_autofree gchar *select = g_strdup_printf (
      "SELECT rowid, * FROM %s WHERE rowid > ? ORDER BY rowid", table);
  g_autoptr (sqlite3_stmt) rows = prepare (from, select);
  g_autoptr (GString) sql = g_string_new (NULL);

  if (!rows)
    return FALSE;
  g_string_printf (sql, "INSERT OR IGNORE INTO %s VALUES (?", table);
  for (gint i = 2; i < sqlite3_column_count (rows); i++)
    g_string_append (sql, ", ?");

  g_autoptr (sqlite3_stmt) insert =
      prepare (to, g_string_append_c (sql, ')')->str);
  return insert && copy_rows (rows, insert);
}

static gboolean
copy_all (sqlite3 *from, sqlite3 *to)
{
  g_autoptr (sqlite3_stmt) parts = prepare (from,
      "SELECT sql, name, type = 'table' FROM sqlite_master"
      " WHERE name NOT LIKE 'sqlite%' ORDER BY 3 DESC");
  gint code = SQLITE_ERROR;

  while (parts && (code = sqlite3_step (parts)) == SQLITE_ROW)
    if (!execute (to, (const gchar *) sqlite3_column_text (parts, 0)) ||
        (sqlite3_column_int (parts, 2) &&
            !copy_table (
                from, to, (const gchar *) sqlite3_column_text (parts, 1))))
      return FALSE;
  return code == SQLITE_DONE;
}

gint64
srcirls_history_salvage (const gchar *damaged, const gchar *path)
{
  g_autoptr (sqlite3) from = NULL;
  g_autoptr (sqlite3) to = NULL;

  /* The pragma lets SQLite read a file that has been cut short. */
  if (sqlite3_open_v2 (damaged, &from, SQLITE_OPEN_READONLY, NULL) !=
          SQLITE_OK ||
      !execute (from, "PRAGMA writable_schema = ON") ||
      read_number (from, "PRAGMA application_id") !=
          SRCIRLS_HISTORY_APPLICATION_ID ||
      sqlite3_open_v2 (path, &to, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
    return 0;

  g_autofree gchar *finish = g_strdup_printf (
      "%s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT", MEND,
      SRCIRLS_HISTORY_APPLICATION_ID,
      (gint) read_number (from, "PRAGMA user_version"));

  if (!execute (to, SRCIRLS_SQL_SETTINGS SRCIRLS_SQL_LAYOUT "BEGIN") ||
      !copy_all (from, to))
    return 0;
  /* Format 1 lacks these tables. */
  execute (
      to, "DELETE FROM parts WHERE id >> 16 NOT IN (SELECT id FROM media)");
  return execute (to, finish) ? read_number (to, "SELECT count(*) FROM visits")
                              : 0;
}
