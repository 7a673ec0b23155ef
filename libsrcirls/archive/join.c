#include "archive/join.h"

/* An undecided face seen for less is not worth a line; few are faces at all. */
#define MIN_UNDECIDED (GST_SECOND / 2)

/* A time for which a trace is in sight without a break. */
typedef struct {
  GstClockTime start, end;
  guint trace;
} Stint;

/* An appearance that a later stint may still continue. */
typedef struct {
  SrcirlsAppearance *appearance;
  const gchar *claim;
  gboolean disputed;
} Open;

static gint
by_start (gconstpointer a, gconstpointer b)
{
  GstClockTime x = ((const Stint *) a)->start, y = ((const Stint *) b)->start;

  return (x > y) - (x < y);
}

static GArray *
list_stints (const SrcirlsRecord *record)
{
  GArray *stints = g_array_new (FALSE, FALSE, sizeof (Stint));

  for (guint i = 0; i < record->traces->len; i++) {
    const SrcirlsTrace *trace = record->traces->pdata[i];
    const SrcirlsWaypoint *path = (gpointer) trace->path->data;
    GstClockTime start = trace->start;

    for (guint j = 1; j + 1 < trace->path->len; j++)
      if (path[j].box.width == 0) {
        g_array_append_vals (stints, &(Stint){ start, path[j].time, i }, 1);
        start = path[j + 1].time;
      }
    g_array_append_vals (stints, &(Stint){ start, trace->end, i }, 1);
  }
  g_array_sort (stints, by_start);
  return stints;
}

/* Searches from the latest, where it is as a rule. */
static gboolean
has_trace (const SrcirlsAppearance *appearance, guint trace)
{
  for (guint i = appearance->traces->len; i-- > 0;)
    if (g_array_index (appearance->traces, guint, i) == trace)
      return TRUE;
  return FALSE;
}

/* Above 0 if the stint continues @open; the higher, the surer. */
static gfloat
affinity (const Open *open, const Stint *stint, const SrcirlsFinding *finding)
{
  const SrcirlsAppearance *appearance = open->appearance;

  if (has_trace (appearance, stint->trace))
    return 2;
  if (finding->disputed || open->disputed || finding->claim != open->claim)
    return 0;
  if (finding->status == SRCIRLS_STATUS_KNOWN &&
      appearance->status == SRCIRLS_STATUS_KNOWN)
    return 1;
  if (stint->start < appearance->end)
    return 0; /* two faces at once are two people */
  return srcirls_likeness_cosine (&appearance->likeness, &finding->likeness) -
      SRCIRLS_COSINE_SAME_PERSON;
}

/* Whether someone came and went between @from and @to, as when a film cuts away
 * and back. To bridge that would put a name on their time. */
static gboolean
is_interlude (const GArray *opens, GstClockTime from, GstClockTime to)
{
  for (guint i = 0; i < opens->len; i++) {
    const SrcirlsAppearance *other = g_array_index (opens, Open, i).appearance;

    if (other->status != SRCIRLS_STATUS_UNDECIDED && other->start >= from &&
        other->end <= to)
      return TRUE;
  }
  return FALSE;
}

/* Also drops from @opens those that are over. */
static SrcirlsAppearance *
find_continued (
    GArray *opens, const Stint *stint, const SrcirlsFinding *finding)
{
  SrcirlsAppearance *best = NULL;
  gfloat best_affinity = 0;

  for (guint i = opens->len; i-- > 0;) {
    const Open *open = &g_array_index (opens, Open, i);

    if (open->appearance->end + SRCIRLS_MAX_ABSENCE < stint->start) {
      g_array_remove_index (opens, i);
      continue;
    }

    gfloat value = affinity (open, stint, finding);

    if (value > best_affinity &&
        !is_interlude (opens, open->appearance->end, stint->start)) {
      best_affinity = value;
      best = open->appearance;
    }
  }
  return best;
}

static void
absorb (SrcirlsAppearance *appearance, const SrcirlsTrace *trace,
    const SrcirlsFinding *finding)
{

  if (finding->status != SRCIRLS_STATUS_UNDECIDED)
    appearance->status = finding->status;
  if (finding->status == SRCIRLS_STATUS_KNOWN)
    appearance->name = finding->claim;
  appearance->score = MAX (appearance->score, finding->score);
  srcirls_likeness_add (&appearance->likeness, finding->likeness.sum, 1);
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
        appearance->end - appearance->start < least)
      g_ptr_array_remove_index (listing->appearances, i);
  }
}

SrcirlsListing *
srcirls_join_traces (const gchar *file, const SrcirlsRecord *record,
    const SrcirlsFinding *findings)
{
  SrcirlsListing *listing = srcirls_listing_new (file, record->duration);
  g_autoptr (GArray) opens = g_array_new (FALSE, FALSE, sizeof (Open));
  g_autoptr (GArray) stints = list_stints (record);

  for (guint i = 0; i < stints->len; i++) {
    const Stint *stint = &g_array_index (stints, Stint, i);
    const SrcirlsFinding *finding = &findings[stint->trace];
    SrcirlsAppearance *appearance = find_continued (opens, stint, finding);

    if (!appearance) {
      appearance = srcirls_listing_add (listing, stint->start, stint->end);
      g_array_append_vals (
          opens, &(Open){ appearance, finding->claim, finding->disputed }, 1);
    }
    appearance->end = MAX (appearance->end, stint->end);
    srcirls_spans_add (appearance->spans, stint->start, stint->end);
    if (!has_trace (appearance, stint->trace)) {
      absorb (appearance, record->traces->pdata[stint->trace], finding);
      g_array_append_val (appearance->traces, stint->trace);
    }
  }
  drop_glimpses (listing);
  return listing;
}
