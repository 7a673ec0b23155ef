/* Asks an ONVIF camera for its streams, and chooses among them. */
#pragma once

#include <glib.h>

/* Logs in at @address and nowhere else, whatever the camera answers; both
 * results are on that host too. @uri is the largest stream. @motion_uri is the
 * smallest that still shows a face move, or NULL. The login may be NULL. */
gboolean onvif_choose_streams (const gchar *address, const gchar *user,
    const gchar *password, gchar **uri, gchar **motion_uri, GError **error);
