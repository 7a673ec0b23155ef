/* How much of a picture's finest detail is not of the scene. */
#pragma once

#include "image/luma.h"

typedef struct {
  gfloat noise;      /* its deviation, as a share of the picture's */
  gfloat blockiness; /* how much larger the steps at the edges of blocks are */
} SrcirlsArtefacts;

/* Reads only a few rows. */
SrcirlsArtefacts srcirls_artefacts_measure (const SrcirlsLuma *luma);

/* The SrcirlsLuma.smoothing that hides them from the networks. */
guint srcirls_artefacts_get_smoothing (SrcirlsArtefacts artefacts);
