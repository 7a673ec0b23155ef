#include "service/setup/camera-form.h"

#include <string.h>

#include "base/error.h"
#include "input/address.h"
#include "input/secrets.h"
#include "service/backup/redaction.h"
#include "service/setup/camera-store.h"

GHashTable *
watch_form_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
put (GHashTable *keys, const gchar *key, const gchar *value)
{
  if (value && *value)
    g_hash_table_insert (keys, g_strdup (key), g_strdup (value));
  else
    g_hash_table_remove (keys, key);
}

/* Such as rtsp://host:554; "" for a device, and for no address at all. */
static gchar *
server_of (const gchar *location)
{
  g_auto (SrcirlsAddress) address = { 0 };

  if (!location || !srcirls_address_init (&address, location, NULL))
    return g_strdup ("");

  const gchar *host = strstr (address.uri, "://") + strlen ("://");

  return g_ascii_strdown (
      address.uri, host - address.uri + (gssize) strcspn (host, "/?#"));
}

static gboolean
share_server (const gchar *a, const gchar *b)
{
  g_autofree gchar *one = server_of (a), *other = server_of (b);

  return g_str_equal (one, other);
}

/* Takes an address that came back as it was shown out of @changes. */
static gboolean
drop_if_shown (GHashTable *changes, const gchar *key, const WatchGroup *old,
    GError **error)
{
  const gchar *given = g_hash_table_lookup (changes, key);
  const gchar *stored = watch_group_get (old, key);

  if (!given || !strstr (given, SRCIRLS_HIDDEN))
    return TRUE;

  g_autofree gchar *shown = stored ? watch_redact_uri (stored, old) : NULL;

  if (g_strcmp0 (shown, given) == 0)
    return g_hash_table_remove (changes, key);
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
      "'%s' still has the " SRCIRLS_HIDDEN " that stands for a hidden part; "
      "type the whole address",
      key);
}

/* A login or a fingerprint in the uri moves to its own key. So it replaces the
 * stored one, and stays when only the path changes later. */
static gboolean
split_uri (GHashTable *changes, GError **error)
{
  const gchar *uri = g_hash_table_lookup (changes, "uri");
  g_auto (SrcirlsAddress) address = { 0 };

  if (!uri || !strstr (uri, "://"))
    return TRUE;
  if (!srcirls_address_init (&address, uri, error))
    return FALSE;
  if (address.user)
    put (changes, "user", address.user);
  if (address.password)
    put (changes, "password", address.password);
  if (address.fingerprint)
    put (changes, "fingerprint", address.fingerprint);
  put (changes, "uri", address.uri);
  return TRUE;
}

static void
forget_login (GHashTable *keys)
{
  /* A user without a password may be a token. */
  if (!g_hash_table_remove (keys, "password"))
    g_hash_table_remove (keys, "user");
  g_hash_table_remove (keys, "fingerprint");
}

/* The second stream gets the camera's login if it is on the same host, at any
 * port. Another port may be another program. */
static gboolean
check_second_stream (GHashTable *changes, GHashTable *kept, GError **error)
{
  const gchar *given = g_hash_table_lookup (changes, "motion-uri");

  return !given || !*given || !g_hash_table_contains (kept, "password") ||
      g_hash_table_contains (changes, "password") ||
      share_server (given, g_hash_table_lookup (kept, "uri")) ||
      share_server (given, g_hash_table_lookup (kept, "motion-uri")) ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "the second stream is at another host or port than the camera, so "
          "type the password again");
}

static GHashTable *
read_changes (GHashTable *form, const WatchGroup *old, GError **error)
{
  g_autoptr (GHashTable) changes = watch_form_new ();
  GHashTableIter iter;
  gpointer key, value;

  g_hash_table_iter_init (&iter, form);
  while (g_hash_table_iter_next (&iter, &key, &value)) {
    if (!watch_store_check_key (key, value, error))
      return NULL;
    g_hash_table_insert (changes, g_strdup (key), g_strdup (value));
  }
  return drop_if_shown (changes, "uri", old, error) &&
          drop_if_shown (changes, "motion-uri", old, error) &&
          split_uri (changes, error)
      ? g_steal_pointer (&changes)
      : NULL;
}

static void
put_into (gpointer key, gpointer value, gpointer keys)
{
  put (keys, key, value);
}

GHashTable *
watch_form_apply (GHashTable *form, const WatchGroup *old, GError **error)
{
  g_autoptr (GHashTable) changes = read_changes (form, old, error);
  if (!changes)
    return NULL;

  g_autoptr (GHashTable) keys = watch_form_new ();
  const gchar *uri = g_hash_table_lookup (changes, "uri");

  for (guint i = 0; old && i < old->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (old->entries, WatchEntry, i);

    put (keys, entry->key, entry->value);
  }
  if (uri && !share_server (uri, watch_group_get (old, "uri")))
    forget_login (keys);
  if (!check_second_stream (changes, keys, error))
    return NULL;
  g_hash_table_foreach (changes, put_into, keys);
  /* Without a uri it is Frigate's restream, whose login would be passed on. */
  if (g_hash_table_contains (keys, "uri") ||
      !g_hash_table_contains (keys, "motion-uri"))
    return g_steal_pointer (&keys);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "a second stream needs the camera's own address too");
  return NULL;
}

JsonObject *
watch_form_show (const WatchGroup *group)
{
  JsonObject *object = json_object_new ();

  for (guint i = 0; group && i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);

    if (!entry->value || g_str_equal (entry->key, "password") ||
        (g_str_equal (entry->key, "user") &&
            !watch_group_get (group, "password")))
      continue;

    g_autofree gchar *shown = strstr (entry->value, "://")
        ? watch_redact_uri (entry->value, group)
        : g_strdup (entry->value);

    json_object_set_string_member (object, entry->key, shown);
  }
  return object;
}
