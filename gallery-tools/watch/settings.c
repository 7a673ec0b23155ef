#include "gallery-tools/watch/settings.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/path.h"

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

gchar *
watch_settings_resolve (const gchar *path, const gchar *name)
{
  g_autofree gchar *file = srcirls_absolute_path (path);
  g_autofree gchar *folder = g_path_get_dirname (file);

  if (g_str_has_prefix (name, "~/"))
    return g_build_filename (g_get_home_dir (), name + 2, NULL);
  if (g_path_is_absolute (name))
    return g_strdup (name);
  return g_build_filename (folder, name, NULL);
}

static gboolean
parse_string (const gchar *path, const gchar *key, const gchar *text,
    GValue *value, GError **error)
{
  gboolean is_file =
      g_str_equal (key, "gallery") || g_str_has_suffix (key, "-file");

  if (is_file || g_str_has_suffix (key, "-dir"))
    g_value_take_string (value, watch_settings_resolve (path, text));
  else
    g_value_set_string (value, text);
  return !is_file || g_access (g_value_get_string (value), R_OK) == 0 ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID, "%s: %s",
          g_value_get_string (value), g_strerror (errno));
}

/* A number of bytes may end in K, M, G or T, as powers of 1000. */
static gboolean
parse_number (
    const GParamSpec *spec, const gchar *text, GValue *value, GError **error)
{
  static const gchar prefixes[] = "KMGT";
  gboolean is_size = g_str_has_suffix (spec->name, "-size");
  gboolean is_whole =
      !G_VALUE_HOLDS_DOUBLE (value) && !G_VALUE_HOLDS_FLOAT (value);
  GValue parsed = G_VALUE_INIT;
  gchar *end;
  gdouble number = g_ascii_strtod (text, &end);

  if (end != text && is_size &&
      g_regex_match_simple ("^ ?[KMGT]B?$", end, G_REGEX_CASELESS, 0)) {
    const gchar *prefix = strchr (prefixes, g_ascii_toupper (end[*end == ' ']));

    number = round (number * pow (1000, (gdouble) (prefix - prefixes + 1)));
  } else if (end == text || *end || !isfinite (number) ||
      (is_whole && number != floor (number))) {
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "'%s' is not %s", text,
        is_size        ? "a size, such as 500M or 2G"
            : is_whole ? "a whole number"
                       : "a number, such as 0.5");
  }

  /* No key takes a negative number, and only a size needs 64 bits. */
  if (number < 0 || number > (is_size ? 1e18 : 1e9))
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "%s is out of range", text);
  g_value_set_double (g_value_init (&parsed, G_TYPE_DOUBLE), number);
  return g_value_transform (&parsed, value);
}

static gboolean
parse_choice (
    const GParamSpec *spec, const gchar *text, GValue *value, GError **error)
{
  if (gst_value_deserialize (value, text))
    return TRUE;

  g_autoptr (GString) choices =
      g_string_new (G_VALUE_HOLDS_BOOLEAN (value) ? " true false" : "");

  if (G_VALUE_HOLDS_ENUM (value))
    for (const GEnumValue *choice =
             G_PARAM_SPEC_ENUM (spec)->enum_class->values;
         choice->value_nick; choice++)
      g_string_append_printf (choices, " %s", choice->value_nick);
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "'%s' is not one of:%s",
      text, choices->str);
}

static gboolean
parse_value (const gchar *path, GParamSpec *spec, const gchar *text,
    GValue *value, GError **error)
{
  g_value_init (value, spec->value_type);
  if (!text)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "no value (write \"\" for an empty one)");
  if (G_VALUE_HOLDS_STRING (value))
    return parse_string (path, spec->name, text, value, error);
  if (G_VALUE_HOLDS_BOOLEAN (value) || G_VALUE_HOLDS_ENUM (value))
    return parse_choice (spec, text, value, error);
  return parse_number (spec, text, value, error) &&
      (!g_param_value_validate (spec, value) ||
          srcirls_fail (
              error, SRCIRLS_ERROR_INVALID, "%s is out of range", text));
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
watch_settings_read (const gchar *path, const WatchGroup *group,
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
watch_settings_apply (const GstStructure *settings, GstElement *element)
{
  gst_structure_foreach (settings, set_property, element);
}
