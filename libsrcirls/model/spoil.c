#include "model/spoil.h"

#include <math.h>

#include "image/blur.h"
#include "model/crop.h"

/* Out of focus, or smeared by a movement. */
static void
smear (gfloat *levels, gint side, GRand *random)
{
  gdouble across =
      SRCIRLS_ALIGNED_SIDE * g_rand_double_range (random, 0.005, 0.07);
  gdouble down =
      SRCIRLS_ALIGNED_SIDE * g_rand_double_range (random, 0.005, 0.05);

  srcirls_blur (levels, side, across, down);
}

/* Smooth noise, whose deviation is about @amplitude, with a @grain in pixels.
 */
static gfloat *
make_noise (gint side, gdouble grain, gdouble amplitude, GRand *random)
{
  gfloat *noise = g_new0 (gfloat, (gsize) side * side);

  for (gint i = 0; i < side * side; i++)
    noise[i] =
        (gfloat) (6 * grain * amplitude * g_rand_double_range (random, -1, 1));
  srcirls_blur (noise, side, grain, grain);
  return noise;
}

/* The grain is coarser than a pixel, since a small face is enlarged. */
static void
darken (gfloat *levels, gint side, GRand *random)
{
  gdouble grain = g_rand_double_range (random, 0.7, 2);
  gdouble gain = g_rand_double_range (random, 0.15, 0.6);
  g_autofree gfloat *noise = make_noise (
      side, grain, gain * g_rand_double_range (random, 3, 25), random);

  srcirls_blur (levels, side, grain, grain);
  for (gint i = 0; i < side * side; i++)
    levels[i] = (gfloat) gain * levels[i] + noise[i];
}

static void
overexpose (gfloat *levels, gint side, GRand *random)
{
  gdouble mean = 1;

  for (gint i = 0; i < side * side; i++)
    mean += levels[i] / (gdouble) (side * side);

  gdouble lift = g_rand_double_range (random, 0, 120);
  gdouble gain = (g_rand_double_range (random, 190, 380) - lift) / mean;
  for (gint i = 0; i < side * side; i++)
    levels[i] = (gfloat) (lift + gain * levels[i]);
}

/* Creased cloth from the bridge of the nose down, lit from one side. Lengths
 * are fractions of the crop. */
static void
put_on_mask (gfloat *levels, gint side, GRand *random)
{
  gdouble top = g_rand_double_range (random, 0.48, 0.62);
  gdouble droop = g_rand_double_range (random, 0.05, 0.35);
  gdouble half_width = g_rand_double_range (random, 0.38, 0.56);
  gdouble centre = g_rand_double_range (random, 0.45, 0.55);
  gdouble crispness = g_rand_double_range (random, 15, 60);
  gdouble shade = 250 * sqrt (g_rand_double_range (random, 0.005, 1));
  gdouble slant = g_rand_double_range (random, -0.5, 0.5);
  gdouble pleats = g_rand_double_range (random, -0.04, 0.04);
  gdouble pitch = g_rand_double_range (random, 30, 80);
  gdouble nose = g_rand_double_range (random, 0, 0.25);
  SrcirlsAffine to_fractions = srcirls_crop_to_fractions (side, side);
  g_autofree gfloat *creases =
      make_noise (side, 4, g_rand_double_range (random, 0, 0.06), random);

  for (gint i = 0; i < side * side; i++) {
    gint row = i / side;
    SrcirlsPoint at = srcirls_affine_apply (to_fractions,
        (SrcirlsPoint){ (gfloat) (i % side) + 0.5F, (gfloat) row + 0.5F });
    gdouble x = at.x - centre, y = at.y;
    gdouble below_edge = y - top - droop * fabs (x);
    gdouble within_jaw = half_width - 0.7 * pow (y - top, 2) - fabs (x);
    gdouble cover = CLAMP (crispness * MIN (below_edge, within_jaw), 0, 1);
    gdouble light = 1 + slant * x - 1.2 * x * x - 0.3 * below_edge +
        nose * (exp (-40 * (x * x + pow (y - 0.64, 2))) - 0.5) +
        pleats * sin (pitch * (y - 0.3 * x * x)) + creases[i];

    levels[i] += (gfloat) (cover * (shade * light - levels[i]));
  }
}

static void
retake (gfloat *levels, gint side, GRand *random)
{
  g_autofree gfloat *before =
      g_memdup2 (levels, (gsize) side * side * sizeof *levels);
  gdouble gamma = exp (g_rand_double_range (random, -0.5, 0.5));
  gdouble slant = g_rand_double_range (random, -0.8, 0.8);

  for (gint i = 0; i < side * side; i++) {
    gint x = i % side;

    levels[i] =
        (gfloat) (220 * pow (before[i + side - 1 - 2 * x] / 255., gamma) *
            (1 + slant * ((gdouble) x / side - 0.5)));
  }
}

void
srcirls_spoil (SrcirlsImage *crop, SrcirlsSpoil how, guint32 seed)
{
  gint side = crop->width;
  g_autofree gfloat *levels = srcirls_levels_of (crop);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  if (how == SRCIRLS_SPOIL_BLUR)
    smear (levels, side, random);
  else if (how == SRCIRLS_SPOIL_NOISE)
    darken (levels, side, random);
  else if (how == SRCIRLS_SPOIL_GLARE)
    overexpose (levels, side, random);
  else if (how == SRCIRLS_SPOIL_MASK)
    put_on_mask (levels, side, random);
  else
    retake (levels, side, random);
  srcirls_levels_store (levels, crop);
}
