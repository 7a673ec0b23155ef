/* Who appears when in one video: the result that every format shows. */
#pragma once

#include "identity/appearance.h"
#include "label/analysis/record.h"
#include "match/recogniser.h"

typedef struct {
  gchar *file; /* as shown to the user; need not be UTF-8 */
  GstClockTime duration;
  gint64 date;            /* of its start, in seconds since 1970; or 0 */
  gboolean is_copy;       /* of another listing, so it is not to be counted */
  GPtrArray *appearances; /* SrcirlsAppearance, in the order of their start */
} SrcirlsListing;

SrcirlsListing *srcirls_listing_new (const gchar *file, GstClockTime duration);
void srcirls_listing_free (SrcirlsListing *listing);

/* Appends an undecided appearance, which @listing owns. */
SrcirlsAppearance *srcirls_listing_add (
    SrcirlsListing *listing, GstClockTime start, GstClockTime end);

/* Who appears in @record, as srcirls_replay_traces () finds; or NULL. */
SrcirlsListing *srcirls_listing_of_record (SrcirlsRecogniser *recogniser,
    const gchar *file, const SrcirlsRecord *record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsListing, srcirls_listing_free)
