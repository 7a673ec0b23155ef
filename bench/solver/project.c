/* Usage: project GALLERY PICTURE...
 *
 * Writes the features of face crops, by a gallery's projection, to standard
 * output as rows of native floats. */
#include "face/locate.h"
#include "face/view.h"
#include "gallery-tools/common/cli.h"
#include "gallery-tools/photo/photo.h"
#include "gallery/gallery.h"

#include <stdio.h>

static gboolean
write_feature (SrcirlsProjection *projection, const gchar *path, GError **error)
{
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (path, error);
  g_autoptr (GArray) faces = NULL;
  g_autoptr (SrcirlsView) view = NULL;

  if (photo == NULL)
    return FALSE;
  faces = srcirls_locate_faces (NULL, &photo->luma, 0, NULL);
  view = srcirls_view_take (&photo->luma,
      srcirls_dominant_face (faces, &photo->luma), projection, error);
  if (view == NULL)
    return FALSE;
  fwrite (view->feature, sizeof (gfloat), view->dim, stdout);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SrcirlsGallery) gallery = NULL;
  g_autoptr (SrcirlsProjection) projection = NULL;

  srcirls_cli_init ("project");
  if (argc < 3)
    return srcirls_cli_wrong_call ("give a gallery and pictures");
  gallery = srcirls_gallery_open (argv[1], SRCIRLS_GALLERY_FEATURES, &error);
  if (gallery != NULL)
    projection = srcirls_projection_restore (
        &gallery->projection, gallery->projection_state, NULL, &error);
  if (projection == NULL)
    return srcirls_cli_fail (error);
  for (gint i = 2; i < argc; i++)
    if (!write_feature (projection, argv[i], &error))
      return srcirls_cli_fail (error);
  return srcirls_cli_finish (SRCIRLS_EXIT_DONE);
}
