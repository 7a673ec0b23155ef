#include "base/error.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/edit.h"

static const SrcirlsUsage usage = {
  "GALLERY NAME",
  1,
  2,
  "Erases a person, or some of their faces. Nothing of them stays in the file.",
  "Examples:\n"
  "  srcirls-gallery remove home.gallery Ada\n"
  "  srcirls-gallery remove home.gallery Ada --face 3fa2c1d0\n"
  "  srcirls-gallery remove home.gallery Ada --face beach.jpg\n"
  "  srcirls-gallery remove home.gallery --stranger",
};

typedef struct {
  const gchar *name; /* NULL for the strangers */
  const gchar *face; /* an id or a source; NULL for all */
} Target;

static gboolean
is_target (const SrcirlsEntry *entry, gpointer data)
{
  const Target *target = data;

  if (g_strcmp0 (entry->name, target->name) != 0)
    return FALSE;

  g_autofree gchar *id =
      g_strdup_printf (SRCIRLS_ID_FORMAT, entry->crop.checksum);
  return !target->face || g_str_equal (target->face, id) ||
      g_str_equal (target->face, entry->source);
}

static gboolean
remove_target (
    SrcirlsDraft *draft, const gchar *path, Target target, GError **error)
{
  if (srcirls_draft_remove (draft, is_target, &target) > 0)
    return TRUE;
  if (!target.face)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "%s: it holds no strangers", path);
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
      "%s: \"%s\" is no face of %s; `info --faces` lists them", path,
      target.face, target.name ? target.name : "a stranger");
}

static gboolean
remove_faces (SrcirlsDraft *draft, const gchar *path, const gchar *given_name,
    gchar **faces, GError **error)
{
  g_autofree gchar *name = given_name
      ? srcirls_edit_find_person (draft, path, given_name, error)
      : NULL;

  if (given_name && !name)
    return FALSE;
  if (!faces)
    return remove_target (draft, path, (Target){ name, NULL }, error);
  for (; *faces; faces++) {
    if (!remove_target (draft, path, (Target){ name, *faces }, error))
      return FALSE;
  }
  return TRUE;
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
  if (!draft || !remove_faces (draft, args[0], args[1], faces, &error) ||
      !srcirls_edit_save (draft, NULL, &error))
    return srcirls_cli_fail (error);
  srcirls_edit_print_totals (draft, args[0]);
  return SRCIRLS_EXIT_DONE;
}
