#include "gallery-tools/gallery/plot.h"

#include <math.h>

#include "base/error.h"
#include "gallery-tools/gallery/canvas.h"

#define WIDTH 640
#define HEIGHT 440
#define LEFT 72
#define TOP 40
#define PLOT_WIDTH (WIDTH - LEFT - 28)
#define PLOT_HEIGHT (HEIGHT - TOP - 56)
#define LABEL_WIDTH 60
#define Y_STEPS 5

typedef struct {
  SrcirlsCanvas *canvas;
  cairo_t *cairo;
  const SrcirlsTally *tally;
  gint decades;   /* of the x axis; its left end stands for no stranger */
  gdouble y_span; /* of the y axis, which ends at 1 */
} Plot;

static gdouble
x_of (const Plot *plot, guint n_strangers)
{
  gdouble share = (gdouble) n_strangers / plot->tally->n_strangers;

  return LEFT +
      (share > 0 ? PLOT_WIDTH * (1 + log10 (share) / plot->decades) : 0);
}

static gdouble
y_of (const Plot *plot, guint n_probes)
{
  gdouble share = (gdouble) n_probes / plot->tally->n_probes;

  return TOP + PLOT_HEIGHT * (1 - share) / plot->y_span;
}

static gint
compare_falling (gconstpointer a, gconstpointer b)
{
  gdouble first = *(const gdouble *) a, second = *(const gdouble *) b;

  return (first < second) - (first > second);
}

/* The probes named rightly by the lowest threshold that names no more than
 * @n_strangers. The count goes on from @at_least. */
static guint
count_right (const SrcirlsTally *tally, guint n_strangers, guint at_least)
{
  gdouble threshold = n_strangers < tally->stranger_scores->len
      ? g_array_index (tally->stranger_scores, gdouble, n_strangers)
      : -1;
  guint count = at_least;

  while (count < tally->right_scores->len &&
      g_array_index (tally->right_scores, gdouble, count) > threshold)
    count++;
  return count;
}

/* The least round span that shows the whole curve and the mark. */
static gdouble
choose_y_span (const SrcirlsTally *tally)
{
  static const gdouble spans[] = { 0.05, 0.1, 0.25, 0.5 };
  guint least = MIN (count_right (tally, 0, 0), tally->n_named_rightly);

  for (gsize i = 0; i < G_N_ELEMENTS (spans); i++) {
    if (least > (1 - spans[i]) * tally->n_probes)
      return spans[i];
  }
  return 1;
}

static void
draw_grid_line (
    const Plot *plot, gdouble x, gdouble y, gdouble across, gdouble down)
{
  cairo_save (plot->cairo);
  cairo_set_source_rgb (plot->cairo, 0.85, 0.85, 0.85);
  cairo_set_line_width (plot->cairo, 1);
  cairo_move_to (plot->cairo, x, y);
  cairo_rel_line_to (plot->cairo, across, down);
  cairo_stroke (plot->cairo);
  cairo_restore (plot->cairo);
}

static void
draw_axes (const Plot *plot)
{
  for (gint i = 0; i <= plot->decades; i++) {
    gdouble x = LEFT + (gdouble) PLOT_WIDTH * i / plot->decades;
    g_autofree gchar *label =
        g_strdup_printf ("%g%%", 100 * pow (10, i - plot->decades));

    draw_grid_line (plot, x, TOP, 0, PLOT_HEIGHT);
    srcirls_canvas_text (plot->canvas, x - LABEL_WIDTH / 2.0,
        TOP + PLOT_HEIGHT + 6, LABEL_WIDTH, PANGO_ALIGN_CENTER,
        i > 0 ? label : "none");
  }
  for (gint i = 0; i <= Y_STEPS; i++) {
    gdouble y = TOP + (gdouble) PLOT_HEIGHT * i / Y_STEPS;
    g_autofree gchar *label =
        g_strdup_printf ("%g%%", 100 - 100 * plot->y_span * i / Y_STEPS);

    draw_grid_line (plot, LEFT, y, PLOT_WIDTH, 0);
    srcirls_canvas_text (plot->canvas, LEFT - LABEL_WIDTH - 8, y - 8,
        LABEL_WIDTH, PANGO_ALIGN_RIGHT, label);
  }

  g_autofree gchar *y_title =
      g_strdup_printf ("Probes named rightly, of %u", plot->tally->n_probes);
  g_autofree gchar *x_title =
      g_strdup_printf ("Strangers named, of %u", plot->tally->n_strangers);
  srcirls_canvas_text (
      plot->canvas, LEFT, 12, PLOT_WIDTH, PANGO_ALIGN_LEFT, y_title);
  srcirls_canvas_text (
      plot->canvas, LEFT, HEIGHT - 26, PLOT_WIDTH, PANGO_ALIGN_CENTER, x_title);
}

static void
draw_curve (const Plot *plot)
{
  const SrcirlsTally *tally = plot->tally;
  guint n_right = count_right (tally, 0, 0);

  cairo_move_to (plot->cairo, x_of (plot, 0), y_of (plot, n_right));
  for (guint named = 1; named <= tally->n_strangers; named++) {
    guint more = count_right (tally, named, n_right);

    if (more > n_right || named == tally->n_strangers) {
      cairo_line_to (plot->cairo, x_of (plot, named), y_of (plot, n_right));
      cairo_line_to (plot->cairo, x_of (plot, named), y_of (plot, more));
    }
    n_right = more;
  }
  cairo_set_source_rgb (plot->cairo, 0, 0.45, 0.7);
  cairo_stroke (plot->cairo);
}

static void
draw_setting (const Plot *plot)
{
  cairo_set_source_rgb (plot->cairo, 0.84, 0.37, 0);
  cairo_arc (plot->cairo, x_of (plot, plot->tally->n_strangers_named),
      y_of (plot, plot->tally->n_named_rightly), 5, 0, 2 * G_PI);
  cairo_fill (plot->cairo);
  srcirls_canvas_text (plot->canvas, LEFT, 12, PLOT_WIDTH, PANGO_ALIGN_RIGHT,
      "● with this --stranger-rate");
}

gboolean
srcirls_plot_rates (SrcirlsTally *tally, const gchar *path, GError **error)
{
  if (tally->n_probes == 0)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: no probe is of an enrolled person, so there is nothing to plot",
        path);

  g_autoptr (SrcirlsCanvas) canvas =
      srcirls_canvas_new (path, 0644, WIDTH, HEIGHT, error);
  if (!canvas)
    return FALSE;
  g_array_sort (tally->right_scores, compare_falling);
  g_array_sort (tally->stranger_scores, compare_falling);

  Plot plot = {
    .canvas = canvas,
    .cairo = srcirls_canvas_get_cairo (canvas),
    .tally = tally,
    .decades = (gint) log10 (tally->n_strangers) + 1,
    .y_span = choose_y_span (tally),
  };
  draw_axes (&plot);
  draw_curve (&plot);
  draw_setting (&plot);
  return srcirls_canvas_save (canvas, error);
}
