/* A frame that outlives its buffer, colour included. Keeping the buffer instead
 * would starve a camera's pool, and make whoever draws on it copy it. */
#pragma once

#include "track/frame.h"

typedef struct {
  SrcirlsFrame frame;

  /*< private >*/
  SrcirlsLuma luma;
  GstVideoFrame video;
} SrcirlsFrameCopy;

SrcirlsFrameCopy *srcirls_frame_copy_new (void);
void srcirls_frame_copy_free (SrcirlsFrameCopy *copy);

/* Replaces the content with @frame, which reads @video. The memory is reused
 * while the format stays the same. */
void srcirls_frame_copy_fill (SrcirlsFrameCopy *copy, const SrcirlsFrame *frame,
    const GstVideoFrame *video);

/* The pixels of @luma, turned and scaled as @scene shows its own. */
SrcirlsLuma srcirls_luma_with_scene (
    SrcirlsLuma luma, const SrcirlsLuma *scene);
