#include "gallery-tools/common/setting-options.h"

#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/value.h"

const gchar *
srcirls_setting_help (const gchar *name)
{
  GParamSpec *spec = srcirls_setting_find (name)->spec;
  const GValue *fallback = g_param_spec_get_default_value (spec);
  g_autoptr (GString) help = g_string_new (g_param_spec_get_blurb (spec));

  if (G_VALUE_HOLDS_ENUM (fallback)) {
    g_autofree gchar *choices = srcirls_value_choices (spec);

    g_string_append_printf (help, ": %s (default: %s)", choices,
        g_enum_get_value (
            G_PARAM_SPEC_ENUM (spec)->enum_class, g_value_get_enum (fallback))
            ->value_nick);
  } else if (G_VALUE_HOLDS_DOUBLE (fallback) &&
      g_value_get_double (fallback) != 0) {
    g_string_append_printf (
        help, " (default: %g)", g_value_get_double (fallback));
  } else if (G_VALUE_HOLDS_STRING (fallback) && g_value_get_string (fallback)) {
    g_string_append_printf (
        help, " (default: %s)", g_value_get_string (fallback));
  }
  return g_intern_string (help->str);
}

/* @text is NULL for a flag. */
static gboolean
set_option (const gchar *option, const gchar *text, SrcirlsSettings *settings,
    GError **error)
{
  const SrcirlsSetting *setting = srcirls_setting_find (option + strlen ("--"));
  g_auto (GValue) value = G_VALUE_INIT;

  if (!srcirls_value_parse (
          setting->spec, text ? text : "true", &value, error)) {
    g_prefix_error (error, "%s: ", option);
    return FALSE;
  }
  srcirls_settings_set (settings, setting, &value);
  return TRUE;
}

static gboolean
validate (GOptionContext *context, GOptionGroup *group, gpointer settings,
    GError **error)
{
  SrcirlsRecogniserOptions options = srcirls_settings_for_recogniser (settings);

  return srcirls_solver_params_validate (&options.solver, error);
}

GOptionGroup *
srcirls_setting_options (SrcirlsSettings *settings, SrcirlsSettingUse uses)
{
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, settings, NULL);

  for (const SrcirlsSetting *setting = srcirls_setting_table (); setting->spec;
       setting++) {
    const gchar *name = setting->spec->name;
    gboolean is_flag = setting->spec->value_type == G_TYPE_BOOLEAN;
    const GOptionEntry entry[] = {
      { name, 0, is_flag ? G_OPTION_FLAG_NO_ARG : 0, G_OPTION_ARG_CALLBACK,
          set_option, srcirls_setting_help (name), setting->placeholder },
      G_OPTION_ENTRY_NULL,
    };

    if (setting->use & uses)
      g_option_group_add_entries (group, entry);
  }
  g_option_group_add_entries (
      group, (GOptionEntry[]){ SRCIRLS_JOBS_OPTION, G_OPTION_ENTRY_NULL });
  g_option_group_set_parse_hooks (group, NULL, validate);
  return group;
}
