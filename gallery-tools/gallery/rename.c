#include "gallery-tools/common/edit.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery/name.h"

static const SrcirlsUsage usage = {
  "GALLERY NAME NEW_NAME",
  3,
  3,
  "Changes a person's name to one that nobody in the gallery has.",
  "Examples:\n"
  "  srcirls-gallery rename home.gallery Ada \"Ada Lovelace\"",
};

gint
srcirls_rename_main (gchar **argv)
{
  g_auto (GStrv) args = srcirls_cli_parse (&usage, NULL, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;

  g_autofree gchar *new_name = srcirls_name_normalise (args[2], &error);
  if (!new_name)
    return srcirls_cli_wrong_call ("%s", error->message);

  g_autoptr (SrcirlsDraft) draft = srcirls_draft_open (args[0], NULL, &error);
  if (draft && !srcirls_edit_rename (draft, args[1], new_name, &error))
    g_prefix_error (&error, "%s: ", args[0]);
  if (error || !srcirls_edit_save (draft, NULL, NULL, &error))
    return srcirls_cli_fail (error);
  srcirls_edit_print_totals (draft, args[0]);
  return SRCIRLS_EXIT_DONE;
}
