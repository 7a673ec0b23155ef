#include "identity/joining.h"

#include "identity/cut-offs.h"

/* An undecided face seen for less is not worth a line; few are faces at all. */
#define MIN_UNDECIDED (GST_SECOND / 2)

static guint
trace_of (const SrcirlsAppearance *piece)
{
  return g_array_index (piece->parts, SrcirlsTracePart, 0).trace;
}

/* Searches from the latest, where it is as a rule. */
static gboolean
has_trace (const SrcirlsAppearance *appearance, guint trace)
{
  for (guint i = appearance->parts->len; i-- > 0;)
    if (g_array_index (appearance->parts, SrcirlsTracePart, i).trace == trace)
      return TRUE;
  return FALSE;
}

/* The chance that @piece would fit @appearance as well if it showed another
 * person. */
static gdouble
chance_of (const SrcirlsAppearance *appearance, const SrcirlsAppearance *piece)
{
  if (piece->name || appearance->name)
    return piece->name != appearance->name;
  if (piece->status != appearance->status &&
      (srcirls_appearance_has_hint (piece) ||
          srcirls_appearance_has_hint (appearance)))
    return 1;
  if (has_trace (appearance, trace_of (piece)))
    return 0;
  if (piece->start <= appearance->end)
    return 1; /* it is beside the other, or was found to have taken its place */
  return srcirls_likeness_chance (appearance->likeness, piece->likeness);
}

/* Whether one of the @open appearances is in sight all through @gap, so that
 * there was no cut. */
static gboolean
shot_goes_on (const GPtrArray *open, SrcirlsSpan gap)
{
  for (guint i = 0; i < open->len; i++) {
    const GArray *spans = ((const SrcirlsAppearance *) open->pdata[i])->spans;
    SrcirlsSpan last = g_array_index (spans, SrcirlsSpan, spans->len - 1);

    if (last.start < gap.start && last.end > gap.end)
      return TRUE;
  }
  return FALSE;
}

/* Whether someone else came and went between @appearance and piece @index, as
 * when a film cuts away and back. To bridge that would put a name on their
 * time. A mere glimpse of a face counts only if there may have been a cut. */
static gboolean
is_interlude (const GPtrArray *open, const SrcirlsAppearance *appearance,
    const GPtrArray *pieces, guint index)
{
  SrcirlsAppearance *const *all = (gpointer) pieces->pdata;
  SrcirlsSpan gap = { appearance->end, all[index]->start };

  for (guint i = index; i-- > 0 && all[i]->start >= gap.start;) {
    guint trace = trace_of (all[i]);
    gboolean is_own =
        trace == trace_of (all[index]) || has_trace (appearance, trace);

    if (all[i]->end <= gap.end &&
        (all[i]->end - all[i]->start >= MIN_UNDECIDED ||
            all[i]->status != SRCIRLS_STATUS_UNDECIDED ||
            (all[i]->likeness->weight > 0 && !is_own &&
                !shot_goes_on (open, gap))))
      return TRUE;
  }
  return FALSE;
}

/* Also drops from @open the appearances that are over. */
static SrcirlsAppearance *
find_continued (GPtrArray *open, const GPtrArray *pieces, guint index)
{
  const SrcirlsAppearance *piece = pieces->pdata[index];
  SrcirlsAppearance *best = NULL;
  gdouble least = SRCIRLS_SAME_CHANCE;

  for (guint i = open->len; i-- > 0;) {
    SrcirlsAppearance *appearance = open->pdata[i];

    if (appearance->end + SRCIRLS_MAX_ABSENCE < piece->start) {
      g_ptr_array_remove_index (open, i);
      continue;
    }

    gdouble chance = chance_of (appearance, piece);

    if (chance < least && !is_interlude (open, appearance, pieces, index)) {
      least = chance;
      best = appearance;
    }
  }
  return best;
}

static void
absorb (SrcirlsAppearance *appearance, const SrcirlsAppearance *piece)
{
  appearance->end = MAX (appearance->end, piece->end);
  srcirls_spans_add (appearance->spans, piece->start, piece->end);
  g_array_append_vals (appearance->parts, piece->parts->data, 1);
  if (piece->status != SRCIRLS_STATUS_UNDECIDED)
    appearance->status = piece->status;
  appearance->name = piece->name;
  appearance->score = MAX (appearance->score, piece->score);
  srcirls_likeness_merge (appearance->likeness, piece->likeness);
  if (piece->portrait &&
      (!appearance->portrait || piece->merit > appearance->merit)) {
    g_bytes_unref (appearance->portrait);
    appearance->portrait = g_bytes_ref (piece->portrait);
    appearance->merit = piece->merit;
  }
}

GPtrArray *
srcirls_join_appearances (const GPtrArray *pieces, GstClockTime duration)
{
  GPtrArray *joined = srcirls_appearances_new ();
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  for (guint i = 0; i < pieces->len; i++) {
    const SrcirlsAppearance *piece = pieces->pdata[i];
    SrcirlsAppearance *appearance = find_continued (open, pieces, i);

    if (!appearance) {
      appearance = srcirls_appearances_add (joined, piece->start, piece->end);
      g_ptr_array_add (open, appearance);
    }
    absorb (appearance, piece);
  }
  for (guint i = joined->len; i-- > 0;) {
    const SrcirlsAppearance *appearance = joined->pdata[i];

    if (appearance->status == SRCIRLS_STATUS_UNDECIDED &&
        srcirls_spans_length (appearance->spans) <
            MIN (MIN_UNDECIDED, duration / 2))
      g_ptr_array_remove_index (joined, i);
  }
  return joined;
}
