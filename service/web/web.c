#include "service/web/web.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "service/web/router.h"
#include "service/web/server.h"

#define MAX_WORKERS 4

struct _Web {
  GstStructure *web_keys, *history_keys;
  WebSite site;
  WebRouter *router;
  WebServer *server;
};

static gboolean
copy_setting (GQuark field, const GValue *value, gpointer settings)
{
  const SrcirlsSetting *setting =
      srcirls_setting_find (g_quark_to_string (field));

  if (setting)
    srcirls_settings_set (settings, setting, value);
  return TRUE;
}

static void
add_settings (GPtrArray *all, const GstStructure *keys)
{
  if (!keys || !gst_structure_has_field (keys, "gallery"))
    return;

  SrcirlsSettings *settings = srcirls_settings_new ();

  gst_structure_foreach (keys, copy_setting, settings);
  g_ptr_array_add (all, settings);
}

/* SrcirlsSettings: those of [general] if it has a gallery, then the cameras'.
 */
static GPtrArray *
list_settings (const WatchConfig *config, GError **error)
{
  g_autoptr (GPtrArray) all =
      g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_settings_free);

  add_settings (all, config->general);
  for (guint i = 0; i < config->cameras->len; i++)
    add_settings (
        all, ((WatchCameraConfig *) config->cameras->pdata[i])->settings);
  if (all->len > 0)
    return g_steal_pointer (&all);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "[web] needs a gallery: give the key 'gallery' in [general]");
  return NULL;
}

static gboolean
are_equal (const GstStructure *a, const GstStructure *b)
{
  return a && b ? gst_structure_is_equal (a, b) : a == b;
}

gboolean
web_configure (Web *self, const WatchConfig *config, GError **error)
{
  if (!are_equal (self->web_keys, config->web) ||
      !are_equal (self->history_keys, config->history))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "a change to [web] or [history] needs a restart");
  if (!self->site.galleries)
    return TRUE;

  g_autoptr (GPtrArray) settings = list_settings (config, error);
  return settings &&
      web_galleries_configure (
          self->site.galleries, settings, config->web != NULL, error);
}

static WebServerOptions
read_server_options (const GstStructure *keys)
{
  WebServerOptions options = {
    .address = gst_structure_get_string (keys, "address"),
    .tls_cert_file = gst_structure_get_string (keys, "tls-cert-file"),
    .tls_key_file = gst_structure_get_string (keys, "tls-key-file"),
    .admit = web_router_admit,
    .answer = web_router_answer,
  };

  gst_structure_get_uint (keys, "port", &options.port);
  return options;
}

static gboolean
open_server (Web *self, gboolean has_cameras, GError **error)
{
  WebServerOptions options = read_server_options (self->web_keys);
  /* Half of the processors are left to the cameras. */
  guint n_workers = g_get_num_processors () / (has_cameras ? 2 : 1);

  options.data = self->router =
      web_router_new (&self->site, CLAMP (n_workers, 1, MAX_WORKERS));
  self->site.recent = web_recent_new ();
  self->server = web_server_new (&options, error);
  if (self->server)
    self->site.access =
        web_access_new (gst_structure_get_string (self->web_keys, "key-file"),
            web_server_get_port (self->server), options.tls_cert_file != NULL,
            error);
  return self->site.access != NULL;
}

static gboolean
start_keeper (Web *self, GError **error)
{
  WebSite *site = &self->site;
  WebRetention retention;

  gst_structure_get_double (
      self->history_keys, "keep-days", &retention.keep_days);
  gst_structure_get_uint64 (
      self->history_keys, "max-size", &retention.max_bytes);
  site->keeper =
      web_keeper_new (site->history, site->galleries, retention, error);
  return site->keeper != NULL;
}

Web *
web_new (const WatchConfig *config, WatchCameras *cameras, GError **error)
{
  Web *self = g_new0 (Web, 1);
  WebSite *site = &self->site;

  site->cameras = cameras;
  site->started = g_get_monotonic_time ();
  if (config->web)
    self->web_keys = gst_structure_copy (config->web);
  if (config->history) {
    self->history_keys = gst_structure_copy (config->history);
    site->history =
        srcirls_history_new (gst_structure_get_string (config->history, "dir"),
            SRCIRLS_DATABASE_WRITE);
  }
  if (config->web || config->history)
    site->galleries = web_galleries_new (site->history);

  if ((!config->web || open_server (self, config->cameras->len > 0, error)) &&
      web_configure (self, config, error) &&
      (!config->history || start_keeper (self, error)))
    return self;
  web_free (self);
  return NULL;
}

gboolean
web_start (Web *self, GError **error)
{
  if (!self->server)
    return TRUE;
  if (!web_server_start (self->server, error))
    return FALSE;
  srcirls_warn ("serving %s with the key in %s",
      web_server_get_url (self->server),
      gst_structure_get_string (self->web_keys, "key-file"));
  return TRUE;
}

void
web_stop (Web *self)
{
  g_clear_pointer (&self->server, web_server_free);
}

void
web_free (Web *self)
{
  web_stop (self);
  g_clear_pointer (&self->router, web_router_free);
  g_clear_pointer (&self->site.access, web_access_free);
  g_clear_pointer (&self->site.recent, web_recent_free);
  g_clear_pointer (&self->site.keeper, web_keeper_free);
  g_clear_pointer (&self->site.galleries, web_galleries_free);
  g_clear_pointer (&self->site.history, srcirls_history_free);
  gst_clear_structure (&self->web_keys);
  gst_clear_structure (&self->history_keys);
  g_free (self);
}

void
web_take_event (Web *self, const gchar *camera, const SrcirlsEvent *event)
{
  if (self->site.keeper)
    web_keeper_take (self->site.keeper, camera, event);
  if (self->site.recent)
    web_recent_add (self->site.recent, camera, event);
}

static gboolean
check_gallery (const SrcirlsSettings *settings, GError **error)
{
  if (!g_file_test (settings->gallery, G_FILE_TEST_EXISTS))
    return TRUE;

  SrcirlsRecogniserOptions options = srcirls_settings_for_recogniser (settings);
  g_autoptr (SrcirlsRecogniser) recogniser =
      srcirls_recogniser_open (settings->gallery, &options, error);

  return recogniser != NULL;
}

gboolean
web_check (WatchConfig *config, GError **error)
{
  if (!config->web)
    return TRUE;

  WebServerOptions options = read_server_options (config->web);
  g_autoptr (GPtrArray) all = list_settings (config, error);

  if (!all || !web_server_check (&options, error) ||
      !check_gallery (all->pdata[0], error))
    return FALSE;
  for (guint i = config->cameras->len; i-- > 0;) {
    const WatchCameraConfig *camera = config->cameras->pdata[i];
    const gchar *gallery =
        gst_structure_get_string (camera->settings, "gallery");

    if (g_file_test (gallery, G_FILE_TEST_EXISTS))
      continue;
    srcirls_print ("%s: %s will be made\n", camera->name, gallery);
    g_ptr_array_remove_index (config->cameras, i);
  }
  return TRUE;
}
