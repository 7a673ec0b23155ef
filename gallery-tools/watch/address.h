/* Where a camera is, and how to log in to it. */
#pragma once

#include <gst/gst.h>

typedef struct {
  gchar *uri; /* without user and password */
  gchar *user, *password;
  gboolean is_file; /* which ends, where a camera would be reconnected */
} WatchAddress;

/* Reads `uri`, `user`, `password` and `password-file` from the @settings of a
 * camera in the file @path, and registers the secrets among them. No error
 * quotes one. Clear @address even on failure. */
gboolean watch_address_init (WatchAddress *address, const gchar *path,
    const GstStructure *settings, GError **error);
void watch_address_clear (WatchAddress *address);
