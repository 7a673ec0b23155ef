/* Makes GStreamer's samples of a track's packets.
 *
 * The video codecs of cameras and phones stay compressed, for the gate and for
 * GStreamer's decoders, which may be hardware. Sound, photos and other video
 * are decoded here by libavcodec, to which gst-libav would only hand them back.
 */
#pragma once

#include "input/packets.h"

typedef struct _SrcirlsSamples SrcirlsSamples;

/* Takes over @packets. @threads is as in SrcirlsInputOptions. Fails if the
 * codec is unknown. */
SrcirlsSamples *srcirls_samples_new (
    SrcirlsPackets *packets, guint threads, GError **error);
void srcirls_samples_free (SrcirlsSamples *self);

/* The next sample, whose running time is the player's. Returns NULL at the end,
 * and with @error set on a failure. */
GstSample *srcirls_samples_read (SrcirlsSamples *self, GError **error);

/* After the first sample: the value of its GST_TAG_IMAGE_ORIENTATION. */
const gchar *srcirls_samples_get_orientation (SrcirlsSamples *self);

/* Whether a decoded @frame served only to decode others, and must be dropped.
 */
gboolean srcirls_samples_is_hidden (GstBuffer *frame);
