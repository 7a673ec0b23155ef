/* Keeps the process's memory of strangers in line with their stored visits. */
#include "service/history/history-private.h"

#include "identity/strangers.h"

/* A stranger is restored from the features of their best pictures. */
#define PICTURES_PER_STRANGER 3

gchar *
srcirls_history_name_model (const SrcirlsProjection *projection)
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

GBytes *
srcirls_history_wrap_feature (
    const SrcirlsProjection *projection, const gfloat *feature)
{
  return g_bytes_new_static (feature, feature_size (projection));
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
  srcirls_strangers_forget (id);
  if (likeness.weight > 0)
    srcirls_strangers_remember (&likeness, id);
}

/* The distinct ids among the rows of @query, in their order. */
static GArray *
read_strangers (SrcirlsHistory *self, sqlite3_stmt *query)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  while (srcirls_database_next (self->database, query)) {
    guint id = (guint) sqlite3_column_int64 (query, 0);

    if (id && g_hash_table_add (seen, GUINT_TO_POINTER (id)))
      g_array_append_val (ids, id);
  }
  return ids;
}

static void
restore_all (SrcirlsHistory *self, const GArray *ids)
{
  if (!self->projection || ids->len == 0)
    return;

  g_autofree gchar *model = srcirls_history_name_model (self->projection);

  for (guint i = 0; i < ids->len; i++)
    restore_stranger (self, g_array_index (ids, guint, i), model);
}

void
srcirls_history_remember_anew (SrcirlsHistory *self, sqlite3_stmt *query)
{
  g_autoptr (GArray) ids = read_strangers (self, query);

  restore_all (self, ids);
}

void
srcirls_history_release_strangers (SrcirlsHistory *self, const gchar *ids)
{
  g_autoptr (GArray) strangers = read_strangers (self,
      srcirls_database_query (self->database,
          "SELECT stranger FROM visits"
          " WHERE person NOT NULL AND id IN " SRCIRLS_SQL_LISTED,
          "t", ids));

  srcirls_database_run (self->database,
      "UPDATE visits SET stranger = NULL"
      " WHERE person NOT NULL AND id IN " SRCIRLS_SQL_LISTED,
      "t", ids);
  restore_all (self, strangers);
}

gboolean
srcirls_history_restore_strangers (
    SrcirlsHistory *self, SrcirlsProjection *projection, GError **error)
{
  SRCIRLS_HISTORY_CHANGE (self);
  g_clear_pointer (&self->projection, srcirls_projection_unref);
  self->projection = srcirls_projection_ref (projection);
  srcirls_history_begin (self, SRCIRLS_DATABASE_READ);
  srcirls_strangers_reserve_ids ((guint) srcirls_database_run (
      self->database, "SELECT last_stranger FROM state", ""));
  srcirls_history_remember_anew (self,
      srcirls_database_query (self->database,
          "SELECT stranger FROM (SELECT stranger, max(id) AS seen FROM visits"
          " WHERE stranger NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT ?)"
          " ORDER BY seen",
          "i", (gint64) SRCIRLS_MAX_STRANGERS));
  return srcirls_database_end (self->database, error);
}
