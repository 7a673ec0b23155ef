/* Finds whose faces best explain the pixels of a crop. Any number of
 * threads may call at once. */
#pragma once

#include "projection/projection.h"

typedef struct _SrcirlsPixelClassifier SrcirlsPixelClassifier;

typedef struct {
  guint winner, runner_up; /* indices into the people */
  gdouble chance;          /* that a stranger would give a winner such a lead */
  gfloat face_share;       /* of the pixels, in the winner's fit */
} SrcirlsPixelMatch;

/* @people is srcirls_faces_by_person() of @crops; both are borrowed. Returns
 * NULL if the people are too few or the crops too small. */
SrcirlsPixelClassifier *srcirls_pixel_classifier_new (
    const SrcirlsProjectionParams *params, const guint8 *const *crops,
    const GPtrArray *people);
void srcirls_pixel_classifier_free (SrcirlsPixelClassifier *classifier);

/* @candidates holds two or more indices into the people. */
SrcirlsPixelMatch srcirls_pixel_classifier_match (
    SrcirlsPixelClassifier *classifier, const guint8 *crop,
    const guint *candidates, guint n_candidates);
