/* Joins the broken tracks of one person into appearances. */
#pragma once

#include "archive/listing.h"

/* What the gallery says of one trace. */
typedef struct {
  SrcirlsStatus status;
  /* Whom its views point to: the name if KNOWN; for an UNDECIDED one, a name
   * that some of them gave and none opposed; else NULL. Compared by address. */
  const gchar *claim;
  gboolean disputed; /* it has no claim, though some view gave a name */
  gdouble score;
  SrcirlsLikeness likeness;
} SrcirlsFinding;

/* @findings has one for each trace of @record. A trace is named only if its
 * own views claim that name, so no chain of resemblances can pass one on. */
SrcirlsListing *srcirls_join_traces (const gchar *file,
    const SrcirlsRecord *record, const SrcirlsFinding *findings);
