#include "enrolment/likeness.h"

#include "solver/kernels.h"

gfloat
srcirls_dot (const gfloat *a, const gfloat *b, guint dim)
{
  return srcirls_kernels_available ()[0]->dot (a, b, dim);
}
