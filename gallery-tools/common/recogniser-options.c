#include "gallery-tools/common/recogniser-options.h"

#include "base/error.h"
#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/parallel.h"

static gboolean
set_solver (const gchar *option, const gchar *value,
    SrcirlsRecogniserOptions *options, GError **error)
{
  return srcirls_solver_kind_from_name (value, &options->solver.kind, error);
}

static gboolean
set_solver_number (const gchar *option, const gchar *value,
    SrcirlsRecogniserOptions *options, GError **error)
{
  gdouble number;

  if (!srcirls_cli_parse_positive (option, value, &number, error))
    return FALSE;
  if (g_str_equal (option, "--lambda"))
    options->solver.lambda = (gfloat) number;
  else if (g_str_equal (option, "--epsilon"))
    options->solver.epsilon = (gfloat) number;
  else
    options->solver.tau = (gfloat) number;
  return TRUE;
}

static gboolean
set_stranger_rate (const gchar *option, const gchar *value,
    SrcirlsRecogniserOptions *options, GError **error)
{
  return srcirls_cli_parse_positive (
             option, value, &options->stranger_rate, error) &&
      (options->stranger_rate < 1 ||
          srcirls_fail (error, SRCIRLS_ERROR_INVALID,
              "%s takes a share below 1, such as 0.01 for 1%%, not %s", option,
              value));
}

static gboolean
set_device (const gchar *option, const gchar *value,
    SrcirlsRecogniserOptions *options, GError **error)
{
  options->device = g_intern_string (value);
  return TRUE;
}

static gboolean
validate (
    GOptionContext *context, GOptionGroup *group, gpointer data, GError **error)
{
  const SrcirlsRecogniserOptions *options = data;

  return srcirls_solver_params_validate (&options->solver, error);
}

GOptionGroup *
srcirls_recogniser_option_group (SrcirlsRecogniserOptions *options)
{
  const GOptionEntry entries[] = {
    { "stranger-rate", 0, 0, G_OPTION_ARG_CALLBACK, set_stranger_rate,
        "Share of strangers that may get a name (default: " G_STRINGIFY (
            SRCIRLS_DEFAULT_STRANGER_RATE) ")",
        "RATE" },
    { "robust", 0, 0, G_OPTION_ARG_NONE, &options->robust,
        "Allow for faces that are partly covered or corrupted", NULL },
    { "solver", 0, 0, G_OPTION_ARG_CALLBACK, set_solver,
        "irls (default), irls-dense, irls-gauss-seidel, gpsr, l1-barrier or "
        "nearest",
        "NAME" },
    { "lambda", 0, 0, G_OPTION_ARG_CALLBACK, set_solver_number,
        "Weight of the penalty on the coefficients", "L" },
    { "epsilon", 0, 0, G_OPTION_ARG_CALLBACK, set_solver_number,
        "Bound on the residual, for l1-barrier", "E" },
    { "tau", 0, 0, G_OPTION_ARG_CALLBACK, set_solver_number,
        "Exponent of IRLS, above 0 and at most 1 (default: 1)", "T" },
    SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_CALLBACK, set_device),
    SRCIRLS_JOBS_OPTION,
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  g_option_group_add_entries (group, entries);
  g_option_group_set_parse_hooks (group, NULL, validate);
  return group;
}
