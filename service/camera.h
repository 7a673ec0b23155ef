/* One camera: a feed into srcirlsrec and the MQTT sink, and what opens its
 * gate: Frigate, or else a second stream. */
#pragma once

#include "service/configuration.h"
#include "service/feed.h"

typedef struct _WatchCamera WatchCamera;

/* Opens the gallery. With @publish, it also starts to connect to the broker,
 * if @config has one. */
WatchCamera *watch_camera_new (
    WatchCameraConfig *config, gboolean publish, GError **error);

/* Stops it. By the return every track has left, and the broker has had a moment
 * to take the last events. */
void watch_camera_free (WatchCamera *camera);

/* As watch_feed_record(). */
void watch_camera_record (WatchCamera *camera, WatchRecording recording);

/* Connects, reports and reconnects from now on. Wakes the default main context
 * when a file ends. */
void watch_camera_start (
    WatchCamera *camera, WatchEventFunc on_event, gpointer data);

/* Any thread may call the rest. */
const WatchCameraConfig *watch_camera_get_config (const WatchCamera *camera);
WatchHealth watch_camera_get_health (WatchCamera *camera);

/* The latest decoded frame, whose buffer has SrcirlsMeta; or NULL. */
GstSample *watch_camera_get_latest (
    WatchCamera *camera, GstVideoOrientationMethod *orientation);
