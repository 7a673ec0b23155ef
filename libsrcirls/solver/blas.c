#include "solver/blas.h"

#include <cblas.h>

/* Debian's OpenBLAS has no LAPACKE. Fortran is column-major, so our lower
 * triangle is its upper one, and each string has a hidden length. */
void spotrf_ (const gchar *uplo, const blasint *n, gfloat *a,
    const blasint *lda, blasint *info, gsize uplo_length);
void dposv_ (const gchar *uplo, const blasint *n, const blasint *nrhs,
    gdouble *a, const blasint *lda, gdouble *b, const blasint *ldb,
    blasint *info, gsize uplo_length);
void ssyevd_ (const gchar *jobz, const gchar *uplo, const blasint *n, gfloat *a,
    const blasint *lda, gfloat *w, gfloat *work, const blasint *lwork,
    blasint *iwork, const blasint *liwork, blasint *info, gsize jobz_length,
    gsize uplo_length);

/* The serial build gives wrong results when two threads call it at once. */
static gboolean needs_lock;
static GMutex lock;

/* Idle workers spin, so at video rates they would never rest. */
__attribute__ ((constructor)) static void
set_up_openblas (void)
{
  needs_lock = openblas_get_parallel () == OPENBLAS_SEQUENTIAL;
  if (g_getenv ("OPENBLAS_NUM_THREADS") == NULL)
    openblas_set_num_threads (1);
}

/* OpenBLAS calls this before a fork, and starts the threads again if it needs
 * them. Its serial build has neither. */
gint blas_thread_shutdown_ (void) __attribute__ ((weak));

void
srcirls_blas_end_threads (void)
{
  if (blas_thread_shutdown_ && openblas_get_num_threads () == 1)
    blas_thread_shutdown_ ();
}

static void
enter (void)
{
  if (needs_lock)
    g_mutex_lock (&lock);
}

static void
leave (void)
{
  if (needs_lock)
    g_mutex_unlock (&lock);
}

static enum CBLAS_TRANSPOSE
cblas_op (SrcirlsBlasOp op)
{
  return op == SRCIRLS_BLAS_PLAIN ? CblasNoTrans : CblasTrans;
}

void
srcirls_blas_gemv (SrcirlsBlasOp op, guint rows, guint columns, gfloat alpha,
    const gfloat *a, guint stride, const gfloat *x, gfloat beta, gfloat *y)
{
  enter ();
  cblas_sgemv (CblasRowMajor, cblas_op (op), (blasint) rows, (blasint) columns,
      alpha, a, (blasint) stride, x, 1, beta, y, 1);
  leave ();
}

void
srcirls_blas_gemm (SrcirlsBlasOp op_a, SrcirlsBlasOp op_b, guint m, guint n,
    guint k, gfloat alpha, const gfloat *a, guint stride_a, const gfloat *b,
    guint stride_b, gfloat beta, gfloat *c, guint stride_c)
{
  enter ();
  cblas_sgemm (CblasRowMajor, cblas_op (op_a), cblas_op (op_b), (blasint) m,
      (blasint) n, (blasint) k, alpha, a, (blasint) stride_a, b,
      (blasint) stride_b, beta, c, (blasint) stride_c);
  leave ();
}

void
srcirls_blas_syrk (SrcirlsBlasOp op, guint n, guint k, gfloat alpha,
    const gfloat *a, guint stride_a, gfloat beta, gfloat *c, guint stride_c)
{
  enter ();
  cblas_ssyrk (CblasRowMajor, CblasLower, cblas_op (op), (blasint) n,
      (blasint) k, alpha, a, (blasint) stride_a, beta, c, (blasint) stride_c);
  leave ();
}

gboolean
srcirls_blas_cholesky (guint n, gfloat *a, guint stride)
{
  const blasint order = (blasint) n, lda = (blasint) stride;
  blasint info = 0;

  enter ();
  spotrf_ ("U", &order, a, &lda, &info, 1);
  leave ();
  return info == 0;
}

void
srcirls_blas_cholesky_solve (guint n, const gfloat *l, guint stride, gfloat *x)
{
  enter ();
  cblas_strsv (CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit,
      (blasint) n, l, (blasint) stride, x, 1);
  cblas_strsv (CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, (blasint) n,
      l, (blasint) stride, x, 1);
  leave ();
}

gboolean
srcirls_blas_eigen (guint n, gfloat *a, guint stride, gfloat *values)
{
  const blasint order = (blasint) n, lda = (blasint) stride;
  /* LAPACK's least sizes, and room for its blocked reduction. */
  const blasint work_size = 1 + (6 + 64) * order + 2 * order * order;
  const blasint index_size = 3 + 5 * order;
  g_autofree gfloat *work = g_new (gfloat, work_size);
  g_autofree blasint *indices = g_new (blasint, index_size);
  blasint info = 0;

  enter ();
  ssyevd_ ("V", "U", &order, a, &lda, values, work, &work_size, indices,
      &index_size, &info, 1, 1);
  leave ();
  return info == 0;
}

void
srcirls_blas_mirror (guint n, gfloat *a, guint stride)
{
  /* In bands, so that each cache line is written whole. */
  const gsize band = 16;

  for (gsize top = 0; top < n; top += band) {
    const gsize bottom = MIN (top + band, n);

    for (gsize j = 0; j < bottom; j++)
      for (gsize i = MAX (top, j + 1); i < bottom; i++)
        a[j * stride + i] = a[i * stride + j];
  }
}

void
srcirls_blas_double_gemv (SrcirlsBlasOp op, guint rows, guint columns,
    const gdouble *a, const gdouble *x, gdouble *y)
{
  enter ();
  cblas_dgemv (CblasRowMajor, cblas_op (op), (blasint) rows, (blasint) columns,
      1, a, (blasint) columns, x, 1, 0, y, 1);
  leave ();
}

void
srcirls_blas_double_add_squares (
    guint rows, guint columns, const gdouble *a, gdouble *c)
{
  enter ();
  cblas_dsyrk (CblasRowMajor, CblasLower, CblasTrans, (blasint) columns,
      (blasint) rows, 1, a, (blasint) columns, 1, c, (blasint) columns);
  leave ();
}

gboolean
srcirls_blas_double_solve (guint n, gdouble *a, gdouble *x)
{
  const blasint order = (blasint) n, one = 1;
  blasint info = 0;

  enter ();
  dposv_ ("U", &order, &one, a, &order, x, &order, &info, 1);
  leave ();
  return info == 0;
}
