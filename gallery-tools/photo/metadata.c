#include "gallery-tools/photo/metadata.h"

#include <string.h>

#include "base/file.h"
#include "gallery-tools/photo/module.h"
#include "gallery-tools/photo/netpbm.h"
#include "gallery-tools/photo/tags.h"

/* EXIF's orientations from 5 up swap width and height. */
#define FIRST_SIDEWAYS 5
#define LAST_ORIENTATION 8

/* Returns FALSE for what libvips is not to read, and then sets @is_netpbm. */
static gboolean
find_kind (const SrcirlsFile *file, SrcirlsPhotoKind *kind, gboolean *is_netpbm)
{
  guint8 start[SRCIRLS_PHOTO_SNIFF_SIZE];
  gsize size = file ? MIN (file->size, sizeof start) : 0;

  if (size == 0 || !srcirls_file_read (file, 0, start, size, NULL) ||
      srcirls_photo_is_raw (start, size))
    return FALSE;
  *is_netpbm = srcirls_netpbm_parse (start, size, &(SrcirlsNetpbm){ 0 });
  return srcirls_photo_kind_find (start, size, kind);
}

gboolean
srcirls_is_photo_file (const gchar *path)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);
  SrcirlsPhotoKind kind;
  gboolean is_netpbm = FALSE;

  return find_kind (file, &kind, &is_netpbm) || is_netpbm;
}

void
srcirls_photo_read_header (const gchar *path, SrcirlsPhotoHeader *header)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);
  SrcirlsPhotoKind kind;

  if (!find_kind (file, &kind, &(gboolean){ FALSE }) ||
      kind == SRCIRLS_PHOTO_BMP)
    return;

  const SrcirlsDecoder *decoder = srcirls_decoder_get (kind, NULL);
  if (decoder)
    decoder->read_header (srcirls_photo_kind_loader (kind), file->fd, header);

  /* libvips turns a HEIC as it loads it, and so reports it as upright. */
  gint turn = kind == SRCIRLS_PHOTO_HEIC && header->exif
      ? srcirls_exif_orientation (header->exif)
      : 0;
  if (turn > 1 && turn <= LAST_ORIENTATION) {
    gint width = header->width;

    header->orientation = turn;
    header->width = turn >= FIRST_SIDEWAYS ? header->height : width;
    header->height = turn >= FIRST_SIDEWAYS ? width : header->height;
  }
}

void
srcirls_photo_header_clear (SrcirlsPhotoHeader *header)
{
  g_bytes_unref (header->xmp);
  g_bytes_unref (header->exif);
  g_free (header->date);
}

gint64
srcirls_photo_header_get_date (const SrcirlsPhotoHeader *header)
{
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();
  g_autofree gchar *text = g_strdup (header->date);

  /* From "2019:07:04 18:30:00". */
  if (!text || strlen (text) < strlen ("2019:07:04"))
    return 0;
  text[strlen ("2019")] = text[strlen ("2019:07")] = '-';

  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (text, local);
  return date ? g_date_time_to_unix (date) : 0;
}

SrcirlsAffine
srcirls_photo_header_to_upright (const SrcirlsPhotoHeader *header)
{
  static const SrcirlsAffine maps[LAST_ORIENTATION] = {
    { 1, 0, 0, 0, 1, 0 },
    { -1, 0, 1, 0, 1, 0 },
    { -1, 0, 1, 0, -1, 1 },
    { 1, 0, 0, 0, -1, 1 },
    { 0, 1, 0, 1, 0, 0 },
    { 0, -1, 1, 1, 0, 0 },
    { 0, -1, 1, -1, 0, 1 },
    { 0, 1, 0, -1, 0, 1 },
  };

  return maps[CLAMP (header->orientation, 1, LAST_ORIENTATION) - 1];
}

/* Some programs draw on the upright picture, and state its size. */
static gboolean
is_drawn_upright (const SrcirlsXmp *xmp, const SrcirlsPhotoHeader *header)
{
  gint width, height;

  srcirls_xmp_get_size (xmp, &width, &height);
  return header->orientation >= FIRST_SIDEWAYS && width != height &&
      width == header->height && height == header->width;
}

/* Returns whether a user made any of them. */
static gboolean
append_faces (
    GArray *faces, const SrcirlsXmp *xmp, const SrcirlsPhotoHeader *header)
{
  g_autoptr (GArray) tags = srcirls_xmp_get_faces (xmp);
  gboolean by_user = FALSE;

  for (guint i = 0; i < tags->len; i++) {
    SrcirlsFaceTag tag = g_array_index (tags, SrcirlsFaceTag, i);

    tag.name = g_strdup (tag.name);
    if (!is_drawn_upright (xmp, header))
      tag.box = srcirls_affine_apply_box (
          srcirls_photo_header_to_upright (header), tag.box);
    g_array_append_val (faces, tag);
    by_user |= !tag.is_guess;
  }
  return by_user;
}

GArray *
srcirls_photo_read_faces (const gchar *path, GError **error)
{
  g_autoptr (GArray) faces = srcirls_face_tags_new ();
  g_auto (SrcirlsPhotoHeader) header = { 0 };
  g_auto (GStrv) sidecars = srcirls_xmp_find_sidecars (path);

  srcirls_photo_read_header (path, &header);
  for (gchar **sidecar = sidecars; *sidecar; sidecar++) {
    g_autoptr (SrcirlsXmp) beside = srcirls_xmp_load (*sidecar, error);

    if (!beside)
      return NULL;
    if (!srcirls_xmp_is_copy (beside) && append_faces (faces, beside, &header))
      return g_steal_pointer (&faces);
  }
  if (!header.xmp)
    return g_steal_pointer (&faces);

  g_autoptr (SrcirlsXmp) inside = srcirls_xmp_parse (path, header.xmp, error);
  if (!inside)
    return NULL;
  append_faces (faces, inside, &header);
  return g_steal_pointer (&faces);
}
