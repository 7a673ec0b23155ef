/* A cookie is "EXPIRY.RANDOM". Its login is kept under a digest made with the
 * key, so a new key ends all logins, and what is kept gives no cookie away. */
#include "service/web/access.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>

#include "base/error.h"
#include "base/file.h"
#include "gallery-tools/common/console.h"
#include "service/web/guesses.h"
#include "service/web/logins.h"

#define RANDOM_BYTES 18
#define MAX_KEY_BYTES 1024
#define LOGIN_SECONDS (30 * 24 * 3600)

struct _WebAccess {
  gchar *key_file, *cookie_name;
  gboolean tls;
  WebGuesses *guesses;
  WebLogins *logins;

  GMutex lock;
  gchar *key;
};

static gchar *
random_word (void)
{
  guint8 bytes[RANDOM_BYTES];
  GString *word = g_string_new (NULL);

  if (getentropy (bytes, sizeof bytes) != 0)
    g_error ("no random numbers: %s", g_strerror (errno));
  for (gsize i = 0; i < sizeof bytes; i++)
    g_string_append_printf (word, "%02x", bytes[i]);
  return g_string_free (word, FALSE);
}

static gchar *
read_key (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);
  gchar text[MAX_KEY_BYTES + 1] = { 0 };

  if (!file ||
      !srcirls_file_read (
          file, 0, text, MIN (file->size, MAX_KEY_BYTES), error))
    return NULL;

  gboolean is_text = strlen (text) == file->size;
  gchar *key = g_strstrip (text + (g_str_has_prefix (text, "\uFEFF") ? 3 : 0));

  if (is_text && *key && !strpbrk (key, "\r\n"))
    return g_strdup (key);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "%s: a key is one line of UTF-8, of 1 to %d bytes; delete the file to "
      "get a new one",
      path, MAX_KEY_BYTES);
  return NULL;
}

static gboolean
make_key (const gchar *path, GError **error)
{
  g_autofree gchar *key = random_word ();
  g_autofree gchar *line = g_strconcat (key, "\n", NULL);

  return g_file_set_contents_full (path, line, -1,
      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
      error);
}

static gchar *
load_key (const gchar *path, GError **error)
{
  return g_file_test (path, G_FILE_TEST_EXISTS) || make_key (path, error)
      ? read_key (path, error)
      : NULL;
}

WebAccess *
web_access_new (const gchar *key_file, guint port, gboolean tls, GError **error)
{
  gchar *key = load_key (key_file, error);
  if (!key)
    return NULL;

  WebAccess *self = g_new (WebAccess, 1);
  g_autofree gchar *logins = g_strconcat (key_file, ".logins", NULL);

  self->key_file = g_strdup (key_file);
  self->cookie_name = g_strdup_printf ("srcirls-%u", port);
  self->tls = tls;
  self->guesses = web_guesses_new ();
  self->logins = web_logins_new (logins);
  g_mutex_init (&self->lock);
  self->key = key;
  return self;
}

void
web_access_free (WebAccess *self)
{
  web_guesses_free (self->guesses);
  web_logins_free (self->logins);
  g_mutex_clear (&self->lock);
  g_free (self->key_file);
  g_free (self->cookie_name);
  g_free (self->key);
  g_free (self);
}

static gchar *
copy_key (WebAccess *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_strdup (self->key);
}

gchar *
web_access_load_key (WebAccess *self, GError **error)
{
  return load_key (self->key_file, error);
}

void
web_access_set_key (WebAccess *self, const gchar *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (g_str_equal (self->key, key))
    return;
  g_free (self->key);
  self->key = g_strdup (key);
  srcirls_warn ("using the new key in %s", self->key_file);
}

/* Secrets are compared by their digests, so that the time of a comparison tells
 * nothing of them. */
static gchar *
digest (const gchar *key, const gchar *text)
{
  return g_compute_hmac_for_string (
      G_CHECKSUM_SHA256, (const guchar *) key, strlen (key), text, -1);
}

/* Such a key has 144 random bits, which no rate of guessing finds. */
static gboolean
is_of_our_making (const gchar *key)
{
  return strlen (key) == (gsize) 2 * RANDOM_BYTES &&
      key[strspn (key, "0123456789abcdef")] == '\0';
}

static gboolean
try_key (WebAccess *self, const WebRequest *request, const gchar *attempt,
    GError **error)
{
  g_autofree gchar *key = copy_key (self);
  g_autofree gchar *given = digest (key, attempt), *wanted = digest (key, key);
  gboolean is_right = g_str_equal (given, wanted);
  const union MHD_ConnectionInfo *info = MHD_get_connection_info (
      request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);

  if ((is_right && is_of_our_making (key)) ||
      web_guesses_take_turn (self->guesses, info->client_addr, given, is_right))
    return is_right;
  return web_fail (error, MHD_HTTP_TOO_MANY_REQUESTS,
      "too many wrong keys have come from this address");
}

static gchar *
name_login (WebAccess *self, const gchar *cookie)
{
  g_autofree gchar *key = copy_key (self);
  g_autofree gchar *mac = digest (key, cookie);

  return g_strdup_printf (
      "%" G_GINT64_FORMAT ".%s", g_ascii_strtoll (cookie, NULL, 10), mac);
}

/* The name of the request's login, or NULL if it has none that holds. */
static gchar *
find_login (WebAccess *self, const WebRequest *request)
{
  g_auto (GStrv) cookies = web_request_cookies (request, self->cookie_name);

  for (gchar **cookie = cookies; *cookie; cookie++) {
    g_autofree gchar *name = name_login (self, *cookie);

    if (web_logins_has (self->logins, name))
      return g_steal_pointer (&name);
  }
  return NULL;
}

static gboolean
is_logged_in (WebAccess *self, const WebRequest *request)
{
  g_autofree gchar *login = find_login (self, request);

  return login != NULL;
}

static gboolean
only_reads (const WebRequest *request)
{
  return g_str_equal (request->method, MHD_HTTP_METHOD_GET) ||
      g_str_equal (request->method, MHD_HTTP_METHOD_HEAD);
}

/* Another site may link to us, and no more. */
static gboolean
is_from_another_site (const WebRequest *request)
{
  const gchar *site = web_request_header (request, "Sec-Fetch-Site");

  return site && g_str_has_suffix (site, "-site") &&
      !(only_reads (request) &&
          g_strcmp0 (
              web_request_header (request, "Sec-Fetch-Dest"), "document") == 0);
}

gboolean
web_access_check_head (
    WebAccess *self, const WebRequest *request, GError **error)
{
  static const gchar scheme[] = "Bearer ";
  const gchar *token =
      web_request_header (request, MHD_HTTP_HEADER_AUTHORIZATION);

  if (is_from_another_site (request))
    return web_fail (
        error, MHD_HTTP_FORBIDDEN, "another site's page may not call");

  /* Browsers name the site only over TLS and loopback, and send cookies for
   * other ports' pages. But they let no such page add a header. */
  if ((only_reads (request) ||
          web_request_header (request, "X-Requested-With")) &&
      is_logged_in (self, request))
    return TRUE;
  return token && g_ascii_strncasecmp (token, scheme, strlen (scheme)) == 0 &&
      try_key (self, request, token + strlen (scheme), error);
}

gboolean
web_access_check_fields (
    WebAccess *self, const WebRequest *request, GError **error)
{
  const gchar *key = web_request_text (request, "api_key");

  return key && try_key (self, request, key, error);
}

/* With no Path, it holds for our folder, wherever a proxy has put that. */
static void
set_cookie (
    const WebAccess *self, WebRequest *request, const gchar *value, gint age)
{
  g_autofree gchar *header =
      g_strdup_printf ("%s=%s; Max-Age=%d; HttpOnly; SameSite=Strict%s",
          self->cookie_name, value, age, self->tls ? "; Secure" : "");

  web_reply_header (request, MHD_HTTP_HEADER_SET_COOKIE, header);
}

void
web_access_log_in (WebAccess *self, WebRequest *request)
{
  /* A second login would leave the first to outlast the logout. */
  if (is_logged_in (self, request))
    return;

  g_autofree gchar *word = random_word ();
  g_autofree gchar *cookie = g_strdup_printf ("%" G_GINT64_FORMAT ".%s",
      g_get_real_time () / G_USEC_PER_SEC + LOGIN_SECONDS, word);
  g_autofree gchar *name = name_login (self, cookie);

  web_logins_add (self->logins, name);
  set_cookie (self, request, cookie, LOGIN_SECONDS);
}

void
web_access_log_out (WebAccess *self, WebRequest *request)
{
  g_autofree gchar *login = find_login (self, request);
  g_autoptr (GError) error = NULL;

  if (login && !web_logins_remove (self->logins, login, &error))
    web_reply_error (request, error);
  set_cookie (self, request, "", 0);
}
