/* The portable kernels, which compile to SSE2 or NEON, and the choice of set.
 */
#include <math.h>

#include "base/processors.h"

#define KERNELS srcirls_kernels_portable
#define LANES 4
#define TARGET
#include "solver/kernels-template.h"

const SrcirlsKernels *const *
srcirls_kernels_available (void)
{
#ifdef __x86_64__
  static const SrcirlsKernels *const sets[] = { &srcirls_kernels_avx512,
    &srcirls_kernels_avx2, &srcirls_kernels_portable, NULL };

  if (srcirls_vector_lanes () < 16)
    return sets + (srcirls_vector_lanes () == 8 ? 1 : 2);
#else
  static const SrcirlsKernels *const sets[] = { &srcirls_kernels_portable,
    NULL };
#endif
  return sets;
}

gfloat
srcirls_dot (const gfloat *a, const gfloat *b, guint dim)
{
  return srcirls_kernels_available ()[0]->dot (a, b, dim);
}

gboolean
srcirls_scale_to_unit (gfloat *vector, guint length)
{
  gdouble squares = 0;

  for (guint i = 0; i < length; i++)
    squares += (gdouble) vector[i] * vector[i];
  if (!isnormal (squares))
    return FALSE;

  gdouble scale = 1 / sqrt (squares);
  for (guint i = 0; i < length; i++)
    vector[i] = (gfloat) (vector[i] * scale);
  return TRUE;
}
