/* What the cosine between two features of the `learned` projection means. */
#pragma once

#include "solver/kernels.h"

/* A copy of a photo, resized or compressed again. */
#define SRCIRLS_COSINE_DUPLICATE 0.95F

/* Shots of one moment. Many such would draw strangers to a name. */
#define SRCIRLS_COSINE_BURST 0.85F

/* Hardly ever reached by two people, among the few faces of one folder. */
#define SRCIRLS_COSINE_AGREE 0.45F

/* Hardly ever missed between a face and the mean of the same person's others.
 */
#define SRCIRLS_COSINE_FITS_MEAN 0.35F

/* The same, between just two photos. */
#define SRCIRLS_COSINE_FITS_ONE 0.25F

/* Hardly ever reached by two people, even in a gallery of thousands. */
#define SRCIRLS_COSINE_SAME_PERSON 0.62F
