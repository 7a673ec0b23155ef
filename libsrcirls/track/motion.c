#include "track/motion.h"

#include <math.h>
#include <stdlib.h>

/* A block of cells is as wide as the smallest face. Cells average noise away;
 * asking for several in a block ignores what is left of it. */
#define BLOCK_SIDE 4
#define MIN_CHANGED_CELLS 3

/* Bounds, in grey levels, of the difference that counts as a change. */
#define LEAST_THRESHOLD 4
#define GREATEST_THRESHOLD 16

void
srcirls_motion_clear (SrcirlsMotion *motion)
{
  g_clear_pointer (&motion->searched, srcirls_image_free);
  g_clear_pointer (&motion->current, srcirls_image_free);
}

/* Most cells differ by noise alone, so their median measures it. */
static gint
noise_threshold (const SrcirlsImage *a, const SrcirlsImage *b)
{
  gsize count = (gsize) a->width * a->height;
  gsize histogram[256] = { 0 };

  for (gsize i = 0; i < count; i++)
    histogram[abs (a->pixels[i] - b->pixels[i])]++;
  return MIN (LEAST_THRESHOLD + 3 * srcirls_histogram_median (histogram, count),
      GREATEST_THRESHOLD);
}

static SrcirlsBox
changes_in_block (const SrcirlsMotion *motion, gint left, gint top,
    gint threshold, const GArray *masked)
{
  const SrcirlsImage *now = motion->current;
  gfloat side = motion->cell_side;
  gint n_changed = 0;

  for (gint y = top; y < MIN (top + BLOCK_SIDE, now->height); y++) {
    for (gint x = left; x < MIN (left + BLOCK_SIDE, now->width); x++) {
      gsize cell = (gsize) y * now->width + x;
      SrcirlsPoint centre = { ((gfloat) x + 0.5F) * side,
        ((gfloat) y + 0.5F) * side };

      if (abs (now->pixels[cell] - motion->searched->pixels[cell]) >=
              threshold &&
          !srcirls_boxes_contain (masked, centre))
        n_changed++;
    }
  }
  if (n_changed < MIN_CHANGED_CELLS)
    return (SrcirlsBox){ 0 };
  return (SrcirlsBox){ (gfloat) left * side, (gfloat) top * side,
    BLOCK_SIDE * side, BLOCK_SIDE * side };
}

SrcirlsBox
srcirls_motion_find (SrcirlsMotion *motion, const SrcirlsLuma *luma,
    gfloat min_face, const GArray *masked)
{
  gfloat side = MAX (floorf (min_face / BLOCK_SIDE), 4);
  SrcirlsBox changed = { 0 };

  if (!motion->current)
    motion->current =
        srcirls_image_new ((gint) ceilf ((gfloat) luma->width / side),
            (gint) ceilf ((gfloat) luma->height / side));
  motion->cell_side = side;
  srcirls_luma_sample (
      luma, srcirls_affine_scaling (side, side, 0, 0), motion->current);
  if (!motion->searched)
    return srcirls_luma_bounds (luma);

  gint threshold = noise_threshold (motion->current, motion->searched);

  for (gint top = 0; top < motion->current->height; top += BLOCK_SIDE)
    for (gint left = 0; left < motion->current->width; left += BLOCK_SIDE)
      changed = srcirls_box_union (
          changed, changes_in_block (motion, left, top, threshold, masked));
  return changed;
}

void
srcirls_motion_accept (SrcirlsMotion *motion)
{
  SrcirlsImage *spare = motion->searched;

  motion->searched = motion->current;
  motion->current = spare;
}
