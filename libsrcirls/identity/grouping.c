/* Each appearance joins the group that it is most like, greedily, so that the
 * cost grows with appearances times people and not with the square of the
 * appearances. */
#include "identity/grouping.h"

#include "identity/comparison.h"

/* Row i of means belongs to members[i], a GPtrArray of SrcirlsAppearance. */
typedef struct {
  GPtrArray *members;
  GArray *means; /* SrcirlsLikeness */
  SrcirlsOthers others;
  const GPtrArray *joining; /* the members that are looking for a group */
} Groups;

static Groups
groups_new (SrcirlsOthers others)
{
  return (Groups){
    .members =
        g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .means = g_array_new (FALSE, FALSE, sizeof (SrcirlsLikeness)),
    .others = others,
  };
}

/* Two faces at once are two people. */
static gboolean
were_seen_together (guint index, gpointer data)
{
  const Groups *groups = data;
  const GPtrArray *group = groups->members->pdata[index];

  for (guint i = 0; i < group->len; i++)
    for (guint j = 0; j < groups->joining->len; j++) {
      const SrcirlsAppearance *a = group->pdata[i];
      const SrcirlsAppearance *b = groups->joining->pdata[j];

      if (a->file == b->file && a->start < b->end && b->start < a->end)
        return TRUE;
    }
  return FALSE;
}

/* Merges the @members into the most alike of @groups, or else appends them. */
static void
place (Groups *groups, GPtrArray *members, const SrcirlsLikeness *mean)
{
  SrcirlsLikeness *means = (gpointer) groups->means->data;

  groups->joining = members;

  gint found = srcirls_identity_find (means, groups->means->len, mean,
      groups->others, were_seen_together, groups);

  if (found < 0) {
    g_ptr_array_add (groups->members, g_ptr_array_ref (members));
    g_array_append_vals (groups->means, mean, 1);
  } else {
    srcirls_likeness_merge (&means[found], mean);
    g_ptr_array_extend (groups->members->pdata[found], members, NULL, NULL);
  }
}

static gint
by_merit (gconstpointer a, gconstpointer b)
{
  gfloat x = (*(SrcirlsAppearance *const *) a)->merit;
  gfloat y = (*(SrcirlsAppearance *const *) b)->merit;

  return (x < y) - (x > y);
}

/* Soft video has no view clear enough for `unknown`, but still tells people
 * apart. */
static gboolean
shows_stranger (const SrcirlsAppearance *appearance)
{
  return appearance->status == SRCIRLS_STATUS_UNKNOWN ||
      (appearance->status == SRCIRLS_STATUS_UNDECIDED &&
          appearance->likeness->weight >= 1 &&
          !srcirls_appearance_has_hint (appearance));
}

/* The clearest come first, and so found the groups that the others join. */
static GPtrArray *
list_strangers (const GPtrArray *appearances)
{
  GPtrArray *strangers = g_ptr_array_new ();

  for (guint i = 0; i < appearances->len; i++)
    if (shows_stranger (appearances->pdata[i]))
      g_ptr_array_add (strangers, appearances->pdata[i]);
  g_ptr_array_sort (strangers, by_merit);
  return strangers;
}

static Groups
gather (const GPtrArray *strangers, SrcirlsOthers others)
{
  Groups groups = groups_new (others);

  for (guint i = 0; i < strangers->len; i++) {
    SrcirlsAppearance *appearance = strangers->pdata[i];
    g_autoptr (GPtrArray) members = g_ptr_array_new ();
    SrcirlsLikeness unit = *appearance->likeness;

    srcirls_likeness_limit (&unit, 1);
    g_ptr_array_add (members, appearance);
    place (&groups, members, &unit);
  }
  return groups;
}

static GstClockTime
time_seen (const GPtrArray *members)
{
  GstClockTime total = 0;

  for (guint i = 0; i < members->len; i++) {
    const SrcirlsAppearance *appearance = members->pdata[i];

    total += appearance->end - appearance->start;
  }
  return total;
}

static gint
by_time_seen (gconstpointer a, gconstpointer b)
{
  GstClockTime x = time_seen (*(GPtrArray *const *) a);
  GstClockTime y = time_seen (*(GPtrArray *const *) b);

  return (x < y) - (x > y);
}

GPtrArray *
srcirls_group_strangers (const GPtrArray *appearances)
{
  g_autoptr (GPtrArray) strangers = list_strangers (appearances);
  const SrcirlsLikeness *sample[SRCIRLS_MAX_OTHERS];
  SrcirlsOthers others = { sample, MIN (strangers->len, SRCIRLS_MAX_OTHERS) };

  for (gsize i = 0; i < others.count; i++)
    sample[i] = ((SrcirlsAppearance *)
                     strangers->pdata[i * strangers->len / others.count])
                    ->likeness;

  Groups first = gather (strangers, others), groups = groups_new (others);

  /* The second pass joins groups that have grown towards each other. */
  for (guint i = 0; i < first.means->len; i++)
    place (&groups, first.members->pdata[i],
        &g_array_index (first.means, SrcirlsLikeness, i));
  g_ptr_array_unref (first.members);
  g_array_unref (first.means);
  g_array_unref (groups.means);

  g_ptr_array_sort (groups.members, by_time_seen);
  for (guint i = 0; i < groups.members->len; i++) {
    GPtrArray *members = groups.members->pdata[i];

    g_ptr_array_sort (members, by_merit);
    for (guint j = 0; j < members->len; j++)
      ((SrcirlsAppearance *) members->pdata[j])->stranger = i + 1;
  }
  return groups.members;
}
