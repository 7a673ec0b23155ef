/* Makes an RTSP source end and close. In GStreamer 1.22.0, a jitter buffer at
 * the end of its stream waits for timers whose thread may be asleep for good:
 * after it was held up from downstream, or while it is paused. */
#pragma once

#include <gst/gst.h>

/* Call it on a new rtspsrc. */
void srcirls_rtsp_guard_end (GstElement *source);

/* Call it before @source, which is any bin, leaves the playing state for good.
 */
void srcirls_rtsp_prepare_to_close (GstElement *source);
