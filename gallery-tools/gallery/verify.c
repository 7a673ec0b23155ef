#include "base/error.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery/gallery.h"

static const SrcirlsUsage usage = {
  "GALLERY",
  1,
  1,
  "Checks every byte of a gallery, and that it suits the installed model.",
  "Examples:\n"
  "  srcirls-gallery verify home.gallery && cp home.gallery /mnt/backup/",
};

/* A machine that only keeps galleries needs no model. */
static gboolean
check_projection (const SrcirlsGallery *gallery, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (SrcirlsProjection) projection = srcirls_projection_restore (
      &gallery->projection, gallery->projection_state, NULL, &failure);

  if (g_error_matches (failure, SRCIRLS_ERROR, SRCIRLS_ERROR_NO_MODEL) ||
      g_error_matches (failure, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED)) {
    srcirls_warn ("the model was not checked: %s", failure->message);
    return TRUE;
  }
  if (failure)
    g_propagate_prefixed_error (
        error, g_steal_pointer (&failure), "%s: ", gallery->path);
  return projection != NULL;
}

gint
srcirls_verify_main (gchar **argv)
{
  g_auto (GStrv) args = srcirls_cli_parse (&usage, NULL, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;

  g_autoptr (SrcirlsGallery) gallery = srcirls_gallery_verify (args[0], &error);
  if (!gallery || !check_projection (gallery, &error))
    return srcirls_cli_fail (error);

  g_autofree gchar *shown = srcirls_printable (args[0]);
  srcirls_print ("%s: intact: %u %s, %u %s\n", shown,
      SRCIRLS_COUNT (gallery->n_people, "person", "people"),
      SRCIRLS_COUNT (gallery->n_faces, "face", "faces"));
  return SRCIRLS_EXIT_DONE;
}
