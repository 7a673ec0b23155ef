/* Puts compressed frames into an MP4 file as they are. */
#pragma once

#include <gst/video/video.h>

/* Whether frames of @caps can be written: H.264 or H.265. */
gboolean watch_mp4_accepts (const GstCaps *caps);

/* @frames are GstBuffer in decoding order, each with a PTS, from a key frame
 * on.
 * @headers is a frame or record that holds the stream's parameter sets. Returns
 * NULL if they make no valid file. */
GBytes *watch_mp4_write (const GstCaps *caps, const GstVideoInfo *decoded,
    GstBuffer *headers, const GPtrArray *frames);
