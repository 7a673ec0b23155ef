#include "label/analysis/select.h"

static GArray *
times_of (const GPtrArray *appearances, const gchar *name)
{
  GArray *times = srcirls_spans_new ();

  for (guint i = 0; i < appearances->len; i++) {
    const SrcirlsAppearance *appearance = appearances->pdata[i];

    if (g_strcmp0 (appearance->name, name) == 0)
      srcirls_spans_add_all (times, appearance->spans);
  }
  return times;
}

static GArray *
times_together (const GPtrArray *appearances, const gchar *const *names)
{
  GArray *together = times_of (appearances, *names);

  while (*++names) {
    g_autoptr (GArray) so_far = together;
    g_autoptr (GArray) times = times_of (appearances, *names);

    together = srcirls_spans_intersect (so_far, times);
  }
  return together;
}

static SrcirlsAppearance *
add_piece (SrcirlsListing *listing, const SrcirlsAppearance *whole,
    const SrcirlsSpan *span)
{
  SrcirlsAppearance *piece =
      srcirls_listing_add (listing, span->start, span->end);

  piece->status = whole->status;
  piece->name = whole->name;
  piece->score = whole->score;
  piece->portrait = whole->portrait ? g_bytes_ref (whole->portrait) : NULL;
  piece->merit = whole->merit;
  g_array_unref (piece->parts);
  piece->parts = g_array_ref (whole->parts);
  return piece;
}

/* Adds what is left of @whole within @times. */
static void
add_pieces (SrcirlsListing *listing, const SrcirlsAppearance *whole,
    const GArray *times)
{
  g_autoptr (GArray) left = srcirls_spans_intersect (whole->spans, times);
  SrcirlsAppearance *piece = NULL;

  for (guint i = 0; i < left->len; i++) {
    const SrcirlsSpan *span = &g_array_index (left, SrcirlsSpan, i);

    if (!piece || piece->end + SRCIRLS_MAX_ABSENCE < span->start)
      piece = add_piece (listing, whole, span);
    piece->end = span->end;
    srcirls_spans_add (piece->spans, span->start, span->end);
  }
}

static gint
by_start (gconstpointer a, gconstpointer b)
{
  GstClockTime x = (*(SrcirlsAppearance *const *) a)->start;
  GstClockTime y = (*(SrcirlsAppearance *const *) b)->start;

  return (x > y) - (x < y);
}

void
srcirls_listing_select (SrcirlsListing *listing, const gchar *const *names)
{
  GPtrArray *appearances = listing->appearances;
  g_autoptr (GArray) together = times_together (appearances, names);
  guint n_before = appearances->len;

  for (guint i = 0; i < n_before; i++) {
    const SrcirlsAppearance *appearance = appearances->pdata[i];

    if (appearance->name && g_strv_contains (names, appearance->name))
      add_pieces (listing, appearance, together);
  }
  g_ptr_array_remove_range (appearances, 0, n_before);
  g_ptr_array_sort (appearances, by_start);
}
