#include "solver/screen.h"

#include "base/limits.h"

#include <math.h>

/* Their product, SRCIRLS_MAX_DIM times over, fits in 31 bits. */
#define ATOM_LEVELS 127
#define VECTOR_LEVELS 4095
G_STATIC_ASSERT (SRCIRLS_MAX_DIM <= G_MAXINT32 / (ATOM_LEVELS * VECTOR_LEVELS));

#define MAX_BISECTIONS 16
#define SELECT_BLOCK 128

struct _SrcirlsScreen {
  const SrcirlsKernels *kernels;
  guint count, dim;
  gint8 *bytes;
  gfloat *steps;
};

const SrcirlsScreen *
srcirls_screen_new (const SrcirlsProblem *problem, SrcirlsArena *arena)
{
  SrcirlsScreen *screen = srcirls_arena_new (arena, SrcirlsScreen, 1);
  const gsize dim = problem->dim, stride = srcirls_padded_bytes (dim);
  const gsize rows = problem->count;
  gint16 rounded[SRCIRLS_MAX_DIM];

  *screen = (SrcirlsScreen){
    .kernels = problem->kernels,
    .count = problem->count,
    .dim = dim,
    .bytes = srcirls_arena_new (arena, gint8, rows * stride),
    .steps = srcirls_arena_new (arena, gfloat, rows),
  };
  for (guint j = 0; j < problem->count; j++) {
    gint8 *row = screen->bytes + j * stride;

    screen->steps[j] = problem->kernels->quantise (
        srcirls_problem_atom (problem, j), dim, ATOM_LEVELS, rounded);
    for (gsize i = 0; i < dim; i++)
      row[i] = (gint8) rounded[i];
  }
  return screen;
}

void
srcirls_screen_score (const SrcirlsScreen *screen, const gfloat *vector,
    const guint32 *shortlist, guint length, gfloat *scores)
{
  _Alignas(64) gint16 rounded[SRCIRLS_MAX_DIM];
  const guint dim = screen->dim;
  const gfloat step =
      screen->kernels->quantise (vector, dim, VECTOR_LEVELS, rounded);

  memset (
      rounded + dim, 0, (srcirls_padded_bytes (dim) - dim) * sizeof *rounded);
  if (shortlist != NULL)
    memset (scores, 0, screen->count * sizeof *scores);
  screen->kernels->scan (screen->bytes, screen->steps, shortlist,
      shortlist != NULL ? length : screen->count, dim, rounded, step, scores);
}

/* Counting is vectorised and has no branch, so bisection beats a heap. */
static gfloat
find_bound (
    const SrcirlsScreen *screen, const gfloat *scores, gfloat low, guint wanted)
{
  const SrcirlsKernels *kernels = screen->kernels;
  gfloat high;

  if (kernels->count_above (scores, screen->count, low) <= wanted)
    return low;
  high = kernels->greatest_magnitude (scores, screen->count);
  for (guint i = 0; i < MAX_BISECTIONS; i++) {
    const gfloat middle = (low + high) / 2;
    const guint above = kernels->count_above (scores, screen->count, middle);

    if (above > wanted)
      low = middle;
    else if (above < wanted - wanted / 8)
      high = middle;
    else
      return middle;
  }
  /* Many atoms tie. Those that beat them go first; else any will do. */
  return kernels->count_above (scores, screen->count, high) > 0 ? high : low;
}

guint
srcirls_screen_select (const SrcirlsScreen *screen, const gfloat *scores,
    gfloat least, guint wanted, guint32 *indices)
{
  const gfloat bound = find_bound (screen, scores, least, wanted);
  guint found = 0;

  for (guint first = 0; first < screen->count; first += SELECT_BLOCK) {
    const guint length = MIN (SELECT_BLOCK, screen->count - first);

    if (screen->kernels->count_above (scores + first, length, bound) == 0)
      continue;
    for (guint j = first; j < first + length && found < wanted; j++) {
      indices[found] = j;
      found += fabsf (scores[j]) > bound;
    }
  }
  return found;
}
