/* A cookie is "EXPIRY.NONCE.MAC", so that a login outlasts a restart but not a
 * change of the key. Forging one would test a key, so an unfamiliar cookie is a
 * guess like another. */
#include "service/web/access.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/random.h>

#include "base/error.h"
#include "base/file.h"

#define RANDOM_BYTES 18
#define MAX_KEY_BYTES 1024
#define LOGIN_SECONDS (30 * 24 * 3600)

/* An address has so many wrong guesses at once, and then one a second. */
#define FREE_GUESSES 10
#define GUESS_INTERVAL G_TIME_SPAN_SECOND
#define LONGEST_WAIT (2 * G_TIME_SPAN_SECOND)

/* Further addresses share one allowance. */
#define MAX_GUESSERS 256

typedef gboolean (*Test) (const WebAccess *self, const gchar *secret);

typedef struct {
  gint64 clear_at; /* when all its guesses are paid off */

  /* A client that repeats its last wrong secret is not guessing. */
  Test last_test;
  gchar *last_guess; /* a digest */
} Guesser;

struct _WebAccess {
  gchar *key, *cookie_name;
  gboolean tls;

  GMutex lock;
  GHashTable *guessers; /* by address */
  GHashTable *logins; /* a proven cookie's digest, to whether it still holds */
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

static void
guesser_free (gpointer guesser)
{
  g_free (((Guesser *) guesser)->last_guess);
  g_free (guesser);
}

WebAccess *
web_access_new (const gchar *key_file, guint port, gboolean tls, GError **error)
{
  gchar *key =
      g_file_test (key_file, G_FILE_TEST_EXISTS) || make_key (key_file, error)
      ? read_key (key_file, error)
      : NULL;
  if (!key)
    return NULL;

  WebAccess *self = g_new (WebAccess, 1);

  self->key = key;
  self->cookie_name = g_strdup_printf ("srcirls-%u", port);
  self->tls = tls;
  g_mutex_init (&self->lock);
  self->guessers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, guesser_free);
  self->logins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
web_access_free (WebAccess *self)
{
  g_hash_table_unref (self->guessers);
  g_hash_table_unref (self->logins);
  g_mutex_clear (&self->lock);
  g_free (self->cookie_name);
  g_free (self->key);
  g_free (self);
}

/* Secrets are compared by their digests, so that the time of a comparison tells
 * nothing of them. */
static gchar *
digest (const WebAccess *self, const gchar *text)
{
  return g_compute_hmac_for_string (G_CHECKSUM_SHA256,
      (const guchar *) self->key, strlen (self->key), text, -1);
}

static gboolean
are_equal (const WebAccess *self, const gchar *a, const gchar *b)
{
  g_autofree gchar *of_a = digest (self, a), *of_b = digest (self, b);

  return g_str_equal (of_a, of_b);
}

static gboolean
is_key (const WebAccess *self, const gchar *secret)
{
  return are_equal (self, secret, self->key);
}

static gchar *
sign (const WebAccess *self, const gchar *text)
{
  g_autofree gchar *mac = digest (self, text);

  return g_strconcat (text, ".", mac, NULL);
}

static gboolean
is_signed (const WebAccess *self, const gchar *cookie)
{
  const gchar *dot = strrchr (cookie, '.');
  g_autofree gchar *text = g_strndup (cookie, dot ? dot - cookie : 0);
  g_autofree gchar *expected = sign (self, text);

  return are_equal (self, cookie, expected);
}

/* With IPv6, anyone has a network of 64 bits to themselves. */
static gchar *
address_of (const WebRequest *request)
{
  gconstpointer address = MHD_get_connection_info (
      request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                              ->client_addr;
  const struct sockaddr_in *v4 = address;
  const struct sockaddr_in6 *v6 = address;

  if (v4->sin_family == AF_INET)
    return g_base64_encode (
        (const guchar *) &v4->sin_addr, sizeof v4->sin_addr);
  return g_base64_encode (
      v6->sin6_addr.s6_addr, IN6_IS_ADDR_V4MAPPED (&v6->sin6_addr) ? 16 : 8);
}

static gboolean
is_clear (gpointer address, gpointer guesser, gpointer now)
{
  return ((Guesser *) guesser)->clear_at <= *(gint64 *) now;
}

static Guesser *
find_guesser (WebAccess *self, const gchar *address, gint64 now)
{
  if (g_hash_table_size (self->guessers) >= MAX_GUESSERS)
    g_hash_table_foreach_remove (self->guessers, is_clear, &now);
  if (g_hash_table_size (self->guessers) >= MAX_GUESSERS &&
      !g_hash_table_contains (self->guessers, address))
    address = "";
  if (!g_hash_table_contains (self->guessers, address))
    g_hash_table_insert (
        self->guessers, g_strdup (address), g_new0 (Guesser, 1));
  return g_hash_table_lookup (self->guessers, address);
}

/* Sets @right, and returns 0; or returns the time to wait before asking again.
 * A right secret waits like a wrong one, or the wait would give the answer. */
static GTimeSpan
try_guess (WebAccess *self, const gchar *address, Test test,
    const gchar *secret, gboolean *right)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *guess = digest (self, secret);
  gint64 now = g_get_monotonic_time ();
  Guesser *guesser = find_guesser (self, address, now);
  GTimeSpan wait =
      guesser->clear_at - now - (FREE_GUESSES - 1) * GUESS_INTERVAL;

  *right = FALSE;
  if (test == guesser->last_test && g_str_equal (guess, guesser->last_guess))
    return 0;
  if (wait > 0)
    return wait;
  *right = test (self, secret);
  if (!*right) {
    guesser->clear_at = MAX (guesser->clear_at, now) + GUESS_INTERVAL;
    guesser->last_test = test;
    g_free (guesser->last_guess);
    guesser->last_guess = g_steal_pointer (&guess);
  }
  return 0;
}

static gboolean
guess (WebAccess *self, const WebRequest *request, Test test,
    const gchar *secret, GError **error)
{
  g_autofree gchar *address = address_of (request);
  GTimeSpan wait, waited = 0;
  gboolean right;

  while ((wait = try_guess (self, address, test, secret, &right)) > 0) {
    waited += wait;
    if (waited > LONGEST_WAIT)
      return web_fail (error, MHD_HTTP_TOO_MANY_REQUESTS,
          "too many wrong keys have come from this address");
    g_usleep (wait);
  }
  return right;
}

static const gchar *
cookie_of (const WebAccess *self, const WebRequest *request)
{
  return MHD_lookup_connection_value (
      request->connection, MHD_COOKIE_KIND, self->cookie_name);
}

static void
note_login (WebAccess *self, const gchar *cookie, gboolean holds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_hash_table_insert (
      self->logins, digest (self, cookie), GINT_TO_POINTER (holds));
}

static gboolean
is_logged_in (WebAccess *self, const WebRequest *request, GError **error)
{
  const gchar *cookie = cookie_of (self, request);

  if (!cookie ||
      g_ascii_strtoll (cookie, NULL, 10) < g_get_real_time () / G_USEC_PER_SEC)
    return FALSE;

  g_autofree gchar *name = digest (self, cookie);
  gpointer holds;

  g_mutex_lock (&self->lock);
  gboolean known =
      g_hash_table_lookup_extended (self->logins, name, NULL, &holds);
  g_mutex_unlock (&self->lock);
  if (known)
    return holds != NULL;
  if (!guess (self, request, is_signed, cookie, error))
    return FALSE;
  note_login (self, cookie, TRUE);
  return TRUE;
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
      is_logged_in (self, request, error))
    return TRUE;
  return !*error && token &&
      g_ascii_strncasecmp (token, scheme, strlen (scheme)) == 0 &&
      guess (self, request, is_key, token + strlen (scheme), error);
}

gboolean
web_access_check_fields (
    WebAccess *self, const WebRequest *request, GError **error)
{
  const gchar *key = web_request_text (request, "api_key");

  return key && guess (self, request, is_key, key, error);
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
  g_autofree gchar *nonce = random_word ();
  g_autofree gchar *text = g_strdup_printf ("%" G_GINT64_FORMAT ".%s",
      g_get_real_time () / G_USEC_PER_SEC + LOGIN_SECONDS, nonce);
  g_autofree gchar *cookie = sign (self, text);

  note_login (self, cookie, TRUE);
  set_cookie (self, request, cookie, LOGIN_SECONDS);
}

void
web_access_log_out (WebAccess *self, WebRequest *request)
{
  const gchar *cookie = cookie_of (self, request);

  if (cookie)
    note_login (self, cookie, FALSE);
  set_cookie (self, request, "", 0);
}
