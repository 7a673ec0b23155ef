#include "gallery-tools/common/console.h"
#include "gallery-tools/common/edit.h"
#include "gallery-tools/gallery/commands.h"

static const SrcirlsUsage usage = {
  "GALLERY NAME",
  1,
  2,
  "Erases a person: their name, their faces, and their visits in the history "
  "of\n"
  "srcirls-watch. With --face, erases only those faces.",
  "Examples:\n"
  "  srcirls-gallery remove home.gallery Ada\n"
  "  srcirls-gallery remove home.gallery Ada --face 3fa2c1d0\n"
  "  srcirls-gallery remove home.gallery Ada --face beach.jpg\n"
  "  srcirls-gallery remove home.gallery --stranger",
};

static gboolean
remove_faces (
    SrcirlsDraft *draft, const gchar *name, gchar **faces, GError **error)
{
  if (!faces)
    return srcirls_edit_remove (draft, name, NULL, error);
  for (; *faces; faces++) {
    if (!srcirls_edit_remove (draft, name, *faces, error))
      return FALSE;
  }
  return TRUE;
}

static void
warn_if_absent (const SrcirlsDraft *draft, const gchar *name)
{
  g_autofree gchar *enrolled = srcirls_edit_find_person (draft, name, NULL);

  if (!enrolled)
    srcirls_warn ("\"%s\" has no face left; their name and visits stay until "
                  "you remove them without --face",
        name);
}

gint
srcirls_remove_main (gchar **argv)
{
  g_auto (GStrv) faces = NULL;
  gboolean stranger = FALSE;
  const GOptionEntry entries[] = {
    { "face", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &faces,
        "Only the face with this id, or those from the file of this name; may "
        "be repeated",
        "FACE" },
    { "stranger", 0, 0, G_OPTION_ARG_NONE, &stranger,
        "In place of NAME: the faces stored by `add --stranger`", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (stranger == (args[1] != NULL))
    return srcirls_cli_wrong_call ("give either a NAME or --stranger");

  g_autoptr (SrcirlsDraft) draft = srcirls_draft_open (args[0], NULL, &error);
  if (draft && !remove_faces (draft, args[1], faces, &error))
    g_prefix_error (&error, "%s: ", args[0]);
  if (error || !srcirls_edit_save (draft, NULL, NULL, &error))
    return srcirls_cli_fail (error);
  if (faces && args[1])
    warn_if_absent (draft, args[1]);
  srcirls_edit_print_totals (draft, args[0]);
  return SRCIRLS_EXIT_DONE;
}
