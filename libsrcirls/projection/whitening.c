#include "projection/whitening.h"

#include <string.h>

#include "base/vectorised.h"
#include "projection/by-person.h"
#include "projection/projection.h"
#include "solver/blas.h"

/* This share of the mean variance is added in every direction, for the ways of
 * varying that the enrolled pictures happen not to show. */
#define SHRINKAGE 0.3F

gsize
srcirls_whitening_size (guint dim)
{
  return dim + (gsize) dim * (dim + 1) / 2;
}

/* Adds the mean of @faces' rows to @mean, and takes it from them. */
static void
centre_person (gfloat *rows, gsize dim, const GArray *faces, gfloat *mean)
{
  for (guint k = 0; k < faces->len; k++) {
    const gfloat *row = rows + g_array_index (faces, guint, k) * dim;

    for (gsize i = 0; i < dim; i++)
      mean[i] += row[i] / (gfloat) faces->len;
  }
  for (guint k = 0; k < faces->len; k++) {
    gfloat *row = rows + g_array_index (faces, guint, k) * dim;

    for (gsize i = 0; i < dim; i++)
      row[i] -= mean[i];
  }
}

/* Adds to @centre, and to the lower triangle of @scatter. */
static void
measure_people (gfloat *rows, const guint32 *labels, guint count, gsize dim,
    const guint *mirror, gfloat *centre, gfloat *scatter)
{
  g_autoptr (GPtrArray) people = srcirls_faces_by_person (labels, count);
  g_autofree gfloat *asymmetries = g_new (gfloat, people->len * dim);

  for (gsize person = 0; person < people->len; person++) {
    g_autofree gfloat *mean = g_new0 (gfloat, dim);

    centre_person (rows, dim, people->pdata[person], mean);
    for (gsize i = 0; i < dim; i++) {
      /* One more than the count, so that a lone person is not the centre. */
      centre[i] += mean[i] / (gfloat) (people->len + 1);
      asymmetries[person * dim + i] = (mean[i] - mean[mirror[i]]) / 2;
    }
  }

  /* Enrolled strangers are not one person. */
  for (gsize face = 0; face < count; face++) {
    if (labels[face] == SRCIRLS_LABEL_STRANGER)
      memset (rows + face * dim, 0, dim * sizeof *rows);
  }
  srcirls_blas_syrk (
      SRCIRLS_BLAS_TRANSPOSED, dim, count, 1, rows, dim, 1, scatter, dim);
  srcirls_blas_syrk (SRCIRLS_BLAS_TRANSPOSED, dim, people->len, 1, asymmetries,
      dim, 1, scatter, dim);
}

gfloat *
srcirls_whitening_fit (gfloat *rows, const guint32 *labels, guint count,
    guint dim, const guint *mirror)
{
  g_autofree gfloat *whitening = g_new0 (gfloat, srcirls_whitening_size (dim));
  g_autofree gfloat *scatter = g_new0 (gfloat, (gsize) dim * dim);

  measure_people (rows, labels, count, dim, mirror, whitening, scatter);

  /* The start keeps rounding errors from counting as variation. */
  gfloat trace = 0.01F;
  for (gsize i = 0; i < dim; i++)
    trace += scatter[i * dim + i];
  for (gsize i = 0; i < dim; i++)
    scatter[i * dim + i] += SHRINKAGE * trace / (gfloat) dim;
  if (!srcirls_blas_cholesky (dim, scatter, dim))
    return NULL;

  gfloat *packed = whitening + dim;
  for (gsize column = 0; column < dim; column++) {
    for (gsize row = column; row < dim; row++)
      *packed++ = scatter[row * dim + column];
  }
  return g_steal_pointer (&whitening);
}

SRCIRLS_VECTORISED static void
whiten (const gfloat *restrict whitening, guint dim, gfloat *restrict vector)
{
  for (gsize i = 0; i < dim; i++)
    vector[i] -= whitening[i];

  /* Forward substitution. */
  const gfloat *column = whitening + dim;
  for (gsize j = 0; j < dim; j++) {
    gfloat solved = vector[j] /= column[0];

    for (gsize i = 1; i < dim - j; i++)
      vector[j + i] -= solved * column[i];
    column += dim - j;
  }
}

void
srcirls_whitening_apply (const gfloat *whitening, guint dim, gfloat *vector)
{
  whiten (whitening, dim, vector);
}
