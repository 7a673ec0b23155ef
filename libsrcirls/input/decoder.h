/* A bin that decodes one video stream, with the pads "sink" and "src".
 *
 * GStreamer prefers a hardware decoder where it finds one. If that fails, or
 * gives frames that cannot be read, the bin posts a GST_LIBRARY_ERROR_FAILED
 * warning and goes on in software, without losing or repeating a frame. */
#pragma once

#include <gst/gst.h>

/* GstAutoplugSelectResult, which is in no installed header. */
enum {
  SRCIRLS_AUTOPLUG_TRY,
  SRCIRLS_AUTOPLUG_EXPOSE,
  SRCIRLS_AUTOPLUG_SKIP,
};

#define SRCIRLS_TYPE_DECODER (srcirls_decoder_get_type ())
G_DECLARE_FINAL_TYPE (SrcirlsDecoder, srcirls_decoder, SRCIRLS, DECODER, GstBin)

/* The result is floating. @threads is as in SrcirlsInputOptions. */
GstElement *srcirls_decoder_new (guint threads);

/* Such as "avdec_h264", in a string that lasts; or NULL while there is none.
 * Any thread may call. */
const gchar *srcirls_decoder_get_name (SrcirlsDecoder *self);
