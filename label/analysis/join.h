/* Joins the parts of one person's broken tracks into appearances. */
#pragma once

#include "label/analysis/listing.h"

/* A part of a trace that is in sight throughout, and has one verdict. */
typedef struct {
  SrcirlsTracePart part;
  SrcirlsStatus status;
  const gchar *name; /* NULL unless KNOWN; compared by address */
  gdouble score;
  const SrcirlsView *views; /* those of its trace that were taken in it */
  guint n_views;
} SrcirlsFinding;

/* @findings are in the order of their start. Joining gives no finding a name
 * that it lacks. Strangers are joined only if the views are of a @model. */
SrcirlsListing *srcirls_join_findings (const gchar *file,
    const SrcirlsRecord *record, const GArray *findings,
    const SrcirlsModel *model);
