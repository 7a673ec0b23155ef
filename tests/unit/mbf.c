/* Our layers give what OpenVINO gives for graphs/mbf.xml. */
#include "model/mbf.h"

#include <math.h>

#include "base/processors.h"
#include "model/catalog.h"
#include "model/runtime.h"
#include "solver/kernels.h"
#include "tests/unit/visitors.h"

#define SIDE 112
#define DIM 512
#define N_FACES 12

/* Rounding to 8 bits in every layer makes any difference grow. OpenVINO's own
 * results with two kinds of instructions are about as far apart. */
#define LEAST_COSINE 0.98

static const SrcirlsMbf *
open_mbf (gchar **path, glob_t *photos)
{
  if (!g_getenv ("SRCIRLS_MODEL_DIR") || srcirls_vector_lanes () < 8) {
    g_test_skip ("needs OpenVINO, the models and AVX2");
    return NULL;
  }
  if (!find_lfw ("probe", photos))
    return NULL;
  *path = srcirls_model_find (SRCIRLS_MODEL_FILE_MBF, NULL);

  const SrcirlsMbf *mbf = srcirls_mbf_get (*path);

  g_assert_nonnull (mbf);
  return mbf;
}

static SrcirlsImage *
cut_out_face (const glob_t *photos, gsize number)
{
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (
      photos->gl_pathv[number * photos->gl_pathc / N_FACES], NULL);
  SrcirlsImage *face = srcirls_image_new (SIDE, SIDE);

  srcirls_luma_sample_box (
      &photo->luma, (SrcirlsBox){ 60, 60, 130, 130 }, face);
  return face;
}

static void
test_same_as_openvino (void)
{
  g_autofree gchar *path = NULL;
  glob_t photos;
  const SrcirlsMbf *mbf = open_mbf (&path, &photos);

  if (!mbf)
    return;

  g_autoptr (SrcirlsSession) session = srcirls_session_new (
      &(SrcirlsNetworkSpec){ path, NULL, NULL, SIDE, SIDE, -1, 1, "mbf" },
      NULL);

  for (gsize i = 0; i < N_FACES; i++) {
    g_autoptr (SrcirlsImage) face = cut_out_face (&photos, i);
    gfloat ours[DIM], widest[DIM];

    srcirls_mbf_run (mbf, 8, face, ours);
    srcirls_mbf_run (mbf, srcirls_vector_lanes (), face, widest);
    g_assert_cmpmem (ours, sizeof ours, widest, sizeof widest);
    g_assert_true (srcirls_session_run (session, face, NULL));

    const gfloat *theirs = srcirls_session_output (session, NULL, DIM, NULL);
    gfloat our_length = sqrtf (srcirls_dot (ours, ours, DIM));
    gfloat their_length = sqrtf (srcirls_dot (theirs, theirs, DIM));
    gfloat cosine = srcirls_dot (ours, theirs, DIM) / our_length / their_length;

    g_test_message ("cosine %.4f, lengths %.2f and %.2f", (gdouble) cosine,
        (gdouble) our_length, (gdouble) their_length);
    g_assert_cmpfloat (cosine, >, LEAST_COSINE);
    g_assert_cmpfloat_with_epsilon (our_length / their_length, 1, 0.05);
  }
  globfree (&photos);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mbf/same-as-openvino", test_same_as_openvino);
  return g_test_run ();
}
