/* Makes a decodebin or a uridecodebin deliver one video stream and no more. */
#pragma once

#include <gst/gst.h>

/* Links the first video stream to @next, which must last as long as @decoder,
 * and posts an error if there is none. Sound is not decoded. If the input
 * @is_file, nothing in it can lead to the network. @threads is 0 for the video
 * decoder's own choice. */
void srcirls_decoder_send_video (
    GstElement *decoder, GstElement *next, gboolean is_file, guint threads);

/* Stops the MPEG demuxer, should @bin get one, from shifting timestamps at each
 * gap in the file's clock. srcirls_decoder_send_video () does this too. */
void srcirls_keep_true_times (GstElement *bin);
