/* Our layers give what OpenVINO gives for the same file. */
#include "model/yunet.h"

#include <math.h>

#include "base/processors.h"
#include "model/catalog.h"
#include "model/runtime.h"

#define TOLERANCE 1e-4

/* Patches of several sizes, so that every grid has something to see. */
static SrcirlsImage *
make_picture (gint width, gint height)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (width);
  SrcirlsImage *picture = srcirls_image_new (width, height);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      picture->pixels[y * width + x] = (guint8) (g_rand_int (random) % 64 +
          x / 7 * (y / 5) * 29 % 96 + (x / 23 + y / 31) * 41 % 96);
  return picture;
}

static const gfloat *
expected (SrcirlsSession *session, const SrcirlsImage *picture,
    const SrcirlsYunetCell *cell, const gchar *head, gsize n_values)
{
  g_autofree gchar *name = g_strdup_printf ("%s_%d", head, cell->side);
  gsize columns = picture->width / cell->side;
  const gfloat *values = srcirls_session_output (
      session, name, columns * (picture->height / cell->side) * n_values, NULL);

  g_assert_nonnull (values);
  return values + (cell->row * columns + cell->column) * n_values;
}

static void
check_cell (SrcirlsSession *session, const SrcirlsImage *picture,
    const SrcirlsYunetCell *cell)
{
  const gfloat *box = expected (session, picture, cell, "bbox", 4);
  const gfloat *marks = expected (session, picture, cell, "kps", 10);

  g_assert_cmpfloat_with_epsilon (cell->confidence * cell->confidence,
      *expected (session, picture, cell, "cls", 1) *
          *expected (session, picture, cell, "obj", 1),
      TOLERANCE);
  g_assert_cmpfloat_with_epsilon (cell->centre.x, box[0], TOLERANCE);
  g_assert_cmpfloat_with_epsilon (cell->centre.y, box[1], TOLERANCE);
  g_assert_cmpfloat_with_epsilon (cell->log_width, box[2], TOLERANCE);
  g_assert_cmpfloat_with_epsilon (cell->log_height, box[3], TOLERANCE);
  for (gsize i = 0; i < SRCIRLS_N_LANDMARKS; i++) {
    SrcirlsPoint mark = cell->landmarks[i];

    g_assert_cmpfloat_with_epsilon (mark.x, marks[2 * i], TOLERANCE);
    g_assert_cmpfloat_with_epsilon (mark.y, marks[2 * i + 1], TOLERANCE);
  }
}

static void
check_size (const gchar *path, gint width, gint height)
{
  g_autoptr (SrcirlsImage) picture = make_picture (width, height);
  g_autoptr (SrcirlsSession) session = srcirls_session_new (
      &(SrcirlsNetworkSpec){ path, NULL, NULL, width, height, 0, 255, NULL },
      NULL);

  g_assert_true (srcirls_session_run (session, picture, NULL));
  for (guint lanes = 4; lanes <= srcirls_vector_lanes (); lanes *= 2) {
    g_autoptr (SrcirlsYunet) yunet = srcirls_yunet_load (path, lanes, NULL);
    g_autoptr (GArray) all = srcirls_yunet_run (yunet, picture, 0);
    const SrcirlsYunetCell *cells = (SrcirlsYunetCell *) all->data;
    gfloat least = cells[all->len / 2].confidence;
    g_autoptr (GArray) some = srcirls_yunet_run (yunet, picture, least);
    guint n_above = 0;

    g_assert_cmpuint (all->len, ==, width * height / 1024 * (16 + 4 + 1));
    for (guint i = 0; i < all->len; i++) {
      check_cell (session, picture, &cells[i]);
      n_above += cells[i].confidence >= least;
    }
    g_assert_cmpuint (some->len, ==, n_above);
  }
}

static void
test_same_as_openvino (void)
{
  if (!g_getenv ("SRCIRLS_MODEL_DIR")) {
    g_test_skip ("needs OpenVINO and the models");
    return;
  }

  g_autofree gchar *path =
      srcirls_model_find (SRCIRLS_MODEL_FILE_DETECTOR, NULL);

  check_size (path, 32, 64);
  check_size (path, 96, 96);
  check_size (path, 224, 160);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* This keeps OpenVINO from bfloat16, and leaves us every width of vector. */
  srcirls_vector_lanes ();
  g_setenv ("ONEDNN_MAX_CPU_ISA", "AVX2", TRUE);
  g_test_add_func ("/yunet/same-as-openvino", test_same_as_openvino);
  return g_test_run ();
}
