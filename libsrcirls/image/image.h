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

/* The median of the @count values that @histogram has counted. */
gint srcirls_histogram_median (const gsize *histogram, gsize count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsImage, srcirls_image_free)
