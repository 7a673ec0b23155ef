/* Holds people out in turn, and matches them as strangers against the rest.
 */
#pragma once

#include "match/matcher.h"

typedef struct {
  guint n_people;  /* who were held out */
  gdouble growth;  /* how many times more people the real gallery has */
  GArray *matches; /* a SrcirlsMatch for each of their faces */
  GArray *labels;  /* whose each face is: a guint32 below n_people */
} SrcirlsHeldOutMatches;

/* @people is srcirls_faces_by_person() of @faces, and has two or more. The work
 * is bounded: a large gallery is sampled. @held_out must be cleared, even
 * after a failure. */
gboolean srcirls_cross_validate (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, const GPtrArray *people,
    SrcirlsHeldOutMatches *held_out, GError **error);
void srcirls_held_out_matches_clear (SrcirlsHeldOutMatches *held_out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    SrcirlsHeldOutMatches, srcirls_held_out_matches_clear)
