/* A stored camera as the page sees it and changes it. A stored password is
 * never shown, and never goes to a server that it was not given for. */
#pragma once

#include "base/json.h"
#include "service/keyfile.h"

/* An empty table from keys to values, which owns both. */
GHashTable *watch_form_new (void);

/* The keys of the group @old, which may be NULL, after the changes in @form. An
 * empty value there removes its key. */
GHashTable *watch_form_apply (
    GHashTable *form, const WatchGroup *old, GError **error);

/* The keys of @group without the password, and with *** for whatever may be
 * secret in an address. An address that is sent back like that is kept.
 * @group may be NULL. */
JsonObject *watch_form_show (const WatchGroup *group);
