/* The brightness of someone else's pixels, read in place.
 *
 * Analysis works in the *scene*: the picture upright, with square pixels. Only
 * what is reported is mapped back to the *stored* pixels. A SrcirlsLuma is a
 * plain value that owns nothing; any number of threads may read through it. */
#pragma once

#include <gst/video/video.h>

#include "image/geometry.h"
#include "image/image.h"

typedef struct {
  gint width, height; /* of the scene */
  SrcirlsAffine scene_to_stored;
  guint smoothing; /* passes of a 1:2:1 blur; fewer where sampling shrinks */

  /*< private >*/
  const GstVideoFormatInfo *format;
  gpointer planes[GST_VIDEO_MAX_PLANES];
  gint strides[GST_VIDEO_MAX_PLANES];
  GstVideoColorMatrix matrix;
  GstVideoTransferFunction transfer;
  GstVideoRectangle area; /* the stored pixels that the scene shows */
  gboolean limited_range;
  gboolean one_field; /* read even rows only */
} SrcirlsLuma;

/* The raw video formats that can be read, as a list for a caps string. */
#define SRCIRLS_LUMA_FORMATS                                              \
  "{ GRAY8, I420, YV12, NV12, NV21, YUY2, UYVY, YVYU, VYUY, Y42B, Y444, " \
  "Y41B, YUV9, YVU9, NV16, NV61, NV24, A420, AYUV, VUYA, v308, IYU2, "    \
  "GRAY16_LE, GRAY16_BE, I420_10LE, I420_10BE, I422_10LE, I422_10BE, "    \
  "Y444_10LE, Y444_10BE, I420_12LE, I422_12LE, Y444_12LE, Y444_16LE, "    \
  "P010_10LE, P010_10BE, P012_LE, P016_LE, Y210, v216, v210, "            \
  "RGB, BGR, RGBx, BGRx, xRGB, xBGR, RGBA, BGRA, ARGB, ABGR, GBR }"

SrcirlsLuma srcirls_luma_from_image (const SrcirlsImage *image);

/* Pixels of one plane and full range, such as GRAY8, RGB or RGBA. */
SrcirlsLuma srcirls_luma_from_pixels (GstVideoFormat format,
    const guint8 *pixels, gint width, gint height, gint stride);

/* Honours strides, range, pixel aspect, interlacing and a crop meta. @frame
 * must stay mapped while the result is in use. */
SrcirlsLuma srcirls_luma_from_frame (const GstVideoFrame *frame);

/* The scene after the turn or flip that an `image-orientation` tag asks for. */
SrcirlsLuma srcirls_luma_turn (
    const SrcirlsLuma *luma, GstVideoOrientationMethod method);

/* The scene with every turn and flip undone. */
SrcirlsLuma srcirls_luma_unturn (const SrcirlsLuma *luma);

/* The scene with the stored rows @factor times as long. */
SrcirlsLuma srcirls_luma_widen (const SrcirlsLuma *luma, gfloat factor);

/* Fills @out, whose point p shows the scene's point @out_to_scene (p). It
 * averages where it shrinks, and repeats the edge beyond the scene. */
void srcirls_luma_sample (
    const SrcirlsLuma *luma, SrcirlsAffine out_to_scene, SrcirlsImage *out);

/* The whole scene at the given size. */
SrcirlsImage *srcirls_luma_resize (
    const SrcirlsLuma *luma, gint width, gint height);

/* Fills @out with the part @box of the scene. */
void srcirls_luma_sample_box (
    const SrcirlsLuma *luma, SrcirlsBox box, SrcirlsImage *out);

/* All of the scene. */
SrcirlsBox srcirls_luma_bounds (const SrcirlsLuma *luma);

/* The stored pixels of the part of @box that lies in the scene. */
SrcirlsBox srcirls_luma_box_to_stored (const SrcirlsLuma *luma, SrcirlsBox box);
SrcirlsBox srcirls_luma_box_to_scene (const SrcirlsLuma *luma, SrcirlsBox box);
