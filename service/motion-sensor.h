/* Looks for motion in the pixels of a camera's small second stream, so that the
 * gate of its main stream can stay closed whatever the sizes of those frames:
 *
 *   input ! capsfilter ! fakesink
 */
#pragma once

#include "live/demand.h"
#include "service/configuration.h"

typedef enum {
  WATCH_MOTION_STILL,
  WATCH_MOTION_MOVING,
  WATCH_MOTION_NO_VIDEO,
  WATCH_MOTION_TOO_SMALL, /* a face could hide in a few of its pixels */
} WatchMotion;

typedef struct _WatchMotionSensor WatchMotionSensor;

/* @main_pad carries the main stream, in whose pixels the settings of @config
 * are given. Both must outlive the sensor. */
WatchMotionSensor *watch_motion_sensor_new (
    const WatchCameraConfig *config, GstPad *main_pad, GError **error);
void watch_motion_sensor_free (WatchMotionSensor *sensor);

/* Connects, and reconnects from now on. */
void watch_motion_sensor_start (WatchMotionSensor *sensor);

/* For a main stream that is @lag seconds behind. Any thread may call. */
WatchMotion watch_motion_sensor_read (WatchMotionSensor *sensor, gdouble lag);
