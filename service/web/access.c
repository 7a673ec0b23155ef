/* A cookie is "EXPIRY.RANDOM". Its login is kept under a digest made with the
 * key, so a new key ends all logins, and what is kept gives no cookie away. */
#include "service/web/access.h"

#include <errno.h>
#include <glib/gstdio.h>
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
#define INVITATION_LIFE (WEB_INVITATION_MINUTES * G_TIME_SPAN_MINUTE)

typedef enum {
  OWNER,
  VIEWER,
  N_ROLES
} Role;

struct _WebAccess {
  gchar *key_files[N_ROLES], *cookie_name;
  gboolean tls;
  gboolean is_first_start; /* the key is new, and nobody was invited yet */
  WebGuesses *guesses;
  WebLogins
      *logins[N_ROLES]; /* apart, so that viewers cannot crowd out owners */

  GMutex lock;
  gchar *keys[N_ROLES]; /* the viewers' may be NULL */
  gchar *invitation;    /* its digest, or NULL */
  gint64 invited_at; /* by the calendar, which goes on while a machine sleeps */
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
  WebAccess *self = g_new0 (WebAccess, 1);

  self->key_files[OWNER] = g_strdup (key_file);
  self->key_files[VIEWER] = g_strconcat (key_file, ".view", NULL);
  self->cookie_name = g_strdup_printf ("srcirls-%u", port);
  self->tls = tls;
  self->is_first_start = !g_file_test (key_file, G_FILE_TEST_EXISTS);
  self->guesses = web_guesses_new ();
  for (Role role = 0; role < N_ROLES; role++) {
    g_autofree gchar *folder =
        g_strconcat (self->key_files[role], ".logins", NULL);

    self->logins[role] = web_logins_new (folder);
  }
  g_mutex_init (&self->lock);
  if (web_access_reload_view_key (self, error) &&
      (self->keys[OWNER] = load_key (key_file, error)))
    return self;
  web_access_free (self);
  return NULL;
}

void
web_access_free (WebAccess *self)
{
  /* The first start failed. Without its unused key, the next is a first too. */
  if (self->is_first_start && self->keys[OWNER])
    g_unlink (self->key_files[OWNER]);
  for (Role role = 0; role < N_ROLES; role++) {
    web_logins_free (self->logins[role]);
    g_free (self->key_files[role]);
    g_free (self->keys[role]);
  }
  web_guesses_free (self->guesses);
  g_mutex_clear (&self->lock);
  g_free (self->cookie_name);
  g_free (self->invitation);
  g_free (self);
}

static gchar *
copy_key (WebAccess *self, Role role)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_strdup (self->keys[role]);
}

gchar *
web_access_load_key (WebAccess *self, GError **error)
{
  return load_key (self->key_files[OWNER], error);
}

void
web_access_set_key (WebAccess *self, const gchar *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (g_str_equal (self->keys[OWNER], key))
    return;
  g_free (self->keys[OWNER]);
  self->keys[OWNER] = g_strdup (key);
  g_clear_pointer (&self->invitation, g_free);
  srcirls_warn ("using the new key in %s", self->key_files[OWNER]);
}

/* With the lock held. */
static gboolean
read_view_key (WebAccess *self, GError **error)
{
  const gchar *path = self->key_files[VIEWER];
  gchar *key = NULL;

  if (g_file_test (path, G_FILE_TEST_EXISTS) && !(key = read_key (path, error)))
    return FALSE;
  g_free (self->keys[VIEWER]);
  self->keys[VIEWER] = key;
  return TRUE;
}

gboolean
web_access_reload_view_key (WebAccess *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return read_view_key (self, error);
}

gchar *
web_access_make_view_key (WebAccess *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return make_key (self->key_files[VIEWER], error) &&
          read_view_key (self, error)
      ? g_strdup (self->keys[VIEWER])
      : NULL;
}

gboolean
web_access_remove_view_key (WebAccess *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const gchar *path = self->key_files[VIEWER];

  if (g_unlink (path) != 0 && errno != ENOENT)
    return srcirls_file_fail (path, "delete it", error);
  g_clear_pointer (&self->keys[VIEWER], g_free);
  return TRUE;
}

gboolean
web_access_has_view_key (WebAccess *self)
{
  g_autofree gchar *key = copy_key (self, VIEWER);

  return key != NULL;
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

gchar *
web_access_invite (WebAccess *self)
{
  if (!self->is_first_start)
    return NULL;
  self->is_first_start = FALSE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gchar *word = random_word ();

  g_free (self->invitation);
  self->invitation = digest (self->keys[OWNER], word);
  self->invited_at = g_get_real_time ();
  return word;
}

/* It is as hard to guess as a key of our making, so tries are not counted. */
static gboolean
redeem_invitation (WebAccess *self, const WebRequest *request)
{
  const gchar *word = web_request_text (request, WEB_INVITATION_FIELD);

  if (!word || !g_str_equal (request->path, "/") ||
      !g_str_equal (request->method, MHD_HTTP_METHOD_GET))
    return FALSE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *given = digest (self->keys[OWNER], word);

  if (g_strcmp0 (given, self->invitation) != 0)
    return FALSE;
  g_clear_pointer (&self->invitation, g_free);
  return ABS (g_get_real_time () - self->invited_at) < INVITATION_LIFE;
}

static gboolean
try_key (
    WebAccess *self, WebRequest *request, const gchar *attempt, GError **error)
{
  g_autofree gchar *salt = copy_key (self, OWNER);
  g_autofree gchar *given = digest (salt, attempt);
  gboolean is_right = FALSE, is_unguessable = FALSE;

  for (Role role = 0; role < N_ROLES && !is_right; role++) {
    g_autofree gchar *key = copy_key (self, role);
    g_autofree gchar *wanted = key ? digest (salt, key) : NULL;

    is_right = g_strcmp0 (given, wanted) == 0;
    is_unguessable = is_right && is_of_our_making (key);
    request->is_viewer = is_right && role == VIEWER;
  }

  const union MHD_ConnectionInfo *info = MHD_get_connection_info (
      request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);

  if (is_unguessable ||
      web_guesses_take_turn (self->guesses, info->client_addr, given, is_right))
    return is_right;
  return web_fail (error, MHD_HTTP_TOO_MANY_REQUESTS,
      "too many wrong keys have come from this address");
}

/* NULL if @role has no key. A viewer's login depends on both keys. */
static gchar *
name_login (WebAccess *self, Role role, const gchar *cookie)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!self->keys[role])
    return NULL;

  g_autofree gchar *secret = g_strjoin ("\n", self->keys[OWNER],
      role == VIEWER ? self->keys[VIEWER] : NULL, NULL);
  g_autofree gchar *mac = digest (secret, cookie);

  return g_strdup_printf (
      "%" G_GINT64_FORMAT ".%s", g_ascii_strtoll (cookie, NULL, 10), mac);
}

/* The name of the request's login in @role, or NULL if it has none that holds.
 */
static gchar *
find_login (WebAccess *self, const WebRequest *request, Role role)
{
  g_auto (GStrv) cookies = web_request_cookies (request, self->cookie_name);

  for (gchar **cookie = cookies; *cookie; cookie++) {
    g_autofree gchar *name = name_login (self, role, *cookie);

    if (name && web_logins_has (self->logins[role], name))
      return g_steal_pointer (&name);
  }
  return NULL;
}

static gboolean
is_logged_in (WebAccess *self, const WebRequest *request, Role role)
{
  g_autofree gchar *login = find_login (self, request, role);

  return login != NULL;
}

static gboolean
try_cookie (WebAccess *self, WebRequest *request)
{
  if (is_logged_in (self, request, OWNER))
    return TRUE;
  request->is_viewer = is_logged_in (self, request, VIEWER);
  return request->is_viewer;
}

static gboolean
only_reads (const WebRequest *request)
{
  return g_str_equal (request->method, MHD_HTTP_METHOD_GET) ||
      g_str_equal (request->method, MHD_HTTP_METHOD_HEAD);
}

static gboolean
is_bound_for (const WebRequest *request, const gchar *destination)
{
  return g_strcmp0 (
             web_request_header (request, "Sec-Fetch-Dest"), destination) == 0;
}

/* The browser sees to it that the frame is in a page of an allowed origin. */
static gboolean
is_framed (const WebRequest *request)
{
  return request->frame_origins && is_bound_for (request, "iframe");
}

/* Another site may link to us or, if allowed, frame us, and no more. */
static gboolean
is_from_another_site (const WebRequest *request)
{
  const gchar *site = web_request_header (request, "Sec-Fetch-Site");

  return site && g_str_has_suffix (site, "-site") &&
      !(only_reads (request) &&
          (is_bound_for (request, "document") || is_framed (request)));
}

gboolean
web_access_check_head (WebAccess *self, WebRequest *request, GError **error)
{
  static const gchar scheme[] = "Bearer ";
  const gchar *token =
      web_request_header (request, MHD_HTTP_HEADER_AUTHORIZATION);

  if (is_from_another_site (request))
    return web_fail (error, MHD_HTTP_FORBIDDEN,
        "a page of another site may not use this service");

  /* Browsers name the site only over TLS and loopback, and send cookies for
   * other ports' pages. But they let no such page add a header. */
  if ((only_reads (request) ||
          web_request_header (request, "X-Requested-With")) &&
      try_cookie (self, request))
    return TRUE;
  return token && g_ascii_strncasecmp (token, scheme, strlen (scheme)) == 0 &&
      try_key (self, request, token + strlen (scheme), error);
}

gboolean
web_access_check_fields (WebAccess *self, WebRequest *request, GError **error)
{
  const gchar *key = web_request_text (request, "api_key");

  return key ? try_key (self, request, key, error)
             : redeem_invitation (self, request);
}

/* With no Path, it holds for our folder, wherever a proxy has put that. In
 * another site's frame a browser keeps only a partitioned cookie, which it
 * sends from no other site. It tells of a frame only where it takes a Secure
 * one. */
static void
set_cookie (
    const WebAccess *self, WebRequest *request, const gchar *value, gint age)
{
  const gchar *reach = self->tls ? "Strict; Secure" : "Strict";
  g_autofree gchar *header = g_strdup_printf (
      "%s=%s; Max-Age=%d; HttpOnly; SameSite=%s", self->cookie_name, value, age,
      is_framed (request) ? "None; Secure; Partitioned" : reach);

  web_reply_header (request, MHD_HTTP_HEADER_SET_COOKIE, header);
}

static gboolean
end_logins (WebAccess *self, const WebRequest *request, GError **error)
{
  for (Role role = 0; role < N_ROLES; role++)
    for (gchar *name; (name = find_login (self, request, role));) {
      g_autofree gchar *login = name;

      if (!web_logins_remove (self->logins[role], login, error))
        return FALSE;
    }
  return TRUE;
}

void
web_access_log_in (WebAccess *self, WebRequest *request)
{
  Role role = request->is_viewer ? VIEWER : OWNER;

  /* A second login would leave the first to outlast the logout. */
  if (is_logged_in (self, request, role))
    return;
  end_logins (self, request, NULL);

  g_autofree gchar *word = random_word ();
  g_autofree gchar *cookie = g_strdup_printf ("%" G_GINT64_FORMAT ".%s",
      g_get_real_time () / G_USEC_PER_SEC + LOGIN_SECONDS, word);
  g_autofree gchar *name = name_login (self, role, cookie);

  if (!name)
    return;
  web_logins_add (self->logins[role], name);
  set_cookie (self, request, cookie, LOGIN_SECONDS);
}

void
web_access_log_out (WebAccess *self, WebRequest *request)
{
  g_autoptr (GError) error = NULL;

  if (!end_logins (self, request, &error))
    web_reply_error (request, error);
  set_cookie (self, request, "", 0);
}
