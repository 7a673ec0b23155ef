/* --like: finds the person of some photos among an archive's strangers. */
#pragma once

#include "identity/comparison.h"
#include "label/analysis/listing.h"
#include "label/analysis/video-analyser.h"

typedef struct {
  gchar *name; /* the first photo's, which its hits carry */
  SrcirlsLikeness likeness;
  gdouble stranger_rate;

  GMutex lock;      /* for the rest */
  guint n_compared; /* appearances so far */
  /* A sample of them: those with the lowest lots, so the same in any order. */
  SrcirlsLikeness *sample;
  guint64 lots[SRCIRLS_MAX_OTHERS];
} LabelSearch;

/* @search starts as all zero. Reads the photos of --like. */
gboolean label_search_open (
    LabelSearch *search, const LabelAnalyser *analyser, GError **error);
void label_search_clear (LabelSearch *search);

/* Keeps in @listing only what may prove to be a hit, named and scored. Any
 * number of threads may call at once. */
void label_search_compare (LabelSearch *search, SrcirlsListing *listing);

/* Once all are compared, keeps only the hits: the more strangers an archive
 * has, the better a match must be, and what its faces share does not count. */
void label_search_settle (const LabelSearch *search, SrcirlsListing *listing);
