#include "image/blur.h"

#include <math.h>

/* A Gaussian blur along the rows of a square, which it transposes. */
static void
blur_rows (const gfloat *in, gint side, gdouble sigma, gfloat *out)
{
  gint reach = (gint) ceil (2.5 * sigma);
  g_autofree gfloat *weights = g_new (gfloat, 2 * reach + 1);
  gfloat total = 0;

  for (gint i = -reach; i <= reach; i++) {
    weights[i + reach] = (gfloat) exp (-i * i / (2 * sigma * sigma));
    total += weights[i + reach];
  }
  for (gint y = 0; y < side; y++) {
    for (gint x = 0; x < side; x++) {
      gfloat sum = 0;

      for (gint i = -reach; i <= reach; i++)
        sum += weights[i + reach] * in[y * side + CLAMP (x + i, 0, side - 1)];
      out[x * side + y] = sum / total;
    }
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
