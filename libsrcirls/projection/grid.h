/* Averages a crop over a grid of equal cells, by area and without rounding. */
#pragma once

#include <glib.h>

typedef struct {
  guint width, height;
} SrcirlsGridSize;

/* The grid of nearly square cells, none smaller than a pixel, that comes close
 * to @n_cells without passing it. */
SrcirlsGridSize srcirls_grid_size (SrcirlsGridSize crop, guint n_cells);

/* Writes @grid's cells to @cells, row by row. No side of @crop may be longer
 * than SRCIRLS_MAX_CROP_SIDE. */
void srcirls_grid_average (const guint8 *pixels, SrcirlsGridSize crop,
    SrcirlsGridSize grid, gfloat *cells);
