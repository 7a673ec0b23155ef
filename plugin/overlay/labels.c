#include "plugin/overlay/labels.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "base/limits.h"

#define MAX_CACHED_LABELS (2 * SRCIRLS_MAX_FRAME_FACES)
#define MAX_CACHED_BYTES (32 << 20)

/* In letter sizes. A longer name is wrapped, since two may differ only at the
 * end. */
#define MAX_LINE_LENGTH 16
#define SIDE_MARGIN 0.3F

GST_DEBUG_CATEGORY_STATIC (labels_debug);
#define GST_CAT_DEFAULT labels_debug

typedef struct {
  SrcirlsLabel label;
  cairo_surface_t *surface;
} Entry;

struct _SrcirlsLabels {
  SrcirlsLettering lettering;
  gchar *font;           /* the lettering's */
  PangoContext *context; /* made with the first label: it loads the fonts */
  GHashTable *cache;     /* text to Entry */
  gsize cached_bytes;
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  cairo_surface_destroy (entry->surface);
  g_free (entry);
}

SrcirlsLabels *
srcirls_labels_new (void)
{
  SrcirlsLabels *labels = g_new0 (SrcirlsLabels, 1);

  GST_DEBUG_CATEGORY_INIT (labels_debug, "srcirlsoverlay", 0, "Face overlay");
  labels->cache =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, entry_free);
  return labels;
}

void
srcirls_labels_free (SrcirlsLabels *labels)
{
  g_hash_table_unref (labels->cache);
  g_clear_object (&labels->context);
  g_free (labels->font);
  g_free (labels);
}

static void
empty_cache (SrcirlsLabels *labels)
{
  g_hash_table_remove_all (labels->cache);
  labels->cached_bytes = 0;
}

static gboolean
same_lettering (const SrcirlsLettering *a, const SrcirlsLettering *b)
{
  return g_strcmp0 (a->font, b->font) == 0 && a->size == b->size &&
      a->width == b->width && a->height == b->height &&
      a->stored.xx == b->stored.xx && a->stored.xy == b->stored.xy &&
      a->stored.yx == b->stored.yx && a->stored.yy == b->stored.yy;
}

void
srcirls_labels_set_lettering (
    SrcirlsLabels *labels, const SrcirlsLettering *lettering)
{
  if (same_lettering (&labels->lettering, lettering))
    return;
  g_free (labels->font);
  labels->lettering = *lettering;
  labels->lettering.font = labels->font = g_strdup (lettering->font);
  empty_cache (labels);
}

/* The default font map belongs to one thread, and streaming threads change. */
static PangoContext *
new_context (void)
{
  g_autoptr (PangoFontMap) fonts = pango_cairo_font_map_new ();

  return pango_font_map_create_context (fonts);
}

static PangoLayout *
lay_out (SrcirlsLabels *labels, const gchar *text)
{
  const SrcirlsLettering *lettering = &labels->lettering;
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (
      lettering->font ? lettering->font : "");
  gfloat room = (gfloat) lettering->width - 2 * SIDE_MARGIN * lettering->size;

  if (!labels->context)
    labels->context = new_context ();

  PangoLayout *layout = pango_layout_new (labels->context);

  pango_font_description_set_absolute_size (
      font, roundf (lettering->size) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout,
      pango_units_from_double (
          MAX (MIN (room, MAX_LINE_LENGTH * lettering->size), 1)));
  pango_layout_set_text (layout, valid, -1);
  return layout;
}

/* The part of the layout that a label shows: its lines, whatever marks reach
 * beyond them, and a margin. */
static SrcirlsBox
find_extent (PangoLayout *layout, const SrcirlsLettering *lettering)
{
  gfloat margin = roundf (SIDE_MARGIN * lettering->size);
  PangoRectangle ink, lines;

  pango_layout_get_pixel_extents (layout, &ink, &lines);

  SrcirlsBox extent = srcirls_box_union (
      (SrcirlsBox){ (gfloat) lines.x - margin, (gfloat) lines.y - 1,
          (gfloat) lines.width + 2 * margin, (gfloat) lines.height + 2 },
      (SrcirlsBox){ (gfloat) ink.x, (gfloat) ink.y, (gfloat) ink.width,
          (gfloat) ink.height });

  extent.width = MIN (extent.width, (gfloat) lettering->width);
  extent.height = MIN (extent.height, (gfloat) lettering->height);
  return extent;
}

static Entry *
render (SrcirlsLabels *labels, const gchar *text)
{
  g_autoptr (PangoLayout) layout = lay_out (labels, text);
  SrcirlsAffine map = labels->lettering.stored;
  SrcirlsBox extent = find_extent (layout, &labels->lettering);
  SrcirlsBox stored = srcirls_affine_apply_box (map, extent);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8,
      (gint) lroundf (stored.width), (gint) lroundf (stored.height));
  cairo_t *cairo = cairo_create (surface);
  Entry *entry = g_new (Entry, 1);

  GST_DEBUG ("laying out a label of %gx%g", extent.width, extent.height);
  cairo_set_matrix (cairo,
      &(cairo_matrix_t){ map.xx, map.yx, map.xy, map.yy, map.x0 - stored.x,
          map.y0 - stored.y });
  pango_cairo_show_layout (cairo, layout);
  cairo_destroy (cairo);
  cairo_surface_flush (surface);

  entry->surface = surface;
  entry->label = (SrcirlsLabel){
    .width = extent.width,
    .height = extent.height,
    .mask = cairo_image_surface_get_data (surface),
    .mask_width = cairo_image_surface_get_width (surface),
    .mask_height = cairo_image_surface_get_height (surface),
    .mask_stride = cairo_image_surface_get_stride (surface),
  };
  return entry;
}

const SrcirlsLabel *
srcirls_labels_get (SrcirlsLabels *labels, const gchar *text)
{
  Entry *entry = g_hash_table_lookup (labels->cache, text);

  if (!entry) {
    if (g_hash_table_size (labels->cache) >= MAX_CACHED_LABELS ||
        labels->cached_bytes >= MAX_CACHED_BYTES)
      empty_cache (labels);
    entry = render (labels, text);
    labels->cached_bytes +=
        (gsize) entry->label.mask_stride * entry->label.mask_height;
    g_hash_table_insert (labels->cache, g_strdup (text), entry);
  }
  return entry->label.mask ? &entry->label : NULL;
}
