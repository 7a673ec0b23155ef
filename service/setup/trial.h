/* Watches a camera for a few seconds, to show whether its settings work.
 * Nothing that it sees is stored or published. */
#pragma once

#include "service/cameras.h"

typedef struct {
  GstSample *sample; /* the frame with the widest face, or else the last */
  gint width, height;
  gfloat face_width;   /* of that face, in pixels; 0 if none was seen */
  gfloat needed_width; /* for a face to be named reliably */
} WatchTrial;

/* Blocks for up to half a minute. Changes @config, which must be the caller's
 * alone. A device cannot be opened twice, so if the camera of that name among
 * @running has it open, pass those; otherwise NULL. */
gboolean watch_trial_run (WatchTrial *trial, WatchCameraConfig *config,
    WatchCameras *running, GError **error);
void watch_trial_clear (WatchTrial *trial);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WatchTrial, watch_trial_clear)
