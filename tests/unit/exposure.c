/* Long exposures of a bright square that moves through noise. */
#include "track/exposure.h"

#include <math.h>

#define SIDE 200
#define FACE 40
#define NOISE 40
#define FRAME_TIME 0.04

static gint
true_level (gint x, gint y)
{
  return x >= 0 && x < FACE / 2 && y >= 0 && y < FACE / 2 ? 190 : 60;
}

/* Films 8 frames, and returns how far the last one's face is from the truth. */
static gdouble
measure_error (gint speed, gdouble frame_time, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (SrcirlsImage) frame = srcirls_image_new (SIDE, SIDE);
  g_autoptr (SrcirlsImage) seen = srcirls_image_new (FACE, FACE);
  SrcirlsLuma scene = srcirls_luma_from_image (frame);
  SrcirlsExposure exposure = { 0 };
  SrcirlsBox face = { 50, 50, FACE, FACE };
  gdouble squares = 0;

  for (gint n = 0; n < 8; n++) {
    face.x += (gfloat) speed;
    for (gint i = 0; i < SIDE * SIDE; i++)
      frame->pixels[i] =
          true_level (i % SIDE - (gint) face.x, i / SIDE - (gint) face.y) +
          g_rand_int_range (random, -NOISE, NOISE + 1);
    srcirls_exposure_add (&exposure, &scene, face,
        (SrcirlsPoint){ (gfloat) speed, 0 }, frame_time);
  }

  SrcirlsLuma exposed = srcirls_exposure_show (&exposure, &scene);

  srcirls_luma_sample_box (&exposed, face, seen);
  srcirls_exposure_clear (&exposure);
  for (gint i = 0; i < FACE * FACE; i++)
    squares += pow (seen->pixels[i] - true_level (i % FACE, i / FACE), 2);
  return sqrt (squares / (FACE * FACE));
}

/* Frames that are a second apart are not mixed, so they give the error of one.
 */
static void
test_noise_cancels (void)
{
  for (gint speed = 0; speed <= 8; speed += 4)
    g_assert_cmpfloat (measure_error (speed, FRAME_TIME, speed), <,
        0.75 * measure_error (speed, 1, speed));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/exposure/noise-cancels", test_noise_cancels);
  return g_test_run ();
}
