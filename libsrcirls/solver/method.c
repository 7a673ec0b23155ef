#include "solver/method.h"

#include "solver/blas.h"

#define CACHE_LINE 64

/* A Gram matrix is small if it takes at most 16 MB, and at most four times the
 * memory of the atoms. */
#define SMALL_GRAM_ATOMS 2048
#define SMALL_GRAM_RATIO 4

gpointer
srcirls_arena_alloc (SrcirlsArena *arena, gsize count, gsize size)
{
  /* Not g_aligned_alloc0 (), which would touch pages that may never be used. */
  guint8 *block = g_malloc0_n (count + CACHE_LINE / size + 1, size);

  g_ptr_array_add (arena, block);
  return block + (-(guintptr) block % CACHE_LINE);
}

const gfloat *
srcirls_problem_gram (const SrcirlsProblem *problem, SrcirlsArena *arena)
{
  const gsize count = problem->count;
  gfloat *gram = srcirls_arena_new (arena, gfloat, count * count);

  srcirls_blas_syrk (SRCIRLS_BLAS_PLAIN, count, problem->dim, 1, problem->atoms,
      problem->dim, 0, gram, count);
  srcirls_blas_mirror (count, gram, count);
  return gram;
}

const gfloat *
srcirls_problem_small_gram (const SrcirlsProblem *problem, SrcirlsArena *arena)
{
  return problem->count <=
          MIN (SMALL_GRAM_ATOMS, SMALL_GRAM_RATIO * problem->dim)
      ? srcirls_problem_gram (problem, arena)
      : NULL;
}
