#include "gallery-tools/watch/configuration.h"

#include <string.h>

#include "base/error.h"
#include "gallery-tools/watch/settings.h"

#define CAMERA_PREFIX "camera "
#define DEFAULT_TIMEOUT 10.0

/* Each thread holds frames of its own. */
#define MAX_DECODER_THREADS 4

typedef enum {
  GROUP_GENERAL,
  GROUP_MQTT,
  GROUP_CAMERA,
} GroupKind;

static void
camera_free (gpointer data)
{
  WatchCameraConfig *camera = data;

  g_free (camera->name);
  watch_address_clear (&camera->address);
  gst_structure_free (camera->settings);
  g_free (camera);
}

void
watch_config_free (WatchConfig *config)
{
  g_ptr_array_unref (config->cameras);
  gst_clear_structure (&config->mqtt);
  g_free (config);
}

static void
add_own_spec (GPtrArray *specs, GParamSpec *spec)
{
  g_ptr_array_add (specs, g_param_spec_ref_sink (spec));
}

static gboolean
add_specs (GPtrArray *specs, GroupKind kind, GError **error)
{
  static const gchar *const of_address[] = { "uri", "user", "password",
    "password-file" };
  static const gchar *const set_by_us[] = { "camera", "mode", "track", "boxes",
    NULL };

  if (kind == GROUP_MQTT)
    return watch_specs_add_element (specs, "srcirlsmqttsink", set_by_us, error);
  for (gsize i = 0; kind == GROUP_CAMERA && i < G_N_ELEMENTS (of_address); i++)
    add_own_spec (
        specs, g_param_spec_string (of_address[i], NULL, NULL, NULL, 0));
  add_own_spec (specs,
      g_param_spec_double ("timeout", NULL, NULL, 1, 3600, DEFAULT_TIMEOUT, 0));
  return watch_specs_add_element (specs, "srcirlsrec", set_by_us, error);
}

static GstStructure *
read_group (
    const gchar *path, const WatchGroup *group, GroupKind kind, GError **error)
{
  g_autoptr (GPtrArray) specs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_param_spec_unref);

  return add_specs (specs, kind, error)
      ? watch_settings_read (path, group, specs, error)
      : NULL;
}

static const gchar *
camera_name (const WatchGroup *group)
{
  if (!g_str_has_prefix (group->name, CAMERA_PREFIX))
    return NULL;

  const gchar *name = group->name + strlen (CAMERA_PREFIX);

  return name + strspn (name, " \t");
}

static gboolean
check_group (const GArray *groups, guint index, GError **error)
{
  const WatchGroup *group = &g_array_index (groups, WatchGroup, index);
  const gchar *camera = camera_name (group);
  guint n_cameras = camera != NULL;

  if (!camera && !g_str_equal (group->name, "general") &&
      !g_str_equal (group->name, "mqtt"))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "unknown group [%s]; there are [general], [mqtt] and [camera NAME]",
        group->name);
  for (guint i = 0; i < index; i++) {
    const WatchGroup *earlier = &g_array_index (groups, WatchGroup, i);

    if (g_str_equal (earlier->name, group->name) ||
        (camera && g_strcmp0 (camera_name (earlier), camera) == 0))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "[%s] is given twice, first on line %u", group->name, earlier->line);
    n_cameras += camera_name (earlier) != NULL;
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

static gboolean
add_camera (WatchConfig *config, const gchar *path, const WatchGroup *group,
    const GstStructure *general, GError **error)
{
  GstStructure *settings = read_group (path, group, GROUP_CAMERA, error);
  if (!settings)
    return FALSE;

  WatchCameraConfig *camera = g_new0 (WatchCameraConfig, 1);
  gdouble timeout = DEFAULT_TIMEOUT;

  g_ptr_array_add (config->cameras, camera);
  if (general)
    gst_structure_foreach (general, fill_in, settings);
  gst_structure_get_double (settings, "timeout", &timeout);
  camera->name = g_strdup (camera_name (group));
  camera->settings = settings;
  camera->timeout = (GstClockTime) (timeout * GST_SECOND);

  if (watch_address_init (&camera->address, path, settings, error) &&
      (gst_structure_has_field (settings, "gallery") ||
          srcirls_fail (error, SRCIRLS_ERROR_INVALID,
              "the key 'gallery' is missing, here and in [general]")))
    return TRUE;
  g_prefix_error (error, "[%s]: ", group->name);
  return watch_keyfile_blame (path, group->line, error);
}

static gboolean
read_groups (
    WatchConfig *config, const gchar *path, GArray *groups, GError **error)
{
  g_autoptr (GstStructure) general = NULL;

  for (guint i = 0; i < groups->len; i++) {
    const WatchGroup *group = &g_array_index (groups, WatchGroup, i);

    if (!check_group (groups, i, error))
      return watch_keyfile_blame (path, group->line, error);
    if (g_str_equal (group->name, "general") &&
        !(general = read_group (path, group, GROUP_GENERAL, error)))
      return FALSE;
    if (g_str_equal (group->name, "mqtt") &&
        !(config->mqtt = read_group (path, group, GROUP_MQTT, error)))
      return FALSE;
  }
  for (guint i = 0; i < groups->len; i++) {
    const WatchGroup *group = &g_array_index (groups, WatchGroup, i);

    if (camera_name (group) &&
        !add_camera (config, path, group, general, error))
      return FALSE;
  }
  for (guint i = 0; i < config->cameras->len; i++)
    ((WatchCameraConfig *) config->cameras->pdata[i])->decoder_threads = CLAMP (
        g_get_num_processors () / config->cameras->len, 1, MAX_DECODER_THREADS);
  return config->cameras->len > 0 ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: there is no [camera NAME] group", path);
}

WatchConfig *
watch_config_load (const gchar *path, GError **error)
{
  g_autoptr (GArray) groups = watch_keyfile_read (path, error);
  g_autoptr (WatchConfig) config = g_new0 (WatchConfig, 1);

  config->cameras = g_ptr_array_new_with_free_func (camera_free);
  return groups && read_groups (config, path, groups, error)
      ? g_steal_pointer (&config)
      : NULL;
}
