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

/* The share of the head that the scene shows. The box of a face that the edge
 * cuts off is cut too, so it is no measure by itself. */
static gfloat
wholeness (const SrcirlsLuma *luma, SrcirlsBox face)
{
  gfloat side = 1.4F * MAX (face.width, face.height);
  SrcirlsBox head = srcirls_box_around (srcirls_box_centre (face), side, side);

  return srcirls_box_area (
             srcirls_box_intersect (head, srcirls_luma_bounds (luma))) /
      srcirls_box_area (head);
}

/* 1 with the nose midway between the eyes, and a half with it below one. */
static gfloat
frontality (const SrcirlsPoint *landmarks)
{
  SrcirlsPoint left = landmarks[0], right = landmarks[1], nose = landmarks[2];
  gfloat across = right.x - left.x, down = right.y - left.y;
  gfloat along = ((nose.x - left.x) * across + (nose.y - left.y) * down) /
      fmaxf (across * across + down * down, 1);
  gfloat turn = 2 * along - 1;

  return 1 / (1 + turn * turn);
}

gfloat
srcirls_portrait_rank_in (const SrcirlsLuma *luma, const SrcirlsView *view)
{
  const SrcirlsDetection *face = &view->detection;
  /* Width matters until the face fills the aligned crop. */
  gfloat detail = MIN (face->box.width / SRCIRLS_ALIGNED_SIDE, 1);
  gfloat merit = view->strength * face->confidence * powf (detail, 0.25F);

  if (face->has_landmarks)
    merit *=
        frontality (face->landmarks) * powf (wholeness (luma, face->box), 4);
  return srcirls_view_flaw (view) ? -1 / (1 + merit) : merit;
}
