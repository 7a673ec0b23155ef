/* An order changes the file at once, so that no crash can cancel it. What it
 * erased is kept for a short while in temporary tables, which are in memory:
 *
 * - `undos` has a row for each order, with its person if it has one;
 * - `touched` says which visits it changed: their `row`, `person` or `nearest`;
 * - the `erased_` tables hold the rows themselves. */
#include "service/history/history-private.h"

/* Longer than is promised, since the gallery is put back first. */
#define KEPT_MILLISECONDS (G_GINT64_CONSTANT (2000) * SRCIRLS_UNDO_SECONDS)

/* Past this much memory, visits are kept without their scenes and clips, and
 * then without their pictures too. */
#define MAX_BYTES_WITH_MEDIA (128 << 20)
#define MAX_BYTES (256 << 20)

#define TOUCHED(part) \
  "(SELECT visit FROM touched WHERE token = ?1 AND part = '" part "')"

static gint64
measure (SrcirlsDatabase *database)
{
  return srcirls_database_run (database, "PRAGMA temp.page_count", "") *
      srcirls_database_run (database, "PRAGMA temp.page_size", "");
}

void
srcirls_history_keep_media (SrcirlsHistory *self, guint64 token, gint64 id)
{
  if (measure (self->database) >= MAX_BYTES_WITH_MEDIA)
    return;
  srcirls_database_run (self->database,
      "INSERT INTO erased_media SELECT ?, * FROM media WHERE id = ?", "ii",
      token, id);
  srcirls_database_run (self->database,
      "INSERT INTO erased_parts SELECT * FROM parts "
      "WHERE " SRCIRLS_SQL_PART_OF ("?1"),
      "i", id);
}

void
srcirls_history_keep_visits (
    SrcirlsHistory *self, guint64 token, const gchar *ids)
{
  SrcirlsDatabase *database = self->database;

  srcirls_database_run (database,
      "INSERT OR REPLACE INTO undos (token, made) VALUES (?, ?)", "ii", token,
      self->clock.uptime);
  srcirls_database_run (database,
      "INSERT INTO touched SELECT ?2, value, 'row' FROM json_each(?1)", "ti",
      ids, token);
  srcirls_database_run (database,
      "INSERT INTO erased_visits SELECT * FROM visits"
      " WHERE id IN " SRCIRLS_SQL_LISTED,
      "t", ids);
  srcirls_database_run (database,
      measure (database) < MAX_BYTES
          ? "INSERT INTO erased_pictures SELECT * FROM pictures"
            " WHERE visit IN " SRCIRLS_SQL_LISTED
          : "UPDATE erased_visits SET quality = NULL"
            " WHERE id IN " SRCIRLS_SQL_LISTED,
      "t", ids);
}

void
srcirls_history_keep_person (SrcirlsHistory *self, const SrcirlsOrder *order)
{
  srcirls_database_run (self->database,
      "INSERT OR REPLACE INTO undos SELECT ?, ?, id, name, nullif(?, 0)"
      " FROM people WHERE id = ?",
      "iiii", order->id, self->clock.uptime, order->into, order->person);
  srcirls_database_run (self->database,
      "INSERT INTO touched SELECT ?1, id, iif(person = ?2, 'person', 'nearest')"
      " FROM visits WHERE person = ?2 OR nearest = ?2",
      "ii", order->id, order->person);
  /* Should a visit that was just forgotten come back, it is the heir's. */
  if (order->into)
    srcirls_database_run (self->database,
        "UPDATE erased_visits SET person = iif(person = ?1, ?2, person),"
        " nearest = iif(nearest = ?1, ?2, nearest)",
        "ii", order->person, order->into);
}

static void
discard (SrcirlsHistory *self, guint64 token)
{
  static const gchar *const steps[] = {
    "DELETE FROM erased_visits WHERE id IN " TOUCHED ("row"),
    "DELETE FROM erased_pictures WHERE visit IN " TOUCHED ("row"),
    "DELETE FROM erased_parts"
    " WHERE id >> 16 IN (SELECT id FROM erased_media WHERE token = ?1)",
    "DELETE FROM erased_media WHERE token = ?1",
    "DELETE FROM touched WHERE token = ?1",
    "DELETE FROM undos WHERE token = ?1",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    srcirls_database_run (self->database, steps[i], "i", token);
}

void
srcirls_history_expire_undos (SrcirlsHistory *self)
{
  guint64 token;

  while ((token = (guint64) srcirls_database_run (self->database,
              "SELECT token FROM undos WHERE made < ? LIMIT 1", "i",
              self->clock.uptime - KEPT_MILLISECONDS)))
    discard (self, token);
}

/* Those whose person has been removed in the meantime stay erased. */
static void
restore_rows (SrcirlsHistory *self, guint64 token)
{
  g_autofree gchar *reasons = srcirls_near_reasons_to_sql ();
  g_autofree gchar *restore = g_strdup_printf (
      "INSERT INTO visits SELECT * FROM erased_visits WHERE id IN %s"
      " AND ifnull(iif(reason IN (%s), nearest, person), 0) IN"
      " (SELECT 0 UNION SELECT id FROM people) RETURNING stranger",
      TOUCHED ("row"), reasons);

  /* The strangers' memory is made from the pictures, so these come first. */
  srcirls_database_run (self->database,
      "INSERT INTO pictures SELECT * FROM erased_pictures WHERE visit "
      "IN " TOUCHED ("row"),
      "i", token);
  srcirls_history_remember_anew (
      self, srcirls_database_query (self->database, restore, "i", token));
  srcirls_database_run (self->database,
      "DELETE FROM pictures WHERE visit NOT IN (SELECT id FROM visits)"
      " AND visit IN " TOUCHED ("row"),
      "i", token);
}

gboolean
srcirls_history_undo (SrcirlsHistory *self, guint64 token, GError **error)
{
  /* A visit that the user has corrected in the meantime keeps the correction.
   */
  static const gchar *const steps[] = {
    /* It stays listed, so that a copy of the gallery cannot bring it back. */
    "UPDATE orders SET person = 0, heir = NULL WHERE id = ?1",
    "INSERT OR IGNORE INTO people (id, name, enrolled)"
    " SELECT person, name, 0 FROM undos WHERE token = ?1 AND person NOT NULL",
    "UPDATE visits SET person = undos.person FROM undos WHERE token = ?1"
    " AND visits.person = heir AND id IN " TOUCHED ("person"),
    "UPDATE visits SET nearest = undos.person FROM undos WHERE token = ?1"
    " AND nearest IS heir AND visits.person ISNULL AND NOT corrected"
    " AND id IN " TOUCHED ("nearest"),
  };

  SRCIRLS_HISTORY_CHANGE (self);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    srcirls_database_run (self->database, steps[i], "i", token);
  restore_rows (self, token);
  srcirls_history_restore_media (self, token);
  discard (self, token);
  g_atomic_int_set (&self->needs_following, TRUE);
  return srcirls_database_end (self->database, error);
}
