#include "service/history/history-private.h"

#include <math.h>

static SrcirlsVisit
read_visit (sqlite3_stmt *row)
{
  return (SrcirlsVisit){
    .id = sqlite3_column_int64 (row, 0),
    .camera = srcirls_database_text (row, 1),
    .began = sqlite3_column_int64 (row, 2),
    .ended = sqlite3_column_int64 (row, 3),
    .status =
        srcirls_status_from_name ((const gchar *) sqlite3_column_text (row, 4)),
    .reason =
        srcirls_reason_from_name ((const gchar *) sqlite3_column_text (row, 5)),
    .name = srcirls_database_text (row, 6),
    .nearest_name = srcirls_database_text (row, 7),
    .score = sqlite3_column_type (row, 8) == SQLITE_NULL
        ? NAN
        : sqlite3_column_double (row, 8),
    .stranger = (guint) sqlite3_column_int64 (row, 9),
    .has_picture = sqlite3_column_int (row, 10),
    .person = (SrcirlsPersonId) sqlite3_column_int64 (row, 11),
    .nearest = (SrcirlsPersonId) sqlite3_column_int64 (row, 12),
    .is_missing = sqlite3_column_int (row, 13),
    .has_scene = sqlite3_column_int (row, 14),
    .has_clip = sqlite3_column_int (row, 15),
    .frigate_event = srcirls_database_text (row, 16),
  };
}

/* Begins a transaction. Only the conditions that are set are in the query, so
 * that an index serves them. */
static sqlite3_stmt *
select_visits (SrcirlsHistory *self, const gchar *columns,
    const SrcirlsVisitFilter *filter, const gchar *order)
{
  g_autofree gchar *sql = g_strconcat ("SELECT ", columns,
      " FROM named_visits WHERE TRUE", filter->id ? " AND id = ?1" : "",
      filter->name ? " AND name = ?2" : "",
      filter->camera ? " AND camera = ?3" : "",
      filter->status ? " AND status = ?4" : "",
      filter->stranger ? " AND stranger = ?5" : "",
      filter->since ? " AND began >= ?6" : "",
      filter->until ? " AND (began, id) < (?7, ?8)" : "",
      filter->person ? " AND person = ?9" : "",
      filter->with_picture ? " AND quality NOT NULL " : " ", order,
      " LIMIT ?10", NULL);

  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);
  return srcirls_database_query (self->database, sql, "itttiiiiii", filter->id,
      filter->name, filter->camera, filter->status, (gint64) filter->stranger,
      filter->since, filter->until, filter->until_id, filter->person,
      filter->limit ? (gint64) filter->limit : -1);
}

static void
total_clear (gpointer total)
{
  g_free (((SrcirlsTotal *) total)->name);
}

GArray *
srcirls_history_total (
    SrcirlsHistory *self, const SrcirlsVisitFilter *filter, GError **error)
{
  g_autoptr (GArray) totals = g_array_new (FALSE, FALSE, sizeof (SrcirlsTotal));
  sqlite3_stmt *query =
      select_visits (self, "status, name, count(*), min(began), max(ended)",
          filter, "GROUP BY 1, 2 ORDER BY name ISNULL, 3 DESC, 2");

  g_array_set_clear_func (totals, total_clear);
  while (srcirls_database_next (self->database, query)) {
    SrcirlsTotal total = { srcirls_status_from_name (
                               (const gchar *) sqlite3_column_text (query, 0)),
      srcirls_database_text (query, 1), (guint) sqlite3_column_int64 (query, 2),
      sqlite3_column_int64 (query, 3), sqlite3_column_int64 (query, 4) };

    g_array_append_val (totals, total);
  }
  return srcirls_database_end (self->database, error)
      ? g_steal_pointer (&totals)
      : NULL;
}

GArray *
srcirls_history_list (
    SrcirlsHistory *self, const SrcirlsVisitFilter *filter, GError **error)
{
  g_autoptr (GArray) visits = srcirls_visits_new ();
  sqlite3_stmt *query = select_visits (self,
      "id, camera, began, ended, status, reason, name, nearest_name, score,"
      " stranger, quality NOT NULL, person, nearest, missing, scene NOT NULL,"
      " clip NOT NULL, frigate_event",
      filter,
      filter->best_first ? "ORDER BY quality DESC"
                         : "ORDER BY began DESC, id DESC");

  while (srcirls_database_next (self->database, query)) {
    SrcirlsVisit visit = read_visit (query);

    g_array_append_val (visits, visit);
  }
  return srcirls_database_end (self->database, error)
      ? g_steal_pointer (&visits)
      : NULL;
}

GBytes *
srcirls_history_get_picture (SrcirlsHistory *self, gint64 visit, GError **error)
{
  g_autoptr (GBytes) jpeg = NULL;

  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);

  sqlite3_stmt *query = srcirls_database_query (
      self->database, "SELECT jpeg FROM pictures WHERE visit = ?", "i", visit);

  while (srcirls_database_next (self->database, query))
    jpeg = srcirls_database_bytes (query, 0);
  if (!srcirls_database_end (self->database, error))
    return NULL;
  if (!jpeg)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
        "there is no picture of visit %" G_GINT64_FORMAT, visit);
  return g_steal_pointer (&jpeg);
}

GArray *
srcirls_history_list_strangers (
    SrcirlsHistory *self, guint offset, guint limit, GError **error)
{
  g_autoptr (GArray) strangers =
      g_array_new (FALSE, FALSE, sizeof (SrcirlsStranger));

  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);

  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT stranger, count(*), min(began), max(began) FROM visits"
      " WHERE stranger NOT NULL GROUP BY 1 ORDER BY 2 DESC, 4 DESC, 1"
      " LIMIT ? OFFSET ?",
      "ii", (gint64) limit, (gint64) offset);

  while (srcirls_database_next (self->database, query)) {
    SrcirlsStranger stranger = { (guint) sqlite3_column_int64 (query, 0),
      (guint) sqlite3_column_int64 (query, 1), sqlite3_column_int64 (query, 2),
      sqlite3_column_int64 (query, 3) };

    g_array_append_val (strangers, stranger);
  }
  return srcirls_database_end (self->database, error)
      ? g_steal_pointer (&strangers)
      : NULL;
}

static void
missing_person_clear (gpointer person)
{
  g_free (((SrcirlsMissingPerson *) person)->name);
}

GArray *
srcirls_history_list_missing (SrcirlsHistory *self, GError **error)
{
  g_autoptr (GArray) people =
      g_array_new (FALSE, FALSE, sizeof (SrcirlsMissingPerson));

  g_array_set_clear_func (people, missing_person_clear);
  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);

  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT id, name, (SELECT count(*) FROM visits WHERE person = people.id)"
      " FROM people WHERE NOT enrolled ORDER BY name, id",
      "");

  while (srcirls_database_next (self->database, query)) {
    SrcirlsMissingPerson person = {
      (SrcirlsPersonId) sqlite3_column_int64 (query, 0),
      srcirls_database_text (query, 1), (guint) sqlite3_column_int64 (query, 2)
    };

    g_array_append_val (people, person);
  }
  return srcirls_database_end (self->database, error)
      ? g_steal_pointer (&people)
      : NULL;
}

gboolean
srcirls_history_measure (
    SrcirlsHistory *self, SrcirlsHistorySize *size, GError **error)
{
  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);
  size->n_visits =
      srcirls_database_run (self->database, "SELECT count(*) FROM visits", "");
  size->n_bytes =
      srcirls_database_run (self->database, SRCIRLS_SQL_FILE_SIZE, "");
  return srcirls_database_end (self->database, error);
}
