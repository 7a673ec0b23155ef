#include "match/tiles.h"

#define SIDE SRCIRLS_TILE_SIDE

void
srcirls_tiling_init (SrcirlsTiling *tiling, guint crop_width, guint crop_height)
{
  guint across = crop_width / SIDE;

  tiling->crop_width = crop_width;
  tiling->crop_height = crop_height;
  tiling->n_tiles = across * (crop_height / SIDE);
  tiling->n_pixels = tiling->n_tiles * SRCIRLS_TILE_PIXELS;
  tiling->offsets = g_new (guint16, tiling->n_pixels);

  guint16 *offset = tiling->offsets;
  for (guint tile = 0; tile < tiling->n_tiles; tile++) {
    guint left = crop_width % SIDE / 2 + tile % across * SIDE;
    guint top = crop_height % SIDE / 2 + tile / across * SIDE;

    for (guint i = 0; i < SRCIRLS_TILE_PIXELS; i++)
      *offset++ = (top + i / SIDE) * crop_width + left + i % SIDE;
  }
}

void
srcirls_tiling_clear (SrcirlsTiling *tiling)
{
  g_free (tiling->offsets);
}
