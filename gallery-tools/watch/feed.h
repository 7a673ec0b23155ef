/* One connection to a camera: source ! decodebin ! videoconvert. */
#pragma once

#include "gallery-tools/watch/address.h"

/* A bin, not floating, whose pad "src" gives the first video stream, decoded.
 * It posts an error if there is none. */
GstElement *watch_feed_new (
    const WatchAddress *address, guint decoder_threads, GError **error);
