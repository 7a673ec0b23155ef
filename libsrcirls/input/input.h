/* The one way from a file, a URI or a device to decoded frames:
 *
 *   a file:    libavformat ! [gate] ! decoder ! videoconvert
 *   a stream:  source ! demuxer ! parser ! [gate] ! decoder ! videoconvert
 *
 * A file may be local or on a web server.
 *
 * It is a bin whose pad "src" gives the video: a stream's first, or a file's
 * largest, with the other lenses of the same camera to its right. Unless it is
 * live, each frame has a duration, and its PTS is the time that a player shows.
 * Its errors are fit to show, and hold no password. A file never makes it open
 * another, or the network. It plays once: make another to play again. */
#pragma once

#include "input/address.h"

typedef struct {
  /* A camera: frames keep the pipeline's clock, and a snapshot is polled. */
  gboolean live;
  /* Fails if the server answers with an HLS or DASH playlist. */
  gboolean no_playlists;
  /* 0 is the decoder's choice. 1 costs the least CPU time. */
  guint decoder_threads;
  /* Leaves out the frames that a SrcirlsDemand downstream does not need. */
  gboolean gated;
  /* Frames before this time are not needed, though some may come. */
  GstClockTime start;
  /* HDR video comes as an ordinary screen shows it. This is slow. */
  gboolean sdr;
  /* Adds a pad "sound_N" for each sound track, decoded, before any frame. */
  gboolean sound;
} SrcirlsInputOptions;

typedef struct {
  GstClockTime duration;      /* GST_CLOCK_TIME_NONE if it may never end */
  GstClockTime first_picture; /* later than 0 if the sound starts first */
  gint fps_n, fps_d;          /* 0/1 if unknown or variable */
  gboolean can_seek;          /* so that a late start costs little */
  guint n_sounds;             /* the pads "sound_N" */
  guint n_lost_sounds; /* the tracks with no pad, for lack of a decoder */
  gint64 date;         /* of the recording, in seconds since 1970; or 0 */
  /* GStreamer's, such as "avdec_h264", or "none". The string lasts. */
  const gchar *decoder;
} SrcirlsInputInfo;

#define SRCIRLS_TYPE_INPUT (srcirls_input_get_type ())
G_DECLARE_FINAL_TYPE (
    SrcirlsInputBin, srcirls_input, SRCIRLS, INPUT_BIN, GstBin)

/* The result is not floating. It may join a pipeline that is playing. */
SrcirlsInputBin *srcirls_input_new (const SrcirlsAddress *address,
    const SrcirlsInputOptions *options, GError **error);

/* It posts no more errors. Call it before a flush that precedes the stop, since
 * a decoder may take the flush for a failure. */
void srcirls_input_ignore_errors (SrcirlsInputBin *self);

/* Returns FALSE if it hangs, as in a driver or a name look-up. It may be
 * removed and released all the same, and is freed if it ever stops. */
gboolean srcirls_input_stop (SrcirlsInputBin *self);

/* A stream's is complete only after its first frame. */
SrcirlsInputInfo srcirls_input_get_info (SrcirlsInputBin *self);

/* As in SrcirlsInputInfo, but it asks the source nothing. */
const gchar *srcirls_input_get_decoder (SrcirlsInputBin *self);

/* After the end: what may be missing from the video, because the file is cut
 * off or has more tracks; or NULL. It does not name the file. The bin also
 * posts it as a warning. */
gchar *srcirls_input_get_warning (SrcirlsInputBin *self);
