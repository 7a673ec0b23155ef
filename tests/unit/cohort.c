/* Fitting a cohort, on made-up faces of a common kind and a crowded one. */
#include <math.h>
#include <string.h>

#include "model/cohort-fit.h"
#include "model/likeness.h"
#include "solver/kernels.h"

#define DIM 96
#define N_FACES 3000
#define N_TRIED 300

/* The crowded kind is one face in five, and varies along so few axes. */
#define CROWDED_AXES 40

static gdouble
normal (GRand *random)
{
  gdouble radius = sqrt (-2 * log (1 - g_rand_double (random)));

  return radius * cos (2 * G_PI * g_rand_double (random));
}

static void
make_face (GRand *random, gboolean crowded, gfloat *feature)
{
  for (guint i = 0; i < DIM; i++)
    feature[i] = crowded && i >= CROWDED_AXES ? 0.8F : (gfloat) normal (random);
  srcirls_scale_to_unit (feature, DIM);
}

static GBytes *
fit (gboolean all_alike, GError **error)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree gfloat *outputs = g_new (gfloat, (gsize) N_FACES * DIM);
  g_autofree SrcirlsSample *samples = g_new0 (SrcirlsSample, N_FACES);

  for (gsize i = 0; i < N_FACES; i++) {
    make_face (random, i % 5 == 0, outputs + i * DIM);
    samples[i].output = all_alike ? outputs : outputs + i * DIM;
  }
  return srcirls_cohort_fit (samples, N_FACES, DIM, error);
}

/* The share of pairs of new strangers whose chance is at most @rate. */
static gdouble
share_within (const SrcirlsModel *model, gboolean crowded, gdouble rate,
    gdouble (*chance) (const SrcirlsLikeness *, const SrcirlsLikeness *))
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autofree SrcirlsLikeness *faces = g_new (SrcirlsLikeness, N_TRIED);
  guint count = 0;

  for (guint i = 0; i < N_TRIED; i++) {
    gfloat feature[DIM];

    make_face (random, crowded, feature);
    faces[i] = srcirls_likeness_of (model, feature);
    for (guint j = 0; j < i; j++)
      count += chance (&faces[i], &faces[j]) <= rate;
  }
  return count / (N_TRIED * (N_TRIED - 1) / 2.0);
}

static void
test_the_chance_holds_for_each_kind (void)
{
  g_autoptr (GBytes) stored = fit (FALSE, NULL);
  SrcirlsModel model = { .dim = DIM };

  g_assert_true (srcirls_cohort_read (&model.cohort, stored));
  for (gint crowded = FALSE; crowded <= TRUE; crowded++) {
    gdouble share =
        share_within (&model, crowded, 0.01, srcirls_likeness_chance);

    g_assert_cmpfloat (share, >, 0.002);
    g_assert_cmpfloat (share, <, 0.012);
  }
  g_assert_cmpfloat (
      share_within (&model, TRUE, 0.01, srcirls_likeness_usual_chance), >, 0.1);
}

static void
test_one_face_teaches_nothing (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (fit (TRUE, &error));
  g_assert_nonnull (strstr (error->message, "different people"));
}

static void
test_a_cut_cohort_is_refused (void)
{
  const SrcirlsCohortHeader *header =
      srcirls_model_get (NULL, NULL)->cohort.header;
  gsize whole = srcirls_cohort_size (header->dim, header->n_kinds);

  for (gsize size = whole; size > 0; size /= 2) {
    g_autoptr (GBytes) bytes = g_bytes_new (header, size);
    SrcirlsCohort cohort;

    g_assert_cmpint (srcirls_cohort_read (&cohort, bytes), ==, size == whole);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cohort/each-kind", test_the_chance_holds_for_each_kind);
  g_test_add_func ("/cohort/one-face", test_one_face_teaches_nothing);
  g_test_add_func ("/cohort/cut", test_a_cut_cohort_is_refused);
  return g_test_run ();
}
