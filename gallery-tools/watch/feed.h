/* One connection to a camera: source ! decodebin ! videoconvert. */
#pragma once

#include "gallery-tools/watch/address.h"

/* A bin, not floating, whose pad "src" gives the first video stream, decoded.
 * It posts an error if there is none. */
GstElement *watch_feed_new (
    const WatchAddress *address, guint decoder_threads, GError **error);

/* Returns FALSE if the feed hangs, as in a driver or a name look-up. It may be
 * removed and released all the same, and is freed if it ever stops. */
gboolean watch_feed_stop (GstElement *feed);
