/* Learns a cohort from a network's outputs for many different people. It needs
 * no labels, and the same samples give the same cohort. */
#pragma once

#include "model/cohort.h"
#include "model/spoil.h"

/* With fewer, the rare kinds of face have too few pairs to show a tail. */
#define SRCIRLS_MIN_COHORT_FACES 800

/* One face as it was found, or a spoiled copy. */
typedef struct {
  const gfloat *output; /* the network's, at its own length */
  gfloat cues[SRCIRLS_N_CUES];
  const gfloat *original; /* of a copy: the output for its face; else NULL */
  SrcirlsSpoil spoil;     /* of a copy */
} SrcirlsSample;

/* Returns the stored form. At least SRCIRLS_MIN_COHORT_FACES of @samples are no
 * copies. */
GBytes *srcirls_cohort_fit (
    const SrcirlsSample *samples, guint count, guint dim, GError **error);

/* How well a network finds each copy's own face among all the faces. */
typedef struct {
  gdouble recognised; /* the share whose own is the nearest */
  gdouble margin;     /* by how much, as a mean cosine */
} SrcirlsTrial;

SrcirlsTrial srcirls_score_trial (
    const SrcirlsSample *samples, guint count, guint dim);
