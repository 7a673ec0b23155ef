/* The frames of a video file, a URI or a camera, as fast as they are asked for.
 * Sound is not decoded, and a file never makes us open the network. One thread
 * at a time may use a clip; any number of clips may be open. */
#pragma once

#include "image/luma.h"

typedef struct {
  SrcirlsLuma luma;  /* upright, as the orientation tag asks */
  GstClockTime time; /* stream time, or GST_CLOCK_TIME_NONE */
  GstClockTime duration;
  GstVideoFrame video; /* as stored, mapped for reading */
  GstVideoOrientationMethod orientation;
} SrcirlsClipFrame;

typedef struct _SrcirlsClip SrcirlsClip;

/* Whether @input is a URI or a device, as opposed to a file or a folder. */
gboolean srcirls_input_is_stream (const gchar *input);

/* @input without the password that a URI may hold. */
gchar *srcirls_input_display_name (const gchar *input);

/* The URI of a file that can be read, of a camera, or a copy of a URI. */
gchar *srcirls_input_to_uri (const gchar *input, GError **error);

/* @decoder_threads is 0 for the decoder's choice; 1 costs the least CPU time
 * where clips are read side by side. Errors start with the display name, and
 * most come only from the first read. Initialises GStreamer. */
SrcirlsClip *srcirls_clip_open (
    const gchar *input, guint decoder_threads, GError **error);
void srcirls_clip_free (SrcirlsClip *self);

/* The next frame, valid until the next call. Returns NULL at the end, and with
 * @error set on a failure, a stall, or an end before any frame. */
const SrcirlsClipFrame *srcirls_clip_read (SrcirlsClip *self, GError **error);

/* After the first frame. GST_CLOCK_TIME_NONE if the clip may never end. */
GstClockTime srcirls_clip_get_duration (SrcirlsClip *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsClip, srcirls_clip_free)
