/* The tracks of a video file, as source elements. Each reads the file for
 * itself, so that none waits for another. */
#pragma once

#include "input/input.h"
#include "input/packets.h"

typedef struct {
  /* One source, or one for each lens of a camera that records a track for each.
   * Their frames may be compressed, and some may be hidden: see samples.h. */
  GPtrArray *lenses;
  gint lens_width;

  GPtrArray *sounds; /* decoded; none unless the options ask for sound */
  SrcirlsInputInfo info;

  /*< private >*/
  SrcirlsPackets *packets; /* of the first lens, whose source owns them */
} SrcirlsRecording;

/* Fails as srcirls_container_open () does. */
SrcirlsRecording *srcirls_recording_open (const SrcirlsAddress *address,
    const SrcirlsInputOptions *options, GError **error);
void srcirls_recording_free (SrcirlsRecording *self);

/* After the end: see srcirls_input_get_warning (). */
gchar *srcirls_recording_get_warning (const SrcirlsRecording *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsRecording, srcirls_recording_free)
