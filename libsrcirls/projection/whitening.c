#include "projection/whitening.h"

#include <string.h>

#include "projection/people.h"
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

/* Takes their person's mean from @faces' rows, and adds it to @total. */
static void
centre_person (gfloat *rows, gsize dim, const GArray *faces, gfloat *total)
{
  g_autofree gfloat *mean = g_new0 (gfloat, dim);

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
  for (gsize i = 0; i < dim; i++)
    total[i] += mean[i];
}

/* Leaves in each row how it differs from its person's mean. */
static void
centre_people (
    gfloat *rows, const guint32 *labels, guint count, gsize dim, gfloat *centre)
{
  g_autoptr (GPtrArray) people = srcirls_faces_by_person (labels, count);

  for (guint i = 0; i < people->len; i++)
    centre_person (rows, dim, people->pdata[i], centre);

  /* One more than the count, so that a lone person is not the centre itself. */
  for (gsize i = 0; i < dim; i++)
    centre[i] /= (gfloat) (people->len + 1);

  /* Enrolled strangers are not one person. */
  for (gsize face = 0; face < count; face++) {
    if (labels[face] == SRCIRLS_LABEL_STRANGER)
      memset (rows + face * dim, 0, dim * sizeof *rows);
  }
}

gfloat *
srcirls_whitening_fit (
    gfloat *rows, const guint32 *labels, guint count, guint dim)
{
  g_autofree gfloat *whitening = g_new0 (gfloat, srcirls_whitening_size (dim));
  g_autofree gfloat *scatter = g_new0 (gfloat, (gsize) dim * dim);

  centre_people (rows, labels, count, dim, whitening);
  srcirls_blas_syrk (
      SRCIRLS_BLAS_TRANSPOSED, dim, count, 1, rows, dim, 1, scatter, dim);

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

void
srcirls_whitening_apply (
    const gfloat *restrict whitening, guint dim, gfloat *restrict vector)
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
