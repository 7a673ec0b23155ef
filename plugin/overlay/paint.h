/* Opaque painting, straight into a frame's own pixel format. Rectangles are in
 * stored pixels, and may reach beyond the frame. */
#pragma once

#include <gst/video/video.h>

/* A colour as the value of each component of one format. */
typedef struct {
  guint components[GST_VIDEO_MAX_COMPONENTS];
} SrcirlsInk;

/* Whether @format, one of SRCIRLS_LUMA_FORMATS, can be painted too. */
gboolean srcirls_paint_supports (GstVideoFormat format);

/* From 0xRRGGBB, honouring the matrix, range and depth of @info. */
SrcirlsInk srcirls_ink_mix (const GstVideoInfo *info, guint32 rgb);

void srcirls_paint_fill (
    GstVideoFrame *frame, GstVideoRectangle area, const SrcirlsInk *ink);

/* Fills @area with @ground where @mask is 0, shading to @ink where it is 255.
 */
void srcirls_paint_stencil (GstVideoFrame *frame, GstVideoRectangle area,
    const guint8 *mask, gint mask_stride, const SrcirlsInk *ground,
    const SrcirlsInk *ink);
