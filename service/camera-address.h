/* The keys that say where a camera is, and how to log in to it. */
#pragma once

#include "input/address.h"

/* Reads `uri`, the login and whom to trust from the @settings of a
 * camera in the file @path, and registers the secrets among them. No error
 * quotes one. Clear @address even on failure. */
gboolean watch_address_init (SrcirlsAddress *address, const gchar *path,
    const GstStructure *settings, GError **error);

/* The same for `motion-uri`; @address is all zero without that key. Unless it
 * has its own, it takes the login and the trust of the @camera, if that is on
 * the same host, and is encrypted or not alike. */
gboolean watch_motion_address_init (SrcirlsAddress *address,
    const SrcirlsAddress *camera, const GstStructure *settings, GError **error);
