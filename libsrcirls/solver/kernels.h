/* The inner loops of the working-set solver. Its matrices are too small, and
 * too scattered, for BLAS to run near the processor's speed. */
#pragma once

#include <glib.h>

/* Lengths that fill whole cache lines: of floats, and of bytes. */
static inline guint
srcirls_padded (guint length)
{
  return (length + 15) & ~15U;
}

static inline guint
srcirls_padded_bytes (guint length)
{
  return (length + 63) & ~63U;
}

/* (G + diag (weights)) x = b, where G is symmetric and has no negative
 * eigenvalue, and each weight is above 0. Every array starts on a cache line;
 * each vector has @stride values, and each matrix @stride rows of as many. */
typedef struct {
  guint size;
  guint stride; /* padded, and above size */
  gfloat *gram; /* the upper triangle of G, and b as column number size */
  gfloat *weights;
  gfloat *x;
  /* Scratch: U, with U'U = G + diag (weights), and 1 / its diagonal. */
  gfloat *factor, *inverse_pivots;
} SrcirlsWeightedSystem;

typedef struct {
  const gchar *name;

  gfloat (*dot) (const gfloat *a, const gfloat *b, guint length);
  /* y += alpha x */
  void (*axpy) (gfloat alpha, const gfloat *x, gfloat *y, guint length);

  /* out[i * stride + j] = left[i] . right[j]. */
  void (*products) (const gfloat *const *left, guint n_left,
      const gfloat *const *right, guint n_right, guint length, gfloat *out,
      guint stride);
  /* out -= the sum of x[i] rows[i]. */
  void (*subtract) (const gfloat *const *rows, const gfloat *x, guint count,
      guint length, gfloat *out);
  /* By Cholesky's method. */
  void (*solve) (const SrcirlsWeightedSystem *system);

  /* Rounds to the steps from -@levels to @levels, and returns one step. */
  gfloat (*quantise) (
      const gfloat *values, guint length, gint levels, gint16 *out);
  /* out[i] = step * steps[i] * (row i . vector), for the @count rows in
   * @indices, or the first @count if that is NULL. Rows and @vector are padded
   * with zeros to srcirls_padded_bytes (@length) values. */
  void (*scan) (const gint8 *rows, const gfloat *steps, const guint32 *indices,
      guint count, guint length, const gint16 *vector, gfloat step,
      gfloat *out);

  gfloat (*greatest_magnitude) (const gfloat *values, guint count);
  /* Counts the magnitudes above @bound. */
  guint (*count_above) (const gfloat *values, guint count, gfloat bound);
} SrcirlsKernels;

/* The sets that this processor can run, the fastest first, ending in NULL. */
const SrcirlsKernels *const *srcirls_kernels_available (void);

extern const SrcirlsKernels srcirls_kernels_portable;
extern const SrcirlsKernels srcirls_kernels_avx2;
extern const SrcirlsKernels srcirls_kernels_avx512;

/* By the fastest set. For vectors of unit length, their cosine. */
gfloat srcirls_dot (const gfloat *a, const gfloat *b, guint dim);

/* Fails, and changes nothing, if @vector has no direction. */
gboolean srcirls_scale_to_unit (gfloat *vector, guint length);
