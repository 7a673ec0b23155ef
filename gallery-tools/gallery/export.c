#include <cairo.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/limits.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/face-list.h"

/* Hidden, so that `build` makes no person of it. */
#define STRANGERS_FOLDER ".strangers"

static const SrcirlsUsage usage = {
  "GALLERY DIR [NAME...]",
  2,
  G_MAXUINT,
  "Saves the crops of everyone, or of the people named, as DIR/NAME/ID.png.\n"
  "DIR must be new or empty.",
  "Examples:\n"
  "  srcirls-gallery export home.gallery crops/\n"
  "  srcirls-gallery export home.gallery ada/ Ada",
};

typedef struct {
  const SrcirlsFaceList *list;
  const gchar *folder;
} Export;

/* A name that stays one visible folder, whatever it holds. */
static gchar *
folder_name (const gchar *name)
{
  GString *folder = g_string_new (name);

  g_string_replace (folder, "/", "%2F", 0);
  if (name[0] == '.')
    g_string_replace (folder, ".", "%2E", 1);
  g_string_truncate (folder, SRCIRLS_MAX_NAME_BYTES);
  return g_string_free (folder, FALSE);
}

/* Cairo writes a surface of alpha values as a grey picture. */
static gboolean
save_png (const SrcirlsImage *crop, const gchar *path, GError **error)
{
  gsize stride = cairo_format_stride_for_width (CAIRO_FORMAT_A8, crop->width);
  g_autofree guint8 *rows = g_malloc0 (stride * crop->height);

  for (gint y = 0; y < crop->height; y++)
    memcpy (rows + y * stride, crop->pixels + y * crop->width, crop->width);

  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      rows, CAIRO_FORMAT_A8, crop->width, crop->height, (gint) stride);
  cairo_status_t status = cairo_surface_write_to_png (surface, path);

  cairo_surface_destroy (surface);
  return status == CAIRO_STATUS_SUCCESS ||
      srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s: cannot write it: %s",
          path, cairo_status_to_string (status));
}

static gboolean
export_face (gpointer data, guint index, GError **error)
{
  const Export *self = data;
  const SrcirlsGallery *gallery = self->list->gallery;
  guint face = g_array_index (self->list->faces, guint, index);
  const gchar *name = srcirls_gallery_name_of (gallery, face);
  g_autofree gchar *own =
      name ? folder_name (name) : g_strdup (STRANGERS_FOLDER);
  g_autofree gchar *folder = g_build_filename (self->folder, own, NULL);
  g_autofree gchar *path = g_strdup_printf (
      "%s/" SRCIRLS_ID_FORMAT ".png", folder, gallery->ids[face]);

  if (g_mkdir_with_parents (folder, ACCESSPERMS) != 0)
    return srcirls_file_fail (folder, "make it", error);

  g_autoptr (SrcirlsImage) crop =
      srcirls_face_list_load_crop (self->list, face, error);
  srcirls_progress_advance (1);
  return crop && save_png (crop, path, error);
}

static gboolean
export_faces (const SrcirlsFaceList *list, const gchar *folder, GError **error)
{
  /* As private as the gallery. */
  umask (S_IRWXG | S_IRWXO);
  if (g_mkdir_with_parents (folder, ACCESSPERMS) != 0)
    return srcirls_file_fail (folder, "make it", error);

  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  if (!dir)
    return FALSE;
  if (g_dir_read_name (dir))
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "%s: the folder is not empty", folder);

  srcirls_progress_begin ("Exporting", list->faces->len);
  return srcirls_parallel_for (
      list->faces->len, export_face, NULL, &(Export){ list, folder }, error);
}

gint
srcirls_export_main (gchar **argv)
{
  const GOptionEntry entries[] = { SRCIRLS_JOBS_OPTION, G_OPTION_ENTRY_NULL };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_auto (SrcirlsFaceList) list = { 0 };
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (!srcirls_face_list_open (&list, args[0], args + 2, &error) ||
      !export_faces (&list, args[1], &error))
    return srcirls_cli_fail (error);
  return SRCIRLS_EXIT_DONE;
}
