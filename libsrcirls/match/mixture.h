/* Explains a picture as a mixture: each pixel either shows a face from one
 * subspace, give or take a Student-t error, or something else, with the grey
 * levels of the picture at large. Expectation-maximisation for this model is
 * IRLS on the pixels. Each tile has its own share of face, which covers both a
 * solid occlusion and scattered noise. */
#pragma once

#include "base/limits.h"
#include "match/subspace.h"

#define SRCIRLS_MOST_TILES \
  ((gsize) SRCIRLS_MAX_CROP_SIDE * SRCIRLS_MAX_CROP_SIDE / SRCIRLS_TILE_PIXELS)

typedef struct {
  gfloat coefficients[SRCIRLS_SUBSPACE_RANK];
  gfloat spread; /* of the error, in grey levels */
  gfloat face_shares[SRCIRLS_MOST_TILES];
  gfloat face_share; /* of all pixels */

  /* The log-likelihood ratio, in nats, of this fit to no face at all. */
  gfloat evidence;
} SrcirlsMixtureFit;

/* One picture, and the memory to fit it in. For one thread at a time. */
typedef struct _SrcirlsMixture SrcirlsMixture;

/* @tiling has at least one tile, and must outlive the result. */
SrcirlsMixture *srcirls_mixture_new (const SrcirlsTiling *tiling);
void srcirls_mixture_free (SrcirlsMixture *mixture);

void srcirls_mixture_set_picture (SrcirlsMixture *mixture, const guint8 *crop);

/* Finds roughly which pixels are face, with a @subspace that suits anyone. */
void srcirls_mixture_start (
    SrcirlsMixture *mixture, const gint8 *subspace, guint rounds);

/* Fits one person's @subspace, beginning with the pixels of that start. */
void srcirls_mixture_fit (SrcirlsMixture *mixture, const gint8 *subspace,
    guint rounds, SrcirlsMixtureFit *fit);

/* Carries on with a @fit of @subspace. */
void srcirls_mixture_refine (SrcirlsMixture *mixture, const gint8 *subspace,
    guint rounds, SrcirlsMixtureFit *fit);
