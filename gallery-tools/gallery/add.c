#include "base/error.h"
#include "gallery-tools/common/enrolling.h"
#include "gallery-tools/common/inputs.h"
#include "gallery-tools/common/scanner.h"
#include "gallery-tools/common/tagged.h"
#include "gallery-tools/common/value.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery/name.h"

static const SrcirlsUsage usage = {
  "GALLERY NAME FILE...",
  2,
  G_MAXUINT,
  "Adds faces of a person, who may be new. A FILE is a photo, a clip, a "
  "folder,\n"
  "a URI or a camera.",
  "Examples:\n"
  "  srcirls-gallery add home.gallery Ada beach.jpg party.mp4\n"
  "  srcirls-gallery add home.gallery Ada /dev/video0 --create\n"
  "  srcirls-gallery add home.gallery --stranger postman.jpg",
};

/* A gallery that exists keeps its model, which must then be @model. */
static gboolean
choose_model (
    SrcirlsDraft *draft, const gchar *path, const gchar *model, GError **error)
{
  const SrcirlsContent *content = srcirls_draft_get_content (draft);
  SrcirlsProjectionParams params = content->projection;

  if (content->projection_state)
    return g_strcmp0 (params.model, model) == 0 ||
        srcirls_fail (error, SRCIRLS_ERROR_INVALID,
            "%s: it exists, and does not use the model \"%s\"; `reproject "
            "--model` converts it",
            path, model);
  params.model = g_intern_string (model);
  return srcirls_draft_configure (draft, FALSE, &params, error);
}

static gboolean
add (const gchar *path, gboolean create, const gchar *model, const gchar *name,
    gboolean stranger, const gchar *const *files,
    const SrcirlsEnrolOptions *options, GError **error)
{
  g_autoptr (GArray) inputs = srcirls_inputs_list (files, name, error);

  if (!inputs)
    return FALSE;
  if (inputs->len == 0)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "%s: the folder is empty", files[0]);

  g_autoptr (SrcirlsDraft) draft = create
      ? srcirls_draft_new (path, SRCIRLS_DRAFT_EXTEND, options->device, error)
      : srcirls_draft_open (path, options->device, error);
  if (!draft && g_error_matches (*error, G_FILE_ERROR, G_FILE_ERROR_NOENT) &&
      !create)
    g_prefix_error (error, "without --create the gallery must exist: ");
  if (!draft || (model && !choose_model (draft, path, model, error)))
    return FALSE;

  gboolean cropped = srcirls_draft_get_content (draft)->cropped;
  g_autoptr (GArray) faces = stranger || (cropped && name)
      ? g_array_ref (inputs)
      : srcirls_tagged_person (inputs, files, name);
  if (faces->len == 0)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: nothing was written, as no face is tagged with a name", path);
  return srcirls_enrol_and_save (draft, path, faces, options, error);
}

static gboolean
parse_seconds (const gchar *text, gdouble *seconds, GError **error)
{
  g_autoptr (GParamSpec) spec = g_param_spec_ref_sink (
      g_param_spec_double ("seconds", NULL, NULL, 0.001, 1e9, 1, 0));
  g_auto (GValue) value = G_VALUE_INIT;

  if (!srcirls_value_parse (spec, text, &value, error))
    return FALSE;
  *seconds = g_value_get_double (&value);
  return TRUE;
}

gint
srcirls_add_main (gchar **argv)
{
  g_auto (SrcirlsEnrolOptions) options = { 0 };
  gboolean stranger = FALSE, tagged = FALSE, create = FALSE;
  g_autofree gchar *seconds = NULL, *name = NULL, *model = NULL;
  const GOptionEntry entries[] = {
    { "stranger", 0, 0, G_OPTION_ARG_NONE, &stranger,
        "In place of NAME: the faces are none of the enrolled people", NULL },
    { "tagged", 0, 0, G_OPTION_ARG_NONE, &tagged,
        "In place of NAME: everyone whose face is tagged in XMP", NULL },
    { "create", 0, 0, G_OPTION_ARG_NONE, &create,
        "Make GALLERY if it does not exist", NULL },
    { "model", 0, 0, G_OPTION_ARG_STRING, &model,
        "The model of a new gallery (default: " SRCIRLS_DEFAULT_MODEL ")",
        "NAME" },
    { "seconds", 0, 0, G_OPTION_ARG_STRING, &seconds,
        "Read only so much of a video (default: all of a file, " G_STRINGIFY (
            SRCIRLS_DEFAULT_LIVE_SECONDS) " of a camera)",
        "S" },
    SRCIRLS_ENROL_OPTIONS (options),
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;

  const gchar *const *files =
      (const gchar *const *) args + (stranger || tagged ? 1 : 2);
  if (stranger && tagged)
    return srcirls_cli_wrong_call ("give either --stranger or --tagged");
  if (!*files)
    return srcirls_cli_wrong_call (
        "too few arguments: expected %s", usage.arguments);
  if (seconds && !parse_seconds (seconds, &options.seconds, &error))
    return srcirls_cli_wrong_call ("--seconds: %s", error->message);
  if (model && !srcirls_model_get (model, &error))
    return srcirls_cli_wrong_call ("%s", error->message);
  if (!stranger && !tagged)
    name = srcirls_name_normalise (args[1], &error);
  if (error)
    return srcirls_cli_wrong_call ("%s", error->message);

  if (!add (args[0], create, model, name, stranger, files, &options, &error))
    return srcirls_cli_fail (error);
  return SRCIRLS_EXIT_DONE;
}
