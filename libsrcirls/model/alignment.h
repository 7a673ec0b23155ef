/* Where a face lies in a crop. Every view and every gallery holds the one
 * aligned crop, from which each model cuts its own input: so a gallery moves to
 * another model without its photos. */
#pragma once

#include "image/geometry.h"

/* Eyes, nose tip, mouth corners; the picture's left first. */
#define SRCIRLS_N_LANDMARKS 5

/* The aligned crop of older galleries, and the middle of the wide one. */
#define SRCIRLS_ALIGNED_SIDE 128

/* The aligned crop with a margin, which holds all of ArcFace's template. */
#define SRCIRLS_WIDE_SIDE 144

/* Where a network expects the landmarks, in fractions of its input. */
typedef SrcirlsPoint SrcirlsTemplate[SRCIRLS_N_LANDMARKS];

/* That of the aligned crop, without its margin. */
extern const SrcirlsTemplate srcirls_aligned_template;

/* ArcFace's, which most published networks share. */
extern const SrcirlsTemplate srcirls_arcface_template;

/* The turn, scaling and shift that take the landmarks @from closest to @to, by
 * least squares. */
SrcirlsAffine srcirls_fit_similarity (
    const SrcirlsPoint *from, const SrcirlsPoint *to);
