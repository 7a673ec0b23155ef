/* The running cameras, kept in line with a configuration that may change. */
#pragma once

#include "service/camera.h"

typedef struct _WatchCameras WatchCameras;

typedef struct {
  gchar *name;
  WatchHealth health;
} WatchCameraReport;

/* One thread at a time calls these. There are no cameras at first. */
WatchCameras *watch_cameras_new (WatchEventFunc on_event, gpointer data);
void watch_cameras_free (WatchCameras *cameras);

/* The cameras that start from now on hand their scenes and clips to this. */
void watch_cameras_record (WatchCameras *cameras, WatchRecording recording);

/* Stops the cameras that are gone from @config or differ, and starts the new
 * ones. If one of those cannot be opened, nothing changes. */
gboolean watch_cameras_configure (
    WatchCameras *cameras, const WatchConfig *config, GError **error);

/* Any thread may call the rest. WatchCameraReport, in the file's order. */
GArray *watch_cameras_report (WatchCameras *cameras);

/* As watch_camera_get_latest(). NULL too if there is no camera @name. */
GstSample *watch_cameras_get_latest (WatchCameras *cameras, const gchar *name,
    GstVideoOrientationMethod *orientation);

/* Opens each camera of @config without connecting to anything, to find faults
 * in its settings. The result keeps the galleries loaded while it lasts. */
GPtrArray *watch_cameras_check (const WatchConfig *config, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WatchCameras, watch_cameras_free)
