#include "projection/unit.h"

#include <math.h>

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
