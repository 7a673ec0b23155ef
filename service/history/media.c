/* Scenes and clips. Each is stored in small parts, which can be erased one at a
 * time on a full disk. */
#include "service/history/history-private.h"

#define PART_BYTES (32 << 10)

/* A person is in the picture before their face is found, and after. */
#define MARGIN "5000"

/* No longer clip is stored, so that a search for them can end. */
#define MAX_LENGTH 600000

/* Whether a row of `media` shows the visit `shown`. */
#define SHOWS                                                           \
  "media.session = shown.session"                                       \
  " AND media.stream_start <= ifnull(shown.stream_end, 1e18) + " MARGIN \
  " AND media.stream_end BETWEEN shown.stream_start - " MARGIN          \
  " AND ifnull(shown.stream_end, 1e18) + " MARGIN                       \
  " + " G_STRINGIFY (MAX_LENGTH)

static void
insert (SrcirlsHistory *self, const SrcirlsMedia *media)
{
  gsize size = g_bytes_get_size (media->data);

  srcirls_database_run (self->database,
      "UPDATE media SET erased = 1 WHERE visit = ?", "i", media->visit);

  gint64 id = srcirls_database_run (self->database,
      "INSERT INTO media (visit, session, stream_start, stream_end, bytes)"
      " VALUES (nullif(?, 0), ?, ?, ?, ?) RETURNING id",
      "iiiii", media->visit, media->span.session, media->span.start,
      media->span.end, (gint64) size);

  for (gsize at = 0; at < size; at += PART_BYTES) {
    g_autoptr (GBytes) part =
        g_bytes_new_from_bytes (media->data, at, MIN (size - at, PART_BYTES));

    srcirls_database_run (self->database,
        "INSERT INTO parts (id, data) VALUES ((? << 16) + ?, ?)", "iib", id,
        (gint64) (at / PART_BYTES), part);
  }
}

gboolean
srcirls_history_add_media (
    SrcirlsHistory *self, const SrcirlsMedia *media, GError **error)
{
  if (media->span.end - media->span.start > MAX_LENGTH)
    return TRUE;

  SRCIRLS_HISTORY_CHANGE (self);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  /* A clip is finished some seconds late, so its people may just have been
   * erased. */
  if (srcirls_database_run (self->database,
          "WITH media (session, stream_start, stream_end) AS (SELECT ?, ?, ?)"
          " SELECT EXISTS (SELECT * FROM media, visits AS shown WHERE " SHOWS
          "  AND ?4 IN (0, shown.id))"
          " AND NOT EXISTS (SELECT * FROM media, erased_visits AS shown"
          "  WHERE " SHOWS ")",
          "iiii", media->span.session, media->span.start, media->span.end,
          media->visit))
    insert (self, media);
  return srcirls_database_end (self->database, error) &&
      srcirls_history_sweep (self, error);
}

void
srcirls_history_erase_media (
    SrcirlsHistory *self, const gchar *ids, guint64 token)
{
  sqlite3_stmt *query = srcirls_database_query (self->database,
      "UPDATE media SET erased = 1 WHERE NOT erased AND id IN"
      " (SELECT media.id FROM visits AS shown CROSS JOIN media ON " SHOWS
      "  WHERE shown.id IN " SRCIRLS_SQL_LISTED ") RETURNING id",
      "t", ids);

  while (srcirls_database_next (self->database, query))
    if (token)
      srcirls_history_keep_media (self, token, sqlite3_column_int64 (query, 0));
}

void
srcirls_history_restore_media (SrcirlsHistory *self, guint64 token)
{
  /* One that also shows a visit which stays erased does not come back. */
  static const gchar *const steps[] = {
    "INSERT OR REPLACE INTO media"
    " SELECT id, visit, session, stream_start, stream_end, bytes, 0"
    " FROM erased_media AS media WHERE token = ?1 AND NOT EXISTS"
    " (SELECT * FROM erased_visits AS shown WHERE " SHOWS
    "  AND shown.id NOT IN (SELECT id FROM visits))",
    "INSERT OR REPLACE INTO parts SELECT * FROM erased_parts WHERE id >> 16 IN"
    " (SELECT id FROM erased_media JOIN media USING (id)"
    "  WHERE token = ?1 AND NOT media.erased)",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    srcirls_database_run (self->database, steps[i], "i", token);
}

GBytes *
srcirls_history_get_media (
    SrcirlsHistory *self, gint64 visit, SrcirlsMediaKind kind, GError **error)
{
  g_autoptr (GByteArray) data = g_byte_array_new ();

  srcirls_database_begin (self->database, SRCIRLS_DATABASE_READ);

  gint64 id = srcirls_database_run (self->database,
      kind == SRCIRLS_MEDIA_CLIP
          ? "SELECT clip FROM named_visits WHERE id = ?"
          : "SELECT scene FROM named_visits WHERE id = ?",
      "i", visit);
  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT data FROM parts WHERE " SRCIRLS_SQL_PART_OF ("?1") " ORDER BY id",
      "i", id);

  while (srcirls_database_next (self->database, query)) {
    gconstpointer part = sqlite3_column_blob (query, 0);

    g_byte_array_append (data, part, sqlite3_column_bytes (query, 0));
  }
  if (!srcirls_database_end (self->database, error))
    return NULL;
  if (data->len > 0)
    return g_byte_array_free_to_bytes (g_steal_pointer (&data));
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
      "there is no %s of visit %" G_GINT64_FORMAT,
      kind == SRCIRLS_MEDIA_CLIP ? "clip" : "scene", visit);
  return NULL;
}
