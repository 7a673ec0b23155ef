/* Tells from the frames that pass a pad whether a camera is still well. */
#pragma once

#include "live/demand.h"

/* Beyond this, frames that wait to be decoded are given up. */
#define WATCH_MAX_DELAY (30 * GST_SECOND)

typedef struct {
  guint64 frames, decoded;
  gboolean gated;
  GstClockTime streamed; /* from the first frame to the last */
  GstClockTime silence;  /* since the last frame, or the start */
  GstClockTime delay;    /* how far the frames have fallen behind the clock */
} WatchReading;

typedef struct _WatchReception WatchReception;

/* Called in a streaming thread, for each frame that reaches a gate upstream.
 * That frame is @lag seconds behind the clock. */
typedef SrcirlsTrigger (*WatchTriggerFunc) (gdouble lag, gpointer data);

/* @trigger may be NULL. */
WatchReception *watch_reception_new (
    GstPad *pad, WatchTriggerFunc trigger, gpointer data);
/* Only once no more frames can come. */
void watch_reception_free (WatchReception *reception);

WatchReading watch_reception_read (WatchReception *reception);
