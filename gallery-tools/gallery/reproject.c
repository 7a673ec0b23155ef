#include "gallery-tools/common/edit.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/projection-options.h"

static const SrcirlsUsage usage = {
  "GALLERY",
  1,
  1,
  "Makes the features again from the stored crops, for another projection or\n"
  "for the model that is installed now. The photos are not needed.",
  "Examples:\n"
  "  srcirls-gallery reproject home.gallery\n"
  "  srcirls-gallery reproject yale.gallery --projection pca --dim 120",
};

gint
srcirls_reproject_main (gchar **argv)
{
  SrcirlsProjectionOptions options = { 0 };
  g_autofree gchar *device = NULL;
  const GOptionEntry entries[] = {
    SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_STRING, &device),
    SRCIRLS_JOBS_OPTION,
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (
      &usage, entries, srcirls_projection_option_group (&options), argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;

  g_autoptr (SrcirlsDraft) draft = srcirls_draft_open (args[0], device, &error);
  if (!draft)
    return srcirls_cli_fail (error);

  const SrcirlsContent *content = srcirls_draft_get_content (draft);
  SrcirlsProjectionParams params = content->projection;
  srcirls_projection_options_apply (&options, &params);
  if (!srcirls_draft_configure (draft, content->cropped, &params, &error) ||
      !srcirls_edit_save (draft, NULL, NULL, &error))
    return srcirls_cli_fail (error);
  srcirls_edit_print_totals (draft, args[0]);
  return SRCIRLS_EXIT_DONE;
}
