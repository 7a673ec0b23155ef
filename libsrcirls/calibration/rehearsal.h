/* Lets the enrolled people take turns as strangers to a gallery of the others.
 */
#pragma once

#include "matcher/matcher.h"

typedef struct {
  guint n_people;  /* who played a stranger */
  gdouble growth;  /* how many times more people the real gallery has */
  GArray *matches; /* a SrcirlsMatch for each of their faces */
} SrcirlsRehearsal;

/* @people is srcirls_faces_by_person() of @faces, and has two or more. The work
 * is bounded: a large gallery is sampled. On success the caller owns
 * @rehearsal->matches. */
gboolean srcirls_rehearse (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, const GPtrArray *people,
    SrcirlsRehearsal *rehearsal, GError **error);
