/* A gallery does not record how it was changed, or by which program. But a face
 * keeps its id under a new name, which tells a rename from a removal. */
#include "service/history/history-private.h"

#include <string.h>

typedef struct {
  GHashTable *faces;  /* a name to a GByteArray of its faces' ids */
  GHashTable *owners; /* a face's id to a name */
  GString *paths;
} Roster;

static void
roster_clear (Roster *roster)
{
  g_hash_table_unref (roster->faces);
  g_hash_table_unref (roster->owners);
  g_string_free (roster->paths, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Roster, roster_clear)

static void
roster_add (Roster *roster, const SrcirlsGallery *gallery)
{
  g_string_append_printf (roster->paths, "%s\n", gallery->path);
  for (guint i = 0; i < gallery->n_faces; i++) {
    gchar *name = (gchar *) srcirls_gallery_name_of (gallery, i);

    if (!name)
      continue;
    if (!g_hash_table_contains (roster->faces, name))
      g_hash_table_insert (roster->faces, name, g_byte_array_new ());
    g_byte_array_append (g_hash_table_lookup (roster->faces, name),
        (const guint8 *) &gallery->ids[i], sizeof (guint32));
    g_hash_table_insert (
        roster->owners, GUINT_TO_POINTER (gallery->ids[i]), name);
  }
}

/* Who has half or more of the faces now, or NULL. Fewer may be a picture that
 * two people were both enrolled with. */
static const gchar *
find_new_name (const Roster *roster, GBytes *faces)
{
  g_autoptr (GHashTable) votes = g_hash_table_new (g_str_hash, g_str_equal);
  gsize size = 0;
  const guint32 *ids = faces ? g_bytes_get_data (faces, &size) : NULL;
  gsize count = size / sizeof *ids;

  for (gsize i = 0; i < count; i++) {
    gchar *owner =
        g_hash_table_lookup (roster->owners, GUINT_TO_POINTER (ids[i]));
    if (!owner)
      continue;

    gsize n_votes = GPOINTER_TO_SIZE (g_hash_table_lookup (votes, owner)) + 1;

    if (2 * n_votes >= count)
      return owner;
    g_hash_table_insert (votes, owner, GSIZE_TO_POINTER (n_votes));
  }
  return NULL;
}

static void
follow_person (SrcirlsHistory *self, const gchar *name, const gchar *new_name)
{
  if (new_name)
    srcirls_database_run (self->database,
        "UPDATE visits SET name = ?2 WHERE name = ?1", "tt", name, new_name);
  else /* With the visits that were probably theirs. */
    srcirls_history_erase (self,
        srcirls_database_query (self->database,
            "DELETE FROM visits WHERE name = ?1 OR nearest = ?1"
            " AND reason IN (?2, ?3, ?4, ?5) RETURNING id, stranger",
            "ttttt", name, srcirls_reason_name (SRCIRLS_REASON_WEAK_MATCH),
            srcirls_reason_name (SRCIRLS_REASON_COMMON),
            srcirls_reason_name (SRCIRLS_REASON_AMBIGUOUS),
            srcirls_reason_name (SRCIRLS_REASON_NOT_LIVE)));
  srcirls_database_run (self->database,
      "UPDATE visits SET nearest = ?2 WHERE nearest = ?1", "tt", name,
      new_name);
}

static void
follow_people (SrcirlsHistory *self, const Roster *roster)
{
  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT name, faces FROM people, state WHERE galleries = ?", "t",
      roster->paths->str);
  gboolean any_gone = FALSE;

  while (srcirls_database_next (self->database, query)) {
    g_autofree gchar *name = srcirls_database_text (query, 0);
    g_autoptr (GBytes) faces = srcirls_database_bytes (query, 1);

    if (!name || g_hash_table_contains (roster->faces, name))
      continue;
    follow_person (self, name, find_new_name (roster, faces));
    any_gone = TRUE;
  }
  if (any_gone)
    srcirls_history_rewrite (self);
}

static void
store_person (gpointer name, gpointer ids, gpointer database)
{
  g_autoptr (GBytes) faces = g_bytes_new_static (
      ((GByteArray *) ids)->data, ((GByteArray *) ids)->len);

  srcirls_database_run (
      database, "INSERT INTO people VALUES (?, ?)", "tb", name, faces);
}

gboolean
srcirls_history_follow (SrcirlsHistory *self, const GPtrArray *galleries,
    gboolean is_new, GError **error)
{
  g_auto (Roster) roster = {
    g_hash_table_new_full (
        g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_byte_array_unref),
    g_hash_table_new (NULL, NULL),
    g_string_new (NULL),
  };

  for (guint i = 0; i < galleries->len; i++)
    roster_add (&roster, galleries->pdata[i]);
  srcirls_database_begin (self->database, SRCIRLS_DATABASE_WRITE);
  if (!is_new)
    follow_people (self, &roster);
  srcirls_database_run (self->database, "DELETE FROM people", "");
  g_hash_table_foreach (roster.faces, store_person, self->database);
  srcirls_database_run (
      self->database, "UPDATE state SET galleries = ?", "t", roster.paths->str);
  return srcirls_history_end_erasing (self, error);
}
