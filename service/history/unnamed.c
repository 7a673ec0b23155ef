/* The history's side of service/web/review.c. */
#include "service/history/history-private.h"

guint
srcirls_history_get_review_serial (SrcirlsHistory *self)
{
  return (guint) g_atomic_int_get (&self->review_serial);
}

gboolean
srcirls_history_begin_review (SrcirlsHistory *self, const gchar *model,
    GArray *people, gboolean *is_due, GError **error)
{
  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);

  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT id FROM people WHERE needs_review AND enrolled", "");

  while (srcirls_database_next (self->database, query)) {
    SrcirlsPersonId id = (SrcirlsPersonId) sqlite3_column_int64 (query, 0);

    g_array_append_val (people, id);
  }
  *is_due = people->len > 0 ||
      srcirls_database_run (
          self->database, "SELECT model IS NOT ? FROM state", "t", model);
  return srcirls_database_end (self->database, error);
}

gboolean
srcirls_history_end_review (
    SrcirlsHistory *self, guint serial, const gchar *model, GError **error)
{
  SRCIRLS_HISTORY_CHANGE (self);
  if (serial != srcirls_history_get_review_serial (self))
    return TRUE;
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_database_run (self->database,
      "UPDATE people SET needs_review = 0 WHERE needs_review", "");
  srcirls_database_run (
      self->database, "UPDATE state SET model = ?", "t", model);
  return srcirls_database_end (self->database, error);
}

void
srcirls_unnamed_clear (SrcirlsUnnamed *visit)
{
  g_free (visit->camera);
  g_free (visit->model);
  g_bytes_unref (visit->feature);
}

gboolean
srcirls_history_find_unnamed (
    SrcirlsHistory *self, gint64 before, SrcirlsUnnamed *visit, GError **error)
{
  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);

  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT id, camera, model, feature FROM visits CROSS JOIN pictures"
      " ON visit = id WHERE id < ? AND person ISNULL AND NOT corrected"
      " AND reason IS NOT ? ORDER BY id DESC LIMIT 1",
      "it", before, srcirls_reason_name (SRCIRLS_REASON_NOT_LIVE));

  *visit = (SrcirlsUnnamed){ 0 };
  while (srcirls_database_next (self->database, query))
    *visit = (SrcirlsUnnamed){ sqlite3_column_int64 (query, 0),
      srcirls_database_text (query, 1), srcirls_database_text (query, 2),
      srcirls_database_bytes (query, 3) };
  return srcirls_database_end (self->database, error);
}

gboolean
srcirls_history_set_feature (SrcirlsHistory *self, gint64 visit,
    const SrcirlsProjection *projection, const gfloat *feature, GError **error)
{
  g_autofree gchar *model = srcirls_history_name_model (projection);
  g_autoptr (GBytes) bytes = srcirls_history_wrap_feature (projection, feature);

  SRCIRLS_HISTORY_CHANGE (self);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_database_run (self->database,
      "UPDATE pictures SET model = ?, feature = ? WHERE visit = ?", "tbi",
      model, bytes, visit);
  srcirls_history_remember_anew (self,
      srcirls_database_query (self->database,
          "SELECT stranger FROM visits WHERE id = ?", "i", visit));
  return srcirls_database_end (self->database, error);
}

gboolean
srcirls_history_name_visit (SrcirlsHistory *self, gint64 visit,
    SrcirlsPersonId person, gdouble score, GError **error)
{
  g_autofree gchar *ids = g_strdup_printf ("[%" G_GINT64_FORMAT "]", visit);

  SRCIRLS_HISTORY_CHANGE (self);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_database_run (self->database,
      "UPDATE visits SET status = ?2, person = ?3, score = ?4, nearest = NULL,"
      " reason = NULL, reviewed = 1 WHERE id = ?1 AND person ISNULL"
      " AND NOT corrected AND ?3 IN (SELECT id FROM people)",
      "itid", visit, srcirls_status_name (SRCIRLS_STATUS_KNOWN), person, score);
  srcirls_history_release_strangers (self, ids);
  return srcirls_database_end (self->database, error);
}
