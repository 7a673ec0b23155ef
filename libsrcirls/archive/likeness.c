#include "archive/likeness.h"

#include <math.h>

static gfloat
dot (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return srcirls_dot (a->sum, b->sum, SRCIRLS_EMBEDDING_DIM);
}

static gfloat
inverse_length (const SrcirlsLikeness *likeness)
{
  gfloat squares = dot (likeness, likeness);

  return squares > 0 ? 1 / sqrtf (squares) : 0;
}

void
srcirls_likeness_add (
    SrcirlsLikeness *likeness, const gfloat *feature, gfloat weight)
{
  for (guint i = 0; i < SRCIRLS_EMBEDDING_DIM; i++)
    likeness->sum[i] += weight * feature[i];
}

SrcirlsLikeness
srcirls_likeness_unit (const SrcirlsLikeness *likeness)
{
  SrcirlsLikeness unit = { 0 };

  srcirls_likeness_add (&unit, likeness->sum, inverse_length (likeness));
  return unit;
}

gfloat
srcirls_likeness_cosine (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return dot (a, b) * inverse_length (a) * inverse_length (b);
}

gdouble
srcirls_likeness_chance (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  /* Strangers' cosines are close to normal, with a mean of 0.07. */
  return 0.5 * erfc ((srcirls_likeness_cosine (a, b) - 0.07) / 0.125 / G_SQRT2);
}
