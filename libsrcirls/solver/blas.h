/* The project's one door to OpenBLAS: safe from any thread, on any of its
 * builds. Matrices are row-major; a stride is the distance between rows.
 *
 * Loading this code sets OpenBLAS to one thread for the whole process, unless
 * OPENBLAS_NUM_THREADS is set: we run faces in parallel, not products. */
#pragma once

#include <glib.h>

typedef enum {
  SRCIRLS_BLAS_PLAIN,
  SRCIRLS_BLAS_TRANSPOSED,
} SrcirlsBlasOp;

/* y = alpha op(A) x + beta y, where A as stored is @rows x @columns. */
void srcirls_blas_gemv (SrcirlsBlasOp op, guint rows, guint columns,
    gfloat alpha, const gfloat *a, guint stride, const gfloat *x, gfloat beta,
    gfloat *y);

/* C = alpha op(A) op(B) + beta C, where C is m x n and op(A) is m x k. */
void srcirls_blas_gemm (SrcirlsBlasOp op_a, SrcirlsBlasOp op_b, guint m,
    guint n, guint k, gfloat alpha, const gfloat *a, guint stride_a,
    const gfloat *b, guint stride_b, gfloat beta, gfloat *c, guint stride_c);

/* The lower triangle of C = alpha op(A) op(A)' + beta C, where op(A) is
 * n x k. */
void srcirls_blas_syrk (SrcirlsBlasOp op, guint n, guint k, gfloat alpha,
    const gfloat *a, guint stride_a, gfloat beta, gfloat *c, guint stride_c);

/* Replaces the lower triangle of A by L, with L L' = A. Returns FALSE, leaving
 * A spoilt, if it is not positive definite. */
gboolean srcirls_blas_cholesky (guint n, gfloat *a, guint stride);

/* x = inverse (L L') x. */
void srcirls_blas_cholesky_solve (
    guint n, const gfloat *l, guint stride, gfloat *x);

/* Reads the lower triangle of a symmetric A, and replaces the rows of A by its
 * unit eigenvectors, in the rising order of @values. Allocates. Returns FALSE
 * if it does not converge. */
gboolean srcirls_blas_eigen (guint n, gfloat *a, guint stride, gfloat *values);

/* Copies the lower triangle of A to the upper. */
void srcirls_blas_mirror (guint n, gfloat *a, guint stride);

/* In double precision, on rows with no gap between them. */

/* y = op(A) x, where A as stored is @rows x @columns. */
void srcirls_blas_double_gemv (SrcirlsBlasOp op, guint rows, guint columns,
    const gdouble *a, const gdouble *x, gdouble *y);

/* Adds A'A to the lower triangle of C. */
void srcirls_blas_double_add_squares (
    guint rows, guint columns, const gdouble *a, gdouble *c);

/* x = inverse (A) x, from the lower triangle of A, which is spoilt. Returns
 * FALSE if A is not positive definite. */
gboolean srcirls_blas_double_solve (guint n, gdouble *a, gdouble *x);

/* OpenBLAS starts a thread for each further processor, which spins for a tenth
 * of a second. A program calls this first, while nothing else can use them. */
void srcirls_blas_end_threads (void);
