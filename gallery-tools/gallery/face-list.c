#include "gallery-tools/gallery/face-list.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "gallery/name.h"

const gchar *
srcirls_enrolled_face_owner (const SrcirlsGallery *gallery, guint face)
{
  const gchar *name = srcirls_gallery_name_of (gallery, face);

  return name ? name : "(stranger)";
}

JsonObject *
srcirls_enrolled_face_json (const SrcirlsGallery *gallery, guint face)
{
  JsonObject *object = json_object_new ();
  g_autofree gchar *id =
      g_strdup_printf (SRCIRLS_ID_FORMAT, gallery->ids[face]);

  json_object_set_string_member (object, "id", id);
  json_object_set_string_member (object, "source", gallery->sources[face]);
  return object;
}

void
srcirls_print_json (JsonObject *object)
{
  g_autofree gchar *line = srcirls_json_line (object);

  srcirls_print ("%s", line);
}

/* Lists the faces of @name, or all for NULL. Returns whether there are any. */
static gboolean
list_faces (SrcirlsFaceList *list, const gchar *name)
{
  guint before = list->faces->len;

  for (guint face = 0; face < list->gallery->n_faces; face++) {
    if (!name ||
        g_strcmp0 (srcirls_gallery_name_of (list->gallery, face), name) == 0)
      g_array_append_val (list->faces, face);
  }
  return list->faces->len > before;
}

gboolean
srcirls_face_list_open (
    SrcirlsFaceList *list, const gchar *path, gchar **names, GError **error)
{
  list->faces = g_array_new (FALSE, FALSE, sizeof (guint));
  list->file = srcirls_file_open (path, error);
  if (list->file)
    list->gallery =
        srcirls_gallery_read (list->file, SRCIRLS_GALLERY_HEADER, error);
  if (!list->gallery)
    return FALSE;

  if (!*names)
    list_faces (list, NULL);
  for (; *names; names++) {
    g_autofree gchar *name = srcirls_name_normalise (*names, error);

    if (!name)
      return FALSE;
    if (!list_faces (list, name))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: nobody in it is called \"%s\"", path, name);
  }
  return TRUE;
}

void
srcirls_face_list_clear (SrcirlsFaceList *list)
{
  g_clear_pointer (&list->faces, g_array_unref);
  g_clear_pointer (&list->gallery, srcirls_gallery_unref);
  g_clear_pointer (&list->file, srcirls_file_close);
}

SrcirlsImage *
srcirls_face_list_load_crop (
    const SrcirlsFaceList *list, guint face, GError **error)
{
  SrcirlsStoredCrop crop =
      srcirls_gallery_find_crop (list->gallery, list->file, face);

  return srcirls_stored_crop_load (&crop, &list->gallery->projection, error);
}
