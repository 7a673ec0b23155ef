/* The keys that say where a camera is, and how to log in to it. */
#pragma once

#include "input/address.h"

/* Reads `uri`, the login and whom to trust from the @settings of a
 * camera in the file @path, and registers the secrets among them. No error
 * quotes one. Clear @address even on failure. */
gboolean watch_address_init (SrcirlsAddress *address, const gchar *path,
    const GstStructure *settings, GError **error);
