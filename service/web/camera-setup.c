/* Adding, changing, testing and finding cameras on the page. */
#include <string.h>

#include "base/error.h"
#include "gallery/name.h"
#include "service/setup/camera-form.h"
#include "service/setup/camera-store.h"
#include "service/setup/onvif-discovery.h"
#include "service/setup/onvif-streams.h"
#include "service/setup/trial.h"
#include "service/web/site.h"

/* Tests, searches and ONVIF logins at one time: each waits for the network. */
#define MAX_ERRANDS 3

/* For the test of a camera that has no name yet. */
#define NEW_CAMERA "a new camera"

typedef enum {
  ADD,
  CHANGE,
  REMOVE,
  TEST
} Action;

static gint n_errands; /* atomic */

static void
end_errand (void)
{
  g_atomic_int_add (&n_errands, -1);
}

static gboolean
begin_errand (GError **error)
{
  if (g_atomic_int_add (&n_errands, 1) < MAX_ERRANDS)
    return TRUE;
  end_errand ();
  return web_fail (error, MHD_HTTP_SERVICE_UNAVAILABLE,
      "%d cameras are being tested or searched for already", MAX_ERRANDS);
}

/* The fault is the camera's, not this server's. */
static gboolean
blame_camera (GError **error)
{
  if (!g_error_matches (*error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID)) {
    (*error)->domain = WEB_ERROR;
    (*error)->code = MHD_HTTP_BAD_GATEWAY;
  }
  return FALSE;
}

/* Whoever fills in a form has no file, line or group before them. */
static void
blame_form (const WatchConfig *config, GError *error)
{
  g_autofree gchar *path = g_regex_escape_string (config->store_path, -1);
  g_autofree gchar *pattern =
      g_strdup_printf ("^%s:\\d+: (\\[[^]]*\\]: )?", path);
  g_autoptr (GRegex) place = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autofree gchar *message = error->message;

  error->message = g_regex_replace_literal (place, message, -1, 0, "", 0, NULL);
  error->domain = WEB_ERROR;
  error->code = MHD_HTTP_BAD_REQUEST;
}

/* Puts the streams of the camera at the address `onvif` in its place. Only a
 * login in the same request is sent there, never a stored one. */
static gboolean
ask_onvif (GHashTable *form, const WebRequest *request, GError **error)
{
  const gchar *address = web_request_text (request, "onvif");
  gchar *uri = NULL, *motion_uri = NULL;

  g_hash_table_remove (form, "onvif");
  if (!address)
    return TRUE;
  if (!begin_errand (error))
    return FALSE;

  gboolean answered =
      onvif_choose_streams (address, web_request_text (request, "user"),
          web_request_text (request, "password"), &uri, &motion_uri, error);

  end_errand ();
  if (!answered)
    return blame_camera (error);
  g_hash_table_insert (form, g_strdup ("uri"), uri);
  g_hash_table_insert (
      form, g_strdup ("motion-uri"), motion_uri ? motion_uri : g_strdup (""));
  return TRUE;
}

/* The fields that are keys of a camera. */
static GHashTable *
read_form (const WebRequest *request, GError **error)
{
  static const gchar *const others[] = { "name", "key", "api_key", NULL };
  g_autoptr (GHashTable) form = watch_form_new ();

  for (guint i = 0; i < request->fields->len; i++) {
    const WebField *field = request->fields->pdata[i];

    if (g_strv_contains (others, field->name))
      continue;
    if (!g_utf8_validate_len (field->value->str, field->value->len, NULL)) {
      g_set_error (error, WEB_ERROR, MHD_HTTP_BAD_REQUEST,
          "each setting must be text in UTF-8");
      return NULL;
    }

    gchar *value = g_strdup (field->value->str);
    gboolean is_blank = !value[strspn (value, " ")];

    g_hash_table_insert (form, g_strdup (field->name),
        is_blank || !g_str_equal (field->name, "password") ? g_strstrip (value)
                                                           : value);
  }
  return ask_onvif (form, request, error) ? g_steal_pointer (&form) : NULL;
}

static gchar *
read_name (const WebRequest *request, const gchar *otherwise, GError **error)
{
  const gchar *name = web_request_text (request, "name");

  if (name || otherwise)
    return srcirls_name_normalise (name ? name : otherwise, error);
  g_set_error (error, WEB_ERROR, MHD_HTTP_BAD_REQUEST, "the name is missing");
  return NULL;
}

static gboolean
check_action (Action action, const WatchCameraConfig *camera, GError **error)
{
  if (!camera)
    return action == ADD || action == TEST ||
        web_fail (error, MHD_HTTP_NOT_FOUND, "no camera has that name");
  if (camera->origin == WATCH_FROM_FRIGATE)
    return action != REMOVE ||
        web_fail (error, MHD_HTTP_CONFLICT,
            "this camera is Frigate's; it can be paused, but not removed");
  if (action == ADD)
    return web_fail (
        error, MHD_HTTP_CONFLICT, "another camera has that name already");
  return camera->origin == WATCH_FROM_PAGE ||
      web_fail (error, MHD_HTTP_CONFLICT,
          "this camera comes from the configuration file; change it there");
}

/* What @config would be after @action. */
static WatchConfig *
plan (const WatchConfig *config, Action action, const gchar *name,
    GHashTable *form, GError **error)
{
  const WatchCameraConfig *camera = watch_config_find_camera (config, name);

  if (action == TEST && camera && g_hash_table_size (form) == 0)
    return watch_config_rebuild (config, NULL, error);
  if (!check_action (action, camera, error))
    return NULL;

  g_autoptr (GArray) groups =
      watch_store_parse (config->store_path, config->stored, NULL);
  g_autoptr (GHashTable) keys = NULL;

  if (action != REMOVE &&
      !(keys = watch_form_apply (
            form, watch_find_camera_group (groups, name), error))) {
    blame_form (config, *error);
    return NULL;
  }

  g_autoptr (GBytes) stored = watch_store_edit (groups, name, keys, error);
  WatchConfig *next =
      stored ? watch_config_rebuild (config, stored, error) : NULL;

  if (!next)
    blame_form (config, *error);
  return next;
}

/* The file is written before the cameras change, and takes effect after. So a
 * full disk changes nothing, and what cannot run is never stored. */
static gboolean
edit (WebSite *site, WebRequest *request, Action action, GError **error)
{
  g_autofree gchar *name = read_name (request, NULL, error);
  g_autoptr (GHashTable) form = name ? read_form (request, error) : NULL;
  if (!form)
    return FALSE;

  const WatchConfigurator *service = &site->configurator;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (service->lock);
  g_autoptr (WatchConfig) next =
      plan (*service->config, action, name, form, error);
  g_autoptr (SrcirlsReplacement) store =
      next ? watch_keyfile_stage (next->store_path, next->stored, error) : NULL;
  if (!store)
    return FALSE;
  if (!service->replace (service->data, g_steal_pointer (&next), error)) {
    blame_form (*service->config, *error);
    return FALSE;
  }

  g_autoptr (JsonObject) reply = web_success_new ();

  return srcirls_replacement_commit (store, error) &&
      web_reply_json (request, reply);
}

gboolean
web_post_cameras_add (WebSite *site, WebRequest *request, GError **error)
{
  return edit (site, request, ADD, error);
}

gboolean
web_post_cameras_change (WebSite *site, WebRequest *request, GError **error)
{
  return edit (site, request, CHANGE, error);
}

gboolean
web_post_cameras_remove (WebSite *site, WebRequest *request, GError **error)
{
  return edit (site, request, REMOVE, error);
}

static void
list_cameras (JsonArray *list, const GPtrArray *cameras, gboolean paused,
    const GArray *groups)
{
  static const gchar *const origins[] = { [WATCH_FROM_FILE] = "file",
    [WATCH_FROM_PAGE] = "page",
    [WATCH_FROM_FRIGATE] = "frigate" };

  for (guint i = 0; i < cameras->len; i++) {
    const WatchCameraConfig *camera = cameras->pdata[i];
    const WatchGroup *group = watch_find_camera_group (groups, camera->name);
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "name", camera->name);
    json_object_set_string_member (object, "origin", origins[camera->origin]);
    json_object_set_boolean_member (object, "paused", paused);
    json_object_set_boolean_member (
        object, "has_password", camera->address.password != NULL);
    json_object_set_object_member (object, "keys",
        camera->origin == WATCH_FROM_FILE ? NULL : watch_form_show (group));
    json_array_add_object_element (list, object);
  }
}

gboolean
web_get_cameras (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (site->configurator.lock);
  const WatchConfig *config = *site->configurator.config;
  g_autoptr (GArray) groups =
      watch_store_parse (config->store_path, config->stored, NULL);
  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *list = web_json_add_array (reply, "cameras");

  list_cameras (list, config->cameras, FALSE, groups);
  list_cameras (list, config->paused, TRUE, groups);
  return web_reply_json (request, reply);
}

/* Sets @is_open if the running camera @name has the same device open. */
static WatchConfig *
plan_test (WebSite *site, const gchar *name, GHashTable *form,
    gboolean *is_open, GError **error)
{
  g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (site->configurator.lock);
  const WatchConfig *config = *site->configurator.config;
  WatchConfig *next = plan (config, TEST, name, form, error);
  const WatchCameraConfig *old = watch_config_find_camera (config, name);

  *is_open = next && g_ptr_array_find (config->cameras, old, NULL) &&
      g_str_has_prefix (old->address.uri, "v4l2:") &&
      g_str_equal (
          old->address.uri, watch_config_find_camera (next, name)->address.uri);
  return next;
}

/* The picture is not turned, so that it shows the pixels that `ignore` counts.
 */
static gboolean
reply_trial (WebRequest *request, const WatchTrial *trial, GError **error)
{
  g_autoptr (JsonObject) reply = web_success_new ();
  const gchar *size =
      trial->face_width >= trial->needed_width ? "large" : "small";

  json_object_set_int_member (reply, "width", trial->width);
  json_object_set_int_member (reply, "height", trial->height);
  json_object_set_string_member (
      reply, "faces", trial->face_width > 0 ? size : "none");
  json_object_set_int_member (reply, "face_width", (gint64) trial->face_width);
  json_object_set_int_member (
      reply, "needed_width", (gint64) trial->needed_width);
  return web_add_frame (
             reply, trial->sample, GST_VIDEO_ORIENTATION_IDENTITY, error) &&
      web_reply_json (request, reply);
}

gboolean
web_post_cameras_test (WebSite *site, WebRequest *request, GError **error)
{
  gboolean is_open = FALSE;
  g_autofree gchar *name = read_name (request, NEW_CAMERA, error);
  g_autoptr (GHashTable) form = name ? read_form (request, error) : NULL;
  g_autoptr (WatchConfig) config =
      form ? plan_test (site, name, form, &is_open, error) : NULL;
  g_auto (WatchTrial) trial = { 0 };

  if (!config || !begin_errand (error))
    return FALSE;

  gboolean worked =
      watch_trial_run (&trial, watch_config_find_camera (config, name),
          is_open ? site->cameras : NULL, error);

  end_errand ();
  return worked ? reply_trial (request, &trial, error) : blame_camera (error);
}

gboolean
web_post_cameras_find (WebSite *site, WebRequest *request, GError **error)
{
  if (!begin_errand (error))
    return FALSE;

  g_autoptr (GArray) devices = onvif_discover (error);

  end_errand ();
  if (!devices)
    return blame_camera (error);

  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *list = web_json_add_array (reply, "cameras");

  for (guint i = 0; i < devices->len; i++) {
    const OnvifDevice *device = &g_array_index (devices, OnvifDevice, i);
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "name", device->name);
    json_object_set_string_member (object, "host", device->host);
    srcirls_json_set_path (object, "onvif", device->address);
    json_array_add_object_element (list, object);
  }
  return web_reply_json (request, reply);
}
