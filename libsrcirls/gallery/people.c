#include "gallery/people.h"

#include <string.h>
#include <sys/random.h>

struct _SrcirlsPeople {
  GHashTable *ids;  /* a name to its id, which lies in @used */
  GHashTable *used; /* the set of all ids that this gallery has known */
  GArray *orders;
};

SrcirlsPersonId
srcirls_person_id_in_format_1 (const gchar *name, guint32 first_face_id)
{
  g_autoptr (GChecksum) hash = g_checksum_new (G_CHECKSUM_SHA256);
  SrcirlsPersonId digest[4];

  g_checksum_update (
      hash, (const guchar *) &first_face_id, sizeof first_face_id);
  g_checksum_update (hash, (const guchar *) name, -1);
  g_checksum_get_digest (hash, (guint8 *) digest, &(gsize){ sizeof digest });
  return digest[0] | 1;
}

static guint64
random_id (void)
{
  guint64 id = 0;

  while (id == 0) {
    if (getentropy (&id, sizeof id) != 0)
      g_error ("the system gives no random numbers");
  }
  return id;
}

SrcirlsPeople *
srcirls_people_new (void)
{
  SrcirlsPeople *self = g_new (SrcirlsPeople, 1);

  self->ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->used =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->orders = g_array_new (FALSE, FALSE, sizeof (SrcirlsOrder));
  return self;
}

void
srcirls_people_free (SrcirlsPeople *self)
{
  g_hash_table_unref (self->ids);
  g_hash_table_unref (self->used);
  g_array_unref (self->orders);
  g_free (self);
}

SrcirlsPersonId
srcirls_people_find (const SrcirlsPeople *self, const gchar *name)
{
  const SrcirlsPersonId *id = g_hash_table_lookup (self->ids, name);

  return id ? *id : 0;
}

SrcirlsPersonId
srcirls_orders_follow (
    const SrcirlsOrder *orders, guint count, SrcirlsPersonId id)
{
  for (guint i = 0; i < count; i++) {
    if (orders[i].person == id && orders[i].into)
      id = orders[i].into;
  }
  return id;
}

SrcirlsPersonId
srcirls_people_follow (const SrcirlsPeople *self, SrcirlsPersonId id)
{
  return srcirls_orders_follow (
      (gconstpointer) self->orders->data, self->orders->len, id);
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

GPtrArray *
srcirls_people_list (const SrcirlsPeople *self)
{
  GPtrArray *names = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer name;

  g_hash_table_iter_init (&iter, self->ids);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    g_ptr_array_add (names, name);
  g_ptr_array_sort (names, compare_names);
  return names;
}

const GArray *
srcirls_people_get_orders (const SrcirlsPeople *self)
{
  return self->orders;
}

static SrcirlsPersonId *
mark_used (SrcirlsPeople *self, SrcirlsPersonId id)
{
  SrcirlsPersonId *stored = g_hash_table_lookup (self->used, &id);

  if (!stored) {
    stored = g_memdup2 (&id, sizeof id);
    g_hash_table_add (self->used, stored);
  }
  return stored;
}

void
srcirls_people_put (SrcirlsPeople *self, const gchar *name, SrcirlsPersonId id)
{
  g_hash_table_insert (self->ids, g_strdup (name), mark_used (self, id));
}

void
srcirls_people_put_order (SrcirlsPeople *self, SrcirlsOrder order)
{
  mark_used (self, order.person);
  g_array_append_val (self->orders, order);
}

void
srcirls_people_enrol (SrcirlsPeople *self, const gchar *name)
{
  if (!srcirls_people_find (self, name))
    srcirls_people_put (self, name, random_id ());
}

void
srcirls_people_import (
    SrcirlsPeople *self, const gchar *name, SrcirlsPersonId id)
{
  SrcirlsPersonId namesake = srcirls_people_find (self, name);

  if (g_hash_table_contains (self->used, &id))
    srcirls_people_enrol (self, name);
  else if (namesake)
    srcirls_people_put_order (
        self, (SrcirlsOrder){ random_id (), id, namesake });
  else
    srcirls_people_put (self, name, id);
}

void
srcirls_people_rename (
    SrcirlsPeople *self, const gchar *name, const gchar *new_name)
{
  SrcirlsPersonId id = srcirls_people_find (self, name);

  g_hash_table_remove (self->ids, name);
  srcirls_people_put (self, new_name, id);
}

void
srcirls_people_order (SrcirlsPeople *self, const gchar *name, const gchar *into)
{
  srcirls_people_put_order (self,
      (SrcirlsOrder){ random_id (), srcirls_people_find (self, name),
          into ? srcirls_people_find (self, into) : 0 });
  g_hash_table_remove (self->ids, name);
}

void
srcirls_people_revoke (SrcirlsPeople *self, guint index, const gchar *name)
{
  srcirls_people_put (
      self, name, g_array_index (self->orders, SrcirlsOrder, index).person);
  g_array_remove_index (self->orders, index);
}
