/* Reading a gallery from a file that stays open, so that its crops can be
 * fetched one by one. */
#pragma once

#include "base/file.h"
#include "gallery/gallery.h"
#include "image/image.h"

/* Where a crop lies. The file is borrowed. */
typedef struct {
  const SrcirlsFile *file;
  guint64 offset;
  guint32 checksum;
} SrcirlsStoredCrop;

SrcirlsGallery *srcirls_gallery_read (
    const SrcirlsFile *file, SrcirlsGalleryDepth depth, GError **error);

/* @gallery must have been read from @file. */
SrcirlsStoredCrop srcirls_gallery_find_crop (
    const SrcirlsGallery *gallery, const SrcirlsFile *file, guint face);

/* The bytes in one crop. */
gsize srcirls_crop_size (const SrcirlsProjectionParams *params);

/* Fails if the pixels are not those that were stored. */
gboolean srcirls_stored_crop_read (
    const SrcirlsStoredCrop *crop, guint8 *pixels, gsize size, GError **error);

/* The same, into a new image of the size in @params. */
SrcirlsImage *srcirls_stored_crop_load (const SrcirlsStoredCrop *crop,
    const SrcirlsProjectionParams *params, GError **error);
