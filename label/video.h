/* One input, and what was found in it. */
#pragma once

#include "label/analysis/listing.h"
#include "label/sources.h"

typedef struct {
  const LabelInput *input;
  /* Both are NULL if nothing could be read. Once judged, the record keeps its
   * traces only if they are to be drawn, and then without their views. */
  SrcirlsRecord *record;
  SrcirlsListing *listing;
  gboolean whole; /* it was read to its end */
  GError *error;  /* the first */
} LabelVideo;

/* Where to put an error: NULL once there is one. */
GError **label_video_error (LabelVideo *video);

/* Leaves only the input. */
void label_video_clear (LabelVideo *video);

/* Frees what judging alone needed. */
void label_video_shrink (LabelVideo *video, gboolean keep_traces);

/* Appends text that differs if a video made from @video would. */
void label_video_describe (const LabelVideo *video, GString *out);
