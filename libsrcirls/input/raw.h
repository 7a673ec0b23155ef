/* FFmpeg's decoded frames as GStreamer's buffers. Each function returns a copy
 * with no times and sets @caps, or returns NULL if it cannot convert the frame.
 */
#pragma once

#include <gst/video/video.h>
#include <libavutil/frame.h>
#include <libswscale/swscale.h>

/* @converter starts as NULL, and is kept from frame to frame. */
GstBuffer *srcirls_raw_picture (const AVFrame *frame, AVRational rate,
    struct SwsContext **converter, GstCaps **caps);

GstBuffer *srcirls_raw_sound (const AVFrame *frame, GstCaps **caps);

/* What FFmpeg leaves unspecified is unknown, which is 0. */
GstVideoColorimetry srcirls_raw_colorimetry (enum AVColorRange range,
    enum AVColorSpace matrix, enum AVColorTransferCharacteristic transfer,
    enum AVColorPrimaries primaries);
