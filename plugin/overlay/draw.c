/* Everything is placed in the scene, which is upright and has square pixels,
 * and only painted in stored pixels. */
#include "plugin/overlay/draw.h"

#include <math.h>

#include "image/luma.h"
#include "plugin/overlay/paint.h"

#define BLACK 0x000000
#define WHITE 0xffffff

/* They differ in shape as well as colour, for grey video and colour-blind eyes.
 */
typedef struct {
  guint32 colour, text_colour;
  gint dashes;    /* on each side, the outer two meeting at the corners */
  gfloat covered; /* the part of each side that they cover */
  gfloat weight;  /* of the line, in letter sizes */
} Look;

static const Look looks[] = {
  [SRCIRLS_STATUS_KNOWN] = { 0x3ddc84, BLACK, 1, 1, 0.12F },
  [SRCIRLS_STATUS_UNKNOWN] = { 0xe0281e, WHITE, 4, 0.7F, 0.12F },
  [SRCIRLS_STATUS_UNDECIDED] = { WHITE, BLACK, 2, 0.4F, 0.07F },
};

typedef struct {
  GstVideoFrame *frame;
  SrcirlsLuma scene;
  gfloat letter_size;
} Canvas;

/* 13 pixels at 320x240, 32 at 1080p and 56 at 4K: a larger frame is shown
 * smaller than it is, but not in proportion. */
static gfloat
letter_size (const SrcirlsLuma *scene)
{
  return 8 + sqrtf (srcirls_box_area (srcirls_luma_bounds (scene))) / 60;
}

static SrcirlsBox
grow (SrcirlsBox box, gfloat by)
{
  return (SrcirlsBox){ box.x - by, box.y - by, box.width + 2 * by,
    box.height + 2 * by };
}

static gfloat
line_width (const Canvas *canvas, const SrcirlsFace *face)
{
  return MAX (roundf (looks[face->status].weight * canvas->letter_size), 1);
}

/* The outer edge of a face's line, kept in sight; no area if the face is not.
 */
static SrcirlsBox
outline_of (const Canvas *canvas, const SrcirlsFace *face)
{
  return srcirls_box_intersect (
      grow (srcirls_luma_box_to_scene (&canvas->scene, face->box),
          line_width (canvas, face)),
      srcirls_luma_bounds (&canvas->scene));
}

/* Paints each dash of the face's line, larger all round by @rim. */
static void
paint_line (
    const Canvas *canvas, const SrcirlsFace *face, gfloat rim, guint32 colour)
{
  const Look *look = &looks[face->status];
  SrcirlsInk ink = srcirls_ink_mix (&canvas->frame->info, colour);
  SrcirlsBox box = outline_of (canvas, face);
  gfloat line = line_width (canvas, face);
  gfloat dash = look->covered / (gfloat) look->dashes;

  for (gint i = 0; i < look->dashes; i++) {
    gfloat along = (1 - dash) * (gfloat) i / (gfloat) MAX (look->dashes - 1, 1);
    gfloat x = box.x + along * box.width, y = box.y + along * box.height;
    const SrcirlsBox strokes[] = {
      { x, box.y, dash * box.width, line },
      { x, box.y + box.height - line, dash * box.width, line },
      { box.x, y, line, dash * box.height },
      { box.x + box.width - line, y, line, dash * box.height },
    };

    for (gsize j = 0; j < G_N_ELEMENTS (strokes); j++)
      srcirls_paint_fill (canvas->frame,
          srcirls_box_round (srcirls_luma_box_to_stored (
              &canvas->scene, grow (strokes[j], rim))),
          &ink);
  }
}

/* A dark rim sets the line off from any background. */
static void
draw_box (const Canvas *canvas, const SrcirlsFace *face)
{
  paint_line (canvas, face, ceilf (canvas->letter_size / 40), BLACK);
  paint_line (canvas, face, 0, looks[face->status].colour);
}

static gchar *
label_text (const SrcirlsFace *face, const SrcirlsStyle *style)
{
  if (face->status != SRCIRLS_STATUS_UNKNOWN)
    return g_strdup (srcirls_face_name (face));
  if (!style->unknown_label || !*style->unknown_label)
    return NULL;
  return face->stranger
      ? g_strdup_printf ("%s %u", style->unknown_label, face->stranger)
      : g_strdup (style->unknown_label);
}

static gfloat
area_hidden (SrcirlsBox place, const GArray *taken)
{
  gfloat area = 0;

  for (guint i = 0; i < taken->len; i++)
    area += srcirls_box_area (
        srcirls_box_intersect (place, g_array_index (taken, SrcirlsBox, i)));
  return area;
}

/* Above the face, unless below it hides less of the face and of other labels.
 * Always within the scene. */
static SrcirlsBox
place_label (const Canvas *canvas, const SrcirlsLabel *label,
    SrcirlsBox outline, const GArray *taken)
{
  gfloat last_x = (gfloat) canvas->scene.width - label->width;
  gfloat last_y = (gfloat) canvas->scene.height - label->height;
  SrcirlsBox above = { MIN (outline.x, last_x),
    MAX (outline.y - label->height, 0), label->width, label->height };
  SrcirlsBox below = above;

  below.y = MIN (outline.y + outline.height, last_y);

  gfloat cost_above = area_hidden (above, taken) +
      srcirls_box_area (srcirls_box_intersect (above, outline));
  gfloat cost_below = area_hidden (below, taken) +
      srcirls_box_area (srcirls_box_intersect (below, outline));

  return cost_above < cost_below + 1 ? above : below;
}

static void
draw_label (const Canvas *canvas, const SrcirlsFace *face,
    const SrcirlsLabel *label, GArray *taken)
{
  const Look *look = &looks[face->status];
  SrcirlsInk ground = srcirls_ink_mix (&canvas->frame->info, look->colour);
  SrcirlsInk ink = srcirls_ink_mix (&canvas->frame->info, look->text_colour);
  SrcirlsBox place =
      place_label (canvas, label, outline_of (canvas, face), taken);
  GstVideoRectangle area =
      srcirls_box_round (srcirls_luma_box_to_stored (&canvas->scene, place));

  area.w = label->mask_width;
  area.h = label->mask_height;
  srcirls_paint_stencil (
      canvas->frame, area, label->mask, label->mask_stride, &ground, &ink);
  g_array_append_val (taken, place);
}

void
srcirls_draw_faces (GstVideoFrame *frame, GstVideoOrientationMethod orientation,
    const GArray *faces, const SrcirlsStyle *style, SrcirlsLabels *labels)
{
  SrcirlsLuma stored = srcirls_luma_from_frame (frame);
  Canvas canvas = { frame, srcirls_luma_turn (&stored, orientation),
    (gfloat) style->scale * letter_size (&stored) };
  g_autoptr (GPtrArray) in_sight = g_ptr_array_new ();
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (SrcirlsBox));

  for (guint i = 0; i < faces->len; i++) {
    SrcirlsFace *face = &g_array_index (faces, SrcirlsFace, i);

    if (srcirls_box_area (outline_of (&canvas, face)) > 0) {
      draw_box (&canvas, face);
      g_ptr_array_add (in_sight, face);
    }
  }

  /* Last, so that no line crosses a name. */
  srcirls_labels_set_lettering (labels,
      &(SrcirlsLettering){ style->font, canvas.letter_size, canvas.scene.width,
          canvas.scene.height, canvas.scene.scene_to_stored });
  for (guint i = 0; i < in_sight->len; i++) {
    g_autofree gchar *text = label_text (in_sight->pdata[i], style);
    const SrcirlsLabel *label = text ? srcirls_labels_get (labels, text) : NULL;

    if (label)
      draw_label (&canvas, in_sight->pdata[i], label, taken);
  }
}
