/* What a photo's file and its sidecar say about it. No pixel is decoded, and
 * any number of threads may call at once. */
#pragma once

#include "gallery-tools/photo/photo-decoder.h"
#include "gallery-tools/photo/xmp.h"

/* Whether the file's first bytes are those of a photo that we read. */
gboolean srcirls_is_photo_file (const gchar *path);

/* @header starts as all zero, and stays so if the file has none to read. */
void srcirls_photo_read_header (const gchar *path, SrcirlsPhotoHeader *header);
void srcirls_photo_header_clear (SrcirlsPhotoHeader *header);

/* When it was taken, in seconds since 1970; or 0. A time without a zone is read
 * as local time. */
gint64 srcirls_photo_header_get_date (const SrcirlsPhotoHeader *header);

/* Maps fractions of the stored picture to fractions of the upright one. */
SrcirlsAffine srcirls_photo_header_to_upright (
    const SrcirlsPhotoHeader *header);

/* The SrcirlsFaceTag of a photo, with their boxes in the upright picture. Those
 * that a user has put in a sidecar replace those inside the file. A sidecar
 * that is still our copy of other XMP does not count. */
GArray *srcirls_photo_read_faces (const gchar *path, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    SrcirlsPhotoHeader, srcirls_photo_header_clear)
