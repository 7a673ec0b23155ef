/* Takes a picture of the whole scene when someone comes, and again when they
 * are judged. It is of the very frame that gave the event. */
#pragma once

#include "service/recording/recording.h"

typedef struct _WatchScenes WatchScenes;

/* Watches the events on @bus and the frames that reach @sink. @camera and
 * @recording are borrowed. */
WatchScenes *watch_scenes_new (GstBus *bus, GstElement *sink,
    const gchar *camera, const WatchRecording *recording);

/* Only once no more frames can come. */
void watch_scenes_free (WatchScenes *self);

/* The frames travel on the bus, to stay in order with the events. The camera's
 * thread passes each message here. */
void watch_scenes_handle (WatchScenes *self, GstMessage *message);
