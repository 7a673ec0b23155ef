/* Keeps the cameras' passwords out of text that comes from GStreamer. */
#pragma once

#include <glib.h>

/* Only before the first camera starts. NULL and "" are passed over. */
void watch_secrets_add (const gchar *secret);

/* @text without the secrets, and with each URI cut to its scheme, since many
 * cameras take their password in the path. */
gchar *watch_secrets_hide (const gchar *text);

/* Sends the log of GST_DEBUG through that, to standard error. Call it before
 * GStreamer is initialised. */
void watch_secrets_guard_debug_log (void);
