#include "service/web/request.h"

#include <fcntl.h>
#include <string.h>

#include "base/error.h"
#include "service/web/form.h"

G_DEFINE_QUARK (srcirls - web - error, web_error)

static void
field_free (gpointer data)
{
  WebField *field = data;

  g_free (field->name);
  g_free (field->file_name);
  g_string_free (field->value, TRUE);
  g_free (field);
}

static gboolean
add_field (const gchar *name, const gchar *file_name, const gchar *value,
    gsize size, gpointer data)
{
  WebRequest *request = data;

  if (request->fields->len == WEB_MAX_FIELDS) {
    request->has_too_many_fields = TRUE;
    return FALSE;
  }

  WebField *field = g_new (WebField, 1);

  *field = (WebField){ g_strdup (name), g_strdup (file_name),
    g_string_new_len (value, (gssize) size) };
  g_ptr_array_add (request->fields, field);
  return TRUE;
}

static enum MHD_Result
take_argument (void *request, enum MHD_ValueKind kind, const char *name,
    size_t name_size, const char *value, size_t size)
{
  return add_field (name ? name : "", NULL, value, size, request) ? MHD_YES
                                                                  : MHD_NO;
}

WebRequest *
web_request_new (
    struct MHD_Connection *connection, const gchar *method, const gchar *path)
{
  WebRequest *request = g_new (WebRequest, 1);

  *request = (WebRequest){ .connection = connection,
    .method = method,
    .path = path,
    .fields = g_ptr_array_new_with_free_func (field_free),
    .body = g_string_new (NULL) };
  MHD_get_connection_values_n (
      connection, MHD_GET_ARGUMENT_KIND, take_argument, request);
  return request;
}

void
web_request_free (WebRequest *request)
{
  g_clear_pointer (&request->response, MHD_destroy_response);
  g_ptr_array_unref (request->fields);
  if (request->body)
    g_string_free (request->body, TRUE);
  g_free (request);
}

gboolean
web_request_feed (WebRequest *request, const gchar *data, gsize size)
{
  if (request->body->len + size > WEB_MAX_BODY_BYTES)
    return FALSE;
  g_string_append_len (request->body, data, (gssize) size);
  return TRUE;
}

gboolean
web_request_finish (WebRequest *request, GError **error)
{
  g_autoptr (GString) body = g_steal_pointer (&request->body);
  gboolean is_sound =
      web_form_read (web_request_header (request, MHD_HTTP_HEADER_CONTENT_TYPE),
          body, add_field, request);

  if (request->has_too_many_fields)
    return web_fail (error, MHD_HTTP_CONTENT_TOO_LARGE,
        "a request has %d fields at most", WEB_MAX_FIELDS);
  return is_sound ||
      web_fail (
          error, MHD_HTTP_BAD_REQUEST, "the form is malformed or cut short");
}

typedef struct {
  const gchar *prefix; /* "NAME=" */
  GStrvBuilder *values;
} CookieSearch;

static enum MHD_Result
search_header (
    void *data, enum MHD_ValueKind kind, const char *name, const char *value)
{
  const CookieSearch *search = data;

  if (!value || g_ascii_strcasecmp (name, MHD_HTTP_HEADER_COOKIE) != 0)
    return MHD_YES;

  g_auto (GStrv) cookies = g_strsplit (value, ";", 0);

  for (gchar **cookie = cookies; *cookie; cookie++)
    if (g_str_has_prefix (g_strstrip (*cookie), search->prefix))
      g_strv_builder_add (search->values, *cookie + strlen (search->prefix));
  return MHD_YES;
}

/* Browsers also send the cookies of other programs on the host, and
 * libmicrohttpd 1.0 stops reading at one with a comma, a quote or a space. */
GStrv
web_request_cookies (const WebRequest *request, const gchar *name)
{
  g_autofree gchar *prefix = g_strconcat (name, "=", NULL);
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  MHD_get_connection_values (request->connection, MHD_HEADER_KIND,
      search_header, &(CookieSearch){ prefix, values });
  return g_strv_builder_end (values);
}

const gchar *
web_request_header (const WebRequest *request, const gchar *name)
{
  const gchar *value =
      MHD_lookup_connection_value (request->connection, MHD_HEADER_KIND, name);

  return value && *value ? value : NULL;
}

const gchar *
web_request_text (const WebRequest *request, const gchar *name)
{
  for (guint i = 0; i < request->fields->len; i++) {
    const WebField *field = request->fields->pdata[i];
    GString *value = field->value;

    if (!g_str_equal (field->name, name) || value->len == 0)
      continue;
    /* A zero would cut "Ada\0x" to another's name. No name has this byte. */
    for (gsize at = 0; at < value->len; at++)
      if (value->str[at] == '\0')
        value->str[at] = '\1';
    return value->str;
  }
  return NULL;
}

gboolean
web_request_number (const WebRequest *request, const gchar *name, gint64 most,
    gint64 *number, GError **error)
{
  const gchar *text = web_request_text (request, name);

  return !text || g_ascii_string_to_signed (text, 10, 0, most, number, NULL) ||
      web_fail (error, MHD_HTTP_BAD_REQUEST,
          "%s must be a whole number from 0 to %" G_GINT64_FORMAT, name, most);
}

GPtrArray *
web_request_files (const WebRequest *request)
{
  GPtrArray *files = g_ptr_array_new ();

  for (guint i = 0; i < request->fields->len; i++) {
    WebField *field = request->fields->pdata[i];

    if (field->file_name)
      g_ptr_array_add (files, field);
  }
  return files;
}

void
web_reply_header (WebRequest *request, const gchar *name, const gchar *value)
{
  MHD_add_response_header (request->response, name, value);
}

static gboolean
set_reply (WebRequest *request, guint status, const gchar *type,
    struct MHD_Response *response)
{
  static const gchar *const headers[][2] = {
    /* Faces stay out of the browser's cache, so that erasing erases. */
    { "Cache-Control", "no-store" },
    { "Cross-Origin-Opener-Policy", "same-origin" },
    { "Cross-Origin-Resource-Policy", "same-origin" },
    { "Referrer-Policy", "no-referrer" },
    { "X-Content-Type-Options", "nosniff" },
  };
  g_autofree gchar *policy = g_strjoin (" ",
      "default-src 'none'; script-src 'self'; connect-src 'self'; "
      "style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
      "media-src blob:; "
      "form-action 'self'; base-uri 'none'; frame-ancestors 'self'",
      request->frame_origins, NULL);

  g_clear_pointer (&request->response, MHD_destroy_response);
  request->status = status;
  request->response = response;
  web_reply_header (request, MHD_HTTP_HEADER_CONTENT_TYPE, type);
  web_reply_header (request, "Content-Security-Policy", policy);
  for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
    web_reply_header (request, headers[i][0], headers[i][1]);
  return TRUE;
}

gboolean
web_reply (WebRequest *request, guint status, const gchar *type, GBytes *body)
{
  gsize size;
  gconstpointer data = g_bytes_get_data (body, &size);

  return set_reply (request, status, type,
      MHD_create_response_from_buffer (
          size, (gpointer) data, MHD_RESPMEM_MUST_COPY));
}

gboolean
web_reply_download (WebRequest *request, const gchar *name,
    const SrcirlsFile *file, GError **error)
{
  g_autofree gchar *disposition =
      g_strdup_printf ("attachment; filename=\"%s\"", name);
  gint fd = fcntl (file->fd, F_DUPFD_CLOEXEC, 0);

  if (fd < 0)
    return srcirls_file_fail (file->path, "send it", error);
  set_reply (request, MHD_HTTP_OK, "application/octet-stream",
      MHD_create_response_from_fd64 (file->size, fd));
  web_reply_header (request, MHD_HTTP_HEADER_CONTENT_DISPOSITION, disposition);
  request->is_download = TRUE;
  return TRUE;
}

gboolean
web_reply_json (WebRequest *request, JsonObject *object)
{
  gchar *text = srcirls_json_line (object);
  g_autoptr (GBytes) body = g_bytes_new_take (text, strlen (text));

  return web_reply (request, MHD_HTTP_OK, "application/json", body);
}

JsonObject *
web_success_new (void)
{
  JsonObject *object = json_object_new ();

  json_object_set_boolean_member (object, "success", TRUE);
  return object;
}

JsonArray *
web_json_add_array (JsonObject *object, const gchar *member)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (object, member, array);
  return array;
}

static guint
status_of (const GError *error)
{
  if (error->domain == WEB_ERROR)
    return error->code;
  if (g_error_matches (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID) ||
      g_error_matches (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT))
    return MHD_HTTP_BAD_REQUEST;
  if (g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return MHD_HTTP_NOT_FOUND;
  if (g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOSPC))
    return MHD_HTTP_INSUFFICIENT_STORAGE;
  return MHD_HTTP_INTERNAL_SERVER_ERROR;
}

gboolean
web_reply_error (WebRequest *request, const GError *error)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autofree gchar *message = g_utf8_make_valid (error->message, -1);

  json_object_set_boolean_member (object, "success", FALSE);
  json_object_set_string_member (object, "error", message);
  web_reply_json (request, object);
  request->status = status_of (error);
  if (request->status == MHD_HTTP_UNAUTHORIZED)
    web_reply_header (request, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
  if (request->status == MHD_HTTP_TOO_MANY_REQUESTS ||
      request->status == MHD_HTTP_SERVICE_UNAVAILABLE)
    web_reply_header (request, MHD_HTTP_HEADER_RETRY_AFTER, "1");
  return TRUE;
}
