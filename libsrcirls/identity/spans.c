#include "identity/spans.h"

GArray *
srcirls_spans_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (SrcirlsSpan));
}

/* The index of the first span that does not end before @time. */
static guint
find (const GArray *spans, GstClockTime time)
{
  guint low = 0, high = spans->len;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (g_array_index (spans, SrcirlsSpan, middle).end < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void
srcirls_spans_add (GArray *spans, GstClockTime start, GstClockTime end)
{
  const SrcirlsSpan *all = (gpointer) spans->data;
  guint first = find (spans, start), last = first;

  if (start >= end)
    return;
  for (; last < spans->len && all[last].start <= end; last++) {
    start = MIN (start, all[last].start);
    end = MAX (end, all[last].end);
  }
  if (last > first)
    g_array_remove_range (spans, first, last - first);
  g_array_insert_vals (spans, first, &(SrcirlsSpan){ start, end }, 1);
}

void
srcirls_spans_add_all (GArray *spans, const GArray *others)
{
  for (guint i = 0; i < others->len; i++) {
    const SrcirlsSpan *span = &g_array_index (others, SrcirlsSpan, i);

    srcirls_spans_add (spans, span->start, span->end);
  }
}

GArray *
srcirls_spans_intersect (const GArray *a, const GArray *b)
{
  const SrcirlsSpan *others = (gpointer) b->data;
  GArray *both = srcirls_spans_new ();

  for (guint i = 0; i < a->len; i++) {
    const SrcirlsSpan *span = &g_array_index (a, SrcirlsSpan, i);

    for (guint j = find (b, span->start);
         j < b->len && others[j].start < span->end; j++)
      srcirls_spans_add (both, MAX (span->start, others[j].start),
          MIN (span->end, others[j].end));
  }
  return both;
}

GstClockTime
srcirls_spans_length (const GArray *spans)
{
  GstClockTime length = 0;

  for (guint i = 0; i < spans->len; i++) {
    const SrcirlsSpan *span = &g_array_index (spans, SrcirlsSpan, i);

    length += span->end - span->start;
  }
  return length;
}
