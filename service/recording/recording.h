/* What a camera records of each visit besides the face: a picture of the whole
 * scene, and a short clip. */
#pragma once

#include <gst/gst.h>

/* All are called in the camera's thread, in order with its events, and must not
 * hold it up. Times are stream times, as in those events. */
typedef struct {
  /* The camera connects, so its stream time starts anew. */
  void (*on_connect) (const gchar *camera, gpointer data);
  void (*on_scene) (const gchar *camera, guint track, GstClockTime time,
      GBytes *jpeg, gpointer data);
  /* NULL if no clips are wanted. */
  void (*on_clip) (const gchar *camera, GstClockTime start, GstClockTime end,
      GBytes *mp4, gpointer data);
  gpointer data;
} WatchRecording;
