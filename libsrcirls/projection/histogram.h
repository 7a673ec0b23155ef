/* Histograms of gradient orientation over a grid of cells. Orientations, unlike
 * grey levels, hardly change with the light. */
#pragma once

#include "projection/grid.h"

#define SRCIRLS_HISTOGRAM_BINS 8

typedef struct {
  SrcirlsGridSize crop;
  SrcirlsGridSize samples; /* the resolution at which gradients are taken */
  SrcirlsGridSize cells;
} SrcirlsHistogramLayout;

/* Has at most @n_cells cells, and no more than samples. */
SrcirlsHistogramLayout srcirls_histogram_lay_out (
    SrcirlsGridSize crop, guint n_cells);

/* For each value of the histograms, where the mirror image of the crop has it.
 */
guint *srcirls_histogram_mirror (const SrcirlsHistogramLayout *layout);

/* In floats. */
gsize srcirls_histogram_scratch_size (const SrcirlsHistogramLayout *layout);

/* Writes SRCIRLS_HISTOGRAM_BINS values a cell, at any scale. A cell without
 * texture, such as a masked one, gets zeros. */
void srcirls_histogram_compute (const SrcirlsHistogramLayout *layout,
    const guint8 *crop, gfloat *scratch, gfloat *histograms);
