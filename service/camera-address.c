#include "service/camera-address.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "input/secrets.h"
#include "input/trust.h"
#include "service/group-values.h"

/* GStreamer's parser of URIs crashes on a name in the query that it cannot
 * unescape. */
static gboolean
check_query (const SrcirlsAddress *address, GError **error)
{
  const gchar *query = strchr (address->uri, '?');

  return !query ||
      !g_regex_match_simple (
          "[?&][^=&]*%(00|(?![[:xdigit:]]{2}))", query, G_REGEX_RAW, 0) ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "a name after the ? of the uri has a stray %%; write it as %%25");
}

static gboolean
read_uri (SrcirlsAddress *address, const gchar *path, const gchar *uri,
    GError **error)
{
  g_autofree gchar *location =
      strstr (uri, "://") ? g_strdup (uri) : watch_keyfile_resolve (path, uri);

  if (!srcirls_address_init (address, location, error) ||
      !srcirls_address_check_camera (address, error) ||
      !check_query (address, error))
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
  if (file &&
      !(address->password = srcirls_secrets_read_password (file, error)))
    return FALSE;
  srcirls_secrets_add (address->password);
  return address->user || !address->password ||
      srcirls_fail (
          error, SRCIRLS_ERROR_INVALID, "there is a password but no user");
}

static gboolean
read_trust (
    SrcirlsAddress *address, const GstStructure *settings, GError **error)
{
  const gchar *file = gst_structure_get_string (settings, "ca-file");
  const gchar *fingerprint = gst_structure_get_string (settings, "fingerprint");

  if (!!address->ca_file + !!address->fingerprint + !!file + !!fingerprint > 1)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "give the trusted certificate only once: in the uri, 'ca-file' or "
        "'fingerprint'");
  if (file)
    address->ca_file = g_strdup (file);
  if (fingerprint)
    address->fingerprint = g_strdup (fingerprint);

  /* So that a mistake shows now, and not at each connection. */
  g_autoptr (SrcirlsTrust) trust = NULL;

  return (!address->ca_file && !address->fingerprint) ||
      (trust = srcirls_trust_new (address, error));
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
      read_login (address, settings, error) &&
      read_trust (address, settings, error);
}

static gboolean
share_host (const SrcirlsAddress *a, const SrcirlsAddress *b)
{
  g_autoptr (GstUri) one = gst_uri_from_string (a->uri);
  g_autoptr (GstUri) other = gst_uri_from_string (b->uri);

  return one && other &&
      g_strcmp0 (gst_uri_get_host (one), gst_uri_get_host (other)) == 0 &&
      srcirls_address_is_encrypted (a) == srcirls_address_is_encrypted (b);
}

gboolean
watch_motion_address_init (SrcirlsAddress *address,
    const SrcirlsAddress *camera, const GstStructure *settings, GError **error)
{
  const gchar *uri = gst_structure_get_string (settings, "motion-uri");

  *address = (SrcirlsAddress){ 0 };
  if (!uri || !*uri)
    return TRUE;
  if (!srcirls_address_init (address, uri, error) ||
      !srcirls_address_check_camera (address, error) ||
      !check_query (address, error)) {
    g_prefix_error (error, "motion-uri: ");
    return FALSE;
  }
  if (address->is_file || camera->is_file)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "with motion-uri, both it and uri must be a camera's streams, such as "
        "rtsp://...");
  if (!share_host (address, camera))
    return TRUE;
  if (!address->user) {
    address->user = g_strdup (camera->user);
    address->password = g_strdup (camera->password);
  }
  if (!address->ca_file && !address->fingerprint) {
    address->ca_file = g_strdup (camera->ca_file);
    address->fingerprint = g_strdup (camera->fingerprint);
  }
  return TRUE;
}
