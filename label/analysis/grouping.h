/* Finds which of the strangers in many videos are one person. */
#pragma once

#include "label/analysis/listing.h"

/* One appearance, and where it is. Both are borrowed. */
typedef struct {
  const SrcirlsListing *listing;
  SrcirlsAppearance *appearance;
} SrcirlsEncounter;

/* Groups the unknown appearances of @listings, an array of SrcirlsListing.
 * Returns a GArray of SrcirlsEncounter for each person, the longest seen first,
 * each with its best portrait first,
 * and numbers the appearances' `stranger` in that order. In doubt it splits: a
 * user can merge two folders, but would enrol a mixed one unawares. */
GPtrArray *srcirls_group_strangers (const GPtrArray *listings);
