/* Opaque painting, straight into a frame's own pixel format. Rectangles are in
 * stored pixels, and may reach beyond the frame. */
#pragma once

#include <gst/video/video.h>

/* A colour as the value of each component of one format. */
typedef struct {
  guint components[GST_VIDEO_MAX_COMPONENTS];
} SrcirlsInk;

/* Adds "sink" and "src", for those of SRCIRLS_LUMA_FORMATS that can be painted.
 */
void srcirls_paint_add_pad_templates (GstElementClass *element_class);

/* From 0xRRGGBB, honouring the matrix, range and depth of @info. */
SrcirlsInk srcirls_ink_mix (const GstVideoInfo *info, guint32 rgb);

void srcirls_paint_fill (
    GstVideoFrame *frame, GstVideoRectangle area, const SrcirlsInk *ink);

/* Fills @area with @ground where @mask is 0, shading to @ink where it is 255.
 */
void srcirls_paint_stencil (GstVideoFrame *frame, GstVideoRectangle area,
    const guint8 *mask, gint mask_stride, const SrcirlsInk *ground,
    const SrcirlsInk *ink);

/* Divides @area into cells of at least @cell pixels a side, and gives each its
 * mean colour. @holes, an array of GstVideoRectangle or NULL, are left alone.
 */
void srcirls_paint_mosaic (GstVideoFrame *frame, GstVideoRectangle area,
    gint cell, const GArray *holes);
