/* A photo from a file, upright and opaque. Its kind is told by its content,
 * never by its name. Of an animation, only the first frame is read. Any number
 * of threads may load at once. */
#pragma once

#include "gallery-tools/photo/kinds.h"
#include "image/luma.h"

typedef struct {
  SrcirlsLuma luma;

  /*< private >*/
  GBytes *pixels;
  gint channels;
} SrcirlsPhoto;

/* Errors start with @path. SRCIRLS_ERROR_INVALID says that the file is no
 * picture at all, which is found without reading it through. */
SrcirlsPhoto *srcirls_photo_load (const gchar *path, GError **error);

/* The same for a file's @bytes, with errors that start with @name. A picture of
 * more than @max_pixels is refused before it is decoded. */
SrcirlsPhoto *srcirls_photo_decode (
    const gchar *name, GBytes *bytes, gint64 max_pixels, GError **error);
void srcirls_photo_free (SrcirlsPhoto *photo);

/* A @part that lies within the photo, as a scene of its own. */
SrcirlsLuma srcirls_photo_cut (
    const SrcirlsPhoto *photo, GstVideoRectangle part);

/* The MIME type of a file, by its first bytes alone. */
gchar *srcirls_sniff_type (const gchar *path, GError **error);

/* Fails, and says why, if the installed libvips cannot read that kind. */
gboolean srcirls_photo_can_load (SrcirlsPhotoKind kind, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsPhoto, srcirls_photo_free)
