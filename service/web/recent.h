/* The latest events of all cameras, numbered, so that a client can ask for
 * those that it has not seen. Any thread may call. */
#pragma once

#include "stream/events.h"

typedef struct _WebRecent WebRecent;

WebRecent *web_recent_new (void);
void web_recent_free (WebRecent *self);

void web_recent_add (
    WebRecent *self, const gchar *camera, const SrcirlsEvent *event);

/* Appends those whose `id` is above @after, the oldest first. Ids rise across
 * restarts too. */
void web_recent_list (WebRecent *self, gint64 after, JsonArray *list);

/* Leaves no name behind, as when a person is removed. */
void web_recent_clear (WebRecent *self);

/* How many there have been, of all cameras. */
guint64 web_recent_count (WebRecent *self, SrcirlsEventKind kind);
