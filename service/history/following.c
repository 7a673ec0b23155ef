/* The history knows people by the galleries' ids. It keeps their names too, for
 * when they are missing from the galleries. */
#include "service/history/history-private.h"

typedef struct {
  SrcirlsPersonId id;
  const gchar *name;
  GArray *faces; /* their ids */
} Person;

static void
person_free (gpointer person)
{
  g_array_unref (((Person *) person)->faces);
  g_free (person);
}

/* Everyone who is enrolled: an id to a Person. */
static GHashTable *
list_enrolled (const GPtrArray *galleries)
{
  GHashTable *enrolled =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, person_free);

  for (guint g = 0; g < galleries->len; g++) {
    const SrcirlsGallery *gallery = galleries->pdata[g];

    for (guint i = 0; i < gallery->n_faces; i++) {
      guint32 label = gallery->labels[i];

      if (label == SRCIRLS_LABEL_STRANGER)
        continue;

      Person *person =
          g_hash_table_lookup (enrolled, &gallery->person_ids[label]);

      if (!person) {
        person = g_new (Person, 1);
        *person = (Person){ gallery->person_ids[label], gallery->names[label],
          g_array_new (FALSE, FALSE, sizeof (guint32)) };
        g_hash_table_insert (enrolled, &person->id, person);
      }
      g_array_append_val (person->faces, gallery->ids[i]);
    }
  }
  return enrolled;
}

static gboolean
erase_visits (SrcirlsHistory *self, const SrcirlsOrder *order, GError **error)
{
  g_autofree gchar *reasons = srcirls_near_reasons_to_sql ();
  g_autofree gchar *condition = g_strdup_printf (
      "person = ?2 OR nearest = ?2 AND reason IN (%s)", reasons);

  return srcirls_history_erase (self,
      (SrcirlsErasure){ .condition = condition,
          .numbers = { (gint64) order->person },
          .token = order->id },
      error);
}

/* If it is interrupted, doing it again finishes it. */
static gboolean
carry_out (SrcirlsHistory *self, const SrcirlsOrder *order, GError **error)
{
  /* An heir whom we have yet to meet has this person's name until we do. */
  static const gchar *const steps[] = {
    "INSERT OR IGNORE INTO people (id, name, enrolled)"
    " SELECT ?2, name, 0 FROM people WHERE id = ?1 AND ?2",
    "UPDATE visits SET person = ?2 WHERE person = ?1",
    "UPDATE visits SET nearest = nullif(?2, 0) WHERE nearest = ?1",
    "DELETE FROM people WHERE id = ?1",
  };

  if (!order->into)
    self->last_erasure = g_get_real_time ();
  if (!order->into && !erase_visits (self, order, error))
    return FALSE;
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  srcirls_history_keep_person (self, order);
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    srcirls_database_run (
        self->database, steps[i], "ii", order->person, order->into);
  srcirls_history_rewrite (self, "people");
  return srcirls_database_end (self->database, error);
}

gboolean
srcirls_history_carry_out (
    SrcirlsHistory *self, const SrcirlsOrder *order, GError **error)
{
  SRCIRLS_HISTORY_CHANGE (self);
  gboolean done = carry_out (self, order, error);

  srcirls_history_overwrite (self);
  return done;
}

static gboolean
is_absent (const GPtrArray *galleries, SrcirlsPersonId person)
{
  for (guint g = 0; g < galleries->len; g++) {
    const SrcirlsGallery *gallery = galleries->pdata[g];

    for (guint i = 0; i < gallery->n_absent; i++)
      if (gallery->absent_ids[i] == person)
        return TRUE;
  }
  return FALSE;
}

/* Within a transaction, which is ended if it fails. */
static gboolean
follow_orders (SrcirlsHistory *self, const SrcirlsGallery *gallery,
    const GPtrArray *galleries, GHashTable *enrolled, GError **error)
{
  SrcirlsDatabase *database = self->database;

  for (guint i = 0; i < gallery->n_orders; i++) {
    const SrcirlsOrder *order = &gallery->orders[i];

    if (g_hash_table_contains (enrolled, &order->person) ||
        srcirls_database_run (
            database, "SELECT 1 FROM orders WHERE id = ?", "i", order->id) ||
        is_absent (galleries, order->person))
      continue;
    if (srcirls_database_run (database, "SELECT 1 FROM people WHERE id = ?",
            "i", order->person)) {
      if (!srcirls_database_end (database, error) ||
          !carry_out (self, order, error))
        return FALSE;
      srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
    }
    srcirls_database_run (database,
        "INSERT INTO orders VALUES (?, ?, nullif(?, 0))", "iii", order->id,
        order->person, order->into);
  }
  return TRUE;
}

static gboolean
has_new_face (SrcirlsDatabase *database, const Person *person)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  sqlite3_stmt *query = srcirls_database_query (
      database, "SELECT faces FROM people WHERE id = ?", "i", person->id);

  while (srcirls_database_next (database, query)) {
    g_autoptr (GBytes) faces = srcirls_database_bytes (query, 0);
    gsize size = 0;
    const guint32 *ids = faces ? g_bytes_get_data (faces, &size) : NULL;

    for (gsize i = 0; i < size / sizeof *ids; i++)
      g_hash_table_add (known, GUINT_TO_POINTER (ids[i]));
  }
  for (guint i = 0; i < person->faces->len; i++)
    if (!g_hash_table_contains (known,
            GUINT_TO_POINTER (g_array_index (person->faces, guint32, i))))
      return TRUE;
  return FALSE;
}

static void
store_person (gpointer id, gpointer data, gpointer database)
{
  const Person *person = data;
  g_autoptr (GBytes) faces = g_bytes_new_static (
      person->faces->data, person->faces->len * sizeof (guint32));

  srcirls_database_run (database,
      "INSERT INTO people VALUES (?1, ?2, 1, ?3, ?4) ON CONFLICT DO UPDATE"
      " SET name = ?2, enrolled = 1, faces = ?3,"
      " needs_review = needs_review OR ?4",
      "itbi", person->id, person->name, faces,
      (gint64) has_new_face (database, person));
}

gboolean
srcirls_history_follow (
    SrcirlsHistory *self, const GPtrArray *galleries, GError **error)
{
  g_autoptr (GHashTable) enrolled = list_enrolled (galleries);

  SRCIRLS_HISTORY_CHANGE (self);
  srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
  for (guint i = 0; i < galleries->len; i++)
    if (!follow_orders (self, galleries->pdata[i], galleries, enrolled, error))
      return FALSE;
  srcirls_database_run (self->database, "UPDATE people SET enrolled = 0", "");
  g_hash_table_foreach (enrolled, store_person, self->database);
  /* If they return, the visits of the meantime may be theirs. */
  srcirls_database_run (
      self->database, "UPDATE people SET faces = NULL WHERE NOT enrolled", "");
  srcirls_history_rewrite (self, "people");
  if (!srcirls_database_end (self->database, error))
    return FALSE;
  g_atomic_int_set (&self->needs_following, FALSE);
  g_atomic_int_inc (&self->review_serial);
  srcirls_history_overwrite (self);
  return TRUE;
}

gboolean
srcirls_history_needs_following (SrcirlsHistory *self)
{
  return g_atomic_int_get (&self->needs_following);
}

void
srcirls_history_drop_unmentioned (SrcirlsHistory *self)
{
  if (srcirls_database_run (self->database,
          "DELETE FROM people WHERE NOT enrolled AND id NOT IN"
          " (SELECT coalesce(person, nearest, 0) FROM visits"
          "  UNION SELECT coalesce(person, nearest, 0) FROM erased_visits)"
          " RETURNING 1",
          ""))
    srcirls_history_rewrite (self, "people");
}
