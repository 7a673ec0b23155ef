#include "service/web/web.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "service/web/router.h"
#include "service/web/server.h"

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
add_use (GArray *uses, const gchar *camera, const GstStructure *keys)
{
  if (!keys || !gst_structure_has_field (keys, "gallery"))
    return;

  WebGalleryUse use = { camera, srcirls_settings_new () };

  gst_structure_foreach (keys, copy_setting, use.settings);
  g_array_append_val (uses, use);
}

static void
use_clear (gpointer use)
{
  srcirls_settings_free (((WebGalleryUse *) use)->settings);
}

/* WebGalleryUse: that of [general] if it has a gallery, then the cameras'. */
static GArray *
list_uses (const WatchConfig *config, GError **error)
{
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (WebGalleryUse));

  g_array_set_clear_func (uses, use_clear);
  add_use (uses, NULL, config->general);
  for (guint i = 0; i < config->cameras->len; i++) {
    const WatchCameraConfig *camera = config->cameras->pdata[i];

    add_use (uses, camera->name, camera->settings);
  }
  if (uses->len > 0)
    return g_steal_pointer (&uses);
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

  g_autoptr (GArray) uses = list_uses (config, error);
  return uses &&
      web_galleries_configure (
          self->site.galleries, uses, config->web != NULL, error);
}

gboolean
web_reload_credentials (Web *self, GError **error)
{
  return !self->server ||
      web_server_reload (self->server, self->site.access, error);
}

static WebServerOptions
read_server_options (const GstStructure *keys)
{
  WebServerOptions options = {
    .address = gst_structure_get_string (keys, "address"),
    .tls_cert_file = gst_structure_get_string (keys, "tls-cert-file"),
    .tls_key_file = gst_structure_get_string (keys, "tls-key-file"),
    .frame_origins = gst_structure_get_string (keys, "frame-origin"),
    .admit = web_router_admit,
    .answer = web_router_answer,
  };

  gst_structure_get_uint (keys, "port", &options.port);
  return options;
}

static gboolean
open_server (Web *self, GError **error)
{
  WebServerOptions options = read_server_options (self->web_keys);

  options.data = self->router = web_router_new (&self->site);
  self->site.undoing =
      web_undoing_new (self->site.galleries, self->site.history);
  self->site.recent = web_recent_new ();
  self->server = web_server_new (&options, error);
  if (self->server)
    self->site.access =
        web_access_new (gst_structure_get_string (self->web_keys, "key-file"),
            web_server_get_port (self->server), options.tls_cert_file != NULL,
            error);
  return self->site.access != NULL;
}

static SrcirlsRetention
read_retention (const GstStructure *keys)
{
  SrcirlsRetention retention = { 0 };

  gst_structure_get_double (keys, "keep-days", &retention.keep_days);
  gst_structure_get_uint64 (keys, "max-size", &retention.max_bytes);
  return retention;
}

static gboolean
open_history (Web *self, const WatchConfig *config, GError **error)
{
  g_autofree gchar *holder = g_strconcat ("srcirls-watch ", config->path, NULL);

  self->history_keys = gst_structure_copy (config->history);
  self->site.history = srcirls_history_open (
      gst_structure_get_string (config->history, "dir"), holder, error);
  return self->site.history != NULL;
}

/* The history comes first: a second service on it must change nothing. */
static gboolean
assemble (Web *self, const WatchConfig *config, GError **error)
{
  WebSite *site = &self->site;

  if (config->history && !open_history (self, config, error))
    return FALSE;
  if (config->web || config->history)
    site->galleries = web_galleries_new (site->history);
  if ((config->web && !open_server (self, error)) ||
      !web_configure (self, config, error))
    return FALSE;
  if (!config->history)
    return TRUE;

  gboolean clips = FALSE;

  gst_structure_get_boolean (config->history, "clips", &clips);
  site->keeper = web_keeper_new (
      site->history, site->galleries, read_retention (config->history));
  watch_cameras_record (
      site->cameras, web_keeper_get_recording (site->keeper, clips));
  return TRUE;
}

Web *
web_new (const WatchConfig *config, WatchCameras *cameras, Notifier *notifier,
    GError **error)
{
  Web *self = g_new0 (Web, 1);

  self->site.config_path = g_strdup (config->path);
  self->site.cameras = cameras;
  self->site.notifier = notifier;
  self->site.started = g_get_monotonic_time ();
  if (config->web)
    self->web_keys = gst_structure_copy (config->web);
  if (assemble (self, config, error))
    return self;
  web_free (self);
  return NULL;
}

gboolean
web_start (Web *self, const WatchConfigurator *configurator, GError **error)
{
  self->site.configurator = *configurator;
  if (!self->server)
    return TRUE;
  if (!web_server_start (self->server, error))
    return FALSE;
  srcirls_warn ("serving %s with the key in %s",
      web_server_get_url (self->server),
      gst_structure_get_string (self->web_keys, "key-file"));

  g_autofree gchar *invitation = web_access_invite (self->site.access);
  g_autofree gchar *url = invitation
      ? web_server_get_invitation_url (self->server, invitation)
      : NULL;

  if (url)
    srcirls_warn ("to log in without the key, open this address within %d "
                  "minutes; it works once: %s",
        WEB_INVITATION_MINUTES, url);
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
  g_clear_pointer (&self->site.undoing, web_undoing_free);
  g_clear_pointer (&self->site.keeper, web_keeper_free);
  g_clear_pointer (&self->site.galleries, web_galleries_free);
  g_clear_pointer (&self->site.history, srcirls_history_free);
  gst_clear_structure (&self->web_keys);
  gst_clear_structure (&self->history_keys);
  g_free (self->site.config_path);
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

/* A history that is yet to be made is no fault. */
static gboolean
check_history (const gchar *folder, GError **error)
{
  g_autoptr (SrcirlsHistory) history = srcirls_history_new_reader (folder);
  g_autofree gchar *notice = srcirls_history_get_notice (history);
  g_autoptr (GError) failure = NULL;

  if (notice)
    srcirls_warn ("%s", notice);
  if (srcirls_history_is_lost (history))
    return srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
        "%s/" SRCIRLS_HISTORY_FILE ": the history has been deleted or emptied. "
        "Bring back a backup with --restore, or start the service to begin a "
        "new history",
        folder);
  if (srcirls_history_verify (folder, &failure))
    return TRUE;
  if (g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
    srcirls_print ("%s: there is no history yet; one will be made\n", folder);
    return TRUE;
  }
  if (g_error_matches (failure, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED))
    return srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
        "%s. Bring back a backup with --restore. Otherwise the service sets "
        "this history aside when it meets the damage, and begins a new one",
        failure->message);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
web_check (WatchConfig *config, GError **error)
{
  if (config->history &&
      !check_history (gst_structure_get_string (config->history, "dir"), error))
    return FALSE;
  if (!config->web)
    return TRUE;

  WebServerOptions options = read_server_options (config->web);
  g_autoptr (GArray) uses = list_uses (config, error);

  if (!uses || !web_server_check (&options, error) ||
      !check_gallery (g_array_index (uses, WebGalleryUse, 0).settings, error))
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
