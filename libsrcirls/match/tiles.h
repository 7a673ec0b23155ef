/* The order in which robust matching keeps pixels: square tiles, one after
 * another. A margin narrower than a tile is left out. */
#pragma once

#include <glib.h>

#define SRCIRLS_TILE_SIDE 8
#define SRCIRLS_TILE_PIXELS ((gsize) SRCIRLS_TILE_SIDE * SRCIRLS_TILE_SIDE)

typedef struct {
  guint crop_width, crop_height;
  guint n_tiles;
  gsize n_pixels;
  guint16 *offsets; /* of each of those pixels in a crop */
} SrcirlsTiling;

void srcirls_tiling_init (
    SrcirlsTiling *tiling, guint crop_width, guint crop_height);
void srcirls_tiling_clear (SrcirlsTiling *tiling);
