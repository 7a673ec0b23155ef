/* Turns the cameras' events into visits, which a thread of its own writes to
 * the history. That thread also trims and reviews the history. A disk that is
 * slow or full holds up no caller. */
#pragma once

#include "service/recording/recording.h"
#include "service/web/galleries.h"
#include "stream/events.h"

typedef struct _WebKeeper WebKeeper;

/* Gives strangers their ids back, so call it before the cameras start. */
WebKeeper *web_keeper_new (SrcirlsHistory *history, WebGalleries *galleries,
    SrcirlsRetention retention);

/* Writes what is waiting first. */
void web_keeper_free (WebKeeper *self);

/* Any thread may call. */
void web_keeper_take (
    WebKeeper *self, const gchar *camera, const SrcirlsEvent *event);

/* For the cameras, to hand over their scenes and, if wanted, @clips. */
WatchRecording web_keeper_get_recording (WebKeeper *self, gboolean clips);

/* Returns why the history cannot be written now, or NULL. @n_lost counts the
 * visits that were not stored to their end. */
gchar *web_keeper_get_trouble (WebKeeper *self, guint *n_lost);
