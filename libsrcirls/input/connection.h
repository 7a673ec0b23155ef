/* The element that fetches the bytes or packets of an address. */
#pragma once

#include "input/address.h"

/* The result is not floating. See SrcirlsInputOptions for @live. */
GstElement *srcirls_connection_new (
    const SrcirlsAddress *address, gboolean live, GError **error);

/* Why the server's certificate was refused, or NULL if it was not. */
gchar *srcirls_connection_explain_refusal (GstElement *source);

/* Links its first video stream to @next, in the same bin, now or when it comes.
 */
void srcirls_connection_link (GstElement *source, GstElement *next);
