#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "gallery-tools/gallery/canvas.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/face-list.h"

#define COLUMNS 10
#define PAGE_ROWS 11
#define MAX_ROWS 150 /* without pages: Cairo draws at most 32,767 pixels */
#define GAP 8
#define LINE_HEIGHT 16

static const SrcirlsUsage usage = {
  "GALLERY FILE [NAME...]",
  2,
  G_MAXUINT,
  "Draws the faces of everyone, or of the people named, each with its name "
  "and\n"
  "id. FILE ends in .png, .svg or, for many pages, .pdf.",
  "Examples:\n"
  "  srcirls-gallery sheet home.gallery faces.png\n"
  "  srcirls-gallery sheet staff.gallery faces.pdf Ada Grace",
};

static void
draw_crop (cairo_t *cairo, const SrcirlsImage *crop, gint x, gint y)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, crop->width, crop->height);
  guint32 *pixels = (gpointer) cairo_image_surface_get_data (surface);

  /* Rows of 32-bit pixels have no padding. */
  for (gint i = 0; pixels && i < crop->width * crop->height; i++)
    pixels[i] = crop->pixels[i] * 0x010101U;
  cairo_surface_mark_dirty (surface);
  cairo_save (cairo);
  cairo_set_source_surface (cairo, surface, x, y);
  cairo_paint (cairo);
  cairo_restore (cairo);
  cairo_surface_destroy (surface);
}

/* Wide enough for a name, even under a small crop. */
static gint
tile_width (const SrcirlsFaceList *list)
{
  return MAX (list->gallery->projection.crop_width, SRCIRLS_ALIGNED_SIDE);
}

static gboolean
draw_tile (SrcirlsCanvas *canvas, const SrcirlsFaceList *list, guint face,
    gint x, gint y, GError **error)
{
  g_autoptr (SrcirlsImage) crop =
      srcirls_face_list_load_crop (list, face, error);
  g_autofree gchar *id =
      g_strdup_printf (SRCIRLS_ID_FORMAT, list->gallery->ids[face]);

  if (!crop)
    return FALSE;
  draw_crop (srcirls_canvas_get_cairo (canvas), crop, x, y);
  srcirls_canvas_text (canvas, x, y + crop->height, tile_width (list),
      PANGO_ALIGN_LEFT, srcirls_enrolled_face_owner (list->gallery, face));
  srcirls_canvas_text (canvas, x, y + crop->height + LINE_HEIGHT,
      tile_width (list), PANGO_ALIGN_LEFT, id);
  return TRUE;
}

static gboolean
draw_sheet (const SrcirlsFaceList *list, const gchar *path, GError **error)
{
  gint count = (gint) list->faces->len;
  gint columns = CLAMP (count, 1, COLUMNS);
  gint rows = (MAX (count, 1) + columns - 1) / columns;
  gint tile_height =
      list->gallery->projection.crop_height + 2 * LINE_HEIGHT + GAP;

  if (srcirls_canvas_has_pages (path))
    rows = MIN (rows, PAGE_ROWS);
  if (rows > MAX_ROWS)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "%s: one picture holds %d faces, not %d; write a .pdf, or name fewer "
        "people",
        path, MAX_ROWS * COLUMNS, count);

  g_autoptr (SrcirlsCanvas) canvas =
      srcirls_canvas_new (path, 0600, GAP + columns * (tile_width (list) + GAP),
          GAP + rows * tile_height, error);
  if (!canvas)
    return FALSE;
  srcirls_progress_begin ("Drawing", count);
  for (gint i = 0; i < count; i++) {
    gint place = i % (rows * columns);

    if (i > 0 && place == 0)
      cairo_show_page (srcirls_canvas_get_cairo (canvas));
    if (!draw_tile (canvas, list, g_array_index (list->faces, guint, i),
            GAP + place % columns * (tile_width (list) + GAP),
            GAP + place / columns * tile_height, error))
      return FALSE;
    srcirls_progress_advance (1);
  }
  return srcirls_canvas_save (canvas, error);
}

gint
srcirls_sheet_main (gchar **argv)
{
  gboolean force = FALSE;
  const GOptionEntry entries[] = {
    { "force", 'f', 0, G_OPTION_ARG_NONE, &force, "Replace FILE if it exists",
        NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_auto (SrcirlsFaceList) list = { 0 };
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (!srcirls_canvas_check_path (args[1], &error))
    return srcirls_cli_wrong_call ("%s", error->message);
  if (!srcirls_file_check_distinct (args[1], args[0], &error))
    return srcirls_cli_fail (error);
  if (!force && g_file_test (args[1], G_FILE_TEST_EXISTS)) {
    srcirls_warn ("%s: it exists already; --force replaces it", args[1]);
    return SRCIRLS_EXIT_FAILED;
  }
  if (!srcirls_face_list_open (&list, args[0], args + 2, &error) ||
      !draw_sheet (&list, args[1], &error))
    return srcirls_cli_fail (error);
  return SRCIRLS_EXIT_DONE;
}
