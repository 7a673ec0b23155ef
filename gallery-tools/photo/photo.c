#include "gallery-tools/photo/photo.h"

#include <gio/gio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "gallery-tools/photo/jpeg.h"
#include "gallery-tools/photo/module.h"
#include "gallery-tools/photo/netpbm.h"
#include "gallery-tools/photo/tags.h"

/* The largest picture, uncompressed, in four channels of 16 bits. */
#define MAX_FILE_SIZE ((guint64) SRCIRLS_MAX_PICTURE_PIXELS * 8)

/* A picture before it is decoded. */
typedef struct {
  const gchar *name;
  GBytes *bytes;
  const guint8 *data;
  gsize size;
  gint64 max_pixels;

  /* From examine (). */
  gboolean is_netpbm;
  SrcirlsNetpbm netpbm;
  SrcirlsPhotoKind kind; /* of any other */
} Encoded;

gboolean
srcirls_photo_can_load (SrcirlsPhotoKind kind, GError **error)
{
  return srcirls_decoder_get (kind, error) != NULL;
}

static GBytes *
read_start (const SrcirlsFile *file, GError **error)
{
  return srcirls_file_load (
      file, 0, MIN (file->size, SRCIRLS_PHOTO_SNIFF_SIZE), error);
}

static gchar *
guess_type (GBytes *bytes)
{
  return g_content_type_guess (NULL, g_bytes_get_data (bytes, NULL),
      MIN (g_bytes_get_size (bytes), SRCIRLS_PHOTO_SNIFF_SIZE), NULL);
}

gchar *
srcirls_sniff_type (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);
  g_autoptr (GBytes) start = file ? read_start (file, error) : NULL;

  return start ? guess_type (start) : NULL;
}

static gboolean
check_size (const Encoded *file, gint width, gint height, GError **error)
{
  return (MAX (width, height) <= SRCIRLS_MAX_PICTURE_SIDE &&
             (gint64) width * height <= file->max_pixels) ||
      srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
          "%s: at %dx%d the picture is past the limit of %d pixels a side and "
          "%d megapixels",
          file->name, width, height, SRCIRLS_MAX_PICTURE_SIDE,
          (gint) (file->max_pixels / 1000000));
}

static gpointer
refuse (
    const Encoded *file, SrcirlsError code, const gchar *cause, GError **error)
{
  g_set_error (error, SRCIRLS_ERROR, code, "%s: %s", file->name, cause);
  return NULL;
}

static gpointer
refuse_damaged (const Encoded *file, GError **error)
{
  return refuse (file, SRCIRLS_ERROR_DAMAGED,
      "the picture cannot be decoded: it is damaged, truncated, or a rare form "
      "of its format",
      error);
}

static gpointer
refuse_truncated (const Encoded *file, GError **error)
{
  return refuse (
      file, SRCIRLS_ERROR_DAMAGED, "the picture is truncated", error);
}

static gpointer
refuse_raw (const Encoded *file, GError **error)
{
  return refuse (file, SRCIRLS_ERROR_UNSUPPORTED,
      "it is a camera's raw file, or starts with a thumbnail; export it as "
      "JPEG",
      error);
}

/* Says what a file is that we do not read. */
static void
refuse_other (const Encoded *file, GError **error)
{
  g_autofree gchar *type = guess_type (file->bytes);

  if (file->size == 0)
    refuse (file, SRCIRLS_ERROR_INVALID, "the file is empty", error);
  else if (g_content_type_is_a (type, "image/x-dcraw"))
    refuse_raw (file, error);
  else if (g_str_equal (type, "image/gif"))
    refuse (file, SRCIRLS_ERROR_INVALID, "it is a GIF, which counts as video",
        error);
  else if (g_str_has_prefix (type, "image/") &&
      !g_str_has_prefix (type, "image/svg"))
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: pictures of the type %s are not read; convert it to JPEG",
        file->name, type);
  else
    refuse (file, SRCIRLS_ERROR_INVALID, "it is not a picture", error);
}

/* Finds the kind of @file, and refuses what its first bytes show to be wrong.
 */
static gboolean
examine (Encoded *file, GError **error)
{
  gint width, height;

  file->is_netpbm =
      srcirls_netpbm_parse (file->data, file->size, &file->netpbm);
  if (file->is_netpbm)
    return check_size (file, file->netpbm.width, file->netpbm.height, error);
  if (srcirls_photo_is_raw (file->data, file->size)) {
    refuse_raw (file, error);
    return FALSE;
  }
  if (!srcirls_photo_kind_find (file->data, file->size, &file->kind)) {
    refuse_other (file, error);
    return FALSE;
  }
  if (file->kind != SRCIRLS_PHOTO_BMP)
    return TRUE;

  /* libvips has ImageMagick decode a whole BMP file to learn its size. */
  if (srcirls_bmp_measure (file->data, file->size, &width, &height))
    return check_size (file, width, height, error);
  refuse_damaged (file, error);
  return FALSE;
}

static SrcirlsLuma
luma_of (
    const guint8 *pixels, gint width, gint height, gint channels, gint stride)
{
  return srcirls_luma_from_pixels (
      channels == 1 ? GST_VIDEO_FORMAT_GRAY8 : GST_VIDEO_FORMAT_RGB, pixels,
      width, height, stride);
}

/* Takes over @pixels. */
static SrcirlsPhoto *
photo_new (GBytes *pixels, gint width, gint height, gint channels)
{
  SrcirlsPhoto *photo = g_new (SrcirlsPhoto, 1);

  photo->pixels = pixels;
  photo->channels = channels;
  photo->luma = luma_of (g_bytes_get_data (pixels, NULL), width, height,
      channels, width * channels);
  return photo;
}

static SrcirlsPhoto *
load_netpbm (const Encoded *file, GError **error)
{
  const SrcirlsNetpbm *header = &file->netpbm;
  GBytes *pixels = srcirls_netpbm_read (file->bytes, header);

  return pixels
      ? photo_new (pixels, header->width, header->height, header->channels)
      : refuse_truncated (file, error);
}

static SrcirlsPhoto *
load_with_vips (const Encoded *file, GError **error)
{
  const SrcirlsDecoder *decoder = srcirls_decoder_get (file->kind, error);

  if (!decoder) {
    g_prefix_error (error, "%s: ", file->name);
    return NULL;
  }

  SrcirlsDecodeRequest request = {
    .loader = srcirls_photo_kind_loader (file->kind),
    .file = file->bytes,
    .max_pixels = file->max_pixels,
    .orientation = file->kind == SRCIRLS_PHOTO_PNG
        ? srcirls_png_orientation (file->data, file->size)
        : 0,
  };
  SrcirlsDecoded out = { 0 };
  SrcirlsDecodeResult result = decoder->decode (&request, &out);

  /* With a width, the size is known to be within the limits. */
  if (result == SRCIRLS_DECODE_DAMAGED && file->kind == SRCIRLS_PHOTO_JPEG &&
      out.width > 0) {
    if (!srcirls_jpeg_has_all_pixels (file->data, file->size))
      return refuse_truncated (file, error);
    request.may_end_early = TRUE;
    result = decoder->decode (&request, &out);
  }

  switch (result) {
    case SRCIRLS_DECODE_DONE:
      return photo_new (g_bytes_new_take (out.pixels,
                            (gsize) out.width * out.height * out.channels),
          out.width, out.height, out.channels);
    case SRCIRLS_DECODE_TOO_LARGE:
      check_size (file, out.width, out.height, error);
      return NULL;
    case SRCIRLS_DECODE_NO_MEMORY:
      return refuse (file, SRCIRLS_ERROR_FAILED,
          "there is not enough memory for the picture", error);
    default:
      return refuse_damaged (file, error);
  }
}

static Encoded
encoded_from (const gchar *name, GBytes *bytes, gint64 max_pixels)
{
  return (Encoded){ .name = name,
    .bytes = bytes,
    .data = g_bytes_get_data (bytes, NULL),
    .size = g_bytes_get_size (bytes),
    .max_pixels = max_pixels };
}

SrcirlsPhoto *
srcirls_photo_decode (
    const gchar *name, GBytes *bytes, gint64 max_pixels, GError **error)
{
  Encoded file = encoded_from (name, bytes, max_pixels);

  if (!examine (&file, error))
    return NULL;
  return file.is_netpbm ? load_netpbm (&file, error)
                        : load_with_vips (&file, error);
}

SrcirlsPhoto *
srcirls_photo_load (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);
  g_autoptr (GBytes) start = file ? read_start (file, error) : NULL;

  if (!start)
    return NULL;

  Encoded encoded = encoded_from (path, start, SRCIRLS_MAX_PICTURE_PIXELS);

  /* Before a whole film is read in. */
  if (!examine (&encoded, error))
    return NULL;
  if (file->size > MAX_FILE_SIZE)
    return refuse (&encoded, SRCIRLS_ERROR_LIMIT,
        "the file is past the limit of 2 GB for a picture", error);

  g_autoptr (GBytes) bytes = srcirls_file_load (file, 0, file->size, error);

  return bytes ? srcirls_photo_decode (path, bytes, encoded.max_pixels, error)
               : NULL;
}

SrcirlsLuma
srcirls_photo_cut (const SrcirlsPhoto *photo, GstVideoRectangle part)
{
  gsize channels = photo->channels, stride = photo->luma.width * channels;
  const guint8 *pixels = g_bytes_get_data (photo->pixels, NULL);

  return luma_of (pixels + part.y * stride + part.x * channels, part.w, part.h,
      photo->channels, (gint) stride);
}

void
srcirls_photo_free (SrcirlsPhoto *photo)
{
  g_bytes_unref (photo->pixels);
  g_free (photo);
}
