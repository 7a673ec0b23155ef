#include "label/formats/totals.h"

#include <string.h>

struct _SrcirlsTotals {
  GHashTable *people; /* a set of SrcirlsTotal */
};

static guint
hash_person (gconstpointer data)
{
  const SrcirlsTotal *total = data;

  return total->name ? g_str_hash (total->name) : total->stranger;
}

static gboolean
is_same_person (gconstpointer first, gconstpointer second)
{
  const SrcirlsTotal *a = first, *b = second;

  return a->status == b->status && a->stranger == b->stranger &&
      g_strcmp0 (a->name, b->name) == 0;
}

static void
total_free (gpointer total)
{
  g_free (((SrcirlsTotal *) total)->first_file);
  g_free (total);
}

SrcirlsTotals *
srcirls_totals_new (void)
{
  SrcirlsTotals *totals = g_new (SrcirlsTotals, 1);

  totals->people =
      g_hash_table_new_full (hash_person, is_same_person, total_free, NULL);
  return totals;
}

void
srcirls_totals_free (SrcirlsTotals *totals)
{
  g_hash_table_unref (totals->people);
  g_free (totals);
}

static SrcirlsTotal
person_of (const SrcirlsAppearance *appearance)
{
  return (SrcirlsTotal){ .status = appearance->status,
    .name = appearance->name,
    .stranger = appearance->stranger };
}

const SrcirlsTotal *
srcirls_totals_find (
    const SrcirlsTotals *totals, const SrcirlsAppearance *appearance)
{
  SrcirlsTotal person = person_of (appearance);

  return g_hash_table_lookup (totals->people, &person);
}

static SrcirlsTotal *
find_or_begin (SrcirlsTotals *totals, const SrcirlsListing *listing,
    const SrcirlsAppearance *appearance)
{
  SrcirlsTotal person = person_of (appearance);
  SrcirlsTotal *total = g_hash_table_lookup (totals->people, &person);

  if (!total) {
    total = g_memdup2 (&person, sizeof person);
    total->first_file = g_strdup (listing->file);
    total->first_start = appearance->start;
    g_hash_table_add (totals->people, total);
  }
  return total;
}

void
srcirls_totals_add (SrcirlsTotals *totals, const SrcirlsListing *listing)
{
  g_autoptr (GHashTable) times =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  GHashTableIter iter;
  SrcirlsTotal *total;
  GArray *spans;

  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    total = find_or_begin (totals, listing, appearance);
    if (listing->is_copy)
      continue;
    total->n_appearances++;
    spans = g_hash_table_lookup (times, total);
    if (!spans) {
      spans = srcirls_spans_new ();
      g_hash_table_insert (times, total, spans);
    }
    srcirls_spans_add_all (spans, appearance->spans);
  }
  g_hash_table_iter_init (&iter, times);
  while (g_hash_table_iter_next (
      &iter, (gpointer *) &total, (gpointer *) &spans)) {
    total->n_videos++;
    total->on_screen += srcirls_spans_length (spans);
  }
}

static gint
rank_of_kind (const SrcirlsTotal *total)
{
  if (total->name)
    return 0;
  if (total->stranger)
    return 1;
  return total->status == SRCIRLS_STATUS_UNKNOWN ? 2 : 3;
}

static gint
by_kind_and_time (gconstpointer first, gconstpointer second)
{
  const SrcirlsTotal *a = *(SrcirlsTotal *const *) first;
  const SrcirlsTotal *b = *(SrcirlsTotal *const *) second;

  if (rank_of_kind (a) != rank_of_kind (b))
    return rank_of_kind (a) - rank_of_kind (b);
  if (!a->name) /* groups are numbered by their time */
    return (a->stranger > b->stranger) - (a->stranger < b->stranger);
  if (a->on_screen != b->on_screen)
    return a->on_screen > b->on_screen ? -1 : 1;
  return strcmp (a->name, b->name);
}

GPtrArray *
srcirls_totals_list (const SrcirlsTotals *totals)
{
  GPtrArray *list = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer total;

  g_hash_table_iter_init (&iter, totals->people);
  while (g_hash_table_iter_next (&iter, &total, NULL))
    g_ptr_array_add (list, total);
  g_ptr_array_sort (list, by_kind_and_time);
  return list;
}
