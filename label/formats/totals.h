/* How much each person is in an archive. */
#pragma once

#include "label/analysis/listing.h"

/* A named person, a group of strangers, all other strangers, or the undecided.
 */
typedef struct {
  SrcirlsStatus status;
  const gchar *name; /* as in an appearance, and borrowed likewise */
  guint stranger;

  GstClockTime on_screen; /* a time with two such faces counts once */
  guint n_videos, n_appearances;
  gchar *first_file; /* in the order in which listings were added */
  GstClockTime first_start;
} SrcirlsTotal;

typedef struct _SrcirlsTotals SrcirlsTotals;

SrcirlsTotals *srcirls_totals_new (void);
void srcirls_totals_free (SrcirlsTotals *totals);

void srcirls_totals_add (SrcirlsTotals *totals, const SrcirlsListing *listing);

/* The total that an added @appearance went to. */
const SrcirlsTotal *srcirls_totals_find (
    const SrcirlsTotals *totals, const SrcirlsAppearance *appearance);

/* A new array of borrowed SrcirlsTotal: the named, the groups, then the rest,
 * and of each kind the longest seen first. */
GPtrArray *srcirls_totals_list (const SrcirlsTotals *totals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsTotals, srcirls_totals_free)
