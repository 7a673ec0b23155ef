#include "service/history/history-private.h"

#include <math.h>

#include "identity/strangers.h"

/* A stranger is restored from the features of their best pictures. */
#define PICTURES_PER_STRANGER 3

/* Trimming erases so many visits at most before others get their turn. */
#define TRIM_BATCH 500

SrcirlsHistory *
srcirls_history_new (const gchar *folder, SrcirlsDatabaseAccess access)
{
  g_autofree gchar *path =
      g_build_filename (folder, SRCIRLS_HISTORY_FILE, NULL);
  SrcirlsHistory *self = g_new0 (SrcirlsHistory, 1);

  self->database = srcirls_database_new (path, access);
  /* The last run may have been killed between erasing and scrubbing. */
  self->needs_scrubbing = TRUE;
  return self;
}

void
srcirls_history_free (SrcirlsHistory *self)
{
  srcirls_database_free (self->database);
  g_clear_pointer (&self->projection, srcirls_projection_unref);
  g_free (self);
}

gboolean
srcirls_history_copy (
    const gchar *folder, const gchar *destination, GError **error)
{
  g_autoptr (SrcirlsHistory) self =
      srcirls_history_new (folder, SRCIRLS_DATABASE_READ);

  return srcirls_database_copy (self->database, destination, error);
}

gboolean
srcirls_history_verify (const gchar *folder, GError **error)
{
  g_autoptr (SrcirlsHistory) self =
      srcirls_history_new (folder, SRCIRLS_DATABASE_READ);

  return srcirls_database_verify (self->database, error);
}

/* The same for projections whose features can be compared. */
static gchar *
model_of (const SrcirlsProjection *projection)
{
  const SrcirlsProjectionParams *params =
      srcirls_projection_get_params (projection);
  g_autofree gchar *state = g_compute_checksum_for_bytes (
      G_CHECKSUM_SHA256, srcirls_projection_get_state (projection));

  return g_strdup_printf (
      "%s %u %u %.16s", params->name, params->dim, params->seed, state);
}

static gsize
feature_size (const SrcirlsProjection *projection)
{
  return srcirls_projection_get_params (projection)->dim * sizeof (gfloat);
}

static void
save_picture (SrcirlsDatabase *database, gint64 visit,
    const SrcirlsPortrait *portrait, GBytes *jpeg)
{
  const SrcirlsProjection *projection =
      srcirls_portrait_get_projection (portrait);
  g_autofree gchar *model = model_of (projection);
  g_autoptr (GBytes) feature = g_bytes_new_static (
      srcirls_portrait_get_feature (portrait), feature_size (projection));

  if (srcirls_database_run (database,
          "UPDATE visits SET quality = ?2 WHERE id = ?1 AND NOT corrected "
          "RETURNING id",
          "id", visit, (gdouble) srcirls_portrait_get_rank (portrait)))
    srcirls_database_run (database,
        "INSERT OR REPLACE INTO pictures (visit, model, feature, jpeg)"
        " VALUES (?, ?, ?, ?)",
        "itbb", visit, model, feature, jpeg);
}

static gint64
save_visit (SrcirlsDatabase *database, const SrcirlsVisit *visit)
{
  gint64 id = visit->id
      ? visit->id
      : srcirls_database_run (database,
            "INSERT INTO visits (camera, began, ended, status) "
            "VALUES (?1, ?2, ?2, '') RETURNING id",
            "ti", visit->camera, visit->began);

  srcirls_database_run (database,
      "UPDATE visits SET ended = max(began, ?2) WHERE id = ?1", "ii", id,
      visit->ended);
  srcirls_database_run (database,
      "UPDATE visits SET status = ?2, name = ?3, reason = ?4, score = ?5,"
      " nearest = (SELECT name FROM people WHERE name = ?6),"
      " stranger = nullif(?7, 0) WHERE id = ?1 AND NOT corrected",
      "itttdti", id, srcirls_status_name (visit->status), visit->name,
      srcirls_reason_name (visit->reason), visit->score, visit->nearest,
      (gint64) visit->stranger);
  srcirls_database_run (database,
      "UPDATE state SET last_stranger = ?1 WHERE last_stranger < ?1", "i",
      (gint64) visit->stranger);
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
  srcirls_database_begin (self->database, SRCIRLS_DATABASE_WRITE);
  if (!visit->name ||
      srcirls_database_run (self->database,
          "SELECT 1 FROM people WHERE name = ?", "t", visit->name)) {
    id = save_visit (self->database, visit);
    if (portrait)
      save_picture (self->database, id, portrait, jpeg);
  }
  if (!srcirls_database_end (self->database, error))
    return FALSE;
  visit->id = id;
  return TRUE;
}

static void
restore_stranger (SrcirlsHistory *self, guint id, const gchar *model)
{
  SrcirlsLikeness likeness = { 0 };
  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT feature FROM visits JOIN pictures ON visit = id"
      " WHERE stranger = ? AND model = ? AND length(feature) = ?"
      " ORDER BY quality DESC LIMIT " G_STRINGIFY (PICTURES_PER_STRANGER),
      "iti", (gint64) id, model, (gint64) feature_size (self->projection));

  while (srcirls_database_next (self->database, query)) {
    g_autoptr (GBytes) feature = srcirls_database_bytes (query, 0);

    srcirls_likeness_add (&likeness,
        srcirls_projection_get_model (self->projection),
        g_bytes_get_data (feature, NULL));
  }
  if (likeness.weight > 0)
    srcirls_strangers_remember (&likeness, id);
}

gboolean
srcirls_history_restore_strangers (
    SrcirlsHistory *self, SrcirlsProjection *projection, GError **error)
{
  SrcirlsDatabase *database = self->database;
  g_autofree gchar *model = model_of (projection);

  g_clear_pointer (&self->projection, srcirls_projection_unref);
  self->projection = srcirls_projection_ref (projection);
  srcirls_database_begin (database, SRCIRLS_DATABASE_READ);
  srcirls_strangers_reserve_ids ((guint) srcirls_database_run (
      database, "SELECT last_stranger FROM state", ""));

  sqlite3_stmt *latest = srcirls_database_query (database,
      "SELECT stranger FROM (SELECT stranger, max(began) AS seen FROM visits"
      " WHERE stranger NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT ?)"
      " ORDER BY seen",
      "i", (gint64) SRCIRLS_MAX_STRANGERS);

  while (srcirls_database_next (database, latest))
    restore_stranger (self, (guint) sqlite3_column_int64 (latest, 0), model);
  return srcirls_database_end (database, error);
}

/* For a set of strangers' ids who have lost visits: from now on they are
 * remembered by their other visits alone. */
static void
remember_anew (SrcirlsHistory *self, GHashTable *strangers)
{
  GHashTableIter iter;
  gpointer id;

  g_hash_table_remove (strangers, NULL);
  if (!self->projection || g_hash_table_size (strangers) == 0)
    return;

  g_autofree gchar *model = model_of (self->projection);

  g_hash_table_iter_init (&iter, strangers);
  while (g_hash_table_iter_next (&iter, &id, NULL)) {
    srcirls_strangers_forget (GPOINTER_TO_UINT (id));
    restore_stranger (self, GPOINTER_TO_UINT (id), model);
  }
}

guint
srcirls_history_erase (SrcirlsHistory *self, sqlite3_stmt *deletion)
{
  g_autoptr (GHashTable) strangers = g_hash_table_new (NULL, NULL);
  guint count = 0;

  for (; srcirls_database_next (self->database, deletion); count++) {
    srcirls_database_run (self->database,
        "DELETE FROM pictures WHERE visit = ?", "i",
        (gint64) sqlite3_column_int64 (deletion, 0));
    g_hash_table_add (
        strangers, GUINT_TO_POINTER (sqlite3_column_int64 (deletion, 1)));
  }
  remember_anew (self, strangers);
  if (count > 0)
    g_atomic_int_set (&self->needs_scrubbing, TRUE);
  return count;
}

/* VACUUM would do, but it copies every picture too. */
void
srcirls_history_rewrite (SrcirlsHistory *self)
{
  static const gchar *const steps[] = {
    "CREATE TEMP TABLE kept AS SELECT * FROM visits",
    "DELETE FROM visits",
    "INSERT INTO visits SELECT * FROM kept",
    "DROP TABLE kept",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    srcirls_database_run (self->database, steps[i], "");
  g_atomic_int_set (&self->needs_scrubbing, TRUE);
}

gboolean
srcirls_history_end_erasing (SrcirlsHistory *self, GError **error)
{
  if (!srcirls_database_end (self->database, error))
    return FALSE;
  if (!g_atomic_int_compare_and_exchange (
          &self->needs_scrubbing, TRUE, FALSE) ||
      srcirls_database_scrub (self->database, error))
    return TRUE;
  g_atomic_int_set (&self->needs_scrubbing, TRUE);
  return FALSE;
}

/* A JSON array, for json_each(). */
static gchar *
list_ids (const GArray *visits)
{
  GString *list = g_string_new ("[0");

  for (guint i = 0; i < visits->len; i++)
    g_string_append_printf (
        list, ",%" G_GINT64_FORMAT, g_array_index (visits, SrcirlsVisit, i).id);
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

#define LISTED "(SELECT value FROM json_each(?1))"

gboolean
srcirls_history_correct (SrcirlsHistory *self, const GArray *visits,
    const gchar *name, GError **error)
{
  g_autofree gchar *ids = list_ids (visits);
  g_autoptr (GHashTable) strangers = g_hash_table_new (NULL, NULL);

  srcirls_database_begin (self->database, SRCIRLS_DATABASE_WRITE);
  srcirls_database_run (self->database,
      "UPDATE visits SET status = ?2, name = ?3, nearest = NULL, reason = NULL,"
      " score = NULL, stranger = iif(?3 ISNULL, stranger, NULL), corrected = 1"
      " WHERE id IN " LISTED,
      "ttt", ids,
      srcirls_status_name (
          name ? SRCIRLS_STATUS_KNOWN : SRCIRLS_STATUS_UNKNOWN),
      name);
  for (guint i = 0; name && i < visits->len; i++)
    g_hash_table_add (strangers,
        GUINT_TO_POINTER (g_array_index (visits, SrcirlsVisit, i).stranger));
  remember_anew (self, strangers);
  return srcirls_database_end (self->database, error);
}

gboolean
srcirls_history_forget (
    SrcirlsHistory *self, const GArray *visits, GError **error)
{
  g_autofree gchar *ids = list_ids (visits);

  srcirls_database_begin (self->database, SRCIRLS_DATABASE_WRITE);
  srcirls_history_erase (self,
      srcirls_database_query (self->database,
          "DELETE FROM visits WHERE id IN " LISTED " RETURNING id, stranger",
          "t", ids));
  srcirls_history_rewrite (self);
  return srcirls_history_end_erasing (self, error);
}

static guint
erase_oldest (SrcirlsHistory *self, gint64 before, gint64 count)
{
  return srcirls_history_erase (self,
      srcirls_database_query (self->database,
          "DELETE FROM visits WHERE id IN (SELECT id FROM visits"
          " WHERE began < ? ORDER BY began LIMIT ?) RETURNING id, stranger",
          "ii", before, MIN (count, TRIM_BATCH)));
}

/* As many as hold half of the excess, if they are of the usual size. */
static guint
erase_excess (SrcirlsHistory *self, guint64 max_bytes)
{
  gint64 size =
      srcirls_database_run (self->database, SRCIRLS_SQL_FILE_SIZE, "");

  if ((guint64) size <= max_bytes)
    return 0;

  gdouble share = 1 - (gdouble) max_bytes / (gdouble) size;
  gint64 n_visits =
      srcirls_database_run (self->database, "SELECT count(*) FROM visits", "");

  return erase_oldest (
      self, G_MAXINT64, (gint64) ceil (share * (gdouble) n_visits / 2));
}

gboolean
srcirls_history_trim (
    SrcirlsHistory *self, gint64 oldest, guint64 max_bytes, GError **error)
{
  for (gboolean more = TRUE; more;) {
    srcirls_database_begin (self->database, SRCIRLS_DATABASE_WRITE);
    more = erase_oldest (self, oldest, TRIM_BATCH) > 0 ||
        erase_excess (self, max_bytes) > 0;
    if (!srcirls_history_end_erasing (self, error))
      return FALSE;
  }
  return TRUE;
}
