/* From a match to a verdict on one view. */
#pragma once

#include "face/face.h"
#include "face/view.h"
#include "matcher/matcher.h"

#define SRCIRLS_DEFAULT_STRANGER_RATE 0.001

typedef struct {
  SrcirlsStatus status;
  guint32
      label; /* the nearest person; SRCIRLS_LABEL_STRANGER if there is none */
  gdouble score; /* 0 to 1, a function of the chance alone */
  SrcirlsMatch match;
} SrcirlsVerdict;

/* The share of strangers whose `learned` feature matches a gallery as well as
 * @view's did, where the best person has @n_own_faces of its @n_faces. */
gdouble srcirls_learned_chance (const SrcirlsMatch *match,
    const SrcirlsView *view, guint n_own_faces, guint n_faces);

/* @chance is the share of strangers who match as well as @match does. */
SrcirlsVerdict srcirls_decide (const SrcirlsMatch *match,
    const SrcirlsView *view, gdouble chance, gdouble stranger_rate);
