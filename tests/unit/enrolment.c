/* Names from paths, and the choice of faces, on made-up features. */
#include <math.h>

#include "enrolment/naming.h"
#include "enrolment/selection.h"

#define N_SHOTS 50

static void
test_names (void)
{
  static const gchar *const cases[][2] = {
    { "Ada/x/IMG_1.jpg", "Ada" },
    { "Agent_47/a.jpg", "Agent_47" },
    { "Ada.jpg", "Ada" },
    { "Ada_2.JPG", "Ada" },
    { "Ada (3).jpeg", "Ada" },
    { "Ada-04 - Copy (2).heic", "Ada" },
    { "Ada copy 2.png", "Ada" },
    { "Ada_Lovelace_0001.jpg", "Ada_Lovelace" },
    { "Ada", "Ada" },
    { "J. R. Smith.jpg", "J. R. Smith" },
    { "s12.pgm", "s12" },
    { "p01_2.jpg", "p01" },
    { "P.jpg", "P" },
    { "Vidal.jpg", "Vidal" },
    { "李明_2.jpg", "李明" },
    { "Zoe\314\210.jpg", "Zo\303\253" },
    { "IMG_1234.JPG", NULL },
    { "DSC01234.JPG", NULL },
    { "P1010001.JPG", NULL },
    { "PXL_20240101_120000.MP.jpg", NULL },
    { "2024-01-01 12.00.00.jpg", NULL },
    { "IMG-20240101-WA0001.jpg", NULL },
    { "7.png", NULL },
    { "caf\351.jpg", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autofree gchar *name = srcirls_name_from_path (cases[i][0], &error);

    g_assert_cmpstr (name, ==, cases[i][1]);
    g_assert_true (!name == (error != NULL));
  }
}

/* Shots of one person, any two of which have the given cosine. The first
 * @n_weak have the given quality. Returns how many are added to the one
 * @known face, or to none for NULL. */
static guint
count_added (
    gfloat *known, guint count, gfloat cosine, guint n_weak, gfloat quality)
{
  const SrcirlsModel *model = srcirls_model_get (NULL, NULL);
  guint8 pixel = 0;
  SrcirlsLuma luma = srcirls_luma_from_image (&(SrcirlsImage){ 1, 1, &pixel });
  SrcirlsDetection face = { .box = { 0, 0, 1, 1 }, .confidence = 1 };
  SrcirlsSelectionRules rules = { .model = model, .one_person = TRUE };
  g_autoptr (GPtrArray) enrolled = g_ptr_array_new ();
  SrcirlsSubmission sources[N_SHOTS] = { 0 };
  guint n_used = 0;

  if (known)
    g_ptr_array_add (enrolled, known);
  for (guint i = 0; i < count; i++) {
    g_autoptr (SrcirlsView) view = srcirls_view_new (&luma, &face, 1, 1);

    view->dim = model->dim;
    view->feature = g_new0 (gfloat, model->dim);
    view->feature[0] = sqrtf (cosine);
    view->feature[i + 1] = sqrtf (1 - cosine);
    view->quality = i < n_weak ? quality : 1.2F;
    sources[i].sightings = srcirls_sightings_new ();
    srcirls_sightings_add (sources[i].sightings, view, 1);
  }
  srcirls_select_faces (sources, count, enrolled, &rules);
  for (guint i = 0; i < count; i++) {
    n_used += sources[i].outcome == SRCIRLS_OUTCOME_USED;
    g_array_unref (sources[i].sightings);
  }
  return n_used;
}

static guint
count_used (guint count, gfloat cosine, guint n_weak, gfloat quality)
{
  return count_added (NULL, count, cosine, n_weak, quality);
}

static void
test_strangers_do_not_vouch_for_each_other (void)
{
  gfloat same[SRCIRLS_MAX_MODEL_DIM] = { [0] = 0.8F, [100] = 0.6F };
  gfloat other[SRCIRLS_MAX_MODEL_DIM] = { [100] = 1 };

  g_assert_cmpuint (count_added (same, 3, 0.7F, 0, 0), ==, 3);
  g_assert_cmpuint (count_added (other, 3, 0.7F, 0, 0), ==, 0);
}

static void
test_near_duplicates (void)
{
  g_assert_cmpuint (count_used (N_SHOTS, 0.98F, 0, 0), ==, 1);
  g_assert_cmpuint (count_used (N_SHOTS, 0.9F, 0, 0), ==, 5);
  g_assert_cmpuint (count_used (N_SHOTS, 0.7F, 0, 0), ==, N_SHOTS);
}

static void
test_borderline_faces (void)
{
  g_assert_cmpuint (count_used (5, 0.7F, 1, 0.97F), ==, 5);
  g_assert_cmpuint (count_used (3, 0.7F, 1, 0.97F), ==, 3);
  g_assert_cmpuint (count_used (2, 0.7F, 1, 0.97F), ==, 1);
  g_assert_cmpuint (count_used (5, 0.7F, 1, 0.9F), ==, 4);
  g_assert_cmpuint (count_used (8, 0.7F, 5, 0.97F), ==, 4);
  g_assert_cmpuint (count_used (N_SHOTS, 0.7F, N_SHOTS, 0.97F), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/enrolment/names", test_names);
  g_test_add_func ("/enrolment/near-duplicates", test_near_duplicates);
  g_test_add_func ("/enrolment/borderline-faces", test_borderline_faces);
  g_test_add_func (
      "/enrolment/someone-else", test_strangers_do_not_vouch_for_each_other);
  return g_test_run ();
}
