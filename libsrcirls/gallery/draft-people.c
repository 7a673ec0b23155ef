/* The draft's changes to who is who: renames, orders, and their undoing. */
#include "base/error.h"
#include "gallery/draft-private.h"

void
srcirls_draft_set_dismissed_from (
    SrcirlsDraft *self, guint index, SrcirlsPersonId person)
{
  entry_at (self, index)->dismissed_from = person;
}

void
srcirls_draft_give (SrcirlsDraft *self, guint index, const gchar *name)
{
  srcirls_people_enrol (self->content.people, name);
  entry_at (self, index)->name =
      g_string_chunk_insert_const (self->texts, name);
  entry_at (self, index)->dismissed_from = 0;
  srcirls_draft_note_change (self);
}

static void
move_faces (SrcirlsDraft *self, const gchar *name, const gchar *to)
{
  for (guint i = 0; i < self->content.entries->len; i++) {
    SrcirlsEntry *entry = entry_at (self, i);

    if (g_strcmp0 (entry->name, name) == 0)
      entry->name = g_string_chunk_insert_const (self->texts, to);
  }
  srcirls_draft_note_change (self);
}

void
srcirls_draft_rename (
    SrcirlsDraft *self, const gchar *name, const gchar *new_name)
{
  move_faces (self, name, new_name);
  srcirls_people_rename (self->content.people, name, new_name);
}

static gboolean
is_of_person (const SrcirlsEntry *entry, gpointer name)
{
  return g_strcmp0 (entry->name, name) == 0;
}

void
srcirls_draft_remove_person (SrcirlsDraft *self, const gchar *name)
{
  srcirls_draft_remove (self, is_of_person, (gchar *) name);
  srcirls_people_order (self->content.people, name, NULL);
}

void
srcirls_draft_merge (SrcirlsDraft *self, const gchar *name, const gchar *into)
{
  move_faces (self, name, into);
  srcirls_draft_remove_repeats (self);
  srcirls_people_order (self->content.people, name, into);
}

guint64
srcirls_draft_last_order (const SrcirlsDraft *self)
{
  const GArray *orders = srcirls_people_get_orders (self->content.people);

  return orders->len > 0
      ? g_array_index (orders, SrcirlsOrder, orders->len - 1).id
      : 0;
}

/* The faces that a merge gave to the person @into. */
typedef struct {
  const SrcirlsPeople *people;
  SrcirlsPersonId into;
  GHashTable *faces;
} Gift;

static gboolean
is_in_gift (const SrcirlsEntry *entry, gpointer data)
{
  const Gift *gift = data;

  return entry->name &&
      g_hash_table_contains (
          gift->faces, GUINT_TO_POINTER (entry->crop.checksum)) &&
      srcirls_people_find (gift->people, entry->name) == gift->into;
}

/* A face that both people had before stays with both. */
static void
take_back_gift (
    SrcirlsDraft *self, const SrcirlsGallery *before, const SrcirlsOrder *merge)
{
  g_autoptr (GHashTable) faces = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < before->n_faces; i++) {
    if (srcirls_gallery_person_of (before, i) == merge->person)
      g_hash_table_add (faces, GUINT_TO_POINTER (before->ids[i]));
  }
  for (guint i = 0; i < before->n_faces; i++) {
    if (srcirls_gallery_person_of (before, i) == merge->into)
      g_hash_table_remove (faces, GUINT_TO_POINTER (before->ids[i]));
  }
  srcirls_draft_remove (
      self, is_in_gift, &(Gift){ self->content.people, merge->into, faces });
}

/* The index of the order with the id @id. Fails if there is none, or if a later
 * order has dealt with the person whom it merged into. */
static gboolean
find_undoable (const GArray *orders, guint64 id, guint *index)
{
  const SrcirlsOrder *found = NULL;

  for (guint i = 0; i < orders->len; i++) {
    const SrcirlsOrder *order = &g_array_index (orders, SrcirlsOrder, i);

    if (found && order->person == found->into)
      return FALSE;
    if (order->id == id) {
      found = order;
      *index = i;
    }
  }
  return found != NULL;
}

gboolean
srcirls_draft_undo (SrcirlsDraft *self, guint64 order,
    const SrcirlsFile *before, GError **error)
{
  SrcirlsPeople *people = self->content.people;
  const GArray *orders = srcirls_people_get_orders (people);
  SrcirlsGallery *old =
      srcirls_gallery_read (before, SRCIRLS_GALLERY_FEATURES, error);
  guint index = 0;

  if (!old)
    return FALSE;
  g_ptr_array_add (self->galleries, old);

  const SrcirlsOrder *given = find_undoable (orders, order, &index)
      ? &g_array_index (orders, SrcirlsOrder, index)
      : NULL;
  const gchar *name =
      given ? srcirls_gallery_find_name (old, given->person) : NULL;

  if (!name || old->cropped != self->content.cropped)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "this cannot be undone, because the gallery has changed since");
  if (srcirls_people_find (people, name))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "this cannot be undone, because someone else is now called \"%s\"",
        name);
  if (given->into)
    take_back_gift (self, old, given);
  srcirls_people_revoke (people, index, name);
  return srcirls_draft_take_faces (self, old, before, name, error);
}
