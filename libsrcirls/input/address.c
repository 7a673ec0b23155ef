#include "input/address.h"

#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/path.h"
#include "input/secrets.h"

static gboolean
is_device (const gchar *location)
{
  struct stat status;

  /* A camera may be plugged in later. */
  return stat (location, &status) == 0 ? S_ISCHR (status.st_mode)
                                       : g_str_has_prefix (location, "/dev/") &&
          !g_str_has_prefix (location, "/dev/shm/");
}

static gboolean
is_uri (const gchar *location)
{
  return g_uri_peek_scheme (location) && strstr (location, "://") &&
      !g_file_test (location, G_FILE_TEST_EXISTS);
}

gboolean
srcirls_location_is_stream (const gchar *location)
{
  return is_uri (location) || is_device (location);
}

static const gchar *
skip_scheme (const gchar *uri)
{
  return strstr (uri, "://") + strlen ("://");
}

/* People paste passwords unescaped, so the login runs to the last @. There is
 * no login if the first / comes before any : or @. */
static const gchar *
find_host (const gchar *uri)
{
  const gchar *start = skip_scheme (uri), *at = strrchr (start, '@');

  return at && start[strcspn (start, ":@/")] != '/' ? at + 1 : start;
}

/* With a / before the last @, there is no telling a password from a path. */
static gboolean
is_ambiguous (const gchar *uri)
{
  const gchar *start = skip_scheme (uri);

  return memchr (start, '/', find_host (uri) - start) != NULL;
}

/* A camera may take its password anywhere in the path, so all that is shown of
 * one is a file's name at its end. */
static gchar *
show_web_path (const gchar *after_host)
{
  g_autofree gchar *path = g_strndup (after_host, strcspn (after_host, "?#"));
  const gchar *last = strrchr (path, '/');

  if (!last ||
      !g_regex_match_simple (
          "^[^=:;&]+\\.[[:alnum:]]{2,5}$", last, G_REGEX_RAW, 0))
    return g_strdup ("");
  return g_strconcat (last > path ? "/" SRCIRLS_HIDDEN : "", last, NULL);
}

gchar *
srcirls_location_name (const gchar *location)
{
  const gchar *scheme = is_uri (location) ? g_uri_peek_scheme (location) : NULL;

  if (!scheme || g_str_equal (scheme, "file") || g_str_equal (scheme, "v4l2"))
    return g_strdup (location);

  const gchar *host =
      is_ambiguous (location) ? SRCIRLS_HIDDEN : find_host (location);
  gsize length = strcspn (host, "/?#");
  g_autofree gchar *path =
      g_str_has_prefix (scheme, "http") ? show_web_path (host + length) : NULL;

  return g_strdup_printf ("%.*s%.*s%s",
      (gint) (skip_scheme (location) - location), location, (gint) length, host,
      path ? path : "");
}

gchar *
srcirls_location_unique_name (const gchar *location)
{
  g_autofree gchar *name = srcirls_location_name (location);

  if (g_str_equal (name, location))
    return g_steal_pointer (&name);

  g_autofree gchar *tag = srcirls_secrets_tag (location);

  return g_strconcat (name, "#", tag, NULL);
}

/* If a % starts no valid escape, the text is taken literally. */
static gchar *
unescape (const gchar *text)
{
  gchar *plain = g_uri_unescape_string (text, NULL);

  return plain ? plain : g_strdup (text);
}

static gboolean
split_login (SrcirlsAddress *address, const gchar *uri, GError **error)
{
  const gchar *start = skip_scheme (uri), *host = find_host (uri);
  g_autofree gchar *login =
      g_strndup (start, host > start ? host - start - 1 : 0);
  g_auto (GStrv) parts = g_strsplit (login, ":", 2);

  /* Either reading could send a password to the wrong host. */
  if (is_ambiguous (uri))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the uri has a / before an @: in a password write / as %%2F, and in a "
        "path write @ as %%40");
  address->uri = g_strdup_printf ("%.*s%s", (gint) (start - uri), uri, host);
  if (parts[0]) {
    address->user = unescape (parts[0]);
    address->password = parts[1] ? unescape (parts[1]) : NULL;
  }
  srcirls_secrets_add (address->password);
  return TRUE;
}

/* A fragment never goes to the server, so it can say whom to trust. */
static void
split_trust (SrcirlsAddress *address)
{
  gchar *fragment = strchr (address->uri, '#');

  if (fragment && g_str_has_prefix (fragment, "#fingerprint=")) {
    address->fingerprint = unescape (strchr (fragment, '=') + 1);
    *fragment = '\0';
  } else if (fragment && g_str_has_prefix (fragment, "#ca-file=")) {
    g_autofree gchar *path = unescape (strchr (fragment, '=') + 1);

    address->ca_file = srcirls_absolute_path (path);
    *fragment = '\0';
  }
}

static gboolean
read_network_uri (SrcirlsAddress *address, const gchar *uri, GError **error)
{
  g_autofree gchar *scheme = NULL, *host = NULL, *path = NULL, *query = NULL;

  if (!split_login (address, uri, error))
    return FALSE;
  split_trust (address);
  if (strchr (address->uri, ' ') ||
      !g_uri_split (address->uri,
          G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, &scheme, NULL, &host,
          NULL, &path, &query, NULL, NULL) ||
      (!*host && !g_str_equal (scheme, "v4l2")))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the uri is not of the form rtsp://HOST:PORT/PATH");
  if (!gst_uri_protocol_is_supported (GST_URI_SRC, scheme))
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "no installed GStreamer element reads a uri that starts with %s://",
        scheme);
  srcirls_secrets_add (query);
  /* A one-word path such as /video is no secret, and hiding it would also hide
   * that word in other messages. */
  if (*host && *path && strpbrk (path + 1, "=/"))
    srcirls_secrets_add (path);
  return TRUE;
}

gboolean
srcirls_address_init (
    SrcirlsAddress *address, const gchar *location, GError **error)
{
  *address = (SrcirlsAddress){ 0 };
  if (is_uri (location) && !g_str_equal (g_uri_peek_scheme (location), "file"))
    return read_network_uri (address, location, error);

  g_autofree gchar *written = is_uri (location)
      ? unescape (skip_scheme (location) +
            (g_str_has_prefix (location, "file://localhost/")
                    ? strlen ("localhost")
                    : 0))
      : g_strdup (location);
  g_autofree gchar *path = srcirls_absolute_path (written);

  address->is_file = !is_device (path);
  address->uri = address->is_file ? g_filename_to_uri (path, NULL, error)
                                  : g_strconcat ("v4l2://", path, NULL);
  return address->uri != NULL;
}

gboolean
srcirls_address_check_camera (const SrcirlsAddress *address, GError **error)
{
  return !g_regex_match_simple ("^https?://[^/]*/[^?#]*\\.(m3u8?|mpd)($|[?#])",
             address->uri, G_REGEX_RAW | G_REGEX_CASELESS, 0) ||
      srcirls_fail (
          error, SRCIRLS_ERROR_UNSUPPORTED, SRCIRLS_NO_PLAYLIST_CAMERA);
}

gboolean
srcirls_address_is_encrypted (const SrcirlsAddress *address)
{
  const gchar *scheme = g_uri_peek_scheme (address->uri);

  return g_str_equal (scheme, "https") || g_str_has_prefix (scheme, "rtsps");
}

void
srcirls_address_clear (SrcirlsAddress *address)
{
  g_free (address->uri);
  g_free (address->user);
  g_free (address->password);
  g_free (address->ca_file);
  g_free (address->fingerprint);
}
