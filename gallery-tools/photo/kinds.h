/* The kinds of photo that libvips may read for us. We choose its loader by a
 * file's first bytes, so its other loaders never see a user's file. */
#pragma once

#include <glib.h>

/* So many first bytes tell what a file is. */
#define SRCIRLS_PHOTO_SNIFF_SIZE 4096

typedef enum {
  SRCIRLS_PHOTO_JPEG,
  SRCIRLS_PHOTO_PNG,
  SRCIRLS_PHOTO_WEBP,
  SRCIRLS_PHOTO_HEIC,
  SRCIRLS_PHOTO_JPEG_XL,
  SRCIRLS_PHOTO_TIFF,
  SRCIRLS_PHOTO_BMP,
  SRCIRLS_N_PHOTO_KINDS,
} SrcirlsPhotoKind;

/* Returns FALSE if the file that starts with @data is none of them. */
gboolean srcirls_photo_kind_find (
    const guint8 *data, gsize size, SrcirlsPhotoKind *kind);

/* As users know it, such as "JPEG XL". */
const gchar *srcirls_photo_kind_name (SrcirlsPhotoKind kind);

/* The loader of libvips for it, such as "jpegload". */
const gchar *srcirls_photo_kind_loader (SrcirlsPhotoKind kind);

/* The size that the header of a BMP file states. Returns FALSE if the header is
 * cut short, or wraps a JPEG or PNG file, which could have any size. */
gboolean srcirls_bmp_measure (
    const guint8 *data, gsize size, gint *width, gint *height);
