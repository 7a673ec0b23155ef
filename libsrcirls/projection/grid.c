#include "projection/grid.h"

#include <math.h>

#include "base/limits.h"

SrcirlsGridSize
srcirls_grid_size (SrcirlsGridSize crop, guint n_cells)
{
  /* Repeats until stable, so that a grid's own count of cells leads to it. */
  for (;;) {
    guint height = lround (sqrt ((gdouble) n_cells * crop.height / crop.width));
    SrcirlsGridSize grid;

    grid.height = CLAMP (height, 1, MIN (crop.height, n_cells));
    grid.width = MIN (n_cells / grid.height, crop.width);
    if (grid.width * grid.height == n_cells)
      return grid;
    n_cells = grid.width * grid.height;
  }
}

/* Lengths along an axis are in units of which a pixel has @n_cells and a cell
 * @n_pixels, so that they are whole. */
static inline gfloat
overlap (guint pixel, guint cell, guint n_pixels, guint n_cells)
{
  return (gfloat) (MIN ((pixel + 1) * n_cells, (cell + 1) * n_pixels) -
      MAX (pixel * n_cells, cell * n_pixels));
}

void
srcirls_grid_average (const guint8 *pixels, SrcirlsGridSize crop,
    SrcirlsGridSize grid, gfloat *cells)
{
  gfloat scale = 1.0F / (gfloat) (crop.width * crop.height);

  for (guint row = 0; row < grid.height; row++) {
    gfloat line[SRCIRLS_MAX_CROP_SIDE] = { 0 };

    for (guint y = row * crop.height / grid.height;
         y * grid.height < (row + 1) * crop.height; y++) {
      const guint8 *source = pixels + (gsize) y * crop.width;
      gfloat weight = overlap (y, row, crop.height, grid.height);

      for (guint x = 0; x < crop.width; x++)
        line[x] += weight * (gfloat) source[x];
    }

    for (guint column = 0, x = 0; column < grid.width; column++) {
      gfloat sum = 0;

      for (; x * grid.width < (column + 1) * crop.width; x++)
        sum += overlap (x, column, crop.width, grid.width) * line[x];
      if (x * grid.width > (column + 1) * crop.width)
        x--;
      *cells++ = sum * scale;
    }
  }
}
