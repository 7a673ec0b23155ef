#include "gallery-tools/watch/address.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "gallery-tools/watch/settings.h"
#include "input/secrets.h"

static gboolean
read_uri (SrcirlsAddress *address, const gchar *path, const gchar *uri,
    GError **error)
{
  g_autofree gchar *location =
      strstr (uri, "://") ? g_strdup (uri) : watch_settings_resolve (path, uri);

  if (!srcirls_address_init (address, location, error))
    return FALSE;

  g_autofree gchar *file =
      address->is_file ? g_filename_from_uri (address->uri, NULL, NULL) : NULL;

  /* It may be a mistyped URI, so it is not quoted. */
  return !file || g_access (file, R_OK) == 0 ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "the uri does not start like rtsp://, and is no file to read: %s",
          g_strerror (errno));
}

static gboolean
read_login (
    SrcirlsAddress *address, const GstStructure *settings, GError **error)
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
  srcirls_secrets_add (address->password);
  return address->user || !address->password ||
      srcirls_fail (
          error, SRCIRLS_ERROR_INVALID, "there is a password but no user");
}

gboolean
watch_address_init (SrcirlsAddress *address, const gchar *path,
    const GstStructure *settings, GError **error)
{
  const gchar *uri = gst_structure_get_string (settings, "uri");

  *address = (SrcirlsAddress){ 0 };
  if (!uri || !*uri)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "the key 'uri' is missing");
  return read_uri (address, path, uri, error) &&
      read_login (address, settings, error);
}
