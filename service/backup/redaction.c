#include "service/backup/redaction.h"

#include <string.h>

#include "input/secrets.h"
#include "service/configuration.h"

/* A camera may take a password or a token anywhere in its path or query, and
 * these cannot be told by their looks. So a path is kept only if it is made of
 * short numbers, its camera's name, and these words from makers' manuals. */
#define STREAM_WORDS                                                        \
  "amp|api|av|axis|bin|cam|camera|cgi|ch|channels?|h|high|id|img|isapi|"    \
  "jpe?g|live|low|m?jpe?g|main|media|mp|mpeg|onvif|play|preview|profiles?|" \
  "realmonitor|sdp|smp|snapshot|stream|streaming|sub|subtype|unicast|video"

static gboolean
is_plain (const gchar *text, const WatchGroup *group)
{
  const gchar *camera = watch_camera_name (group);
  g_auto (GStrv) parts =
      g_regex_split_simple ("[^[:alnum:]]+", camera ? camera : "", 0, 0);
  g_autofree gchar *name = g_strjoinv ("[-_]?", parts);
  g_autofree gchar *pattern = g_strdup_printf (
      "^([-/_.?&=]|\\d{1,3}(?!\\d)|" STREAM_WORDS "|%s)*$", name);

  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

/* @rest is what follows the host and port. */
static void
append_path (GString *uri, const gchar *rest, const WatchGroup *group)
{
  g_autofree gchar *path = g_strndup (rest, strcspn (rest, "?#"));

  if (is_plain (rest, group))
    g_string_append (uri, rest);
  else if (is_plain (path, group))
    g_string_append_printf (uri, "%s?" SRCIRLS_HIDDEN, path);
  else
    g_string_append (uri, "/" SRCIRLS_HIDDEN);
}

static gboolean
has_key (
    const WatchConfigText *config, const WatchGroup *group, const gchar *name)
{
  return watch_config_text_find (config, group, name) != NULL;
}

gchar *
watch_redact_uri (const gchar *value, const WatchGroup *group)
{
  g_auto (SrcirlsAddress) address = { 0 };

  if (g_str_has_prefix (value, "file:") || g_str_has_prefix (value, "v4l2:"))
    return g_strdup (value);
  if (!srcirls_address_init (&address, value, NULL))
    return g_strdup (SRCIRLS_HIDDEN);

  const gchar *host = strstr (address.uri, "://") + strlen ("://");
  gsize host_length = strcspn (host, "/?#");
  GString *uri = g_string_new_len (address.uri, host - address.uri);

  if (address.user) {
    /* A user without any password is a token. */
    gboolean is_token = (!address.password || !*address.password) &&
        !watch_group_get (group, "password") &&
        !watch_group_get (group, "password-file");

    g_string_append_uri_escaped (
        uri, is_token ? SRCIRLS_HIDDEN : address.user, "*", TRUE);
    g_string_append (uri, address.password ? ":" SRCIRLS_HIDDEN "@" : "@");
  }
  g_string_append_len (uri, host, (gssize) host_length);
  append_path (uri, host + host_length, group);
  if (address.fingerprint || address.ca_file)
    g_string_append (uri, strrchr (value, '#'));
  return g_string_free (uri, FALSE);
}

/* People keep a certificate and its key in one file. */
static gboolean
holds_only_certificates (const WatchConfigText *config, const WatchKey *key)
{
  g_autofree gchar *path = watch_keyfile_resolve (config->path, key->value);
  g_autoptr (GBytes) content = watch_keyfile_load (path, NULL);
  gsize size = 0;
  const gchar *text = content ? g_bytes_get_data (content, &size) : NULL;

  return (g_str_equal (key->name, "ca-file") ||
             g_str_has_suffix (key->name, "cert-file")) &&
      text && !memmem (text, size, "PRIVATE KEY", strlen ("PRIVATE KEY"));
}

static gchar *
redact_value (const WatchConfigText *config, const WatchKey *key)
{
  if (g_str_equal (key->name, "password") || g_str_equal (key->name, "token") ||
      (watch_key_is_credential (key) && !holds_only_certificates (config, key)))
    return g_strdup (SRCIRLS_HIDDEN);
  if (notify_receiver_name (key->group) && g_str_equal (key->name, "url"))
    return notify_redact_url (key->value);
  return strstr (key->value, "://") ? watch_redact_uri (key->value, key->group)
                                    : g_strdup (key->value);
}

WatchConfigText *
watch_redact (const WatchConfigText *config, GError **error)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0, next = 0; i < config->groups->len; i++) {
    const WatchGroup *group = &g_array_index (config->groups, WatchGroup, i);

    g_string_append_printf (text, "%s[%s]\n", i > 0 ? "\n" : "", group->name);
    for (guint j = 0; j < group->entries->len; j++) {
      const WatchKey *key = config->keys->pdata[next++];
      g_autofree gchar *value = redact_value (config, key);
      g_autofree gchar *line = watch_key_spell (key->name, value);

      g_string_append_printf (text, "%s\n", line);
    }
  }

  g_autoptr (GBytes) content = g_string_free_to_bytes (text);

  return watch_config_text_new (config->path, content, error);
}

gboolean
watch_key_is_redacted (const WatchKey *key)
{
  return strstr (key->value, "://")
      ? strstr (key->value, SRCIRLS_HIDDEN) != NULL
      : g_str_equal (key->value, SRCIRLS_HIDDEN);
}

/* The key of @local that would be redacted to @key, or NULL. */
static const WatchKey *
find_original (const WatchConfigText *local, const WatchKey *key)
{
  const WatchKey *own = watch_config_text_find (local, key->group, key->name);
  g_autofree gchar *redacted = own ? redact_value (local, own) : NULL;

  return g_strcmp0 (redacted, key->value) == 0 ? own : NULL;
}

/* Or a password would be sent to another host than it was meant for. */
static gboolean
is_same_server (const WatchConfigText *config, const WatchConfigText *local,
    const WatchGroup *group)
{
  static const gchar *const names[] = { "uri", "motion-uri", "url", "restream",
    "host", "port" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    const WatchKey *key = watch_config_text_find (config, group, names[i]);

    if (key ? !find_original (local, key) : has_key (local, group, names[i]))
      return FALSE;
  }
  return TRUE;
}

void
watch_unredact (
    WatchConfigText *config, const WatchConfigText *local, GPtrArray *notes)
{
  for (guint i = 0; i < config->keys->len; i++) {
    const WatchKey *key = config->keys->pdata[i];

    if (!watch_key_is_redacted (key) ||
        !watch_config_text_get_line (config, key->line))
      continue;

    const WatchKey *own = find_original (local, key);

    if (own && !watch_key_is_redacted (own) &&
        is_same_server (config, local, key->group)) {
      watch_config_text_set_line (
          config, key->line, watch_config_text_get_line (local, own->line));
      continue;
    }
    g_ptr_array_add (notes,
        g_strdup_printf ("the backup has no passwords or keys: fill in the "
                         "%s of '%s' in [%s]",
            SRCIRLS_HIDDEN, key->name, key->group->name));
    /* The service can run without a password, though it cannot log in. */
    if (g_str_has_prefix (key->name, "password")) {
      g_autofree gchar *comment =
          g_strconcat ("#", key->name, "=" SRCIRLS_HIDDEN, NULL);

      watch_config_text_set_line (config, key->line, comment);
    }
  }
}
