/* What the subcommands that show a gallery's faces share. */
#pragma once

#include "base/json.h"
#include "gallery/reader.h"

/* Whose face that is, for people to read. */
const gchar *srcirls_enrolled_face_owner (
    const SrcirlsGallery *gallery, guint face);

/* An object with the `id` and the `source` of a face. */
JsonObject *srcirls_enrolled_face_json (
    const SrcirlsGallery *gallery, guint face);

/* Prints @object on a line. */
void srcirls_print_json (JsonObject *object);

/* Some faces of a gallery, whose crops are read one at a time. */
typedef struct {
  SrcirlsFile *file;
  SrcirlsGallery *gallery;
  GArray *faces; /* guint */
} SrcirlsFaceList;

/* Lists the faces of the people in @names, or all if it is empty. @list
 * starts as all zero, and is to be cleared after a failure too. */
gboolean srcirls_face_list_open (
    SrcirlsFaceList *list, const gchar *path, gchar **names, GError **error);
void srcirls_face_list_clear (SrcirlsFaceList *list);

/* The crop of a face of the gallery. Threads may call at once. */
SrcirlsImage *srcirls_face_list_load_crop (
    const SrcirlsFaceList *list, guint face, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SrcirlsFaceList, srcirls_face_list_clear)
