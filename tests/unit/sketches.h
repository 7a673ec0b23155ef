/* Made-up faces: a pattern that everyone shares plus one of the person's own,
 * under changing light and a little noise. */
#pragma once

#include <math.h>

#include "projection/projection.h"

typedef struct {
  SrcirlsCropSet set;
  guint8 **crops;
  guint32 *labels;
} Sketches;

static inline void
add_waves (gdouble *pattern, gint width, gint height, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (gint wave = 0; wave < 16; wave++) {
    gdouble across = g_rand_double_range (rand, -40, 40) / width;
    gdouble down = g_rand_double_range (rand, -40, 40) / height;
    gdouble phase = g_rand_double_range (rand, 0, 2 * G_PI);

    for (gint y = 0; y < height; y++) {
      for (gint x = 0; x < width; x++)
        pattern[y * width + x] += 7 * sin (across * x + down * y + phase);
    }
  }
}

static inline guint8 *
photograph (const gdouble *pattern, gint width, gint height, GRand *rand)
{
  guint8 *crop = g_malloc ((gsize) width * height);
  gdouble gain = g_rand_double_range (rand, 0.6, 1.2);
  gdouble slope = g_rand_double_range (rand, -0.8, 0.8);

  for (gint i = 0; i < width * height; i++) {
    gdouble light = gain * (1 + slope * ((gdouble) (i % width) / width - 0.5));
    gdouble level =
        light * (120 + pattern[i]) + g_rand_double_range (rand, -6, 6);

    crop[i] = (guint8) CLAMP (level, 0, 255);
  }
  return crop;
}

/* Pictures of the people from @first on, who are labelled by their numbers.
 * Another @seed gives other pictures of the same people. */
static inline Sketches
sketch (const SrcirlsProjectionParams *params, guint first, guint n_people,
    guint n_each, guint32 seed)
{
  gint width = params->crop_width, height = params->crop_height;
  guint count = n_people * n_each;
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autofree gdouble *shared = g_new0 (gdouble, (gsize) width * height);
  Sketches made = {
    .crops = g_new0 (guint8 *, count + 1),
    .labels = g_new (guint32, count),
  };

  add_waves (shared, width, height, G_MAXUINT32);
  for (guint person = 0; person < n_people; person++) {
    g_autofree gdouble *pattern =
        g_memdup2 (shared, sizeof *shared * width * height);

    add_waves (pattern, width, height, first + person);
    for (guint i = person * n_each; i < (person + 1) * n_each; i++) {
      made.crops[i] = photograph (pattern, width, height, rand);
      made.labels[i] = first + person;
    }
  }
  made.set = (SrcirlsCropSet){ count, (const guint8 *const *) made.crops,
    made.labels };
  return made;
}

static inline void
sketches_clear (Sketches *sketches)
{
  g_strfreev ((gchar **) sketches->crops);
  g_free (sketches->labels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sketches, sketches_clear)

static inline SrcirlsProjection *
fit_to (const SrcirlsProjectionParams *params, const Sketches *faces)
{
  g_autoptr (GError) error = NULL;
  SrcirlsProjection *projection =
      srcirls_projection_fit (params, &faces->set, NULL, &error);

  g_assert_no_error (error);
  return projection;
}

static inline guint
dim_of (const SrcirlsProjection *projection)
{
  return srcirls_projection_get_params (projection)->dim;
}

static inline gfloat *
features_of (SrcirlsProjection *projection, const Sketches *faces)
{
  gsize dim = dim_of (projection);
  gfloat *features = g_new (gfloat, faces->set.count * dim);

  for (gsize i = 0; i < faces->set.count; i++) {
    SrcirlsQuality quality;

    g_assert_true (srcirls_projection_apply (
        projection, faces->crops[i], features + i * dim, &quality, NULL));
    g_assert_cmpfloat (quality.strength, >=, 1);
  }
  return features;
}
