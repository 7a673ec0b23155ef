#include "service/history/history-private.h"

static void
save_picture (SrcirlsDatabase *database, gint64 visit,
    const SrcirlsPortrait *portrait, GBytes *jpeg)
{
  const SrcirlsProjection *projection =
      srcirls_portrait_get_projection (portrait);
  g_autofree gchar *model = srcirls_history_name_model (projection);
  g_autoptr (GBytes) feature = srcirls_history_wrap_feature (
      projection, srcirls_portrait_get_feature (portrait));

  if (srcirls_database_run (database,
          "UPDATE visits SET quality = ?2 WHERE id = ?1 AND NOT corrected "
          "RETURNING id",
          "id", visit, (gdouble) srcirls_portrait_get_rank (portrait)))
    srcirls_database_run (database,
        "INSERT OR REPLACE INTO pictures (visit, model, feature, jpeg)"
        " VALUES (?, ?, ?, ?)",
        "itbb", visit, model, feature, jpeg);
}

/* A camera can be a moment behind the history, or ahead of it. So a person who
 * was merged gives way to their heir, one who was removed gives 0, and one who
 * is new is added. */
static SrcirlsPersonId
resolve (SrcirlsHistory *self, SrcirlsPersonId person, const gchar *name)
{
  SrcirlsDatabase *database = self->database;

  if (!person ||
      srcirls_database_run (
          database, "SELECT 1 FROM people WHERE id = ?", "i", person))
    return person;
  if (srcirls_database_run (
          database, "SELECT 1 FROM orders WHERE person = ?", "i", person))
    return (SrcirlsPersonId) srcirls_database_run (database,
        "WITH RECURSIVE heirs (id) AS (SELECT ?"
        " UNION SELECT heir FROM orders JOIN heirs ON person = heirs.id)"
        " SELECT id FROM heirs JOIN people USING (id)",
        "i", person);
  srcirls_database_run (database, "INSERT INTO people (id, name) VALUES (?, ?)",
      "it", person, name);
  g_atomic_int_set (&self->needs_following, TRUE);
  return person;
}

static gint64
save_visit (
    SrcirlsHistory *self, const SrcirlsVisit *visit, SrcirlsPersonId person)
{
  SrcirlsDatabase *database = self->database;
  gint64 id = visit->id;

  if (id <= self->last_lost_visit) {
    id = self->last_visit + 1;
    srcirls_database_run (database,
        "INSERT INTO visits (id, camera, began, ended, stamp, status) "
        "VALUES (?1, ?2, ?3, ?3, ?4, '')",
        "itii", id, visit->camera, visit->began,
        srcirls_age_clock_stamp (&self->clock));
  }
  srcirls_database_run (database,
      "UPDATE visits SET ended = max(began, ?2), session = nullif(?3, 0),"
      " stream_start = ?4, stream_end = nullif(?5, ?6),"
      " frigate_event = ?7 WHERE id = ?1",
      "iiiiiit", id, visit->ended, visit->span.session, visit->span.start,
      visit->span.end, (gint64) SRCIRLS_SPAN_OPEN, visit->frigate_event);
  /* A visit that was forgotten while it went on bars other people's scenes and
   * clips only until it ends. */
  srcirls_database_run (database,
      "UPDATE erased_visits SET stream_end = nullif(?2, ?3) WHERE id = ?1",
      "iii", id, visit->span.end, (gint64) SRCIRLS_SPAN_OPEN);
  srcirls_database_run (database,
      "UPDATE visits SET status = ?2, person = nullif(?3, 0), reason = ?4,"
      " score = ?5, nearest = nullif(?6, 0), stranger = nullif(?7, 0)"
      " WHERE id = ?1 AND NOT corrected AND (?3 OR NOT reviewed)",
      "ititdii", id, srcirls_status_name (visit->status), person,
      srcirls_reason_name (visit->reason), visit->score,
      resolve (self, visit->nearest, visit->nearest_name),
      (gint64) visit->stranger);
  srcirls_database_run (database,
      "UPDATE state SET last_stranger = max(last_stranger, ?)", "i",
      (gint64) visit->stranger);
  srcirls_history_store_clock (self);
  return id;
}

gboolean
srcirls_history_save (SrcirlsHistory *self, SrcirlsVisit *visit,
    SrcirlsPortrait *portrait, GError **error)
{
  g_autoptr (GBytes) jpeg =
      portrait ? srcirls_portrait_get_jpeg (portrait, error) : NULL;
  gint64 id = visit->id;

  if (portrait && !jpeg)
    return FALSE;

  SRCIRLS_HISTORY_CHANGE (self);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);

  SrcirlsPersonId person = resolve (self, visit->person, visit->name);

  if (person || !visit->person) {
    id = save_visit (self, visit, person);
    if (portrait)
      save_picture (self->database, id, portrait, jpeg);
  }
  if (!srcirls_database_end (self->database, error))
    return FALSE;
  visit->id = id;
  self->last_visit = MAX (self->last_visit, id);
  if (person || !visit->person)
    return TRUE;

  /* It was stored before it proved to be a removed person's. */
  return srcirls_history_erase (self,
      (SrcirlsErasure){
          .condition = "id = ?2 AND person ISNULL AND NOT corrected",
          .numbers = { id } },
      error);
}

gboolean
srcirls_history_correct (SrcirlsHistory *self, const GArray *visits,
    SrcirlsPersonId person, GError **error)
{
  g_autofree gchar *ids = srcirls_visits_list_ids (visits);

  SRCIRLS_HISTORY_CHANGE (self);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_database_run (self->database,
      "UPDATE visits SET status = ?2, person = nullif(?3, 0), nearest = NULL,"
      " reason = NULL, score = NULL, corrected = 1"
      " WHERE id IN " SRCIRLS_SQL_LISTED,
      "tti", ids,
      srcirls_status_name (
          person ? SRCIRLS_STATUS_KNOWN : SRCIRLS_STATUS_UNKNOWN),
      person);
  srcirls_history_release_strangers (self, ids);
  return srcirls_database_end (self->database, error);
}
