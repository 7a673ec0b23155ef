#include "enrolment/likeness.h"

gfloat
srcirls_dot (const gfloat *a, const gfloat *b, guint dim)
{
  /* Separate sums, so that the compiler may keep them in vectors. */
  gfloat sums[16] = { 0 }, sum = 0;
  gsize i = 0;

  for (; i + G_N_ELEMENTS (sums) <= dim; i += G_N_ELEMENTS (sums)) {
    for (gsize lane = 0; lane < G_N_ELEMENTS (sums); lane++)
      sums[lane] += a[i + lane] * b[i + lane];
  }
  for (; i < dim; i++)
    sum += a[i] * b[i];
  for (gsize lane = 0; lane < G_N_ELEMENTS (sums); lane++)
    sum += sums[lane];
  return sum;
}
