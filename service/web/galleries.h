/* The galleries that the service uses, kept up to date, and the history with
 * them. The first is the one that the page and the APIs work on. Any thread may
 * call. */
#pragma once

#include "gallery/draft.h"
#include "service/history/history.h"
#include "stream/settings.h"

typedef struct _WebGalleries WebGalleries;

/* @history may be NULL. */
WebGalleries *web_galleries_new (SrcirlsHistory *history);
void web_galleries_free (WebGalleries *self);

/* Follows the galleries of an array of SrcirlsSettings, in place of any others.
 * With @create, one that is missing is made empty. The calls below need one to
 * have succeeded. */
gboolean web_galleries_configure (WebGalleries *self, const GPtrArray *settings,
    gboolean create, GError **error);

/* Brings the history into line with the galleries, if they have changed. */
gboolean web_galleries_update_history (WebGalleries *self, GError **error);

/* Of the first gallery. The caller owns each result. */
SrcirlsSettings *web_galleries_get_settings (WebGalleries *self);
SrcirlsRecogniser *web_galleries_get_recogniser (WebGalleries *self);
SrcirlsDraft *web_galleries_edit (WebGalleries *self, GError **error);

/* As srcirls_edit_save(). On return, the next request and the history have the
 * change. */
gboolean web_galleries_save (WebGalleries *self, SrcirlsDraft *draft,
    GHashTable *changed, GPtrArray *warnings, GError **error);
