/* Tells from the frames that pass a pad whether a camera is still well. */
#pragma once

#include <gst/gst.h>

/* Beyond this, frames that wait to be decoded are given up. */
#define WATCH_MAX_DELAY (30 * GST_SECOND)

typedef struct {
  guint64 frames;
  GstClockTime streamed; /* from the first frame to the last */
  GstClockTime silence;  /* since the last frame, or the start */
  GstClockTime delay;    /* how far the frames have fallen behind the clock */
} WatchReading;

typedef struct _WatchPulse WatchPulse;

WatchPulse *watch_pulse_new (GstPad *pad);
/* Only once no more frames can come. */
void watch_pulse_free (WatchPulse *pulse);

WatchReading watch_pulse_read (WatchPulse *pulse);
