/* A video's named appearances as markers for a film editor. */
#pragma once

#include "label/analysis/listing.h"
#include "label/formats/timebase.h"

typedef struct {
  const SrcirlsListing *listing;
  const gchar *uri; /* by which the editor finds the video */
  SrcirlsVideoShape shape;
  SrcirlsTimebase timebase;
} SrcirlsMarkedClip;

typedef struct {
  const gchar *name; /* which is also its files' extension */
  void (*format) (GString *out, const SrcirlsMarkedClip *clip);
} SrcirlsMarkerFormat;

/* NULL unless @name is otio, edl or fcpxml. */
const SrcirlsMarkerFormat *srcirls_marker_format_find (const gchar *name);
