/* Turns the cameras' events into visits, which a thread of its own writes to
 * the history and trims. A disk that is slow or full holds up no caller. */
#pragma once

#include "service/web/galleries.h"
#include "stream/events.h"

typedef struct _WebKeeper WebKeeper;

/* 0 is no limit. */
typedef struct {
  gdouble keep_days;
  guint64 max_bytes;
} WebRetention;

/* Gives strangers their ids back, so call it before the cameras start. Fails if
 * the history cannot be used, unless the cause may pass. */
WebKeeper *web_keeper_new (SrcirlsHistory *history, WebGalleries *galleries,
    WebRetention retention, GError **error);

/* Writes what is waiting first. */
void web_keeper_free (WebKeeper *self);

/* Any thread may call. */
void web_keeper_take (
    WebKeeper *self, const gchar *camera, const SrcirlsEvent *event);

/* Returns why the history cannot be written now, or NULL. @n_lost counts the
 * visits that were not stored to their end. */
gchar *web_keeper_get_trouble (WebKeeper *self, guint *n_lost);
