#include "service/group-values.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "gallery-tools/common/value.h"

#define MIN_STORE_BYTES 1000000

GstElement *
watch_make_element (const gchar *factory, GError **error)
{
  GstElement *element = gst_element_factory_make (factory, NULL);

  if (element)
    return gst_object_ref_sink (element);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
      "the GStreamer element %s is not installed, or not on GST_PLUGIN_PATH",
      factory);
  return NULL;
}

gboolean
watch_specs_add_element (GPtrArray *specs, const gchar *factory,
    const gchar *const *left_out, GError **error)
{
  g_autoptr (GstElement) element = watch_make_element (factory, error);
  if (!element)
    return FALSE;

  g_autofree GParamSpec **all =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), NULL);

  for (GParamSpec **spec = all; *spec; spec++)
    if ((*spec)->owner_type == G_OBJECT_TYPE (element) &&
        ((*spec)->flags & G_PARAM_WRITABLE) &&
        !g_strv_contains (left_out, (*spec)->name))
      g_ptr_array_add (specs, g_param_spec_ref (*spec));
  return TRUE;
}

static gboolean
parse_string (const gchar *path, const GParamSpec *spec, const gchar *text,
    GValue *value, GError **error)
{
  const gchar *key = spec->name;
  gboolean is_file =
      g_str_equal (key, "gallery") || g_str_has_suffix (key, "-file");

  if (is_file || g_str_has_suffix (key, "dir"))
    g_value_take_string (value, watch_keyfile_resolve (path, text));
  else
    g_value_set_string (value, text);
  return !is_file || g_access (g_value_get_string (value), R_OK) == 0 ||
      (errno == ENOENT && (spec->flags & WATCH_PARAM_MAY_BE_MISSING)) ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID, "%s: %s",
          g_value_get_string (value), g_strerror (errno));
}

/* A size is a limit, past which the oldest is erased. Nobody means one so
 * small that it keeps next to nothing: they forgot its unit. */
static gboolean
check_size (const GParamSpec *spec, const gchar *text, const GValue *value,
    GError **error)
{
  if (!g_str_has_suffix (spec->name, "-size"))
    return TRUE;

  guint64 bytes = g_value_get_uint64 (value);

  return bytes == 0 || bytes >= MIN_STORE_BYTES ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s is only %" G_GUINT64_FORMAT " bytes, and would erase nearly "
          "everything; write 1M or more, such as 500M or 2G, or 0 for no limit",
          text, bytes);
}

static gboolean
parse_value (const gchar *path, GParamSpec *spec, const gchar *text,
    GValue *value, GError **error)
{
  if (!text)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "no value (write \"\" for an empty one)");
  return spec->value_type == G_TYPE_STRING
      ? parse_string (
            path, spec, text, g_value_init (value, G_TYPE_STRING), error)
      : srcirls_value_parse (spec, text, value, error) &&
          check_size (spec, text, value, error);
}

static GParamSpec *
find_spec (const GPtrArray *specs, const WatchGroup *group, const gchar *key,
    GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < specs->len; i++) {
    GParamSpec *spec = specs->pdata[i];

    if (g_str_equal (spec->name, key))
      return spec;
    g_string_append_printf (known, " %s", spec->name);
  }
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "unknown key '%s' in [%s], which takes:%s", key, group->name, known->str);
  return NULL;
}

static gboolean
add_setting (GstStructure *settings, const gchar *path, const WatchGroup *group,
    const WatchEntry *entry, const GPtrArray *specs, GError **error)
{
  GParamSpec *spec = find_spec (specs, group, entry->key, error);
  g_auto (GValue) value = G_VALUE_INIT;

  if (!spec)
    return FALSE;
  if (gst_structure_has_field (settings, entry->key))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "the key '%s' is given twice in [%s]", entry->key, group->name);
  if (!parse_value (path, spec, entry->value, &value, error)) {
    g_prefix_error (error, "%s: ", entry->key);
    return FALSE;
  }
  gst_structure_set_value (settings, entry->key, &value);
  return TRUE;
}

GstStructure *
watch_values_read (const gchar *path, const WatchGroup *group,
    const GPtrArray *specs, GError **error)
{
  g_autoptr (GstStructure) settings = gst_structure_new_empty ("settings");

  for (guint i = 0; i < group->entries->len; i++) {
    const WatchEntry *entry = &g_array_index (group->entries, WatchEntry, i);

    if (!add_setting (settings, path, group, entry, specs, error)) {
      watch_keyfile_blame (path, entry->line, error);
      return NULL;
    }
  }
  return g_steal_pointer (&settings);
}

static gboolean
set_property (GQuark field, const GValue *value, gpointer element)
{
  const gchar *name = g_quark_to_string (field);

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), name))
    g_object_set_property (element, name, value);
  return TRUE;
}

void
watch_values_apply (const GstStructure *settings, GstElement *element)
{
  gst_structure_foreach (settings, set_property, element);
}
