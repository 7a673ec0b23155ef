/* The fields of a form, in either encoding that HTTP clients use. */
#pragma once

#include <glib.h>

/* Of the headers of one part of a multipart form. */
#define WEB_MAX_PART_HEAD_BYTES 4096

/* @file_name is NULL unless the field is a file. All is borrowed. Returns
 * whether to go on. */
typedef gboolean (*WebFormFunc) (const gchar *name, const gchar *file_name,
    const gchar *value, gsize size, gpointer data);

/* Calls @take for each field of @body, whose Content-Type is @type. Any other
 * body than a form has none. Returns FALSE if the form is malformed, or if
 * @take did. Any thread may call. */
gboolean web_form_read (
    const gchar *type, const GString *body, WebFormFunc take, gpointer data);
