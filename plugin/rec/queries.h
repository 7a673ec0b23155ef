/* What srcirlsrec and the elements after it ask each other. */
#pragma once

#include "match/monitor.h"

/* Whether an element downstream of @pad wants faces to carry their portraits.
 * That element answers by returning TRUE for the query. */
gboolean srcirls_query_portraits (GstPad *pad);
gboolean srcirls_query_is_for_portraits (GstQuery *query);

/* A reference to the gallery of the srcirlsrec upstream of @pad, or NULL. */
SrcirlsGalleryMonitor *srcirls_query_gallery (GstPad *pad);
gboolean srcirls_query_is_for_gallery (GstQuery *query);
void srcirls_query_set_gallery (
    GstQuery *query, SrcirlsGalleryMonitor *gallery);
