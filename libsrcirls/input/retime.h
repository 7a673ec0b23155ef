/* Gives decoded frames and sound one segment, from 0, so that a PTS is also the
 * stream time and the running time. Frames get a duration, and their time never
 * stands still or goes back. */
#pragma once

#include <gst/gst.h>

/* What the streams of one input share. It starts as SRCIRLS_NO_ORIGIN. */
typedef _Atomic GstClockTime SrcirlsOrigin;
#define SRCIRLS_NO_ORIGIN GST_CLOCK_TIME_NONE

/* Retimes what leaves @pad from now on. @origin must outlive the data flow. */
void srcirls_retime (GstPad *pad, gboolean is_video, SrcirlsOrigin *origin);
