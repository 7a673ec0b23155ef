/* Makes video of a URL that returns one picture. */
#pragma once

#include <gst/gst.h>

/* Whenever the answer that @source gets turns out to be a picture, it asks
 * again instead of ending. @source must be live, and in a bin. */
void srcirls_poll_pictures (GstElement *source);
