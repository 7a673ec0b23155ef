#include "visitors/portrait.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <string.h>

/* The portrait's side, in longer sides of the face's box. */
#define FRAMING 1.75F

/* Lower qualities weaken the feature of a small face. */
#define JPEG_QUALITY "92"

SrcirlsImage *
srcirls_portrait_cut (
    const SrcirlsLuma *luma, const SrcirlsDetection *face, gint max_side)
{
  SrcirlsBox box = face->box;

  if (face->has_landmarks) {
    gfloat side = ceilf (FRAMING * MAX (box.width, box.height));

    box = srcirls_box_around (srcirls_box_centre (box), side, side);
    /* On whole pixels, which are copied without the blur of interpolation. */
    box.x = roundf (box.x);
    box.y = roundf (box.y);
  }

  gfloat scale = MIN ((gfloat) max_side / MAX (box.width, box.height), 1);
  SrcirlsImage *portrait =
      srcirls_image_new ((gint) fmaxf (roundf (box.width * scale), 1),
          (gint) fmaxf (roundf (box.height * scale), 1));

  srcirls_luma_sample_box (luma, box, portrait);
  return portrait;
}

GBytes *
srcirls_portrait_encode (const SrcirlsImage *portrait, GError **error)
{
  gsize n_pixels = (gsize) portrait->width * portrait->height;
  g_autofree guint8 *rgb = g_malloc_n (n_pixels, 3);
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data (rgb, GDK_COLORSPACE_RGB, FALSE, 8,
          portrait->width, portrait->height, 3 * portrait->width, NULL, NULL);
  gchar *jpeg;
  gsize size;

  for (gsize i = 0; i < n_pixels; i++)
    memset (rgb + 3 * i, portrait->pixels[i], 3);
  if (!gdk_pixbuf_save_to_buffer (
          pixbuf, &jpeg, &size, "jpeg", error, "quality", JPEG_QUALITY, NULL))
    return NULL;
  return g_bytes_new_take (jpeg, size);
}

gfloat
srcirls_portrait_rank (const SrcirlsView *view)
{
  const SrcirlsDetection *face = &view->detection;
  /* Width matters until the face fills the aligned crop. */
  gfloat detail = MIN (face->box.width / SRCIRLS_ALIGNED_SIDE, 1);
  gfloat merit = view->strength * face->confidence * powf (detail, 0.25F);

  return srcirls_view_flaw (view) ? -1 / (1 + merit) : merit;
}
