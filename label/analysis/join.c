#include "label/analysis/join.h"

/* An undecided face seen for less is not worth a line; few are faces at all. */
#define MIN_UNDECIDED (GST_SECOND / 2)

/* Searches from the latest, where it is as a rule. */
static gboolean
has_trace (const SrcirlsAppearance *appearance, guint trace)
{
  for (guint i = appearance->parts->len; i-- > 0;)
    if (g_array_index (appearance->parts, SrcirlsTracePart, i).trace == trace)
      return TRUE;
  return FALSE;
}

/* The chance that @finding would fit @appearance as well if it showed another
 * person. */
static gdouble
chance_of (const SrcirlsAppearance *appearance, const SrcirlsFinding *finding,
    const SrcirlsLikeness *likeness)
{
  if (finding->name || appearance->name)
    return finding->name != appearance->name;
  if (finding->status != appearance->status &&
      (finding->status == SRCIRLS_STATUS_UNKNOWN
              ? appearance->score
              : finding->score) > srcirls_score (SRCIRLS_HINT_CHANCE))
    return 1; /* a face that hints at someone must not become unknown */
  if (has_trace (appearance, finding->part.trace))
    return 0;
  if (finding->part.start < appearance->end)
    return 1; /* two faces at once are two people */
  return srcirls_likeness_chance (appearance->likeness, likeness);
}

/* Whether one of the @open appearances is in sight all through @gap, so that
 * there was no cut. */
static gboolean
shot_goes_on (const GPtrArray *open, SrcirlsSpan gap)
{
  for (guint i = 0; i < open->len; i++) {
    const GArray *spans = ((const SrcirlsAppearance *) open->pdata[i])->spans;
    SrcirlsSpan last = spans->len > 0
        ? g_array_index (spans, SrcirlsSpan, spans->len - 1)
        : (SrcirlsSpan){ 0 };

    if (last.start < gap.start && last.end > gap.end)
      return TRUE;
  }
  return FALSE;
}

/* Whether someone else came and went between @appearance and finding @index, as
 * when a film cuts away and back. To bridge that would put a name on their
 * time. A mere glimpse of a face counts only if there may have been a cut. */
static gboolean
is_interlude (const GPtrArray *open, const SrcirlsAppearance *appearance,
    const GArray *findings, guint index)
{
  const SrcirlsFinding *all = (gpointer) findings->data;
  gboolean uncut = shot_goes_on (
      open, (SrcirlsSpan){ appearance->end, all[index].part.start });

  for (guint i = index; i-- > 0 && all[i].part.start >= appearance->end;) {
    SrcirlsTracePart part = all[i].part;
    gboolean is_own = part.trace == all[index].part.trace ||
        has_trace (appearance, part.trace);

    if (part.end <= all[index].part.start &&
        (part.end - part.start >= MIN_UNDECIDED ||
            all[i].status != SRCIRLS_STATUS_UNDECIDED ||
            (all[i].n_views > 0 && !is_own && !uncut)))
      return TRUE;
  }
  return FALSE;
}

/* Also drops from @open the appearances that are over. */
static SrcirlsAppearance *
find_continued (GPtrArray *open, const GArray *findings, guint index,
    const SrcirlsLikeness *likeness)
{
  const SrcirlsFinding *finding =
      &g_array_index (findings, SrcirlsFinding, index);
  SrcirlsAppearance *best = NULL;
  gdouble least = 1;

  for (guint i = open->len; i-- > 0;) {
    SrcirlsAppearance *appearance = open->pdata[i];

    if (appearance->end + SRCIRLS_MAX_ABSENCE < finding->part.start) {
      g_ptr_array_remove_index (open, i);
      continue;
    }

    gdouble chance = chance_of (appearance, finding, likeness);

    if (chance < least && !is_interlude (open, appearance, findings, index)) {
      least = chance;
      best = appearance;
    }
  }
  return least <= SRCIRLS_CHANCE_SAME_PERSON ? best : NULL;
}

static void
absorb (SrcirlsAppearance *appearance, const SrcirlsFinding *finding,
    const SrcirlsTrace *trace)
{
  SrcirlsTracePart part = finding->part;

  appearance->end = MAX (appearance->end, part.end);
  srcirls_spans_add (appearance->spans, part.start, part.end);
  g_array_append_val (appearance->parts, part);
  if (finding->status != SRCIRLS_STATUS_UNDECIDED)
    appearance->status = finding->status;
  appearance->name = finding->name;
  appearance->score = MAX (appearance->score, finding->score);
  if (trace->portrait &&
      (!appearance->portrait || trace->merit > appearance->merit)) {
    g_bytes_unref (appearance->portrait);
    appearance->portrait = g_bytes_ref (trace->portrait);
    appearance->merit = trace->merit;
  }
}

static void
drop_glimpses (SrcirlsListing *listing)
{
  GstClockTime least = MIN (MIN_UNDECIDED, listing->duration / 2);

  for (guint i = listing->appearances->len; i-- > 0;) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    if (appearance->status == SRCIRLS_STATUS_UNDECIDED &&
        srcirls_spans_length (appearance->spans) < least)
      g_ptr_array_remove_index (listing->appearances, i);
  }
}

/* Poor views resemble each other, whoever they show, and are left out. */
static SrcirlsLikeness
likeness_of (const SrcirlsFinding *finding, const SrcirlsModel *model)
{
  gfloat sum[SRCIRLS_MAX_MODEL_DIM] = { 0 };
  guint count = 0;

  for (guint i = 0; model && i < finding->n_views; i++) {
    if (!srcirls_view_is_usable (&finding->views[i]))
      continue;
    for (guint j = 0; j < model->dim; j++)
      sum[j] += finding->views[i].feature[j];
    count++;
  }
  return srcirls_likeness_of_sum (model, sum, count);
}

SrcirlsListing *
srcirls_join_findings (const gchar *file, const SrcirlsRecord *record,
    const GArray *findings, const SrcirlsModel *model)
{
  SrcirlsListing *listing = srcirls_listing_new (file, record->duration);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  for (guint i = 0; i < findings->len; i++) {
    const SrcirlsFinding *finding =
        &g_array_index (findings, SrcirlsFinding, i);
    SrcirlsLikeness likeness = likeness_of (finding, model);
    SrcirlsAppearance *appearance =
        find_continued (open, findings, i, &likeness);

    if (!appearance) {
      appearance =
          srcirls_listing_add (listing, finding->part.start, finding->part.end);
      g_ptr_array_add (open, appearance);
    }
    absorb (appearance, finding, record->traces->pdata[finding->part.trace]);
    srcirls_likeness_merge (appearance->likeness, &likeness);
  }
  drop_glimpses (listing);
  return listing;
}
