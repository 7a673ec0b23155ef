#include "service/frigate/frigate-settings.h"

#include <string.h>

#include "base/error.h"
#include "service/camera-address.h"
#include "service/group-values.h"

static void
settings_clear (gpointer data)
{
  FrigateSettings *self = data;

  srcirls_address_clear (&self->address);
  g_free (self->host);
  g_free (self->restream);
  g_free (self->link);
  g_strfreev (self->cameras);
  g_clear_pointer (&self->broker, srcirls_mqtt_broker_free);
}

FrigateSettings *
frigate_settings_ref (FrigateSettings *settings)
{
  return g_atomic_rc_box_acquire (settings);
}

void
frigate_settings_unref (FrigateSettings *settings)
{
  g_atomic_rc_box_release_full (settings, settings_clear);
}

static GstStructure *
read_keys (const gchar *path, const WatchGroup *group, GError **error)
{
  static const gchar *const names[] = { "url", "user", "password",
    "password-file", "ca-file", "fingerprint", "cameras", "restream",
    "browser-url" };
  g_autoptr (GPtrArray) specs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_param_spec_unref);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_ptr_array_add (specs,
        g_param_spec_ref_sink (
            g_param_spec_string (names[i], NULL, NULL, NULL, 0)));
  return watch_values_read (path, group, specs, error);
}

/* Sets *@url to the value of @key, if it has one, without a final slash. */
static gboolean
read_url (const GstStructure *keys, const gchar *key, const gchar *scheme,
    gchar **url, GError **error)
{
  const gchar *value = gst_structure_get_string (keys, key);
  g_autofree gchar *pattern =
      g_strdup_printf ("^%ss?://(.*@)?[^/?#@\\s][^?#@\\s]*$", scheme);

  if (!value)
    return TRUE;
  if (!g_regex_match_simple (pattern, value, 0, 0))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s must be like %s://HOST:PORT or %ss://HOST:PORT", key, scheme,
        scheme);

  gsize length = strlen (value);

  while (value[length - 1] == '/')
    length--;
  *url = g_strndup (value, length);
  return TRUE;
}

/* The login and the certificate are given as a camera's are. */
static gboolean
read_address (FrigateSettings *self, const gchar *path, GstStructure *keys,
    GError **error)
{
  g_autofree gchar *url = NULL;

  if (!read_url (keys, "url", "http", &url, error))
    return FALSE;
  if (!url)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "the key 'url' is missing");
  gst_structure_set (keys, "uri", G_TYPE_STRING, url, NULL);
  return watch_address_init (&self->address, path, keys, error) &&
      g_uri_split_network (
          self->address.uri, G_URI_FLAGS_NONE, NULL, &self->host, NULL, error);
}

static gboolean
read_broker (FrigateSettings *self, const GstStructure *mqtt, GError **error)
{
  if (!mqtt)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "it needs an [mqtt] group, with the broker that Frigate uses");

  g_autoptr (GstElement) sink = watch_make_element ("srcirlsmqttsink", error);
  SrcirlsMqttOptions options = { 0 };

  if (!sink)
    return FALSE;
  /* The element knows the defaults. */
  watch_values_apply (mqtt, sink);
  g_object_get (sink, "host", &options.host, "port", &options.port, "user",
      &options.user, "password-file", &options.password_file, "tls",
      &options.tls, "ca-file", &options.ca_file, "cert-file",
      &options.cert_file, "key-file", &options.key_file, NULL);
  self->broker = srcirls_mqtt_broker_new (&options, error);
  srcirls_mqtt_options_clear (&options);
  return self->broker != NULL;
}

static gboolean
fill (FrigateSettings *self, const gchar *path, GstStructure *keys,
    const GstStructure *mqtt, GError **error)
{
  if (!read_address (self, path, keys, error) ||
      !read_url (keys, "restream", "rtsp", &self->restream, error) ||
      !read_url (keys, "browser-url", "http", &self->link, error) ||
      !read_broker (self, mqtt, error))
    return FALSE;
  if (self->link && strchr (self->link, '@'))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "browser-url may hold no login, since all who see the page get it");

  const gchar *cameras = gst_structure_get_string (keys, "cameras");
  g_autofree gchar *own = gst_structure_to_string (keys);
  g_autofree gchar *brokers = gst_structure_to_string (mqtt);
  g_autofree gchar *all = g_strjoin ("\n", own, brokers,
      self->address.password ? self->address.password : "",
      self->broker->password, NULL);

  if (cameras)
    self->cameras = g_strsplit_set (cameras, ", \t", -1);
  if (!self->link)
    self->link = g_strdup (self->address.uri);
  self->all = srcirls_fingerprint (all, strlen (all));
  return TRUE;
}

gboolean
frigate_settings_read (const gchar *path, const GArray *groups,
    const GstStructure *general, const GstStructure *mqtt,
    FrigateSettings **settings, GError **error)
{
  const WatchGroup *group = NULL;

  for (guint i = 0; i < groups->len; i++)
    if (g_str_equal (g_array_index (groups, WatchGroup, i).name, FRIGATE_GROUP))
      group = &g_array_index (groups, WatchGroup, i);
  if (!group)
    return TRUE;

  g_autoptr (GstStructure) keys = read_keys (path, group, error);
  g_autoptr (FrigateSettings) self = g_atomic_rc_box_new0 (FrigateSettings);

  if (!keys)
    return FALSE;
  if (fill (self, path, keys, mqtt, error) &&
      ((general && gst_structure_has_field (general, "gallery")) ||
          srcirls_fail (error, SRCIRLS_ERROR_INVALID,
              "its cameras need the key 'gallery' in [general]"))) {
    *settings = g_steal_pointer (&self);
    return TRUE;
  }
  g_prefix_error (error, "[" FRIGATE_GROUP "]: ");
  return watch_keyfile_blame (path, group->line, error);
}

gchar *
frigate_settings_locate (
    const FrigateSettings *settings, guint port, const gchar *stream)
{
  g_autofree gchar *usual = g_uri_join (G_URI_FLAGS_NONE, "rtsp", NULL,
      settings->host, (gint) port, "", NULL, NULL);
  g_autofree gchar *name = g_uri_escape_string (stream, NULL, FALSE);

  return g_strconcat (
      settings->restream ? settings->restream : usual, "/", name, NULL);
}
