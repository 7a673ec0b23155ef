/* Takes the passwords and keys out of a configuration, and puts them back from
 * another. What was taken out is marked by SRCIRLS_HIDDEN. */
#pragma once

#include "service/backup/config-text.h"

/* A copy of @config without secrets, and without comments, in which old ones
 * linger. Check first that the service can load it, as a misspelt key could
 * hide a password. */
WatchConfigText *watch_redact (const WatchConfigText *config, GError **error);

/* The address @value of a key in @group, without its secrets. */
gchar *watch_redact_uri (const gchar *value, const WatchGroup *group);

gboolean watch_key_is_redacted (const WatchKey *key);

/* Gives each redacted group of @config the secrets of that group in @local, if
 * they are for the same camera or broker. Adds a sentence to @notes for each
 * that the user must still fill in. */
void watch_unredact (
    WatchConfigText *config, const WatchConfigText *local, GPtrArray *notes);
