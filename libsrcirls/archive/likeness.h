/* What a person looks like over several views: the sum of their `learned`
 * features. No other projection can tell two strangers apart. */
#pragma once

#include "enrolment/likeness.h"
#include "model/embedding.h"

/* All zero when there was no good view: it then resembles nothing. */
typedef struct {
  gfloat sum[SRCIRLS_EMBEDDING_DIM];
} SrcirlsLikeness;

/* Adds @feature, or the sum of another likeness, times @weight. */
void srcirls_likeness_add (
    SrcirlsLikeness *likeness, const gfloat *feature, gfloat weight);

/* The same, scaled to unit length. */
SrcirlsLikeness srcirls_likeness_unit (const SrcirlsLikeness *likeness);

gfloat srcirls_likeness_cosine (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);

/* The share of strangers who are as alike. */
gdouble srcirls_likeness_chance (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);
