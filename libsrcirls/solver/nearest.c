/* The nearest neighbour, as a code of one atom. */
#include "solver/method.h"

static gboolean
solve (const SrcirlsProblem *problem, gpointer state, const gfloat *y,
    SrcirlsCode *code, GError **error)
{
  gfloat greatest = 0;
  guint nearest = 0;

  for (guint j = 0; j < problem->count; j++) {
    if (code->correlations[j] > greatest) {
      greatest = code->correlations[j];
      nearest = j;
    }
  }
  srcirls_code_append (code, nearest, greatest);
  return TRUE;
}

const SrcirlsMethod srcirls_method_nearest = { .solve = solve };
