/* A drawing that becomes a PNG, SVG or PDF file, by the file's extension. */
#pragma once

#include <pango/pangocairo.h>
#include <sys/types.h>

typedef struct _SrcirlsCanvas SrcirlsCanvas;

/* Fails unless @path has one of the three extensions. */
gboolean srcirls_canvas_check_path (const gchar *path, GError **error);

/* Whether a drawing for @path may go on to more pages. */
gboolean srcirls_canvas_has_pages (const gchar *path);

/* A new file gets @mode. Nothing shows at @path until the canvas is saved. */
SrcirlsCanvas *srcirls_canvas_new (
    const gchar *path, mode_t mode, gint width, gint height, GError **error);
void srcirls_canvas_free (SrcirlsCanvas *self);

/* Borrowed. The page starts white, and the ink black. */
cairo_t *srcirls_canvas_get_cairo (SrcirlsCanvas *self);

/* Draws one line of @text, as plain text, within @width to the right of the
 * point, which is at its top. What does not fit is shortened. */
void srcirls_canvas_text (SrcirlsCanvas *self, gdouble x, gdouble y,
    gdouble width, PangoAlignment alignment, const gchar *text);

gboolean srcirls_canvas_save (SrcirlsCanvas *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsCanvas, srcirls_canvas_free)
