/* What solver.c asks of each method. Private to this folder. */
#pragma once

#include "solver/kernels.h"
#include "solver/solver.h"

/* With at least one atom, and the defaults filled in. */
typedef struct {
  const gfloat *atoms;
  guint count, dim;
  SrcirlsSolverParams params;
  /* Whether the caller chose lambda, and so wants the optimum for it. If not,
   * IRLS stops as soon as the answer classifies well. */
  gboolean thorough;
  gfloat tolerance; /* of the working set, on a correlation */
  const SrcirlsKernels *kernels;
} SrcirlsProblem;

/* Zeroed blocks on cache-line boundaries, all freed with their arena. */
typedef GPtrArray SrcirlsArena;

gpointer srcirls_arena_alloc (SrcirlsArena *arena, gsize count, gsize size);
#define srcirls_arena_new(arena, type, count) \
  ((type *) srcirls_arena_alloc (arena, count, sizeof (type)))

typedef struct {
  /* Optional: what all solves share. */
  gconstpointer (*prepare) (const SrcirlsProblem *problem, SrcirlsArena *arena);
  /* Optional: what one thread needs in order to solve. */
  gpointer (*new_state) (
      const SrcirlsProblem *problem, gconstpointer shared, SrcirlsArena *arena);
  /* @y is finite and not zero. @code arrives empty, with room for every atom,
   * and with its correlations filled unless the method has its own. */
  gboolean (*solve) (const SrcirlsProblem *problem, gpointer state,
      const gfloat *y, SrcirlsCode *code, GError **error);
  gboolean has_own_correlations;
} SrcirlsMethod;

extern const SrcirlsMethod srcirls_method_working_set;
extern const SrcirlsMethod srcirls_method_dense;
extern const SrcirlsMethod srcirls_method_gpsr;
extern const SrcirlsMethod srcirls_method_barrier;
extern const SrcirlsMethod srcirls_method_nearest;

static inline const gfloat *
srcirls_problem_atom (const SrcirlsProblem *problem, guint index)
{
  return problem->atoms + (gsize) index * problem->dim;
}

/* A'A, both triangles. */
const gfloat *srcirls_problem_gram (
    const SrcirlsProblem *problem, SrcirlsArena *arena);

/* The same, or NULL if it would be large. */
const gfloat *srcirls_problem_small_gram (
    const SrcirlsProblem *problem, SrcirlsArena *arena);

/* Passes over a @value of zero. */
static inline void
srcirls_code_append (SrcirlsCode *code, guint index, gfloat value)
{
  if (value != 0)
    code->coefficients[code->count++] = (SrcirlsCoefficient){ index, value };
}
