/* Keeps the cameras' passwords out of text that comes from GStreamer. Any
 * thread may call these. */
#pragma once

#include <glib.h>

/* What is shown in place of a secret. */
#define SRCIRLS_HIDDEN "***"

/* The first line of the file, whichever editor saved it. */
gchar *srcirls_secrets_read_password (const gchar *path, GError **error);

/* NULL and "" are passed over. */
void srcirls_secrets_add (const gchar *secret);

/* @text without the secrets, and with each URI cut to its scheme, since many
 * cameras take their password in the path. */
gchar *srcirls_secrets_hide (const gchar *text);

/* Twelve hexadecimal digits that stand for @text. They depend on a random key
 * in the user's state folder, so nobody else can try guesses against them. If
 * the key cannot be stored, they are the same only within this process. */
gchar *srcirls_secrets_tag (const gchar *text);

/* Sends the log of GST_DEBUG through that, to standard error. Call it before
 * GStreamer is initialised. */
void srcirls_secrets_guard_debug_log (void);
