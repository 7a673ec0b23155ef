/* The frames of a video input, as fast as they are asked for. One thread at a
 * time may use a clip; any number of clips may be open. */
#pragma once

#include "image/luma.h"
#include "input/input.h"

/* Takes decoded sound, whose PTS is on the frames' clock. It is called from a
 * thread for each @track, from srcirls_clip_open () until the end is read. It
 * may run far ahead of the frames unless it blocks. */
typedef void (*SrcirlsSoundFunc) (
    guint track, GstSample *sample, gpointer data);

typedef struct {
  guint decoder_threads; /* as in SrcirlsInputOptions */
  gboolean sdr;          /* likewise */

  /* Leaves out frames in which nothing happens: see srcirls_clip_report ().
   * Some from before @start may come, since a face in them may stay. */
  gboolean gated;
  guint min_face; /* as the setting */

  /* Only the frames that start in this range, with the times that they have in
   * the whole, and the sound that overlaps it. A @stop of 0 is the end. */
  GstClockTime start, stop;

  SrcirlsSoundFunc take_sound; /* without it, sound is not decoded */
  gpointer sound_data;
} SrcirlsClipOptions;

typedef struct {
  SrcirlsLuma luma;            /* upright, as the orientation tag asks */
  GstClockTime time, duration; /* as a player shows it; time never goes back */
  GstClockTime interval;       /* as in SrcirlsFrame */
  gboolean key;                /* likewise */
  GstVideoFrame video;         /* as stored, mapped for reading */
  GstVideoOrientationMethod orientation;
} SrcirlsClipFrame;

typedef struct _SrcirlsClip SrcirlsClip;

/* Opens a path, a device or a URI, and waits for its first frame. @options may
 * be NULL. Errors start with the location's name. Initialises GStreamer. */
SrcirlsClip *srcirls_clip_open (
    const gchar *location, const SrcirlsClipOptions *options, GError **error);
void srcirls_clip_free (SrcirlsClip *self);

const SrcirlsInputInfo *srcirls_clip_get_info (SrcirlsClip *self);

/* The next frame, valid until the next call. Returns NULL at the end, and with
 * @error set on a failure or a stall. */
const SrcirlsClipFrame *srcirls_clip_read (SrcirlsClip *self, GError **error);

/* Says whether a face is in view in the last frame read. Frames are left out
 * only after one that has none. */
void srcirls_clip_report (SrcirlsClip *self, gboolean face_in_view);

/* Once the end is read: where the picture or the range ends, which may be later
 * than the last frame that was not left out. */
GstClockTime srcirls_clip_get_end (SrcirlsClip *self);

/* Once the end is read: see srcirls_input_get_warning (). */
gchar *srcirls_clip_get_warning (SrcirlsClip *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsClip, srcirls_clip_free)
