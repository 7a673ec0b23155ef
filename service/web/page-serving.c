/* The page's files, which are built into the program, and logging in. */
#include <gio/gio.h>
#include <string.h>

#include "service/web/site.h"

#define HTML "text/html; charset=utf-8"

static GBytes *
load (const gchar *name)
{
  g_autofree gchar *path = g_strconcat ("/srcirls/page/", name, NULL);

  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static const gchar *
type_of (const gchar *name)
{
  if (g_str_has_suffix (name, ".js"))
    return "text/javascript; charset=utf-8";
  if (g_str_has_suffix (name, ".css"))
    return "text/css; charset=utf-8";
  return g_str_has_suffix (name, ".svg") ? "image/svg+xml" : HTML;
}

gboolean
web_get_page (WebSite *site, WebRequest *request, GError **error)
{
  gboolean is_index = g_str_equal (request->path, "/");
  const gchar *name = is_index ? "/index.html" : request->path;
  g_autoptr (GBytes) file = *name == '/' ? load (name + 1) : NULL;

  if (!file)
    return web_fail (error, MHD_HTTP_NOT_FOUND, "there is no such path");
  web_reply (request, MHD_HTTP_OK, type_of (name), file);
  /* Or the page could not load its other files. */
  if (is_index &&
      (web_request_text (request, "api_key") ||
          web_request_text (request, WEB_INVITATION_FIELD)))
    web_access_log_in (site->access, request);
  return TRUE;
}

void
web_reply_login_form (WebRequest *request, const GError *cause)
{
  g_autoptr (GBytes) form = load ("login.html");
  g_autoptr (GBytes) theme = load ("theme.css");
  GString *html = g_string_new (g_bytes_get_data (form, NULL));
  const gchar *complaint = "";

  if (cause->code == MHD_HTTP_TOO_MANY_REQUESTS)
    complaint = "There were too many wrong keys. Wait a moment.";
  else if (web_request_text (request, "api_key"))
    complaint = "That is not the key.";
  else if (web_request_text (request, WEB_INVITATION_FIELD))
    complaint =
        "That address has been used, or has expired. Log in with the key.";
  /* No other file is served without the key. */
  g_string_replace (html, "/* theme */", g_bytes_get_data (theme, NULL), 1);
  g_string_replace (html, "<!-- complaint -->", complaint, 1);

  g_autoptr (GBytes) body = g_string_free_to_bytes (html);

  web_reply (request, cause->code, HTML, body);
  web_reply_header (request, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
}

gboolean
web_post_login (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);

  web_reply (request, MHD_HTTP_SEE_OTHER, HTML, nothing);
  web_reply_header (request, MHD_HTTP_HEADER_LOCATION, "./");
  web_access_log_in (site->access, request);
  return TRUE;
}

gboolean
web_post_logout (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (JsonObject) reply = web_success_new ();

  web_reply_json (request, reply);
  web_access_log_out (site->access, request);
  return TRUE;
}

gboolean
web_post_view_key_new (WebSite *site, WebRequest *request, GError **error)
{
  g_autofree gchar *key = web_access_make_view_key (site->access, error);
  if (!key)
    return FALSE;

  g_autoptr (JsonObject) reply = web_success_new ();

  json_object_set_string_member (reply, "key", key);
  return web_reply_json (request, reply);
}

gboolean
web_post_view_key_remove (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (JsonObject) reply = web_success_new ();

  return web_access_remove_view_key (site->access, error) &&
      web_reply_json (request, reply);
}
