/* The wrappers' conventions: rows, the lower triangle, and one thread. */
#include <cblas.h>

#include "solver-samples.h"
#include "solver/blas.h"

#define N 21
#define K 30

static gfloat *
draw_gram (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree gfloat *rows = draw_rows (rand, N, K, 1, 0);
  gfloat *gram = g_new0 (gfloat, N * N), product[N * N];

  srcirls_blas_syrk (SRCIRLS_BLAS_PLAIN, N, K, 1, rows, K, 0, gram, N);
  srcirls_blas_mirror (N, gram, N);
  srcirls_blas_gemm (SRCIRLS_BLAS_PLAIN, SRCIRLS_BLAS_TRANSPOSED, N, N, K, 1,
      rows, K, rows, K, 0, product, N);
  for (gsize i = 0; i < N * N; i++) {
    g_assert_cmpfloat_with_epsilon (
        gram[i], plain_dot (rows + i / N * K, rows + i % N * K, K), 1e-6);
    g_assert_cmpfloat_with_epsilon (gram[i], product[i], 1e-6);
  }
  return gram;
}

static void
test_cholesky (void)
{
  g_autofree gfloat *gram = draw_gram (), *factor = draw_gram ();
  gfloat x[N], indefinite[] = { 1, 0, 2, 1 };

  memcpy (x, gram, sizeof x);

  g_assert_true (srcirls_blas_cholesky (N, factor, N));
  srcirls_blas_cholesky_solve (N, factor, N, x);
  for (guint i = 0; i < N; i++)
    g_assert_cmpfloat_with_epsilon (x[i], i == 0, 1e-4);
  g_assert_false (srcirls_blas_cholesky (2, indefinite, 2));
}

static void
test_eigen (void)
{
  g_autofree gfloat *gram = draw_gram (), *vectors = draw_gram ();
  gfloat values[N], image[N];

  g_assert_true (srcirls_blas_eigen (N, vectors, N, values));
  for (gsize j = 0; j < N; j++) {
    const gfloat *vector = vectors + j * N;

    g_assert_cmpfloat (values[j], >, j > 0 ? values[j - 1] : 0);
    g_assert_cmpfloat_with_epsilon (plain_dot (vector, vector, N), 1, 1e-5);
    srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, N, N, 1, gram, N, vector, 0, image);
    for (guint i = 0; i < N; i++)
      g_assert_cmpfloat_with_epsilon (image[i], values[j] * vector[i], 1e-5);
  }
}

static void
test_one_thread (void)
{
  if (!g_test_subprocess ()) {
    g_unsetenv ("OPENBLAS_NUM_THREADS");
    g_test_trap_subprocess (NULL, 0, 0);
    g_test_trap_assert_passed ();
    return;
  }
  g_assert_cmpint (openblas_get_num_threads (), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/blas/cholesky", test_cholesky);
  g_test_add_func ("/blas/eigen", test_eigen);
  g_test_add_func ("/blas/one-thread", test_one_thread);
  return g_test_run ();
}
