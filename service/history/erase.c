#include "service/history/history-private.h"

#include <math.h>

#include "base/error.h"

/* So many rows at most are erased before readers get their turn. */
#define MAX_BATCH 500

#define DAY_MILLISECONDS (24 * 3600 * 1000.0)
#define CHORES_INTERVAL (G_GINT64_CONSTANT (10) * 60 * 1000)

static void
reserve (SrcirlsHistory *self, gboolean take)
{
  srcirls_history_folder_reserve (
      srcirls_database_lock_folder (self->database), take);
  srcirls_database_unlock_folder (self->database);
}

/* Empties the log, which also gives the space of erased visits back. */
static void
scrub (SrcirlsHistory *self)
{
  g_autoptr (GError) error = NULL;

  self->needs_scrubbing = !srcirls_database_scrub (self->database, &error);
  g_atomic_int_set (&self->is_held_up,
      g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_AGAIN));
}

/* Sets @ids to those of up to @limit visits, or to NULL if there is none. It
 * only reads, so with nothing to erase it never waits for another writer. */
static gboolean
choose (SrcirlsHistory *self, const SrcirlsErasure *erasure, gint64 limit,
    gchar **ids, GError **error)
{
  g_autofree gchar *sql = g_strdup_printf (
      "SELECT nullif(json_group_array(id), '[]') FROM (SELECT id FROM visits"
      " WHERE %s ORDER BY stamp, id LIMIT ?5)",
      erasure->condition);

  srcirls_history_begin (self, SRCIRLS_DATABASE_READ);

  sqlite3_stmt *query =
      srcirls_database_query (self->database, sql, "tiiii", erasure->list,
          erasure->numbers[0], erasure->numbers[1], erasure->numbers[2], limit);

  while (srcirls_database_next (self->database, query))
    *ids = srcirls_database_text (query, 0);
  return srcirls_database_end (self->database, error);
}

static gboolean
erase_listed (
    SrcirlsHistory *self, const gchar *ids, guint64 token, GError **error)
{
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  if (token) {
    srcirls_history_keep_visits (self, token, ids);
    srcirls_database_run (
        self->database, "UPDATE state SET needs_rewriting = 1", "");
  }
  srcirls_history_erase_media (self, ids, token);
  srcirls_database_run (self->database,
      "DELETE FROM pictures WHERE visit IN " SRCIRLS_SQL_LISTED, "t", ids);
  srcirls_history_remember_anew (self,
      srcirls_database_query (self->database,
          "DELETE FROM visits WHERE id IN " SRCIRLS_SQL_LISTED
          " RETURNING stranger",
          "t", ids));
  self->needs_scrubbing = TRUE;
  return srcirls_database_end (self->database, error);
}

/* Erases up to @batch rows. Returns 0 once there are none, and -1 on failure.
 */
typedef gint (*Step) (
    SrcirlsHistory *self, gint64 batch, gpointer data, GError **error);

/* An erasure is written to the log before it frees anything. On a full disk it
 * therefore starts in the reserve's space, with one row, and takes more at a
 * time as space comes free. */
static gboolean
repeat (SrcirlsHistory *self, Step step, gpointer data, GError **error)
{
  gboolean is_full = FALSE;

  for (gint64 batch = MAX_BATCH;;) {
    g_autoptr (GError) failure = NULL;

    if (step (self, batch, data, &failure) == 0)
      return TRUE;
    if (!failure) {
      batch = MIN (2 * batch, MAX_BATCH);
    } else if (batch > 1 &&
        g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOSPC)) {
      reserve (self, FALSE);
      is_full = TRUE;
      batch = 1;
    } else {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
    if (is_full)
      scrub (self);
  }
}

static gint
erase_visits (SrcirlsHistory *self, gint64 batch, gpointer data, GError **error)
{
  SrcirlsErasure *erasure = data;
  g_autofree gchar *ids = NULL;

  batch = MIN (batch, erasure->limit);
  if (!choose (self, erasure, batch, &ids, error) ||
      (ids && !erase_listed (self, ids, erasure->token, error)))
    return -1;
  erasure->limit -= batch;
  return ids != NULL;
}

static gint
erase_parts (SrcirlsHistory *self, gint64 batch, gpointer data, GError **error)
{
  srcirls_history_begin (self, SRCIRLS_DATABASE_READ);

  gint64 any = srcirls_database_run (
      self->database, "SELECT 1 FROM media WHERE erased LIMIT 1", "");

  if (!srcirls_database_end (self->database, error))
    return -1;
  if (!any)
    return 0;
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_database_run (self->database,
      "DELETE FROM parts WHERE id IN (SELECT parts.id FROM media CROSS JOIN "
      "parts"
      " WHERE erased AND " SRCIRLS_SQL_PART_OF ("media.id") " LIMIT ?)",
      "i", batch);
  srcirls_database_run (self->database,
      "DELETE FROM media WHERE erased AND NOT EXISTS"
      " (SELECT * FROM parts WHERE " SRCIRLS_SQL_PART_OF ("media.id") ")",
      "");
  self->needs_scrubbing = TRUE;
  return srcirls_database_end (self->database, error) ? 1 : -1;
}

gboolean
srcirls_history_sweep (SrcirlsHistory *self, GError **error)
{
  return repeat (self, erase_parts, NULL, error);
}

gboolean
srcirls_history_erase (
    SrcirlsHistory *self, SrcirlsErasure erasure, GError **error)
{
  if (erasure.limit == 0)
    erasure.limit = G_MAXINT64;
  return repeat (self, erase_visits, &erasure, error) &&
      srcirls_history_sweep (self, error);
}

/* VACUUM would do, but it copies every picture too. */
void
srcirls_history_rewrite (SrcirlsHistory *self, const gchar *table)
{
  g_autofree gchar *copy =
      g_strconcat ("CREATE TEMP TABLE kept AS SELECT * FROM ", table, NULL);
  g_autofree gchar *empty = g_strconcat ("DELETE FROM ", table, NULL);
  g_autofree gchar *fill =
      g_strconcat ("INSERT INTO ", table, " SELECT * FROM kept", NULL);

  srcirls_database_run (self->database, copy, "");
  srcirls_database_run (self->database, empty, "");
  srcirls_database_run (self->database, fill, "");
  srcirls_database_run (self->database, "DROP TABLE kept", "");
  self->needs_scrubbing = TRUE;
}

void
srcirls_history_overwrite (SrcirlsHistory *self)
{
  srcirls_history_sweep (self, NULL);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_history_drop_unmentioned (self);
  if (srcirls_database_run (self->database,
          "UPDATE state SET needs_rewriting = 0 WHERE needs_rewriting"
          " RETURNING 1",
          ""))
    srcirls_history_rewrite (self, "visits");
  srcirls_history_store_clock (self);
  srcirls_database_end (self->database, NULL);
  if (self->needs_scrubbing)
    scrub (self);
}

gboolean
srcirls_history_forget (
    SrcirlsHistory *self, const GArray *visits, guint64 token, GError **error)
{
  g_autofree gchar *ids = srcirls_visits_list_ids (visits);

  SRCIRLS_HISTORY_CHANGE (self);
  self->last_erasure = g_get_real_time ();

  gboolean erased = srcirls_history_erase (self,
      (SrcirlsErasure){ .condition = "id IN " SRCIRLS_SQL_LISTED,
          .list = ids,
          .token = token },
      error);

  srcirls_history_overwrite (self);
  return erased;
}

/* A date in the future is a wrong one, and is no reason to keep a visit. */
static gboolean
erase_expired (SrcirlsHistory *self, gdouble keep_days, GError **error)
{
  gint64 keep = (gint64) MIN (keep_days * DAY_MILLISECONDS, 1e18);
  gint64 now = self->clock.calendar;

  return keep_days <= 0 ||
      srcirls_history_erase (self,
          (SrcirlsErasure){
              .condition = "stamp < ?2 AND began NOT BETWEEN ?3 AND ?4",
              .numbers = { self->clock.time - keep, now - keep, now } },
          error);
}

static gboolean
erase_medium (SrcirlsHistory *self, gint64 id, GError **error)
{
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_database_run (
      self->database, "UPDATE media SET erased = 1 WHERE id = ?", "i", id);
  return srcirls_database_end (self->database, error) &&
      srcirls_history_sweep (self, error);
}

static gboolean
erase_excess (SrcirlsHistory *self, guint64 max_bytes, GError **error)
{
  if (max_bytes == 0)
    return TRUE;
  if (max_bytes < SRCIRLS_HISTORY_MIN_BYTES)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "a history cannot be kept within %" G_GUINT64_FORMAT " bytes",
        max_bytes);
  for (;;) {
    srcirls_history_begin (self, SRCIRLS_DATABASE_READ);

    gint64 size =
        srcirls_database_run (self->database, SRCIRLS_SQL_FILE_SIZE, "");
    gint64 n_visits = (guint64) size > max_bytes
        ? srcirls_database_run (
              self->database, "SELECT count(*) FROM visits", "")
        : 0;
    /* The oldest clip, or else the oldest scene. */
    gint64 medium = srcirls_database_run (self->database,
        "SELECT ifnull((SELECT min(id) FROM media WHERE visit ISNULL),"
        " (SELECT min(id) FROM media))",
        "");

    if (!srcirls_database_end (self->database, error))
      return FALSE;
    if (n_visits == 0)
      return TRUE;
    if (medium) {
      if (!erase_medium (self, medium, error))
        return FALSE;
      continue;
    }

    /* As many as hold half of the excess, if they are of the usual size. */
    gdouble share = 1 - (gdouble) max_bytes / (gdouble) size;
    gint64 count = (gint64) ceil (share * (gdouble) n_visits / 2);

    if (!srcirls_history_erase (self,
            (SrcirlsErasure){
                .condition = "TRUE", .limit = MIN (count, MAX_BATCH) },
            error))
      return FALSE;
  }
}

gboolean
srcirls_history_tidy (
    SrcirlsHistory *self, SrcirlsRetention retention, GError **error)
{
  SRCIRLS_HISTORY_CHANGE (self);
  /* The tables for undoing are in memory, and need no lock on the file. */
  srcirls_history_begin (self, SRCIRLS_DATABASE_READ);
  srcirls_history_expire_undos (self);
  if (!srcirls_database_end (self->database, error) ||
      !erase_expired (self, retention.keep_days, error) ||
      !erase_excess (self, retention.max_bytes, error))
    return FALSE;
  if (!self->chores_done ||
      self->clock.uptime - self->chores_done >= CHORES_INTERVAL) {
    self->chores_done = self->clock.uptime;
    srcirls_history_overwrite (self);
  } else if (self->needs_scrubbing) {
    scrub (self);
  }
  reserve (self, TRUE);
  return TRUE;
}

gint64
srcirls_history_get_last_erasure (SrcirlsHistory *self)
{
  return self->last_erasure;
}

gboolean
srcirls_history_is_held_up (SrcirlsHistory *self)
{
  return g_atomic_int_get (&self->is_held_up);
}
