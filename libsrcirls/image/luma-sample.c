/* Sampling takes two steps: average the stored pixels in cells of a whole size,
 * which is quick and stops aliasing, then interpolate between the cells. */
#include <math.h>
#include <string.h>

#include "base/vectorised.h"
#include "image/luma-row.h"

/* So that the sum of a cell's column fits in 16 bits. */
#define MAX_CELL_SIDE 256

/* The cells along one axis. */
typedef struct {
  gint first, last; /* the pixels that may be read */
  gint side, count;
} Cells;

/* Cells no larger than @step that cover @length pixels from @start, and one
 * more on each side to interpolate with, as far as there are pixels. */
static Cells
plan_cells (
    gfloat start, gfloat length, gfloat step, gint first_pixel, gint n_pixels)
{
  Cells cells = { .side = (gint) CLAMP (step + 0.01F, 1, MAX_CELL_SIDE) };
  gfloat low = (gfloat) first_pixel,
         high = (gfloat) (first_pixel + n_pixels - 1);
  gfloat side = (gfloat) cells.side;

  cells.first = (gint) fminf (fmaxf (roundf (start) - side, low), high);
  cells.last = (gint) fminf (fmaxf (start + length + side, low), high);
  cells.count = (cells.last - cells.first) / cells.side + 1;
  return cells;
}

static inline void
finish_cells (const guint16 *restrict sums, gsize side, gsize count,
    gfloat gain, gfloat offset, guint8 *restrict out)
{
  for (gsize i = 0; i < count; i++) {
    gint sum = 0;

    for (gsize j = 0; j < side; j++)
      sum += sums[i * side + j];
    gint16 value = (gint16) ((gfloat) sum * gain + offset);
    out[i] = CLAMP (value, 0, 255);
  }
}

static inline void
add_row (guint16 *restrict sums, const guint8 *restrict row, gint count)
{
  for (gint i = 0; i < count; i++)
    sums[i] += row[i];
}

/* Averages the cells and expands their range. A cell cut short by the edge is
 * filled with the last pixel. */
SRCIRLS_VECTORISED static SrcirlsImage *
average_cells (const SrcirlsLuma *luma, Cells across, Cells down)
{
  SrcirlsImage *cells = srcirls_image_new (across.count, down.count);
  gint n_pixels = across.last - across.first + 1;
  gsize n_sums = (gsize) across.count * across.side;
  g_autofree guint8 *scratch = g_malloc (n_pixels);
  g_autofree guint16 *sums = g_new (guint16, n_sums);
  gfloat contrast = luma->limited_range ? 255.0F / 219 : 1;
  gfloat gain = contrast / (gfloat) (across.side * down.side);
  gfloat offset = 0.5F - (luma->limited_range ? 16 * contrast : 0);

  for (gint y = 0; y < down.count; y++) {
    guint8 *out = cells->pixels + (gsize) y * across.count;

    memset (sums, 0, n_sums * sizeof *sums);
    for (gint i = 0; i < down.side; i++) {
      gint row = MIN (down.first + y * down.side + i, down.last);

      add_row (sums,
          srcirls_luma_read_row (luma, across.first,
              luma->one_field ? 2 * row : row, n_pixels, scratch),
          n_pixels);
    }
    for (gsize i = n_pixels; i < n_sums; i++)
      sums[i] = sums[n_pixels - 1];

    /* A constant side lets the compiler vectorise the commonest cases. */
    if (across.side == 1)
      finish_cells (sums, 1, across.count, gain, offset, out);
    else if (across.side == 2)
      finish_cells (sums, 2, across.count, gain, offset, out);
    else if (across.side == 3)
      finish_cells (sums, 3, across.count, gain, offset, out);
    else if (across.side == 4)
      finish_cells (sums, 4, across.count, gain, offset, out);
    else
      finish_cells (sums, across.side, across.count, gain, offset, out);
  }
  return cells;
}

/* Weighs each pixel and its neighbours 1:2:1, across and down. */
SRCIRLS_VECTORISED static void
smooth (SrcirlsImage *image)
{
  const gsize width = image->width;
  g_autofree guint8 *before = g_memdup2 (image->pixels, width * image->height);
  g_autofree guint16 *sums = g_new0 (guint16, width + 2);

  for (gint y = 0; y < image->height; y++) {
    const guint8 *restrict row = before + y * width;
    const guint8 *restrict above = y > 0 ? row - width : row;
    const guint8 *restrict below = y + 1 < image->height ? row + width : row;
    guint8 *restrict to = image->pixels + y * width;

    for (gsize x = 0; x < width; x++)
      sums[x + 1] = above[x] + 2 * row[x] + below[x];
    sums[0] = sums[1];
    sums[width + 1] = sums[width];
    for (gsize x = 0; x < width; x++)
      to[x] = (sums[x] + 2 * sums[x + 1] + sums[x + 2] + 8) >> 4;
  }
}

static gboolean
is_near (gfloat value, gfloat target)
{
  return fabsf (value - target) < 1e-4F;
}

static gboolean
is_whole_shift (SrcirlsAffine map)
{
  return is_near (map.xx, 1) && is_near (map.yy, 1) && map.xy == 0 &&
      map.yx == 0 && is_near (map.x0, roundf (map.x0)) &&
      is_near (map.y0, roundf (map.y0));
}

static void
copy_shifted (const SrcirlsImage *in, gint x0, gint y0, SrcirlsImage *out)
{
  gint left = CLAMP (-x0, 0, out->width);
  gint right = CLAMP (in->width - x0, left, out->width);

  for (gint y = 0; y < out->height; y++) {
    const guint8 *from =
        in->pixels + (gsize) CLAMP (y0 + y, 0, in->height - 1) * in->width;
    guint8 *to = out->pixels + (gsize) y * out->width;

    memset (to, from[0], left);
    if (right > left)
      memcpy (to + left, from + x0 + left, right - left);
    memset (to + right, from[in->width - 1], out->width - right);
  }
}

/* A coordinate in 256ths of a pixel from the first pixel's centre. */
static inline gint
to_fixed (gfloat coordinate, gfloat last_pixel)
{
  gfloat inside = coordinate > 0.5F ? coordinate - 0.5F : 0;

  return (gint) (MIN (inside, last_pixel) * 256 + 0.5F);
}

static void
interpolate (const SrcirlsImage *in, SrcirlsAffine map, SrcirlsImage *out)
{
  const gint width = out->width;
  const gsize stride = in->width;
  const gfloat last_x = (gfloat) in->width - 1,
               last_y = (gfloat) in->height - 1;
  const guint8 *restrict pixels = in->pixels;
  g_autofree gint *columns = g_new (gint, 2 * (gsize) width);
  gint *rows = columns + width;

  for (gint y = 0; y < out->height; y++) {
    SrcirlsPoint start =
        srcirls_affine_apply (map, (SrcirlsPoint){ 0.5F, (gfloat) y + 0.5F });
    guint8 *restrict to = out->pixels + (gsize) y * width;

    for (gint x = 0; x < width; x++) {
      columns[x] = to_fixed (start.x + map.xx * (gfloat) x, last_x);
      rows[x] = to_fixed (start.y + map.yx * (gfloat) x, last_y);
    }
    for (gint x = 0; x < width; x++) {
      gint across = columns[x] & 255, down = rows[x] & 255;
      const guint8 *above =
          pixels + (rows[x] >> 8) * stride + (columns[x] >> 8);
      /* A weight of 0 also marks the last row or column. */
      const guint8 *below = above + (down ? stride : 0);
      gint next = across != 0;
      gint upper = above[0] * 256 + (above[next] - above[0]) * across;
      gint lower = below[0] * 256 + (below[next] - below[0]) * across;

      to[x] = (upper * 256 + (lower - upper) * down + 32768) >> 16;
    }
  }
}

/* The same result for a map that does not turn, but faster: rows are
 * blended whole, and every row has the same columns. */
SRCIRLS_VECTORISED static void
interpolate_upright (
    const SrcirlsImage *in, SrcirlsAffine map, SrcirlsImage *out)
{
  const gint width = out->width;
  const gsize stride = in->width;
  g_autofree gint *columns = g_new (gint, width);
  g_autofree guint16 *blend = g_new0 (guint16, stride + 1);

  for (gint x = 0; x < width; x++)
    columns[x] = to_fixed (
        map.x0 + map.xx * ((gfloat) x + 0.5F), (gfloat) in->width - 1);
  for (gint y = 0; y < out->height; y++) {
    gint row = to_fixed (
        map.y0 + map.yy * ((gfloat) y + 0.5F), (gfloat) in->height - 1);
    guint16 down = row & 255, up = 256 - down;
    const guint8 *restrict above = in->pixels + (row >> 8) * stride;
    const guint8 *restrict below = above + (down ? stride : 0);
    guint8 *restrict to = out->pixels + (gsize) y * width;

    for (gsize x = 0; x < stride; x++)
      blend[x] = above[x] * up + below[x] * down;
    for (gint x = 0; x < width; x++) {
      const guint16 *left = blend + (columns[x] >> 8);

      to[x] =
          (left[0] * 256 + (left[1] - left[0]) * (columns[x] & 255) + 32768) >>
          16;
    }
  }
}

void
srcirls_luma_sample (
    const SrcirlsLuma *luma, SrcirlsAffine out_to_scene, SrcirlsImage *out)
{
  SrcirlsAffine map = srcirls_affine_then (out_to_scene, luma->scene_to_stored);
  GstVideoRectangle area = luma->area;

  if (luma->one_field) {
    map = srcirls_affine_then (map, srcirls_affine_scaling (1, 0.5F, 0, 0.25F));
    area.y /= 2;
    area.h = (area.h + 1) / 2;
  }

  SrcirlsBox reach = srcirls_affine_apply_box (
      map, (SrcirlsBox){ 0, 0, (gfloat) out->width, (gfloat) out->height });
  Cells across = plan_cells (
      reach.x, reach.width, hypotf (map.xx, map.xy), area.x, area.w);
  Cells down = plan_cells (
      reach.y, reach.height, hypotf (map.yx, map.yy), area.y, area.h);
  g_autoptr (SrcirlsImage) cells = average_cells (luma, across, down);

  for (guint i = 0; i < luma->smoothing / MAX (across.side, down.side); i++)
    smooth (cells);
  map = srcirls_affine_then (map,
      srcirls_affine_invert (srcirls_affine_scaling ((gfloat) across.side,
          (gfloat) down.side, (gfloat) across.first, (gfloat) down.first)));
  if (is_whole_shift (map))
    copy_shifted (cells, (gint) lroundf (map.x0), (gint) lroundf (map.y0), out);
  else if (map.xy == 0 && map.yx == 0)
    interpolate_upright (cells, map, out);
  else
    interpolate (cells, map, out);
}

void
srcirls_luma_sample_box (
    const SrcirlsLuma *luma, SrcirlsBox box, SrcirlsImage *out)
{
  srcirls_luma_sample (luma,
      srcirls_affine_scaling (box.width / (gfloat) out->width,
          box.height / (gfloat) out->height, box.x, box.y),
      out);
}

SrcirlsImage *
srcirls_luma_resize (const SrcirlsLuma *luma, gint width, gint height)
{
  SrcirlsImage *image = srcirls_image_new (width, height);

  srcirls_luma_sample_box (luma, srcirls_luma_bounds (luma), image);
  return image;
}
