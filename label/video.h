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
  const GArray *corrections; /* LabelCorrection; borrowed, or NULL */
  GArray *anchors;           /* LabelAnchor, if the page takes corrections */
  gboolean whole;            /* it was read to its end */
  gboolean undated;          /* and so left out by --since or --until */
  GError *error;             /* the first */
} LabelVideo;

/* Where to put an error: NULL once there is one. */
GError **label_video_error (LabelVideo *video);

/* Leaves only the input. */
void label_video_clear (LabelVideo *video);

/* Frees what judging alone needed. */
void label_video_shrink (LabelVideo *video, gboolean keep_traces);

/* Where the face of @appearance is at @time, as in srcirls_trace_box_at (). The
 * record must still have its traces. */
SrcirlsBox label_video_find_face (const LabelVideo *video,
    const SrcirlsAppearance *appearance, GstClockTime time);

/* Appends text that differs if a video made from @video would. */
void label_video_describe (const LabelVideo *video, GString *out);
