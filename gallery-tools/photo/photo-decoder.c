#include "gallery-tools/photo/photo-decoder.h"

#include <vips/vips.h>

#include "base/limits.h"

/* Rows decoded at a time, so that only the result is ever whole in memory. */
#define STRIP_HEIGHT 64

/* Names for g_autoptr (), which libvips 8.14 does not support. */
typedef VipsImage Image;
typedef VipsRegion Region;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Image, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Region, g_object_unref)

static gboolean
has_loader (const gchar *loader)
{
  return vips_type_find ("VipsOperation", loader) != 0;
}

static GBytes *
copy_blob (VipsImage *image, const gchar *field)
{
  const void *data;
  gsize size;

  return vips_image_get_blob (image, field, &data, &size)
      ? NULL
      : g_bytes_new (data, size);
}

/* In a HEIC, libvips does not recognise XMP that has its usual wrapper, and
 * passes it on as one of the file's blocks of other data. */
static GBytes *
copy_xmp (VipsImage *image)
{
  static const gchar wrapper[] = "<?xpacket";
  g_auto (GStrv) fields = vips_image_get_fields (image);

  for (gchar **field = fields; *field; field++) {
    g_autoptr (GBytes) block = g_str_has_prefix (*field, "heif-mime-")
        ? copy_blob (image, *field)
        : NULL;

    if (block && g_bytes_get_size (block) >= sizeof wrapper &&
        memcmp (g_bytes_get_data (block, NULL), wrapper, strlen (wrapper)) == 0)
      return g_steal_pointer (&block);
  }
  return copy_blob (image, VIPS_META_XMP_NAME);
}

/* libvips follows an EXIF value with a remark in brackets. */
static gchar *
copy_exif_text (VipsImage *image, const gchar *field)
{
  const gchar *text = "";

  vips_image_get_string (image, field, &text);
  return g_strstrip (g_strndup (text, strcspn (text, "(")));
}

static void
read_header (const gchar *loader, gint fd, SrcirlsPhotoHeader *header)
{
  g_autofree gchar *operation = g_strconcat (loader, "_source", NULL);
  VipsSource *source = vips_source_new_from_descriptor (fd);
  g_autoptr (Image) image = NULL;

  if (source && vips_call (operation, source, &image, NULL) == 0) {
    g_autofree gchar *time =
        copy_exif_text (image, "exif-ifd2-DateTimeOriginal");
    g_autofree gchar *zone =
        copy_exif_text (image, "exif-ifd2-OffsetTimeOriginal");

    *header = (SrcirlsPhotoHeader){
      .width = image->Xsize,
      .height = image->Ysize,
      .orientation = vips_image_get_orientation (image),
      .xmp = copy_xmp (image),
      .exif = copy_blob (image, VIPS_META_EXIF_NAME),
      .date = g_strconcat (time, zone[0] == ':' ? "" : zone, NULL),
    };
  }
  g_clear_object (&source);
}

/* Reads the header alone. Without "memory", libvips would decode a large photo
 * into the temporary folder. */
static VipsImage *
open_image (const SrcirlsDecodeRequest *request)
{
  VipsBlob *blob = vips_blob_new (NULL, g_bytes_get_data (request->file, NULL),
      g_bytes_get_size (request->file));
  g_autofree gchar *operation = g_strconcat (request->loader, "_buffer", NULL);
  VipsImage *image = NULL;
  gint failed = vips_call (operation, blob, &image, "access",
      VIPS_ACCESS_SEQUENTIAL, "memory", TRUE, "fail_on",
      request->may_end_early ? VIPS_FAIL_ON_NONE : VIPS_FAIL_ON_TRUNCATED,
      NULL);

  vips_area_unref (VIPS_AREA (blob));
  return failed ? NULL : image;
}

/* @image as 8-bit grey or sRGB, on white as most viewers show it; or NULL. */
static VipsImage *
make_plain (VipsImage *image)
{
  VipsInterpretation space = vips_image_guess_interpretation (image);
  gboolean is_grey =
      space == VIPS_INTERPRETATION_B_W || space == VIPS_INTERPRETATION_GREY16;
  VipsInterpretation wanted =
      is_grey ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
  gint channels = is_grey ? 1 : 3;

  if (space == wanted && image->Bands == channels &&
      image->BandFmt == VIPS_FORMAT_UCHAR)
    return g_object_ref (image);

  /* Only scRGB says which fraction is white. */
  if (vips_band_format_isfloat (image->BandFmt) &&
      image->Type != VIPS_INTERPRETATION_scRGB)
    return NULL;

  g_autoptr (Image) converted = NULL, opaque = NULL, colours = NULL;
  VipsImage *plain = NULL;
  VipsArrayDouble *white = vips_array_double_newv (1, (gdouble) G_MAXUINT8);
  gboolean failed = vips_colourspace (image, &converted, wanted, NULL) ||
      (converted->Bands == channels + 1
              ? vips_flatten (converted, &opaque, "background", white, NULL)
              : vips_copy (converted, &opaque, NULL)) ||
      vips_extract_band (opaque, &colours, 0, "n", channels, NULL) ||
      vips_cast_uchar (colours, &plain, NULL);

  vips_area_unref (VIPS_AREA (white));
  return failed ? NULL : plain;
}

/* In the calling thread: the tools have their own pool of workers. */
static SrcirlsDecodeResult
read_pixels (VipsImage *image, SrcirlsDecoded *decoded)
{
  gsize stride = VIPS_IMAGE_SIZEOF_LINE (image);
  g_autofree guint8 *pixels = g_try_malloc_n (image->Ysize, stride);
  g_autoptr (Region) region = vips_region_new (image);

  if (!pixels || !region)
    return SRCIRLS_DECODE_NO_MEMORY;
  for (gint top = 0; top < image->Ysize; top += STRIP_HEIGHT) {
    VipsRect strip = { 0, top, image->Xsize,
      MIN (STRIP_HEIGHT, image->Ysize - top) };

    if (vips_region_prepare (region, &strip))
      return SRCIRLS_DECODE_DAMAGED;
    for (gint y = top; y < VIPS_RECT_BOTTOM (&strip); y++)
      memcpy (pixels + y * stride, VIPS_REGION_ADDR (region, 0, y), stride);
  }
  *decoded = (SrcirlsDecoded){ image->Xsize, image->Ysize, image->Bands,
    g_steal_pointer (&pixels) };
  return SRCIRLS_DECODE_DONE;
}

/* Replaces @decoded with what the EXIF @orientation makes of it. */
static SrcirlsDecodeResult
turn_upright (SrcirlsDecoded *decoded, gint orientation)
{
  g_autofree guint8 *pixels = g_steal_pointer (&decoded->pixels);
  g_autoptr (Image) stored = vips_image_new_from_memory (pixels,
      (gsize) decoded->width * decoded->height * decoded->channels,
      decoded->width, decoded->height, decoded->channels, VIPS_FORMAT_UCHAR);
  g_autoptr (Image) upright = NULL;

  if (!stored)
    return SRCIRLS_DECODE_NO_MEMORY;
  vips_image_set_int (stored, VIPS_META_ORIENTATION, orientation);
  return vips_autorot (stored, &upright, NULL) ? SRCIRLS_DECODE_NO_MEMORY
                                               : read_pixels (upright, decoded);
}

static SrcirlsDecodeResult
decode (const SrcirlsDecodeRequest *request, SrcirlsDecoded *decoded)
{
  g_autoptr (Image) image = open_image (request);

  if (!image)
    return SRCIRLS_DECODE_DAMAGED;
  *decoded = (SrcirlsDecoded){ .width = image->Xsize, .height = image->Ysize };
  if (MAX (image->Xsize, image->Ysize) > SRCIRLS_MAX_PICTURE_SIDE ||
      (gint64) image->Xsize * image->Ysize > request->max_pixels)
    return SRCIRLS_DECODE_TOO_LARGE;

  g_autoptr (Image) plain = make_plain (image);
  SrcirlsDecodeResult result =
      plain ? read_pixels (plain, decoded) : SRCIRLS_DECODE_DAMAGED;
  gint orientation = request->orientation ? request->orientation
                                          : vips_image_get_orientation (image);

  return result == SRCIRLS_DECODE_DONE && orientation > 1
      ? turn_upright (decoded, orientation)
      : result;
}

static void
ignore_warning (const gchar *domain, GLogLevelFlags level, const gchar *message,
    gpointer data)
{
}

const SrcirlsDecoder *
srcirls_decoder_start (void)
{
  static const SrcirlsDecoder decoder = { has_loader, read_header, decode };

  /* Its warnings name no file, and its errors go to one buffer that all
   * threads share. So we word our own. */
  g_log_set_handler ("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
  if (VIPS_INIT (PACKAGE_NAME))
    return NULL;
  vips_error_freeze ();
  vips_concurrency_set (1);

  /* The cache would keep photos, and pointers into our callers' memory. */
  vips_cache_set_max (0);
  return &decoder;
}
