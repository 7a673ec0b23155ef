/* How the frames that reach an element must be turned to stand upright. */
#pragma once

#include <gst/video/video.h>

/* Updates @orientation from any @event that arrives on the sink pad @pad. */
void srcirls_orientation_follow (
    GstPad *pad, GstEvent *event, GstVideoOrientationMethod *orientation);
