/* The orders from the page that can still be undone. An order takes effect at
 * once, and what undoes it has no name on the disk. So if the service ends, the
 * order stands and nothing of what it erased is left. Any thread may call. */
#pragma once

#include "base/json.h"
#include "service/web/galleries.h"

typedef struct _WebUndoing WebUndoing;

/* @history may be NULL. The default main context must run. */
WebUndoing *web_undoing_new (WebGalleries *galleries, SrcirlsHistory *history);
void web_undoing_free (WebUndoing *self);

/* For an order that does not pass through the gallery. */
guint64 web_undoing_make_token (void);

/* Offers in @reply to undo the order @token. If the gallery recorded it, this
 * takes over @before, the gallery's file from before; else that is NULL. */
void web_undoing_offer (
    WebUndoing *self, guint64 token, SrcirlsFile *before, JsonObject *reply);

gboolean web_undoing_undo (WebUndoing *self, guint64 token, GError **error);
