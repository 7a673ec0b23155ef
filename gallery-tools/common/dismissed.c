#include "gallery-tools/common/dismissed.h"

#include "identity/comparison.h"

/* Someone who has just gained faces. */
typedef struct {
  const gchar *name;
  SrcirlsLikeness likeness; /* of all their faces */
  gboolean had_faces;
} Claimant;

/* A name to its Claimant. */
static GHashTable *
list_claimants (
    const GArray *entries, guint n_original, const SrcirlsModel *model)
{
  GHashTable *claimants =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  /* Backwards, so that the new entries come first. */
  for (guint i = entries->len; i-- > 0;) {
    const SrcirlsEntry *entry = &g_array_index (entries, SrcirlsEntry, i);
    Claimant *claimant =
        entry->name ? g_hash_table_lookup (claimants, entry->name) : NULL;

    if (!claimant && entry->name && i >= n_original) {
      claimant = g_new0 (Claimant, 1);
      claimant->name = entry->name;
      g_hash_table_insert (claimants, (gpointer) entry->name, claimant);
    }
    if (claimant && entry->feature) {
      srcirls_likeness_add (&claimant->likeness, model, entry->feature);
      claimant->had_faces |= i < n_original;
    }
  }
  return claimants;
}

/* Where the gallery does not record whom a face is not, that may be anyone who
 * was enrolled before. */
static gboolean
was_dismissed_from (const SrcirlsPeople *people, const SrcirlsEntry *entry,
    const Claimant *claimant)
{
  if (!entry->dismissed_from)
    return claimant->had_faces;
  return srcirls_people_follow (people, entry->dismissed_from) ==
      srcirls_people_find (people, claimant->name);
}

/* NULL unless exactly one claimant may have the face. */
static Claimant *
find_owner (const SrcirlsPeople *people, GHashTable *claimants,
    const SrcirlsEntry *entry, const SrcirlsModel *model)
{
  SrcirlsLikeness face = srcirls_likeness_of (model, entry->feature);
  Claimant *owner = NULL;
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, claimants);
  while (g_hash_table_iter_next (&iter, NULL, &value)) {
    Claimant *claimant = value;

    if (was_dismissed_from (people, entry, claimant) ||
        !srcirls_identity_is_same (&face, &claimant->likeness))
      continue;
    if (owner)
      return NULL;
    owner = claimant;
  }
  return owner;
}

/* Returns whether it gave any face away. */
static gboolean
give_faces (SrcirlsDraft *draft, GHashTable *claimants, guint n_original,
    const SrcirlsModel *model)
{
  const SrcirlsContent *content = srcirls_draft_get_content (draft);
  gboolean gave = FALSE;

  for (guint i = 0; i < n_original; i++) {
    const SrcirlsEntry *entry =
        &g_array_index (content->entries, SrcirlsEntry, i);
    Claimant *owner = !entry->name && entry->feature
        ? find_owner (content->people, claimants, entry, model)
        : NULL;

    if (!owner)
      continue;
    srcirls_likeness_add (&owner->likeness, model, entry->feature);
    srcirls_draft_give (draft, i, owner->name);
    gave = TRUE;
  }
  return gave;
}

void
srcirls_take_over_dismissed (
    SrcirlsDraft *draft, guint n_original, const SrcirlsModel *model)
{
  if (!model || n_original == 0)
    return;

  g_autoptr (GHashTable) claimants = list_claimants (
      srcirls_draft_get_content (draft)->entries, n_original, model);

  /* One face from a camera can show that others from there are theirs too. */
  while (give_faces (draft, claimants, n_original, model))
    continue;
}
