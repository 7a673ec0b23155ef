#include "photo/photo.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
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
guess_type (GBytes *start)
{
  return g_content_type_guess (
      NULL, g_bytes_get_data (start, NULL), g_bytes_get_size (start), NULL);
}

gchar *
srcirls_sniff_type (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);
  g_autoptr (GBytes) start = file ? read_start (file, error) : NULL;

  return start ? guess_type (start) : NULL;
}

gboolean
srcirls_check_picture_size (
    const gchar *name, gint width, gint height, GError **error)
{
  return (MAX (width, height) <= SRCIRLS_MAX_PICTURE_SIDE &&
             (gint64) width * height <= SRCIRLS_MAX_PICTURE_PIXELS) ||
      srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
          "%s: at %dx%d the picture is past the limit of %d pixels a side and "
          "%d megapixels",
          name, width, height, SRCIRLS_MAX_PICTURE_SIDE,
          SRCIRLS_MAX_PICTURE_PIXELS / 1000000);
}

static gpointer
refuse (const SrcirlsFile *file, SrcirlsError code, const gchar *cause,
    GError **error)
{
  g_set_error (error, SRCIRLS_ERROR, code, "%s: %s", file->path, cause);
  return NULL;
}

static gpointer
refuse_truncated (const SrcirlsFile *file, GError **error)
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
load_pgm (const SrcirlsFile *file, const SrcirlsNetpbm *pgm, GError **error)
{
  Size size = { pgm->width, pgm->height };
  gsize n_pixels = (gsize) size.width * size.height;

  if (file->size < pgm->offset + n_pixels)
    return refuse_truncated (file, error);

  GBytes *pixels = srcirls_file_load (file, pgm->offset, n_pixels, error);
  return pixels ? photo_new (pixels, GST_VIDEO_FORMAT_GRAY8, size, size.width)
                : NULL;
}

typedef struct {
  const SrcirlsFile *file;
  GError *too_large;
} SizeGuard;

/* A size of nothing stops the loader before it allocates. */
static void
guard_size (GdkPixbufLoader *loader, gint width, gint height, SizeGuard *guard)
{
  if (guard->too_large ||
      !srcirls_check_picture_size (
          guard->file->path, width, height, &guard->too_large))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static gpointer
refuse_undecoded (const SrcirlsFile *file, const gchar *type,
    const GError *cause, GError **error)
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
decode (const SrcirlsFile *file, const gchar *type, GError **error)
{
  g_autoptr (GBytes) bytes = srcirls_file_load (file, 0, file->size, error);

  if (!bytes)
    return NULL;
  if (srcirls_picture_is_truncated (g_bytes_get_data (bytes, NULL), file->size))
    return refuse_truncated (file, error);

  g_autoptr (GError) cause = NULL;
  g_autoptr (GdkPixbufLoader) loader =
      gdk_pixbuf_loader_new_with_mime_type (type, &cause);
  if (!loader)
    return refuse_undecoded (file, type, cause, error);

  SizeGuard guard = { file, NULL };
  g_signal_connect (loader, "size-prepared", G_CALLBACK (guard_size), &guard);

  /* A write that fails closes the loader. */
  GdkPixbuf *pixbuf = gdk_pixbuf_loader_write_bytes (loader, bytes, &cause) &&
          gdk_pixbuf_loader_close (loader, &cause)
      ? gdk_pixbuf_loader_get_pixbuf (loader)
      : NULL;
  if (guard.too_large) {
    g_propagate_error (error, guard.too_large);
    return NULL;
  }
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
load_with_pixbuf (const SrcirlsFile *file, const gchar *type, GError **error)
{
  GdkPixbuf *pixbuf = decode (file, type, error);

  if (!pixbuf)
    return NULL;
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

SrcirlsPhoto *
srcirls_photo_load (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);
  g_autoptr (GBytes) start = file ? read_start (file, error) : NULL;
  SrcirlsNetpbm netpbm;

  if (!start)
    return NULL;
  if (file->size == 0)
    return refuse (file, SRCIRLS_ERROR_INVALID, "the file is empty", error);
  if (srcirls_netpbm_parse (
          g_bytes_get_data (start, NULL), g_bytes_get_size (start), &netpbm)) {
    if (!srcirls_check_picture_size (path, netpbm.width, netpbm.height, error))
      return NULL;
    if (!netpbm.as_text && netpbm.channels == 1 && netpbm.white == G_MAXUINT8)
      return load_pgm (file, &netpbm, error);
  }

  /* A drawing is no photo, and may refer to other files. */
  g_autofree gchar *type = guess_type (start);
  if (!g_str_has_prefix (type, "image/") ||
      g_str_has_prefix (type, "image/svg"))
    return refuse (file, SRCIRLS_ERROR_INVALID, "it is not a picture", error);
  if (file->size > MAX_FILE_SIZE)
    return refuse (file, SRCIRLS_ERROR_LIMIT,
        "the file is past the limit of 2 GB for a picture", error);
  return load_with_pixbuf (file, type, error);
}

void
srcirls_photo_free (SrcirlsPhoto *photo)
{
  g_bytes_unref (photo->pixels);
  g_free (photo);
}
