/* Keeps one stream flowing into a pipeline, from a thread of its own:
 *
 *   input ! first ! sink
 *
 * Only the input is replaced on reconnecting. So track ids run on, and the
 * gallery, the broker's connection and its waiting events all stay. */
#pragma once

#include "input/address.h"
#include "service/health.h"
#include "service/recording/recording.h"
#include "stream/events.h"

/* Called in the feed's thread, which it must not hold up. */
typedef void (*WatchEventFunc) (
    const gchar *camera, const SrcirlsEvent *event, gpointer data);

typedef struct {
  const gchar *name;             /* for messages; it is copied */
  const SrcirlsAddress *address; /* must outlive the feed */
  GstClockTime timeout;          /* of silence, before reconnecting */
  guint decoder_threads;
  GstElement *first, *sink; /* the feed takes references */

  /* The first element is a srcirlsrec, so the stream is gated and metered. */
  gboolean recognises;
  WatchTriggerFunc trigger; /* for that gate; may be NULL */
  gpointer data;
} WatchFeedOptions;

typedef struct _WatchFeed WatchFeed;

/* Starts the two elements. Errors name the feed. */
WatchFeed *watch_feed_new (const WatchFeedOptions *options, GError **error);

/* Stops it. By the return every track has left. */
void watch_feed_free (WatchFeed *feed);

/* Before the start: hands scenes and clips to @recording, unless that is all
 * zero. */
void watch_feed_record (WatchFeed *feed, WatchRecording recording);

/* Connects, reports and reconnects from now on. Wakes the default main context
 * when a file ends. @on_event may be NULL. */
void watch_feed_start (WatchFeed *feed, WatchEventFunc on_event, gpointer data);

/* Any thread may call. */
WatchHealth watch_feed_get_health (WatchFeed *feed);
