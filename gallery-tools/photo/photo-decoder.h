/* All that calls libvips. It is a module, which module.c opens at the first
 * photo, because loading libvips and its hundred libraries takes longer than
 * many commands do. Any number of threads may call at once. */
#pragma once

#include <glib.h>

#define SRCIRLS_DECODER_FILE "photo-decoder.so"
#define SRCIRLS_DECODER_START "srcirls_decoder_start"

/* Upright and opaque, with 8 bits a channel and no padding. */
typedef struct {
  gint width, height;
  gint channels; /* 1 for grey, or 3 for RGB */
  guint8 *pixels;
} SrcirlsDecoded;

typedef enum {
  SRCIRLS_DECODE_DONE,
  SRCIRLS_DECODE_DAMAGED,
  SRCIRLS_DECODE_TOO_LARGE, /* the size is set, and nothing was decoded */
  SRCIRLS_DECODE_NO_MEMORY,
} SrcirlsDecodeResult;

typedef struct {
  const gchar *loader; /* as srcirls_photo_kind_loader () names it */
  GBytes *file;
  gint64 max_pixels;
  gboolean may_end_early; /* what is missing is filled in */
  gint orientation;       /* of EXIF, if the caller has found it; otherwise 0 */
} SrcirlsDecodeRequest;

/* Whatever a file does not state is 0 or NULL. */
typedef struct {
  gint width, height; /* as stored */
  gint orientation;   /* of EXIF */
  GBytes *xmp, *exif;
  gchar *date; /* as EXIF writes it, followed by its zone if that is known */
} SrcirlsPhotoHeader;

typedef struct {
  gboolean (*has_loader) (const gchar *loader);

  /* Reads only as much of the file as it must. The caller frees the fields. */
  void (*read_header) (
      const gchar *loader, gint fd, SrcirlsPhotoHeader *header);

  /* Decodes the file's first picture. The caller frees the pixels. */
  SrcirlsDecodeResult (*decode) (
      const SrcirlsDecodeRequest *request, SrcirlsDecoded *decoded);
} SrcirlsDecoder;

/* Call once. Returns NULL if libvips cannot start. */
const SrcirlsDecoder *srcirls_decoder_start (void);
