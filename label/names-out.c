#include "label/names-out.h"

#include "gallery-tools/photo/metadata.h"

/* A photo manager reads a sidecar in place of the metadata inside the file, so
 * an empty start would hide the user's own tags. */
static SrcirlsXmp *
open_existing (const gchar *path, const LabelInput *input,
    const SrcirlsPhotoHeader *header, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return srcirls_xmp_load (path, error);

  g_auto (GStrv) beside =
      input->path ? srcirls_xmp_find_sidecars (input->path) : NULL;
  SrcirlsXmp *xmp;

  if (beside && *beside)
    xmp = srcirls_xmp_load (*beside, error);
  else if (header->xmp)
    xmp = srcirls_xmp_parse (input->name, header->xmp, error);
  else
    xmp = srcirls_xmp_new ();
  if (xmp)
    srcirls_xmp_mark_as_copy (xmp);
  return xmp;
}

static GArray *
list_guesses (const LabelVideo *video, const SrcirlsPhotoHeader *header)
{
  const GPtrArray *appearances = video->listing->appearances;
  SrcirlsAffine to_stored =
      srcirls_affine_invert (srcirls_photo_header_to_upright (header));
  GArray *guesses = srcirls_face_tags_new ();

  for (guint i = 0; i < appearances->len; i++) {
    const SrcirlsAppearance *appearance = appearances->pdata[i];
    SrcirlsFaceTag guess = { .name = g_strdup (appearance->name) };

    if (!guess.name)
      continue;
    if (video->input->is_photo)
      guess.box = srcirls_affine_apply_box (
          to_stored, label_video_find_face (video, appearance, 0));
    g_array_append_val (guesses, guess);
  }
  return guesses;
}

gboolean
label_write_xmp (const LabelOutput *output, const gchar *path,
    const LabelVideo *video, GError **error)
{
  g_auto (SrcirlsPhotoHeader) header = { 0 };
  SrcirlsVideoShape shape = video->record->shape;

  if (video->input->is_photo)
    srcirls_photo_read_header (video->input->path, &header);

  g_autoptr (SrcirlsXmp) xmp =
      open_existing (path, video->input, &header, error);
  if (!xmp)
    return FALSE;

  g_autoptr (GArray) guesses = list_guesses (video, &header);
  g_autoptr (GString) text = g_string_new (NULL);
  LabelOutput updating = *output;

  srcirls_xmp_set_guesses (xmp, guesses,
      header.width ? header.width : shape.width,
      header.height ? header.height : shape.height);
  srcirls_xmp_format (xmp, text);
  updating.overwrite = TRUE; /* nothing in it is lost */
  return label_output_write (&updating, path, LABEL_MODE_TEXT, text, error);
}
