#include "gallery-tools/gallery/listing.h"

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "gallery/name.h"

const gchar *
srcirls_listing_owner (const SrcirlsGallery *gallery, guint face)
{
  const gchar *name = srcirls_gallery_name_of (gallery, face);

  return name ? name : "(stranger)";
}

JsonObject *
srcirls_listing_face_json (const SrcirlsGallery *gallery, guint face)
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
list_faces (SrcirlsListing *listing, const gchar *name)
{
  guint before = listing->faces->len;

  for (guint face = 0; face < listing->gallery->n_faces; face++) {
    if (!name ||
        g_strcmp0 (srcirls_gallery_name_of (listing->gallery, face), name) == 0)
      g_array_append_val (listing->faces, face);
  }
  return listing->faces->len > before;
}

gboolean
srcirls_listing_open (
    SrcirlsListing *listing, const gchar *path, gchar **names, GError **error)
{
  listing->faces = g_array_new (FALSE, FALSE, sizeof (guint));
  listing->file = srcirls_file_open (path, error);
  if (listing->file)
    listing->gallery =
        srcirls_gallery_read (listing->file, SRCIRLS_GALLERY_HEADER, error);
  if (!listing->gallery)
    return FALSE;

  if (!*names)
    list_faces (listing, NULL);
  for (; *names; names++) {
    g_autofree gchar *name = srcirls_name_normalise (*names, error);

    if (!name)
      return FALSE;
    if (!list_faces (listing, name))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: nobody in it is called \"%s\"", path, name);
  }
  return TRUE;
}

void
srcirls_listing_clear (SrcirlsListing *listing)
{
  g_clear_pointer (&listing->faces, g_array_unref);
  g_clear_pointer (&listing->gallery, srcirls_gallery_unref);
  g_clear_pointer (&listing->file, srcirls_file_close);
}

SrcirlsImage *
srcirls_listing_load_crop (
    const SrcirlsListing *listing, guint face, GError **error)
{
  SrcirlsStoredCrop crop =
      srcirls_gallery_find_crop (listing->gallery, listing->file, face);

  return srcirls_stored_crop_load (&crop, &listing->gallery->projection, error);
}
