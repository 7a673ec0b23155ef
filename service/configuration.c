#include "service/configuration.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "base/processors.h"
#include "service/frigate/frigate.h"
#include "service/group-values.h"
#include "service/setup/camera-store.h"
#include "stream/settings.h"

#define CAMERA_PREFIX "camera "
#define DEFAULT_TIMEOUT 10.0
#define DEFAULT_PORT 8420U
#define DEFAULT_KEEP_DAYS 30.0
#define DEFAULT_HISTORY_SIZE G_GUINT64_CONSTANT (2000000000)

/* Each thread holds frames of its own. */
#define MAX_DECODER_THREADS 4

typedef enum {
  GROUP_GENERAL,
  GROUP_MQTT,
  GROUP_WEB,
  GROUP_HISTORY,
  GROUP_CAMERA,
} GroupKind;

/* The groups that are given at most once. */
static const gchar *const group_names[] = {
  [GROUP_GENERAL] = "general",
  [GROUP_MQTT] = "mqtt",
  [GROUP_WEB] = "web",
  [GROUP_HISTORY] = "history",
  NULL,
};

static void
clear_camera (gpointer data)
{
  WatchCameraConfig *camera = data;

  g_free (camera->name);
  srcirls_address_clear (&camera->address);
  srcirls_address_clear (&camera->motion_address);
  gst_structure_free (camera->settings);
  gst_clear_structure (&camera->mqtt);
}

WatchCameraConfig *
watch_camera_config_ref (WatchCameraConfig *camera)
{
  return g_atomic_rc_box_acquire (camera);
}

void
watch_camera_config_unref (WatchCameraConfig *camera)
{
  g_atomic_rc_box_release_full (camera, clear_camera);
}

gboolean
watch_camera_config_equal (
    const WatchCameraConfig *a, const WatchCameraConfig *b)
{
  return g_str_equal (a->name, b->name) &&
      gst_structure_is_equal (a->settings, b->settings) &&
      g_strcmp0 (a->address.password, b->address.password) == 0 &&
      srcirls_fingerprint_equal (&a->ca_file, &b->ca_file) &&
      srcirls_fingerprint_equal (&a->mqtt_files, &b->mqtt_files) &&
      (a->mqtt && b->mqtt ? gst_structure_is_equal (a->mqtt, b->mqtt)
                          : a->mqtt == b->mqtt);
}

void
watch_config_free (WatchConfig *config)
{
  g_ptr_array_unref (config->cameras);
  g_ptr_array_unref (config->paused);
  g_bytes_unref (config->content);
  g_bytes_unref (config->stored);
  g_free (config->store_path);
  g_clear_pointer (&config->receivers, g_ptr_array_unref);
  g_clear_pointer (&config->frigate, frigate_settings_unref);
  gst_clear_structure (&config->general);
  gst_clear_structure (&config->mqtt);
  gst_clear_structure (&config->web);
  gst_clear_structure (&config->history);
  g_free (config->path);
  g_free (config);
}

static void
add_own_spec (GPtrArray *specs, GParamSpec *spec)
{
  g_ptr_array_add (specs, g_param_spec_ref_sink (spec));
}

static void
add_text_specs (GPtrArray *specs, const gchar *const *names)
{
  for (; *names; names++)
    add_own_spec (specs, g_param_spec_string (*names, NULL, NULL, NULL, 0));
}

static void
add_made_file_spec (GPtrArray *specs, const gchar *name)
{
  add_own_spec (specs,
      g_param_spec_string (name, NULL, NULL, NULL, WATCH_PARAM_MAY_BE_MISSING));
}

static void
add_web_specs (GPtrArray *specs)
{
  add_own_spec (
      specs, g_param_spec_uint ("port", NULL, NULL, 0, G_MAXUINT16, 0, 0));
  add_made_file_spec (specs, "key-file");
  add_text_specs (specs,
      (const gchar *const[]){
          "address", "frame-origin", "tls-cert-file", "tls-key-file", NULL });
}

static void
add_history_specs (GPtrArray *specs)
{
  add_text_specs (specs, (const gchar *const[]){ "dir", NULL });
  add_own_spec (
      specs, g_param_spec_double ("keep-days", NULL, NULL, 0, 1e6, 0, 0));
  add_own_spec (
      specs, g_param_spec_uint64 ("max-size", NULL, NULL, 0, G_MAXINT64, 0, 0));
  add_own_spec (specs, g_param_spec_boolean ("clips", NULL, NULL, TRUE, 0));
}

static gboolean
add_specs (GPtrArray *specs, GroupKind kind, gboolean with_web, GError **error)
{
  static const gchar *const of_address[] = { "uri", "motion-uri", "user",
    "password", "password-file", "ca-file", "fingerprint", NULL };
  static const gchar *const set_by_us[] = { "camera", "start-online", "mode",
    "track", "boxes", "portraits", "embeddings", NULL };

  if (kind == GROUP_MQTT)
    return watch_specs_add_element (specs, "srcirlsmqttsink", set_by_us, error);
  if (kind == GROUP_WEB || kind == GROUP_HISTORY) {
    (kind == GROUP_WEB ? add_web_specs : add_history_specs) (specs);
    return TRUE;
  }
  if (kind == GROUP_CAMERA) {
    add_text_specs (specs, of_address);
    add_own_spec (specs, g_param_spec_boolean ("paused", NULL, NULL, FALSE, 0));
  }
  add_own_spec (specs,
      g_param_spec_double ("timeout", NULL, NULL, 1, 3600, DEFAULT_TIMEOUT, 0));
  /* The page can start a gallery. The first spec of a name is the one used. */
  if (with_web)
    add_made_file_spec (specs, "gallery");
  return watch_specs_add_element (specs, "srcirlsrec", set_by_us, error);
}

static GstStructure *
read_group (const gchar *path, const WatchGroup *group, GroupKind kind,
    gboolean with_web, GError **error)
{
  g_autoptr (GPtrArray) specs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_param_spec_unref);

  return add_specs (specs, kind, with_web, error)
      ? watch_values_read (path, group, specs, error)
      : NULL;
}

const gchar *
watch_camera_name (const WatchGroup *group)
{
  if (!g_str_has_prefix (group->name, CAMERA_PREFIX))
    return NULL;

  const gchar *name = group->name + strlen (CAMERA_PREFIX);

  return name + strspn (name, " \t");
}

const WatchGroup *
watch_find_camera_group (const GArray *groups, const gchar *name)
{
  for (guint i = 0; i < groups->len; i++) {
    const WatchGroup *group = &g_array_index (groups, WatchGroup, i);

    if (g_strcmp0 (watch_camera_name (group), name) == 0)
      return group;
  }
  return NULL;
}

static gboolean
has_name (gconstpointer camera, gconstpointer name)
{
  return g_str_equal (((const WatchCameraConfig *) camera)->name, name);
}

WatchCameraConfig *
watch_config_find_camera (const WatchConfig *config, const gchar *name)
{
  guint i;

  if (g_ptr_array_find_with_equal_func (config->cameras, name, has_name, &i))
    return config->cameras->pdata[i];
  return g_ptr_array_find_with_equal_func (config->paused, name, has_name, &i)
      ? config->paused->pdata[i]
      : NULL;
}

static gboolean
check_group (const GArray *groups, guint index, GError **error)
{
  const WatchGroup *group = &g_array_index (groups, WatchGroup, index);
  const gchar *camera = watch_camera_name (group);
  guint n_cameras = camera != NULL;

  if (!camera && !notify_receiver_name (group) &&
      !g_str_equal (group->name, FRIGATE_GROUP) &&
      !g_strv_contains (group_names, group->name))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "unknown group [%s]; there are [general], [mqtt], [web], [history], "
        "[frigate], [notify NAME] and [camera NAME]",
        group->name);
  for (guint i = 0; i < index; i++) {
    const WatchGroup *earlier = &g_array_index (groups, WatchGroup, i);

    if (g_str_equal (earlier->name, group->name) ||
        (camera && g_strcmp0 (watch_camera_name (earlier), camera) == 0))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "[%s] is given twice, first on line %u", group->name, earlier->line);
    n_cameras += watch_camera_name (earlier) != NULL;
  }
  return n_cameras <= WATCH_MAX_CAMERAS ||
      srcirls_fail (error, SRCIRLS_ERROR_LIMIT, "more than %d cameras",
          WATCH_MAX_CAMERAS);
}

static gboolean
fill_in (GQuark field, const GValue *value, gpointer settings)
{
  if (!gst_structure_id_has_field (settings, field))
    gst_structure_id_set_value (settings, field, value);
  return TRUE;
}

static void
add_defaults (WatchConfig *config, const gchar *path)
{
  g_autofree gchar *key_file = watch_keyfile_resolve (path, "web.key");
  g_autofree gchar *folder =
      watch_keyfile_resolve (path, WATCH_DEFAULT_HISTORY_DIR);
  g_autoptr (GstStructure) web = gst_structure_new ("web", "port", G_TYPE_UINT,
      DEFAULT_PORT, "address", G_TYPE_STRING, "127.0.0.1", "key-file",
      G_TYPE_STRING, key_file, NULL);
  g_autoptr (GstStructure) history =
      gst_structure_new ("history", "dir", G_TYPE_STRING, folder, "keep-days",
          G_TYPE_DOUBLE, DEFAULT_KEEP_DAYS, "max-size", G_TYPE_UINT64,
          DEFAULT_HISTORY_SIZE, "clips", G_TYPE_BOOLEAN, TRUE, NULL);

  if (config->web)
    gst_structure_foreach (web, fill_in, config->web);
  if (config->history)
    gst_structure_foreach (history, fill_in, config->history);
}

/* All zero without a file. One that cannot be read is reported by whoever
 * needs it. */
static SrcirlsFingerprint
fingerprint_file (const gchar *path)
{
  SrcirlsFingerprint content = { 0 };

  if (path)
    srcirls_fingerprint_file (path, &content, NULL);
  return content;
}

static SrcirlsFingerprint
fingerprint_mqtt_files (const GstStructure *mqtt)
{
  static const gchar *const keys[] = { "password-file", "ca-file", "cert-file",
    "key-file" };
  SrcirlsFingerprint contents[G_N_ELEMENTS (keys)] = { 0 };

  for (gsize i = 0; mqtt && i < G_N_ELEMENTS (keys); i++)
    contents[i] = fingerprint_file (gst_structure_get_string (mqtt, keys[i]));
  return srcirls_fingerprint (contents, sizeof contents);
}

static guint64
snapshot_limit (const WatchCameraConfig *camera)
{
  const GParamSpec *spec = srcirls_setting_find ("snapshot-max-size")->spec;
  guint64 bytes = G_PARAM_SPEC_UINT64 (spec)->default_value;

  gst_structure_get_uint64 (camera->settings, spec->name, &bytes);
  return bytes;
}

static gchar *
snapshot_folder (const WatchCameraConfig *camera)
{
  const gchar *folder =
      gst_structure_get_string (camera->settings, "snapshot-dir");

  return folder ? g_canonicalize_filename (folder, NULL) : NULL;
}

/* The limit is the folder's, so the smaller of two would erase the snapshots
 * that the other camera is to keep. */
static gboolean
check_snapshot_limit (
    const WatchConfig *config, const WatchCameraConfig *camera, GError **error)
{
  g_autofree gchar *folder = snapshot_folder (camera);

  for (guint i = 0; folder && i < config->cameras->len; i++) {
    const WatchCameraConfig *other = config->cameras->pdata[i];
    g_autofree gchar *others = snapshot_folder (other);

    if (g_strcmp0 (folder, others) == 0 &&
        snapshot_limit (camera) != snapshot_limit (other))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "it shares its snapshot-dir with [camera %s], but not its "
          "snapshot-max-size; give both the same, or each its own folder",
          other->name);
  }
  return TRUE;
}

/* The page may ask for pictures in a notification at any time. */
static gboolean
needs_portraits (const WatchConfig *config)
{
  for (guint i = 0; i < config->receivers->len; i++)
    if (((NotifyReceiver *) config->receivers->pdata[i])->pictures)
      return TRUE;
  return config->history || config->web;
}

/* The page cannot name a gallery. Without one in [general], it works on the
 * first camera's. */
static void
borrow_gallery (const WatchConfig *config, GstStructure *settings)
{
  const WatchCameraConfig *first = config->cameras->pdata[0];
  const gchar *gallery = gst_structure_get_string (first->settings, "gallery");

  if (gallery && !gst_structure_has_field (settings, "gallery"))
    gst_structure_set (settings, "gallery", G_TYPE_STRING, gallery, NULL);
}

static gboolean
add_camera (WatchConfig *config, const gchar *path, const WatchGroup *group,
    WatchOrigin origin, GError **error)
{
  GstStructure *settings =
      read_group (path, group, GROUP_CAMERA, config->web != NULL, error);
  if (!settings)
    return FALSE;

  WatchCameraConfig *camera = g_atomic_rc_box_new0 (WatchCameraConfig);
  gdouble timeout = DEFAULT_TIMEOUT;

  g_ptr_array_add (config->cameras, camera);
  if (config->general)
    gst_structure_foreach (config->general, fill_in, settings);
  if (needs_portraits (config))
    gst_structure_set (settings, "portraits", G_TYPE_BOOLEAN, TRUE, NULL);
  gst_structure_get_double (settings, "timeout", &timeout);
  camera->name = g_strdup (watch_camera_name (group));
  camera->settings = settings;
  camera->origin = origin;
  if (origin == WATCH_FROM_PAGE)
    borrow_gallery (config, settings);
  camera->mqtt = config->mqtt ? gst_structure_copy (config->mqtt) : NULL;
  camera->timeout = (GstClockTime) (timeout * GST_SECOND);

  if (watch_address_init (&camera->address, path, settings, error) &&
      watch_motion_address_init (
          &camera->motion_address, &camera->address, settings, error) &&
      (gst_structure_has_field (settings, "gallery") ||
          srcirls_fail (error, SRCIRLS_ERROR_INVALID,
              "the key 'gallery' is missing, here and in [general]")) &&
      check_snapshot_limit (config, camera, error)) {
    camera->ca_file = fingerprint_file (camera->address.ca_file);
    return TRUE;
  }
  g_prefix_error (error, "[%s]: ", group->name);
  return watch_keyfile_blame (path, group->line, error);
}

static gboolean
has_web (const GArray *groups)
{
  for (guint i = 0; i < groups->len; i++)
    if (g_str_equal (
            g_array_index (groups, WatchGroup, i).name, group_names[GROUP_WEB]))
      return TRUE;
  return FALSE;
}

/* Moves the page's cameras to the end of @groups. One that has the name of a
 * camera in the file gives way to it. */
static gboolean
append_stored (WatchConfig *config, GArray *groups, GError **error)
{
  g_autofree gchar *folder = watch_config_page_folder (config);

  if (folder)
    config->store_path = g_build_filename (folder, WATCH_STORE_FILE, NULL);
  if (!config->stored)
    config->stored = watch_store_load (config->store_path, error);

  g_autoptr (GArray) stored = config->stored
      ? watch_store_parse (config->store_path, config->stored, error)
      : NULL;

  for (guint i = 0; stored && i < stored->len; i++) {
    WatchGroup *group = &g_array_index (stored, WatchGroup, i);

    if (watch_find_camera_group (groups, watch_camera_name (group)))
      continue;

    WatchGroup moved = { group->line, g_steal_pointer (&group->name),
      g_array_ref (group->entries) };

    g_array_append_val (groups, moved);
    if (!check_group (groups, groups->len - 1, error))
      return watch_keyfile_blame (config->store_path, moved.line, error);
  }
  return stored != NULL;
}

static void
set_paused_aside (WatchConfig *config)
{
  for (guint i = config->cameras->len; i-- > 0;) {
    const WatchCameraConfig *camera = config->cameras->pdata[i];
    gboolean paused = FALSE;

    gst_structure_get_boolean (camera->settings, "paused", &paused);
    if (paused)
      g_ptr_array_insert (
          config->paused, 0, g_ptr_array_steal_index (config->cameras, i));
  }
}

/* Gives the cameras what is worked out once for all of them. */
static void
share_out (WatchConfig *config)
{
  SrcirlsFingerprint mqtt_files = fingerprint_mqtt_files (config->mqtt);
  guint n_processors = srcirls_count_processors ();

  for (guint i = 0; i < config->cameras->len; i++) {
    WatchCameraConfig *camera = config->cameras->pdata[i];

    camera->mqtt_files = mqtt_files;
    camera->decoder_threads =
        CLAMP (n_processors / config->cameras->len, 1, MAX_DECODER_THREADS);
  }
}

static gboolean
read_groups (
    WatchConfig *config, const gchar *path, GArray *groups, GError **error)
{
  GstStructure **keys[] = {
    [GROUP_GENERAL] = &config->general,
    [GROUP_MQTT] = &config->mqtt,
    [GROUP_WEB] = &config->web,
    [GROUP_HISTORY] = &config->history,
  };

  for (guint i = 0; i < groups->len; i++) {
    const WatchGroup *group = &g_array_index (groups, WatchGroup, i);

    if (!check_group (groups, i, error))
      return watch_keyfile_blame (path, group->line, error);
    for (GroupKind kind = 0; group_names[kind]; kind++)
      if (g_str_equal (group->name, group_names[kind]) &&
          !(*keys[kind] =
                  read_group (path, group, kind, has_web (groups), error)))
        return FALSE;
  }
  add_defaults (config, path);
  config->receivers = notify_receivers_read (path, groups, error);

  guint first_stored = groups->len;

  if (!config->receivers || !append_stored (config, groups, error))
    return FALSE;

  guint end_stored = groups->len;

  if (!frigate_settings_read (
          path, groups, config->general, config->mqtt, &config->frigate, error))
    return FALSE;
  frigate_supply_cameras (config->frigate, groups);
  for (guint i = 0; i < groups->len; i++) {
    const WatchGroup *group = &g_array_index (groups, WatchGroup, i);
    WatchOrigin origin = WATCH_FROM_FILE;

    if (i >= first_stored)
      origin = i < end_stored ? WATCH_FROM_PAGE : WATCH_FROM_FRIGATE;
    if (watch_camera_name (group) &&
        !add_camera (config,
            origin == WATCH_FROM_PAGE ? config->store_path : path, group,
            origin, error))
      return FALSE;
  }
  set_paused_aside (config);
  share_out (config);
  return config->cameras->len > 0 || config->web || config->frigate ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID, "%s: %s", path,
          config->paused->len > 0 ? "every camera is paused"
                                  : "there is no [camera NAME] group");
}

gchar *
watch_config_page_folder (const WatchConfig *config)
{
  if (config->history)
    return g_strdup (gst_structure_get_string (config->history, "dir"));
  return config->web
      ? watch_keyfile_resolve (config->path, WATCH_DEFAULT_HISTORY_DIR)
      : NULL;
}

/* Without @stored, the page's cameras are read from their file. */
static WatchConfig *
build (const gchar *path, GBytes *content, GBytes *stored, GError **error)
{
  g_autoptr (GArray) groups = watch_keyfile_parse_bytes (path, content, error);
  g_autoptr (WatchConfig) config = g_new0 (WatchConfig, 1);

  config->path = srcirls_absolute_path (path);
  config->content = g_bytes_ref (content);
  config->stored = stored ? g_bytes_ref (stored) : NULL;
  config->cameras = g_ptr_array_new_with_free_func (
      (GDestroyNotify) watch_camera_config_unref);
  config->paused = g_ptr_array_new_with_free_func (
      (GDestroyNotify) watch_camera_config_unref);
  return groups && read_groups (config, path, groups, error)
      ? g_steal_pointer (&config)
      : NULL;
}

WatchConfig *
watch_config_load (const gchar *path, GError **error)
{
  g_autoptr (GBytes) content = watch_keyfile_load (path, error);

  return content ? build (path, content, NULL, error) : NULL;
}

WatchConfig *
watch_config_rebuild (const WatchConfig *config, GBytes *stored, GError **error)
{
  return build (
      config->path, config->content, stored ? stored : config->stored, error);
}
