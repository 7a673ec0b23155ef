#include "gallery-tools/gallery/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>

#include "base/error.h"
#include "gallery/replacement.h"

#define FONT "Sans 12px"

struct _SrcirlsCanvas {
  SrcirlsReplacement *replacement;
  guint64 written;
  GError *write_error;
  cairo_surface_t *surface;
  cairo_t *cairo;
  PangoLayout *layout;
};

static gboolean
has_extension (const gchar *path, const gchar *extension)
{
  const gchar *dot = strrchr (path, '.');

  return dot && g_ascii_strcasecmp (dot, extension) == 0;
}

gboolean
srcirls_canvas_has_pages (const gchar *path)
{
  return has_extension (path, ".pdf");
}

gboolean
srcirls_canvas_check_path (const gchar *path, GError **error)
{
  return has_extension (path, ".png") || has_extension (path, ".svg") ||
      has_extension (path, ".pdf") ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: the name must end in .png, .svg or .pdf", path);
}

static cairo_status_t
write_bytes (gpointer data, const guchar *bytes, guint size)
{
  SrcirlsCanvas *self = data;

  if (self->write_error ||
      !srcirls_file_write (srcirls_replacement_get_file (self->replacement),
          self->written, bytes, size, &self->write_error))
    return CAIRO_STATUS_WRITE_ERROR;
  self->written += size;
  return CAIRO_STATUS_SUCCESS;
}

SrcirlsCanvas *
srcirls_canvas_new (
    const gchar *path, mode_t mode, gint width, gint height, GError **error)
{
  SrcirlsReplacement *replacement =
      srcirls_replacement_begin (path, mode, error);

  if (!replacement)
    return NULL;

  SrcirlsCanvas *self = g_new0 (SrcirlsCanvas, 1);
  self->replacement = replacement;
  if (has_extension (path, ".pdf"))
    self->surface =
        cairo_pdf_surface_create_for_stream (write_bytes, self, width, height);
  else if (has_extension (path, ".svg"))
    self->surface =
        cairo_svg_surface_create_for_stream (write_bytes, self, width, height);
  else
    self->surface =
        cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  self->cairo = cairo_create (self->surface);
  cairo_set_source_rgb (self->cairo, 1, 1, 1);
  cairo_paint (self->cairo);
  cairo_set_source_rgb (self->cairo, 0, 0, 0);

  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string (FONT);
  self->layout = pango_cairo_create_layout (self->cairo);
  pango_layout_set_font_description (self->layout, font);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  return self;
}

void
srcirls_canvas_free (SrcirlsCanvas *self)
{
  g_object_unref (self->layout);
  cairo_destroy (self->cairo);
  cairo_surface_destroy (self->surface);
  srcirls_replacement_free (self->replacement);
  g_clear_error (&self->write_error);
  g_free (self);
}

cairo_t *
srcirls_canvas_get_cairo (SrcirlsCanvas *self)
{
  return self->cairo;
}

void
srcirls_canvas_text (SrcirlsCanvas *self, gdouble x, gdouble y, gdouble width,
    PangoAlignment alignment, const gchar *text)
{
  pango_layout_set_width (self->layout, pango_units_from_double (width));
  pango_layout_set_alignment (self->layout, alignment);
  pango_layout_set_text (self->layout, text, -1);
  cairo_move_to (self->cairo, x, y);
  pango_cairo_update_layout (self->cairo, self->layout);
  pango_cairo_show_layout (self->cairo, self->layout);
  cairo_new_path (self->cairo);
}

gboolean
srcirls_canvas_save (SrcirlsCanvas *self, GError **error)
{
  cairo_status_t status = cairo_status (self->cairo);

  if (status == CAIRO_STATUS_SUCCESS &&
      cairo_surface_get_type (self->surface) == CAIRO_SURFACE_TYPE_IMAGE)
    status =
        cairo_surface_write_to_png_stream (self->surface, write_bytes, self);
  cairo_surface_finish (self->surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (self->surface);

  if (self->write_error) {
    g_propagate_error (error, g_steal_pointer (&self->write_error));
    return FALSE;
  }
  if (status != CAIRO_STATUS_SUCCESS)
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s: cannot draw it: %s",
        srcirls_replacement_get_file (self->replacement)->path,
        cairo_status_to_string (status));
  return srcirls_replacement_commit (self->replacement, error);
}
