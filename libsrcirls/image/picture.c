#include "image/picture.h"

#include <math.h>

#include "image/colour.h"

static void
free_pixels (guchar *pixels, gpointer data)
{
  g_free (pixels);
}

GdkPixbuf *
srcirls_picture_cut (const SrcirlsLuma *luma, SrcirlsBox box, gint max_side)
{
  gfloat scale = MIN ((gfloat) max_side / MAX (box.width, box.height), 1);
  gfloat width = fmaxf (roundf (box.width * scale), 1);
  gfloat height = fmaxf (roundf (box.height * scale), 1);
  guint8 *rgb = srcirls_luma_sample_rgb (luma,
      srcirls_affine_scaling (
          box.width / width, box.height / height, box.x, box.y),
      (gint) width, (gint) height);

  return gdk_pixbuf_new_from_data (rgb, GDK_COLORSPACE_RGB, FALSE, 8,
      (gint) width, (gint) height, 3 * (gint) width, free_pixels, NULL);
}

GBytes *
srcirls_picture_encode (GdkPixbuf *picture, guint quality, GError **error)
{
  g_autofree gchar *level = g_strdup_printf ("%u", quality);
  gchar *jpeg;
  gsize size;

  if (!gdk_pixbuf_save_to_buffer (
          picture, &jpeg, &size, "jpeg", error, "quality", level, NULL))
    return NULL;
  return g_bytes_new_take (g_realloc (jpeg, size), size);
}
