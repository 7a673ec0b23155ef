#include "image/blur.h"

#include <math.h>
#include <string.h>

#include "base/vectorised.h"

/* A Gaussian blur along the rows of a square, which it transposes. */
SRCIRLS_VECTORISED static void
blur_rows (const gfloat *in, gint side, gdouble sigma, gfloat *out)
{
  gint reach = (gint) ceil (2.5 * sigma);
  g_autofree gfloat *weights = g_new (gfloat, 2 * reach + 1);
  g_autofree gfloat *padded = g_new (gfloat, side + 2 * reach);
  g_autofree gfloat *sums = g_new (gfloat, side);
  gfloat total = 0;

  for (gint i = -reach; i <= reach; i++) {
    weights[i + reach] = (gfloat) exp (-i * i / (2 * sigma * sigma));
    total += weights[i + reach];
  }
  for (gint y = 0; y < side; y++) {
    for (gint x = -reach; x < side + reach; x++)
      padded[x + reach] = in[y * side + CLAMP (x, 0, side - 1)];
    memset (sums, 0, side * sizeof *sums);
    for (gint i = 0; i <= 2 * reach; i++)
      for (gint x = 0; x < side; x++)
        sums[x] += weights[i] * padded[x + i];
    for (gint x = 0; x < side; x++)
      out[x * side + y] = sums[x] / total;
  }
}

void
srcirls_blur (gfloat *levels, gint side, gdouble across, gdouble down)
{
  g_autofree gfloat *turned = g_new0 (gfloat, (gsize) side * side);

  blur_rows (levels, side, across, turned);
  blur_rows (turned, side, down, levels);
}

gfloat *
srcirls_levels_of (const SrcirlsImage *image)
{
  gfloat *levels = g_new0 (gfloat, (gsize) image->width * image->height);

  for (gint i = 0; i < image->width * image->height; i++)
    levels[i] = image->pixels[i];
  return levels;
}

void
srcirls_levels_store (const gfloat *levels, SrcirlsImage *image)
{
  for (gint i = 0; i < image->width * image->height; i++)
    image->pixels[i] = (guint8) lroundf (CLAMP (levels[i], 0, 255));
}
