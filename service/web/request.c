#include "service/web/request.h"

#include <string.h>

#include "base/error.h"

#define FORM_BUFFER_BYTES 65536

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

static WebField *
add_field (WebRequest *request, const gchar *name, const gchar *file_name)
{
  if (request->fields->len == WEB_MAX_FIELDS) {
    if (!request->fault)
      g_set_error (&request->fault, WEB_ERROR, MHD_HTTP_CONTENT_TOO_LARGE,
          "a request has %d fields at most", WEB_MAX_FIELDS);
    return NULL;
  }

  WebField *field = g_new (WebField, 1);

  *field = (WebField){ g_strdup (name ? name : ""), g_strdup (file_name),
    g_string_new (NULL) };
  g_ptr_array_add (request->fields, field);
  return field;
}

static enum MHD_Result
take_argument (void *request, enum MHD_ValueKind kind, const char *name,
    size_t name_size, const char *value, size_t size)
{
  WebField *field = add_field (request, name, NULL);

  if (field && value)
    g_string_append_len (field->value, value, (gssize) size);
  return field ? MHD_YES : MHD_NO;
}

/* A part may be announced with no bytes before its first ones come. */
static enum MHD_Result
take_part (void *data, enum MHD_ValueKind kind, const char *name,
    const char *file_name, const char *type, const char *encoding,
    const char *bytes, uint64_t offset, size_t size)
{
  WebRequest *request = data;
  GPtrArray *fields = request->fields;
  WebField *field = fields->len > 0 ? fields->pdata[fields->len - 1] : NULL;

  if (!field || field->value->len != offset ||
      (offset == 0 &&
          (g_strcmp0 (field->name, name) != 0 ||
              g_strcmp0 (field->file_name, file_name) != 0)))
    field = add_field (request, name, file_name);
  if (field && size > 0)
    g_string_append_len (field->value, bytes, (gssize) size);
  return field ? MHD_YES : MHD_NO;
}

WebRequest *
web_request_new (
    struct MHD_Connection *connection, const gchar *method, const gchar *path)
{
  WebRequest *request = g_new (WebRequest, 1);

  *request = (WebRequest){ .connection = connection,
    .method = method,
    .path = path,
    .fields = g_ptr_array_new_with_free_func (field_free) };
  MHD_get_connection_values_n (
      connection, MHD_GET_ARGUMENT_KIND, take_argument, request);
  /* NULL unless the body is a form. */
  request->form = MHD_create_post_processor (
      connection, FORM_BUFFER_BYTES, take_part, request);
  return request;
}

void
web_request_free (WebRequest *request)
{
  g_clear_pointer (&request->form, MHD_destroy_post_processor);
  g_clear_pointer (&request->response, MHD_destroy_response);
  g_ptr_array_unref (request->fields);
  g_clear_error (&request->fault);
  g_free (request);
}

static void
note_broken_form (WebRequest *request)
{
  if (!request->fault)
    g_set_error_literal (&request->fault, WEB_ERROR, MHD_HTTP_BAD_REQUEST,
        "the form is malformed or cut short");
}

gboolean
web_request_feed (WebRequest *request, const gchar *data, gsize size)
{
  request->n_received += size;
  if (request->n_received > WEB_MAX_BODY_BYTES)
    return FALSE;
  if (request->form && !request->fault &&
      MHD_post_process (request->form, data, size) != MHD_YES)
    note_broken_form (request);
  return TRUE;
}

gboolean
web_request_finish (WebRequest *request, GError **error)
{
  if (request->form &&
      MHD_destroy_post_processor (g_steal_pointer (&request->form)) !=
          MHD_YES &&
      request->n_received > 0)
    note_broken_form (request);
  if (!request->fault)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&request->fault));
  return FALSE;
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

gboolean
web_reply (WebRequest *request, guint status, const gchar *type, GBytes *body)
{
  static const gchar *const headers[][2] = {
    /* Faces stay out of the browser's cache, so that erasing erases. */
    { "Cache-Control", "no-store" },
    { "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; connect-src 'self'; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "form-action 'self'; frame-ancestors 'self'; base-uri 'none'" },
    { "Cross-Origin-Opener-Policy", "same-origin" },
    { "Cross-Origin-Resource-Policy", "same-origin" },
    { "Referrer-Policy", "no-referrer" },
    { "X-Content-Type-Options", "nosniff" },
  };
  gsize size;
  gconstpointer data = g_bytes_get_data (body, &size);

  g_clear_pointer (&request->response, MHD_destroy_response);
  request->status = status;
  request->response = MHD_create_response_from_buffer (
      size, (gpointer) data, MHD_RESPMEM_MUST_COPY);
  web_reply_header (request, MHD_HTTP_HEADER_CONTENT_TYPE, type);
  for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
    web_reply_header (request, headers[i][0], headers[i][1]);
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
