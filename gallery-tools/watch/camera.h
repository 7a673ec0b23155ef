/* One camera's pipeline:
 *
 *   feed ! srcirlsrec ! srcirlsmqttsink or fakesink
 *
 * Only the feed is replaced on reconnecting. So track ids run on, and the
 * gallery, the broker's connection and its waiting events all stay. */
#pragma once

#include "gallery-tools/watch/configuration.h"

typedef struct _WatchCamera WatchCamera;

typedef enum {
  WATCH_DONE,         /* it was stopped, or its file has ended */
  WATCH_FILE_FAILED,  /* its file cannot be read through */
  WATCH_OUTPUT_FAILED /* events cannot be written, by any camera */
} WatchOutcome;

/* Opens the gallery, and starts to connect to the broker if there is @mqtt.
 * @config must outlive the camera. */
WatchCamera *watch_camera_new (
    const WatchCameraConfig *config, const GstStructure *mqtt, GError **error);

/* Waits a moment for the broker to take the last events. */
void watch_camera_free (WatchCamera *camera);

/* Connects, reports and reconnects. By its return, every track has left. */
WatchOutcome watch_camera_run (WatchCamera *camera);

/* Makes that return soon. Any thread may call, at any time. */
void watch_camera_stop (WatchCamera *camera);
