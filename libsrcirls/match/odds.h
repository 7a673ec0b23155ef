/* How likely it is that a stranger matches a gallery as well as a view does. */
#pragma once

#include "face/view.h"
#include "gallery/gallery.h"
#include "match/matcher.h"
#include "model/likeness.h"

/* Each is a share of strangers, above 0 and at most 1. */
typedef struct {
  gdouble chance;    /* what the stranger rate limits */
  gdouble if_usual;  /* were the face of no crowded kind */
  gdouble likeliest; /* without the allowance for what may be unseen */
  gboolean rivalled; /* the match's rival is about as like the view */
} SrcirlsOdds;

/* The odds where one @chance is all that is known. */
SrcirlsOdds srcirls_odds_plain (gdouble chance);

/* A gallery, with a sample of its people ready to serve as each other's cohort.
 * Immutable. */
typedef struct _SrcirlsPeers SrcirlsPeers;

/* Borrows the @gallery, whose features are of that @model. */
SrcirlsPeers *srcirls_peers_new (
    const SrcirlsGallery *gallery, const SrcirlsModel *model);
void srcirls_peers_free (SrcirlsPeers *peers);

/* The odds of the view @seen, whose @match names a person. @parts are from
 * srcirls_matcher_reconstruct (), and count the gallery's copies after its
 * faces. @others are the people whom the view's camera has shown. */
SrcirlsOdds srcirls_odds_by_cohort (const SrcirlsPeers *peers,
    const SrcirlsView *seen, const SrcirlsMatch *match, const GArray *parts,
    SrcirlsOthers others);

/* The share of a person's faces that their others would not name at the
 * stranger @rate: 1 if they have only one. */
gdouble srcirls_share_unsupported (const SrcirlsGallery *gallery,
    const SrcirlsModel *model, guint32 label, gdouble rate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsPeers, srcirls_peers_free)
