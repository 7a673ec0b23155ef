#include "projection/by-person.h"

#include "projection/projection.h"

GPtrArray *
srcirls_faces_by_person (const guint32 *labels, guint count)
{
  GPtrArray *people =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) by_label = g_hash_table_new (g_int_hash, g_int_equal);

  for (guint face = 0; face < count; face++) {
    if (labels[face] == SRCIRLS_LABEL_STRANGER)
      continue;

    GArray *faces = g_hash_table_lookup (by_label, &labels[face]);
    if (!faces) {
      faces = g_array_new (FALSE, FALSE, sizeof (guint));
      g_hash_table_insert (by_label, (gpointer) &labels[face], faces);
      g_ptr_array_add (people, faces);
    }
    g_array_append_val (faces, face);
  }
  return people;
}
