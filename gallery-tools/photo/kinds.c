#include "base/unaligned.h"

#include "gallery-tools/photo/kinds.h"

#include <gst/gst.h>

static const struct {
  const gchar *name, *loader;
} kinds[SRCIRLS_N_PHOTO_KINDS] = {
  [SRCIRLS_PHOTO_JPEG] = { "JPEG", "jpegload" },
  [SRCIRLS_PHOTO_PNG] = { "PNG", "pngload" },
  [SRCIRLS_PHOTO_WEBP] = { "WebP", "webpload" },
  [SRCIRLS_PHOTO_HEIC] = { "HEIC", "heifload" },
  [SRCIRLS_PHOTO_JPEG_XL] = { "JPEG XL", "jxlload" },
  [SRCIRLS_PHOTO_TIFF] = { "TIFF", "tiffload" },
  [SRCIRLS_PHOTO_BMP] = { "BMP", "magickload" },
};

#define SIGNATURE(kind, bytes)                      \
  {                                                 \
    SRCIRLS_PHOTO_##kind, bytes, sizeof (bytes) - 1 \
  }

/* A dot stands for any byte. */
static const struct {
  SrcirlsPhotoKind kind;
  const gchar *bytes;
  gsize size;
} signatures[] = {
  SIGNATURE (JPEG, "\377\330"),
  SIGNATURE (PNG, "\211PNG\r\n\032\n"),
  SIGNATURE (WEBP, "RIFF....WEBP"),
  SIGNATURE (HEIC, "....ftyphei"),
  SIGNATURE (HEIC, "....ftyphev"),
  SIGNATURE (HEIC, "....ftypmif1"),
  SIGNATURE (HEIC, "....ftypmsf1"),
  SIGNATURE (JPEG_XL, "\377\012"),
  SIGNATURE (JPEG_XL, "\0\0\0\014JXL \r\n\207\n"),
  SIGNATURE (TIFF, "II*\0"),
  SIGNATURE (TIFF, "MM\0*"),
  SIGNATURE (TIFF, "II+\0"),
  SIGNATURE (TIFF, "MM\0+"),
  SIGNATURE (BMP, "BM.............\0\0\0"),
};

/* Offsets in a BMP file. Its oldest header has sizes of 16 bits. */
enum {
  BMP_HEADER_SIZE = 14,
  BMP_WIDTH = 18,
  BMP_OLD_HEIGHT = 20,
  BMP_HEIGHT = 22,
  BMP_COMPRESSION = 30,
  BMP_FIELDS_END = 34,
};

#define BMP_OLD_HEADER_SIZE 12
#define BMP_WRAPPED_JPEG 4
#define BMP_WRAPPED_PNG 5

gboolean
srcirls_photo_kind_find (const guint8 *data, gsize size, SrcirlsPhotoKind *kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++) {
    const guint8 *wanted = (const guint8 *) signatures[i].bytes;
    gsize at = 0;

    while (at < MIN (size, signatures[i].size) &&
        (wanted[at] == '.' || wanted[at] == data[at]))
      at++;
    if (at == signatures[i].size) {
      *kind = signatures[i].kind;
      return TRUE;
    }
  }
  return FALSE;
}

const gchar *
srcirls_photo_kind_name (SrcirlsPhotoKind kind)
{
  return kinds[kind].name;
}

const gchar *
srcirls_photo_kind_loader (SrcirlsPhotoKind kind)
{
  return kinds[kind].loader;
}

/* A height is negative if the top row comes first. */
static gint
read_side (const guint8 *at)
{
  gint64 side = (gint32) GST_READ_UINT32_LE (at);

  return (gint) MIN (ABS (side), G_MAXINT);
}

gboolean
srcirls_bmp_measure (const guint8 *data, gsize size, gint *width, gint *height)
{
  if (size < BMP_FIELDS_END)
    return FALSE;
  if (data[BMP_HEADER_SIZE] == BMP_OLD_HEADER_SIZE) {
    *width = GST_READ_UINT16_LE (data + BMP_WIDTH);
    *height = GST_READ_UINT16_LE (data + BMP_OLD_HEIGHT);
    return TRUE;
  }
  *width = read_side (data + BMP_WIDTH);
  *height = read_side (data + BMP_HEIGHT);
  return data[BMP_COMPRESSION] != BMP_WRAPPED_JPEG &&
      data[BMP_COMPRESSION] != BMP_WRAPPED_PNG;
}
