/* Lets the enrolled people take turns as strangers to a gallery of the others.
 */
#pragma once

#include "matcher/matcher.h"

typedef struct {
  guint n_people;  /* who played a stranger */
  gdouble growth;  /* how many times more people the real gallery has */
  GArray *matches; /* a SrcirlsMatch for each of their faces */
  GArray *players; /* whose each face is: a guint32 below n_people */
} SrcirlsRehearsal;

/* @people is srcirls_faces_by_person() of @faces, and has two or more. The work
 * is bounded: a large gallery is sampled. @rehearsal must be cleared, even
 * after a failure. */
gboolean srcirls_rehearse (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, const GPtrArray *people,
    SrcirlsRehearsal *rehearsal, GError **error);
void srcirls_rehearsal_clear (SrcirlsRehearsal *rehearsal);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SrcirlsRehearsal, srcirls_rehearsal_clear)
