/* Narrows a listing to the people asked for. */
#pragma once

#include "label/analysis/listing.h"

/* Keeps the appearances of @names alone, which ends with NULL. With several
 * names, each is cut down to the times when all of them are in view. */
void srcirls_listing_select (
    SrcirlsListing *listing, const gchar *const *names);
