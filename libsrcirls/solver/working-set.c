/* IRLS on a working set: the atoms that the residual most correlates with. */
#include "solver/blas.h"
#include "solver/method.h"

#include <math.h>

#define CAPACITY 192
#define INTAKE 48
#define PASSES 6
#define ROUNDS 8

typedef struct {
  guint size;
  guint32 index[CAPACITY];
  gfloat x[CAPACITY], target[CAPACITY];
  gfloat gram[CAPACITY * CAPACITY], system[CAPACITY * CAPACITY];
  gfloat *atoms, *residual, *scores;
} State;

static gpointer
new_state (
    const SrcirlsProblem *problem, gconstpointer shared, SrcirlsArena *arena)
{
  State *state = srcirls_arena_new (arena, State, 1);

  state->atoms =
      srcirls_arena_new (arena, gfloat, (gsize) CAPACITY * problem->dim);
  state->residual = srcirls_arena_new (arena, gfloat, problem->dim);
  state->scores = srcirls_arena_new (arena, gfloat, problem->count);
  return state;
}

static void
renew_set (const SrcirlsProblem *problem, State *state)
{
  guint size = 0;

  for (guint i = 0; i < state->size; i++) {
    if (fabsf (state->x[i]) > 1e-3f) {
      state->scores[state->index[i]] = 0;
      state->index[size] = state->index[i];
      state->x[size++] = state->x[i];
    }
  }
  for (guint taken = 0; taken < INTAKE && size < CAPACITY; taken++) {
    guint best = 0;

    for (guint j = 1; j < problem->count; j++)
      if (fabsf (state->scores[j]) > fabsf (state->scores[best]))
        best = j;
    if (fabsf (state->scores[best]) <= problem->params.lambda)
      break;
    state->scores[best] = 0;
    state->index[size] = best;
    state->x[size++] = 0.05f;
  }
  state->size = size;
}

static gboolean
solve (const SrcirlsProblem *problem, gpointer data, const gfloat *y,
    SrcirlsCode *code, GError **error)
{
  const guint dim = problem->dim;
  State *state = data;

  state->size = 0;
  memcpy (state->residual, y, dim * sizeof (gfloat));
  for (guint pass = 0; pass < PASSES; pass++) {
    srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, problem->count, dim, 1,
        problem->atoms, dim, state->residual, 0, state->scores);
    renew_set (problem, state);
    for (guint i = 0; i < state->size; i++)
      memcpy (state->atoms + (gsize) i * dim,
          srcirls_problem_atom (problem, state->index[i]),
          dim * sizeof (gfloat));
    srcirls_blas_syrk (SRCIRLS_BLAS_PLAIN, state->size, dim, 1, state->atoms,
        dim, 0, state->gram, CAPACITY);
    srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, state->size, dim, 1, state->atoms,
        dim, y, 0, state->target);
    for (guint round = 0; round < ROUNDS; round++) {
      memcpy (
          state->system, state->gram, sizeof (gfloat) * state->size * CAPACITY);
      for (guint i = 0; i < state->size; i++)
        state->system[i * CAPACITY + i] += problem->params.lambda *
            powf (fabsf (state->x[i]) + 1e-6f, problem->params.tau - 2);
      if (!srcirls_blas_cholesky (state->size, state->system, CAPACITY))
        break;
      memcpy (state->x, state->target, sizeof state->x);
      srcirls_blas_cholesky_solve (
          state->size, state->system, CAPACITY, state->x);
    }
    memcpy (state->residual, y, dim * sizeof (gfloat));
    srcirls_blas_gemv (SRCIRLS_BLAS_TRANSPOSED, state->size, dim, -1,
        state->atoms, dim, state->x, 1, state->residual);
  }
  for (guint i = 0; i < state->size; i++)
    srcirls_code_append (code, state->index[i], state->x[i]);
  return TRUE;
}

const SrcirlsMethod srcirls_method_working_set = {
  .new_state = new_state,
  .solve = solve,
};
