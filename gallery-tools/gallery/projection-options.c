#include "gallery-tools/gallery/projection-options.h"

#include "base/limits.h"

static gboolean
set_name (const gchar *option, const gchar *value,
    SrcirlsProjectionOptions *options, GError **error)
{
  options->name = g_intern_string (value);
  return srcirls_projection_check_name (value, error);
}

static gboolean
set_model (const gchar *option, const gchar *value,
    SrcirlsProjectionOptions *options, GError **error)
{
  options->model = g_intern_string (value);
  return srcirls_model_get (value, error) != NULL;
}

static gboolean
parse_number (const gchar *option, const gchar *value, guint least, guint most,
    guint *number, GError **error)
{
  guint64 parsed;

  if (!g_ascii_string_to_unsigned (value, 10, least, most, &parsed, error)) {
    g_prefix_error (error, "%s: ", option);
    return FALSE;
  }
  *number = (guint) parsed;
  return TRUE;
}

static gboolean
set_dim (const gchar *option, const gchar *value,
    SrcirlsProjectionOptions *options, GError **error)
{
  return parse_number (option, value, 1, SRCIRLS_MAX_DIM, &options->dim, error);
}

static gboolean
set_seed (const gchar *option, const gchar *value,
    SrcirlsProjectionOptions *options, GError **error)
{
  options->has_seed = TRUE;
  return parse_number (option, value, 0, G_MAXUINT32, &options->seed, error);
}

GOptionGroup *
srcirls_projection_option_group (SrcirlsProjectionOptions *options)
{
  const GOptionEntry entries[] = {
    { "model", 0, 0, G_OPTION_ARG_CALLBACK, set_model,
        "mbf, sface, retail-0095, or one from add-model (for a new "
        "gallery: " SRCIRLS_DEFAULT_MODEL ")",
        "NAME" },
    { "projection", 0, 0, G_OPTION_ARG_CALLBACK, set_name,
        "learned, gradient, random, downsample or pca", "NAME" },
    { "dim", 0, 0, G_OPTION_ARG_CALLBACK, set_dim,
        "Dimension of a model-free projection", "D" },
    { "seed", 0, 0, G_OPTION_ARG_CALLBACK, set_seed,
        "Seed of the random projection", "N" },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  g_option_group_add_entries (group, entries);
  return group;
}

void
srcirls_projection_options_apply (
    const SrcirlsProjectionOptions *options, SrcirlsProjectionParams *params)
{
  if (options->model) {
    params->name = "learned";
    params->model = options->model;
    params->dim = 0;
  }
  if (options->name && !g_str_equal (options->name, params->name)) {
    params->name = options->name;
    params->dim = 0;
  }
  if (options->dim > 0)
    params->dim = options->dim;
  if (options->has_seed)
    params->seed = options->seed;
  srcirls_projection_settle_crop (params);
}
