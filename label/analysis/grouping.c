/* Each appearance joins the group that it is most like, greedily, so that the
 * cost grows with appearances times people and not with the square of the
 * appearances. */
#include "label/analysis/grouping.h"

/* Row i of means belongs to members[i], a GArray of SrcirlsEncounter. */
typedef struct {
  GPtrArray *members;
  GArray *means; /* SrcirlsLikeness */
} Groups;

static Groups
groups_new (void)
{
  return (Groups){
    g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
    g_array_new (FALSE, FALSE, sizeof (SrcirlsLikeness)),
  };
}

static void
groups_add (Groups *groups, GArray *members, const SrcirlsLikeness *mean)
{
  g_ptr_array_add (groups->members, g_array_ref (members));
  g_array_append_vals (groups->means, mean, 1);
}

static gboolean
seen_together (const GArray *a, const GArray *b)
{
  for (guint i = 0; i < a->len; i++)
    for (guint j = 0; j < b->len; j++) {
      const SrcirlsEncounter *x = &g_array_index (a, SrcirlsEncounter, i);
      const SrcirlsEncounter *y = &g_array_index (b, SrcirlsEncounter, j);

      if (x->listing == y->listing &&
          x->appearance->start < y->appearance->end &&
          y->appearance->start < x->appearance->end)
        return TRUE;
    }
  return FALSE;
}

/* Merges the group into the most alike of @groups, or else appends it. */
static void
place (Groups *groups, GArray *members, const SrcirlsLikeness *mean)
{
  SrcirlsLikeness *means = (gpointer) groups->means->data;
  guint count = groups->means->len, best = count;
  gdouble least = srcirls_chance_to_join (count);

  for (guint i = 0; i < count; i++) {
    gdouble chance = srcirls_likeness_chance (mean, &means[i]);

    if (chance < least && !seen_together (members, groups->members->pdata[i])) {
      least = chance;
      best = i;
    }
  }
  if (best == count) {
    groups_add (groups, members, mean);
    return;
  }
  srcirls_likeness_merge (&means[best], mean);
  g_array_append_vals (
      groups->members->pdata[best], members->data, members->len);
}

/* Takes @groups apart. */
static Groups
merge_alike (Groups groups)
{
  Groups merged = groups_new ();

  for (guint i = 0; i < groups.means->len; i++)
    place (&merged, groups.members->pdata[i],
        &g_array_index (groups.means, SrcirlsLikeness, i));
  g_ptr_array_unref (groups.members);
  g_array_unref (groups.means);
  return merged;
}

static gint
by_merit (gconstpointer a, gconstpointer b)
{
  gfloat x = ((const SrcirlsEncounter *) a)->appearance->merit;
  gfloat y = ((const SrcirlsEncounter *) b)->appearance->merit;

  return (x < y) - (x > y);
}

/* A group for each unknown appearance; the clearest lead, and so found the
 * groups that the others join. */
static Groups
single_out (const GPtrArray *listings)
{
  g_autoptr (GArray) all =
      g_array_new (FALSE, FALSE, sizeof (SrcirlsEncounter));
  Groups groups = groups_new ();

  for (guint i = 0; i < listings->len; i++) {
    const SrcirlsListing *listing = listings->pdata[i];

    for (guint j = 0; j < listing->appearances->len; j++) {
      SrcirlsEncounter encounter = { listing, listing->appearances->pdata[j] };

      if (encounter.appearance->status == SRCIRLS_STATUS_UNKNOWN)
        g_array_append_val (all, encounter);
    }
  }
  g_array_sort (all, by_merit);
  for (guint i = 0; i < all->len; i++) {
    const SrcirlsEncounter *encounter =
        &g_array_index (all, SrcirlsEncounter, i);
    SrcirlsLikeness unit = *encounter->appearance->likeness;
    g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof *encounter);

    srcirls_likeness_limit (&unit, 1);
    groups_add (&groups, g_array_append_vals (members, encounter, 1), &unit);
  }
  return groups;
}

static GstClockTime
time_seen (const GArray *encounters)
{
  GstClockTime total = 0;

  for (guint i = 0; i < encounters->len; i++) {
    const SrcirlsAppearance *appearance =
        g_array_index (encounters, SrcirlsEncounter, i).appearance;

    total += appearance->end - appearance->start;
  }
  return total;
}

static gint
by_time_seen (gconstpointer a, gconstpointer b)
{
  GstClockTime x = time_seen (*(GArray *const *) a);
  GstClockTime y = time_seen (*(GArray *const *) b);

  return (x < y) - (x > y);
}

GPtrArray *
srcirls_group_strangers (const GPtrArray *listings)
{
  /* The second pass joins groups that have grown towards each other. */
  Groups groups = merge_alike (merge_alike (single_out (listings)));

  g_array_unref (groups.means);
  g_ptr_array_sort (groups.members, by_time_seen);
  for (guint i = 0; i < groups.members->len; i++) {
    GArray *members = groups.members->pdata[i];

    g_array_sort (members, by_merit);
    for (guint j = 0; j < members->len; j++)
      g_array_index (members, SrcirlsEncounter, j).appearance->stranger = i + 1;
  }
  return groups.members;
}
