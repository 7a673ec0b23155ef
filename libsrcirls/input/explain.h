/* Says what went wrong with a video in words that a user can act on. */
#pragma once

#include <gst/gst.h>

/* The text of an error, a warning or an info, on one line and with no secret.
 */
gchar *srcirls_explain_message (GstMessage *message);

/* What to install so that a stream of @caps can be read. */
gchar *srcirls_explain_missing (const GstCaps *caps);

/* That only @n_read of @n_tracks video tracks were read; NULL if all were. */
gchar *srcirls_explain_unread (guint n_read, guint n_tracks);

/* The result is not floating. The error names the element, and @package. */
GstElement *srcirls_element_new (
    const gchar *factory, const gchar *package, GError **error);
