/* How likely it is that a stranger matches a gallery as well as a view does. */
#pragma once

#include "face/view.h"
#include "gallery/gallery.h"
#include "match/matcher.h"

/* Each is a share of strangers, above 0 and at most 1. */
typedef struct {
  gdouble chance;    /* what the stranger rate limits */
  gdouble if_usual;  /* were the face of no crowded kind */
  gboolean rivalled; /* the match's rival is about as like the view */
} SrcirlsOdds;

/* The odds where one @chance is all that is known. */
SrcirlsOdds srcirls_odds_plain (gdouble chance);

/* The odds of the view @seen, whose @match in @gallery names a person, by the
 * cohort of the gallery's @model. */
SrcirlsOdds srcirls_odds_by_cohort (const SrcirlsGallery *gallery,
    const SrcirlsModel *model, const SrcirlsView *seen,
    const SrcirlsMatch *match);

/* The share of a person's faces that their others would not name at the
 * stranger @rate: 1 if they have only one. */
gdouble srcirls_share_unsupported (const SrcirlsGallery *gallery,
    const SrcirlsModel *model, guint32 label, gdouble rate);
