#include "photo/photo.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "photo/jpeg.h"
#include "photo/structure.h"

#define SNIFF_SIZE 4096

/* The largest picture, uncompressed, in four channels of 16 bits. */
#define MAX_FILE_SIZE ((guint64) SRCIRLS_MAX_PICTURE_PIXELS * 8)

/* What shows through a transparent picture, as in most viewers. */
#define BACKGROUND 0xffffff

const SrcirlsPhotoKind srcirls_photo_kinds[] = {
  { "JPEG", "image/jpeg", "libgdk-pixbuf-2.0-0" },
  { "PNG", "image/png", "libgdk-pixbuf-2.0-0" },
  { "TIFF", "image/tiff", "libgdk-pixbuf-2.0-0" },
  { "BMP", "image/bmp", "libgdk-pixbuf-2.0-0" },
  { "WebP", "image/webp", "webp-pixbuf-loader" },
  { "HEIC", "image/heif", "heif-gdk-pixbuf" },
  { NULL },
};

typedef struct {
  gint width, height;
} Size;

/* A picture before it is decoded. */
typedef struct {
  const gchar *name;
  GBytes *bytes;
  const guint8 *data;
  gsize size;
  gint64 max_pixels;
} Encoded;

gboolean
srcirls_photo_can_load (const gchar *mime_type)
{
  g_autoptr (GSList) formats = gdk_pixbuf_get_formats ();

  for (const GSList *format = formats; format; format = format->next) {
    g_auto (GStrv) types = gdk_pixbuf_format_get_mime_types (format->data);

    if (g_strv_contains ((const gchar *const *) types, mime_type))
      return TRUE;
  }
  return FALSE;
}

static GBytes *
read_start (const SrcirlsFile *file, GError **error)
{
  return srcirls_file_load (file, 0, MIN (file->size, SNIFF_SIZE), error);
}

static gchar *
guess_type (GBytes *bytes)
{
  return g_content_type_guess (NULL, g_bytes_get_data (bytes, NULL),
      MIN (g_bytes_get_size (bytes), SNIFF_SIZE), NULL);
}

gchar *
srcirls_sniff_type (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);
  g_autoptr (GBytes) start = file ? read_start (file, error) : NULL;

  return start ? guess_type (start) : NULL;
}

static gboolean
check_size (const gchar *name, Size size, gint64 max_pixels, GError **error)
{
  return (MAX (size.width, size.height) <= SRCIRLS_MAX_PICTURE_SIDE &&
             (gint64) size.width * size.height <= max_pixels) ||
      srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
          "%s: at %dx%d the picture is past the limit of %d pixels a side and "
          "%d megapixels",
          name, size.width, size.height, SRCIRLS_MAX_PICTURE_SIDE,
          (gint) (max_pixels / 1000000));
}

gboolean
srcirls_check_picture_size (
    const gchar *name, gint width, gint height, GError **error)
{
  return check_size (
      name, (Size){ width, height }, SRCIRLS_MAX_PICTURE_PIXELS, error);
}

static gpointer
refuse (
    const Encoded *file, SrcirlsError code, const gchar *cause, GError **error)
{
  g_set_error (error, SRCIRLS_ERROR, code, "%s: %s", file->name, cause);
  return NULL;
}

static gpointer
refuse_truncated (const Encoded *file, GError **error)
{
  return refuse (
      file, SRCIRLS_ERROR_DAMAGED, "the picture is truncated", error);
}

/* Takes over @pixels. */
static SrcirlsPhoto *
photo_new (GBytes *pixels, GstVideoFormat format, Size size, gint stride)
{
  SrcirlsPhoto *photo = g_new (SrcirlsPhoto, 1);

  photo->pixels = pixels;
  photo->luma = srcirls_luma_from_pixels (
      format, g_bytes_get_data (pixels, NULL), size.width, size.height, stride);
  return photo;
}

/* The form of the research data sets, whose pixels can be used as they lie. */
static SrcirlsPhoto *
load_pgm (const Encoded *file, const SrcirlsNetpbm *pgm)
{
  return photo_new (g_bytes_new_from_bytes (
                        file->bytes, pgm->offset, file->size - pgm->offset),
      GST_VIDEO_FORMAT_GRAY8, (Size){ pgm->width, pgm->height }, pgm->width);
}

typedef struct {
  const Encoded *file;
  GError *too_large;
} SizeGuard;

/* A size of nothing stops the loader before it allocates. */
static void
guard_size (GdkPixbufLoader *loader, gint width, gint height, SizeGuard *guard)
{
  if (guard->too_large ||
      !check_size (guard->file->name, (Size){ width, height },
          guard->file->max_pixels, &guard->too_large))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static gpointer
refuse_undecoded (
    const Encoded *file, const gchar *type, const GError *cause, GError **error)
{
  g_autofree gchar *text = NULL;

  if (srcirls_photo_can_load (type)) {
    text = g_strconcat ("the picture cannot be decoded: ",
        cause ? cause->message : "it is damaged or truncated", NULL);
    return refuse (file, SRCIRLS_ERROR_DAMAGED, text, error);
  }

  const SrcirlsPhotoKind *kind = srcirls_photo_kinds;
  while (kind->name && !g_content_type_equals (kind->mime_type, type))
    kind++;
  text = g_strdup_printf ("no loader for %s is installed; %s %s", type,
      kind->name ? "install the package" : "convert it to",
      kind->name ? kind->package : "JPEG");
  return refuse (file, SRCIRLS_ERROR_UNSUPPORTED, text, error);
}

static GdkPixbuf *
decode (const Encoded *file, const gchar *type, GError **error)
{
  gboolean lacks_end = g_content_type_equals (type, "image/jpeg") &&
      !srcirls_jpeg_has_end_marker (file->data, file->size);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GdkPixbufLoader) loader =
      gdk_pixbuf_loader_new_with_mime_type (type, &cause);
  if (!loader)
    return refuse_undecoded (file, type, cause, error);

  SizeGuard guard = { file, NULL };
  g_signal_connect (loader, "size-prepared", G_CALLBACK (guard_size), &guard);

  /* A write that fails closes the loader. */
  GdkPixbuf *pixbuf =
      gdk_pixbuf_loader_write_bytes (loader, file->bytes, &cause) &&
          (!lacks_end ||
              gdk_pixbuf_loader_write (loader,
                  (const guchar *) SRCIRLS_JPEG_END_MARKER,
                  strlen (SRCIRLS_JPEG_END_MARKER), &cause)) &&
          gdk_pixbuf_loader_close (loader, &cause)
      ? gdk_pixbuf_loader_get_pixbuf (loader)
      : NULL;
  if (guard.too_large) {
    g_propagate_error (error, guard.too_large);
    return NULL;
  }
  if (lacks_end &&
      !(pixbuf && srcirls_jpeg_has_all_pixels (file->data, file->size)))
    return refuse_truncated (file, error);
  return pixbuf ? g_object_ref (pixbuf)
                : refuse_undecoded (file, type, cause, error);
}

/* Takes over @pixbuf. Returns NULL if memory is short. */
static GdkPixbuf *
make_upright_and_opaque (GdkPixbuf *pixbuf)
{
  g_autoptr (GdkPixbuf) upright =
      gdk_pixbuf_apply_embedded_orientation (pixbuf);

  g_object_unref (pixbuf);
  if (!upright || !gdk_pixbuf_get_has_alpha (upright))
    return g_steal_pointer (&upright);
  return gdk_pixbuf_composite_color_simple (upright,
      gdk_pixbuf_get_width (upright), gdk_pixbuf_get_height (upright),
      GDK_INTERP_NEAREST, G_MAXUINT8, 1, BACKGROUND, BACKGROUND);
}

static SrcirlsPhoto *
load_with_pixbuf (const Encoded *file, GError **error)
{
  g_autofree gchar *type = guess_type (file->bytes);
  GdkPixbuf *pixbuf = decode (file, type, error);

  if (!pixbuf)
    return NULL;

  /* gdk-pixbuf reads the orientation only of JPEG and TIFF. */
  guint orientation = srcirls_picture_orientation (file->data, file->size);

  if (orientation > 1 && orientation <= 8)
    gdk_pixbuf_set_option (
        pixbuf, "orientation", (gchar[]){ (gchar) ('0' + orientation), 0 });
  pixbuf = make_upright_and_opaque (pixbuf);
  if (!pixbuf)
    return refuse (file, SRCIRLS_ERROR_FAILED,
        "there is not enough memory for the picture", error);
  return photo_new (
      g_bytes_new_with_free_func (gdk_pixbuf_read_pixels (pixbuf),
          gdk_pixbuf_get_byte_length (pixbuf), g_object_unref, pixbuf),
      gdk_pixbuf_get_has_alpha (pixbuf) ? GST_VIDEO_FORMAT_RGBx
                                        : GST_VIDEO_FORMAT_RGB,
      (Size){ gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf) },
      gdk_pixbuf_get_rowstride (pixbuf));
}

/* What the first bytes of @file show to be wrong with it. */
static gboolean
check_start (const Encoded *file, GError **error)
{
  SrcirlsNetpbm netpbm;

  if (srcirls_netpbm_parse (file->data, file->size, &netpbm))
    return check_size (file->name, (Size){ netpbm.width, netpbm.height },
        file->max_pixels, error);

  g_autofree gchar *type = guess_type (file->bytes);

  if (file->size == 0)
    refuse (file, SRCIRLS_ERROR_INVALID, "the file is empty", error);
  else if (g_content_type_is_a (type, "image/x-dcraw") ||
      srcirls_picture_is_raw (file->data, file->size))
    refuse (file, SRCIRLS_ERROR_UNSUPPORTED,
        "it is a camera's raw file, or starts with a thumbnail; export it as "
        "JPEG",
        error);
  /* A drawing is no photo, and may refer to other files. */
  else if (!g_str_has_prefix (type, "image/") ||
      g_str_has_prefix (type, "image/svg"))
    refuse (file, SRCIRLS_ERROR_INVALID, "it is not a picture", error);
  else
    return TRUE;
  return FALSE;
}

static Encoded
encoded_from (const gchar *name, GBytes *bytes, gint64 max_pixels)
{
  return (Encoded){ name, bytes, g_bytes_get_data (bytes, NULL),
    g_bytes_get_size (bytes), max_pixels };
}

static gboolean
is_plain_pgm (const Encoded *file, SrcirlsNetpbm *header)
{
  return srcirls_netpbm_parse (file->data, file->size, header) &&
      !header->as_text && header->channels == 1 && header->white == G_MAXUINT8;
}

SrcirlsPhoto *
srcirls_photo_decode (
    const gchar *name, GBytes *bytes, gint64 max_pixels, GError **error)
{
  Encoded file = encoded_from (name, bytes, max_pixels);
  SrcirlsNetpbm pgm;

  if (!check_start (&file, error))
    return NULL;
  if (srcirls_picture_is_truncated (file.data, file.size))
    return refuse_truncated (&file, error);
  return is_plain_pgm (&file, &pgm) ? load_pgm (&file, &pgm)
                                    : load_with_pixbuf (&file, error);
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
  if (!check_start (&encoded, error))
    return NULL;
  if (file->size > MAX_FILE_SIZE)
    return refuse (&encoded, SRCIRLS_ERROR_LIMIT,
        "the file is past the limit of 2 GB for a picture", error);

  g_autoptr (GBytes) bytes = srcirls_file_load (file, 0, file->size, error);

  return bytes ? srcirls_photo_decode (path, bytes, encoded.max_pixels, error)
               : NULL;
}

void
srcirls_photo_free (SrcirlsPhoto *photo)
{
  g_bytes_unref (photo->pixels);
  g_free (photo);
}
