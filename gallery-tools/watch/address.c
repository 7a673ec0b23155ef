#include "gallery-tools/watch/address.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "gallery-tools/watch/secrets.h"
#include "gallery-tools/watch/settings.h"

/* A % that starts no escape is one that the user meant. */
static gchar *
unescape (const gchar *text)
{
  gchar *plain = g_uri_unescape_string (text, NULL);

  return plain ? plain : g_strdup (text);
}

/* People paste passwords unescaped, so the login runs to the last @. Where that
 * may lie in the path, either reading could send a password to the wrong host.
 */
static gboolean
split_login (WatchAddress *address, const gchar *uri, GError **error)
{
  const gchar *start = strstr (uri, "://") + strlen ("://");
  const gchar *at = strrchr (start, '@');
  g_autofree gchar *login = at ? g_strndup (start, at - start) : NULL;

  address->uri = g_strdup_printf (
      "%.*s%s", (gint) (start - uri), uri, at ? at + 1 : start);
  if (!login)
    return TRUE;
  if (strchr (login, '/'))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the uri has a / before an @: in a password write / as %%2F, and in a "
        "path write @ as %%40");

  g_auto (GStrv) parts = g_strsplit (login, ":", 2);

  if (parts[0]) {
    address->user = unescape (parts[0]);
    address->password = parts[1] ? unescape (parts[1]) : NULL;
  }
  return TRUE;
}

static gboolean
read_network_uri (WatchAddress *address, const gchar *uri, GError **error)
{
  g_autofree gchar *scheme = NULL, *host = NULL, *path = NULL, *query = NULL;

  if (!split_login (address, uri, error))
    return FALSE;
  if (strchr (address->uri, ' ') ||
      !g_uri_split (address->uri,
          G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, &scheme, NULL, &host,
          NULL, &path, &query, NULL, NULL) ||
      !scheme || (!*host && !g_str_equal (scheme, "v4l2")))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the uri is not of the form rtsp://HOST:PORT/PATH");
  if (!gst_uri_protocol_is_supported (GST_URI_SRC, scheme))
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "no installed GStreamer element reads a uri that starts with %s://",
        scheme);
  watch_secrets_add (query);
  watch_secrets_add (strchr (path, '=') ? path : NULL);
  return TRUE;
}

static gboolean
read_uri (
    WatchAddress *address, const gchar *path, const gchar *uri, GError **error)
{
  g_autofree gchar *file = NULL;

  /* A device may be plugged in later. */
  if (g_str_has_prefix (uri, "/dev/") &&
      !g_file_test (uri, G_FILE_TEST_IS_REGULAR)) {
    address->uri = g_strconcat ("v4l2://", uri, NULL);
    return TRUE;
  }
  if (g_str_has_prefix (uri, "file://"))
    file = unescape (uri + strlen ("file://"));
  else if (strstr (uri, "://"))
    return read_network_uri (address, uri, error);
  else
    file = watch_settings_resolve (path, uri);

  /* It may be a mistyped URI, so it is not quoted. */
  if (g_access (file, R_OK) != 0)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the uri does not start like rtsp://, and is no file to read: %s",
        g_strerror (errno));
  address->is_file = TRUE;
  address->uri = gst_filename_to_uri (file, error);
  return address->uri != NULL;
}

static gboolean
read_login (WatchAddress *address, const GstStructure *settings, GError **error)
{
  const gchar *user = gst_structure_get_string (settings, "user");
  const gchar *password = gst_structure_get_string (settings, "password");
  const gchar *file = gst_structure_get_string (settings, "password-file");

  if (user && address->user)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "there is a user both in the uri and in the key 'user'");
  if (!!address->password + !!password + !!file > 1)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "give the password once: in the uri, 'password' or 'password-file'");
  if (user)
    address->user = g_strdup (user);
  if (password)
    address->password = g_strdup (password);
  if (file) {
    if (!g_file_get_contents (file, &address->password, NULL, error))
      return FALSE;
    address->password[strcspn (address->password, "\r\n")] = '\0';
  }
  watch_secrets_add (address->password);
  return address->user || !address->password ||
      srcirls_fail (
          error, SRCIRLS_ERROR_INVALID, "there is a password but no user");
}

gboolean
watch_address_init (WatchAddress *address, const gchar *path,
    const GstStructure *settings, GError **error)
{
  const gchar *uri = gst_structure_get_string (settings, "uri");

  *address = (WatchAddress){ 0 };
  if (!uri || !*uri)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "the key 'uri' is missing");
  return read_uri (address, path, uri, error) &&
      read_login (address, settings, error);
}

void
watch_address_clear (WatchAddress *address)
{
  g_free (address->uri);
  g_free (address->user);
  g_free (address->password);
}
