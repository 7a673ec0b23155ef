#include "image/image.h"

SrcirlsImage *
srcirls_image_new (gint width, gint height)
{
  SrcirlsImage *image = g_new (SrcirlsImage, 1);

  *image = (SrcirlsImage){ width, height, g_malloc_n (width, height) };
  return image;
}

void
srcirls_image_free (SrcirlsImage *image)
{
  if (image)
    g_free (image->pixels);
  g_free (image);
}

gint
srcirls_histogram_median (const gsize *histogram, gsize count)
{
  gint median = 0;

  for (gsize below = histogram[0]; below < count / 2;
       below += histogram[median])
    median++;
  return median;
}
