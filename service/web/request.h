/* One HTTP request, whole, and the reply to it. */
#pragma once

#include <microhttpd.h>

#include "base/file.h"
#include "base/json.h"

#define WEB_MAX_BODY_BYTES (32 << 20)
#define WEB_MAX_FIELDS 256

/* An error whose code is an HTTP status. */
#define WEB_ERROR (web_error_quark ())
GQuark web_error_quark (void);

#define web_fail(error, status, ...) \
  (g_set_error (error, WEB_ERROR, status, __VA_ARGS__), FALSE)

/* A part of a form, or an argument of the URL. */
typedef struct {
  gchar *name;
  gchar *file_name; /* NULL unless it is a file */
  GString *value;
} WebField;

typedef struct {
  struct MHD_Connection *connection;
  const gchar *method, *path;
  GPtrArray *fields;  /* WebField */
  gboolean is_viewer; /* it was admitted by the view-only key */
  const gchar
      *frame_origins; /* that may frame the reply besides ours, or NULL */

  guint status;
  struct MHD_Response *response; /* NULL until there is a reply */
  gboolean is_download;          /* the reply may take long to send */

  /*< private >*/
  GString *body; /* until its fields are read */
  gboolean has_too_many_fields;
} WebRequest;

/* The strings are borrowed. */
WebRequest *web_request_new (
    struct MHD_Connection *connection, const gchar *method, const gchar *path);
void web_request_free (WebRequest *request);

/* Takes the next bytes of the body. Fails past the limit of its size. */
gboolean web_request_feed (WebRequest *request, const gchar *data, gsize size);

/* At the end of the body. Fails if it was a broken form. */
gboolean web_request_finish (WebRequest *request, GError **error);

/* Both return NULL for one that is absent or empty. */
const gchar *web_request_header (const WebRequest *request, const gchar *name);
const gchar *web_request_text (const WebRequest *request, const gchar *name);

/* The value of each cookie called @name. */
GStrv web_request_cookies (const WebRequest *request, const gchar *name);

/* Leaves @number as it is if the field is absent. */
gboolean web_request_number (const WebRequest *request, const gchar *name,
    gint64 most, gint64 *number, GError **error);

/* The WebField that are files. */
GPtrArray *web_request_files (const WebRequest *request);

/* Each replaces any earlier reply, and returns TRUE. */
gboolean web_reply (
    WebRequest *request, guint status, const gchar *type, GBytes *body);
gboolean web_reply_json (WebRequest *request, JsonObject *object);
gboolean web_reply_error (WebRequest *request, const GError *error);

/* Replies with @file, for the browser to save as @name, which is plain ASCII.
 */
gboolean web_reply_download (WebRequest *request, const gchar *name,
    const SrcirlsFile *file, GError **error);

/* An object to reply with, which has `success` set. */
JsonObject *web_success_new (void);

/* Adds an empty array to @object, and returns it, borrowed. */
JsonArray *web_json_add_array (JsonObject *object, const gchar *member);

/* After the reply. */
void web_reply_header (
    WebRequest *request, const gchar *name, const gchar *value);
