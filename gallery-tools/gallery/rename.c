#include "base/error.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/edit.h"
#include "gallery/name.h"

static const SrcirlsUsage usage = {
  "GALLERY NAME NEW_NAME",
  3,
  3,
  "Changes a person's name to one that nobody in the gallery has.",
  "Examples:\n"
  "  srcirls-gallery rename home.gallery Ada \"Ada Lovelace\"",
};

static gboolean
rename_person (SrcirlsDraft *draft, const gchar *path, const gchar *given_name,
    const gchar *new_name, GError **error)
{
  g_autofree gchar *name =
      srcirls_edit_find_person (draft, path, given_name, error);
  g_autofree gchar *taken =
      srcirls_edit_find_person (draft, path, new_name, NULL);

  if (!name)
    return FALSE;
  if (taken && !g_str_equal (taken, name))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: \"%s\" is in it already; `merge` joins two people", path, taken);
  srcirls_draft_rename (draft, name, new_name);
  return TRUE;
}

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
  if (!draft || !rename_person (draft, args[0], args[1], new_name, &error) ||
      !srcirls_edit_save (draft, NULL, &error))
    return srcirls_cli_fail (error);
  srcirls_edit_print_totals (draft, args[0]);
  return SRCIRLS_EXIT_DONE;
}
