/* A photo from a file, upright and opaque. Its kind is told by its content,
 * never by its name. Any number of threads may load at once. */
#pragma once

#include "image/luma.h"

typedef struct {
  SrcirlsLuma luma;

  /*< private >*/
  GBytes *pixels;
} SrcirlsPhoto;

/* Errors start with @path. SRCIRLS_ERROR_INVALID says that the file is no
 * picture at all, which is found without reading it through. */
SrcirlsPhoto *srcirls_photo_load (const gchar *path, GError **error);

/* The same for a file's @bytes, with errors that start with @name. A picture of
 * more than @max_pixels is refused before it is decoded. */
SrcirlsPhoto *srcirls_photo_decode (
    const gchar *name, GBytes *bytes, gint64 max_pixels, GError **error);
void srcirls_photo_free (SrcirlsPhoto *photo);

/* Refuses a picture or a frame, called @name, that is past the limits. */
gboolean srcirls_check_picture_size (
    const gchar *name, gint width, gint height, GError **error);

/* The MIME type of a file, by its first bytes alone. */
gchar *srcirls_sniff_type (const gchar *path, GError **error);

/* A common kind of photo. */
typedef struct {
  const gchar *name;
  const gchar *mime_type;
  const gchar *package; /* of Debian, with its gdk-pixbuf loader */
} SrcirlsPhotoKind;

/* Ends with a NULL name. */
extern const SrcirlsPhotoKind srcirls_photo_kinds[];

gboolean srcirls_photo_can_load (const gchar *mime_type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsPhoto, srcirls_photo_free)
