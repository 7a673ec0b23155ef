#include "input/secrets.h"

#include <fcntl.h>
#include <gst/gst.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A shorter secret may be part of another word by chance. */
#define DISTINCTIVE_LENGTH 8

#define KEY_SIZE 32
#define TAG_LENGTH 12

/* These last as long as the process: threads may log until it ends. */
G_LOCK_DEFINE_STATIC (secrets);
static GSList *secrets;
static GRegex *after_scheme;

gchar *
srcirls_secrets_read_password (const gchar *path, GError **error)
{
  g_autofree gchar *text = NULL;
  gsize size;

  if (!g_file_get_contents (path, &text, &size, error))
    return NULL;

  const gchar *line = text +
      (g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0);
  gsize length = strcspn (line, "\r\n");

  if (length == 0 || !g_utf8_validate_len (text, size, NULL)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s must be UTF-8 text, with the password on its first line", path);
    return NULL;
  }
  return g_strndup (line, length);
}

/* A secret that holds another is hidden first, while it can still be found. */
static gint
longest_first (gconstpointer a, gconstpointer b)
{
  return (strlen (a) < strlen (b)) - (strlen (a) > strlen (b));
}

void
srcirls_secrets_add (const gchar *secret)
{
  G_LOCK (secrets);
  if (secret && *secret &&
      !g_slist_find_custom (secrets, secret, (GCompareFunc) strcmp))
    secrets = g_slist_insert_sorted (secrets, g_strdup (secret), longest_first);
  G_UNLOCK (secrets);
}

/* Whether a word runs on across the start of @text[@at]. */
static gboolean
is_inside_word (const gchar *text, gsize at)
{
  return at > 0 && g_ascii_isalnum (text[at - 1]) && g_ascii_isalnum (text[at]);
}

static void
hide_secret (const gchar *secret, GString *text)
{
  gsize length = strlen (secret);

  for (const gchar *found = text->str; (found = strstr (found, secret));) {
    gsize at = found - text->str;

    if (length < DISTINCTIVE_LENGTH &&
        (is_inside_word (text->str, at) ||
            is_inside_word (text->str, at + length))) {
      found++;
      continue;
    }
    g_string_erase (text, (gssize) at, (gssize) length);
    g_string_insert (text, (gssize) at, SRCIRLS_HIDDEN);
    found = text->str + at + strlen (SRCIRLS_HIDDEN);
  }
}

gchar *
srcirls_secrets_hide (const gchar *text)
{
  if (g_once_init_enter (&after_scheme))
    g_once_init_leave (&after_scheme,
        g_regex_new ("(?<=://)\\S+|Authorization\\K.+", G_REGEX_RAW, 0, NULL));

  g_autofree gchar *cut = g_regex_replace_literal (
      after_scheme, text, -1, 0, SRCIRLS_HIDDEN, 0, NULL);
  GString *hidden = g_string_new (cut);

  G_LOCK (secrets);
  g_slist_foreach (secrets, (GFunc) hide_secret, hidden);
  G_UNLOCK (secrets);
  return g_string_free (hidden, FALSE);
}

/* The lock lets one of several first runs make the key for all. */
static gpointer
load_key (gpointer unused)
{
  static guint8 key[KEY_SIZE];
  g_autofree gchar *folder =
      g_build_filename (g_get_user_state_dir (), "srcirls", NULL);
  g_autofree gchar *path = g_build_filename (folder, "address-key", NULL);

  g_mkdir_with_parents (folder, 0700);

  gint fd = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (fd < 0 || flock (fd, LOCK_EX) != 0 ||
      pread (fd, key, KEY_SIZE, 0) != KEY_SIZE) {
    if (getentropy (key, KEY_SIZE) != 0)
      g_error ("the system gives no random numbers");
    if (fd < 0 || pwrite (fd, key, KEY_SIZE, 0) != KEY_SIZE)
      g_message ("%s cannot be written, so an address with a hidden part gets "
                 "another name in each run",
          path);
  }
  if (fd >= 0)
    close (fd);
  return key;
}

gchar *
srcirls_secrets_tag (const gchar *text)
{
  static GOnce key = G_ONCE_INIT;
  g_autofree gchar *digest = g_compute_hmac_for_string (
      G_CHECKSUM_SHA256, g_once (&key, load_key, NULL), KEY_SIZE, text, -1);

  return g_strndup (digest, TAG_LENGTH);
}

static void
log_hidden (GstDebugCategory *category, GstDebugLevel level, const gchar *file,
    const gchar *function, gint line, GObject *object, GstDebugMessage *message,
    gpointer data)
{
  /* Secrets cannot be found in hex dumps, so those are not logged. */
  if (level >= GST_LEVEL_MEMDUMP)
    return;

  g_autofree gchar *text = gst_debug_log_get_line (
      category, level, file, function, line, object, message);
  g_autofree gchar *hidden = srcirls_secrets_hide (text);

  fputs (hidden, stderr);
}

void
srcirls_secrets_guard_debug_log (void)
{
  gst_debug_remove_log_function (NULL);
  gst_debug_add_log_function (log_hidden, NULL, NULL);
}
