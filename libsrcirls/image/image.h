/* A grey picture that owns its pixels: 8 bits, full range, rows unpadded. */
#pragma once

#include <glib.h>

typedef struct {
  gint width, height;
  guint8 *pixels;
} SrcirlsImage;

/* The pixels are not initialised. */
SrcirlsImage *srcirls_image_new (gint width, gint height);
void srcirls_image_free (SrcirlsImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsImage, srcirls_image_free)
