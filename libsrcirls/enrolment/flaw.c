#include "enrolment/flaw.h"

/* The part of an aligned crop from the brows to the lips, at half size. */
#define LEFT 24
#define TOP 40
#define SIDE 40

#define FINE_STEP 2
#define COARSE_STEP 6

/* Of fine detail to coarse. Faces from photos and surveillance video have 0.29
 * or more; with a blur of 4% of their width, less than 0.25. */
#define MIN_SHARPNESS 0.25

/* The mean square of the Laplacian over @step pixels. */
static gdouble
detail (const gint *levels, gint step)
{
  gint64 squares = 0, inner = SIDE - 2 * step;

  for (gint y = step; y < SIDE - step; y++) {
    for (gint x = step; x < SIDE - step; x++) {
      const gint *at = levels + y * SIDE + x;
      gint64 bend =
          4 * *at - at[-step] - at[step] - at[-step * SIDE] - at[step * SIDE];

      squares += bend * bend;
    }
  }
  return (gdouble) squares / (gdouble) (inner * inner);
}

static gboolean
is_blurred (const SrcirlsImage *crop)
{
  gint levels[SIDE * SIDE];

  for (gint y = 0; y < SIDE; y++) {
    for (gint x = 0; x < SIDE; x++) {
      const guint8 *at =
          crop->pixels + (TOP + 2 * y) * crop->width + LEFT + 2 * x;

      levels[y * SIDE + x] =
          at[0] + at[1] + at[crop->width] + at[crop->width + 1];
    }
  }
  return detail (levels, FINE_STEP) <
      MIN_SHARPNESS * MIN_SHARPNESS * detail (levels, COARSE_STEP);
}

const gchar *
srcirls_enrolment_flaw (const SrcirlsView *view)
{
  const SrcirlsImage *crop = view->crop;

  if (crop->width == SRCIRLS_ALIGNED_SIDE &&
      crop->height == SRCIRLS_ALIGNED_SIDE && is_blurred (crop))
    return "the face is too blurred";
  return srcirls_view_flaw (view);
}
