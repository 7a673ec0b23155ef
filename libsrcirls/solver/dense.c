/* IRLS on all the atoms, as Daubechies, DeVore, Fornasier and Güntürk give it,
 * with lambda for the noise. Each round solves the smaller of
 *
 *   (A D A' + lambda I) z = y, with x = D A' z
 *   (A'A + lambda inverse (D)) x = A'y
 *
 * by Cholesky's method or, as Liang proposes, by Gauss-Seidel sweeps. */
#include "base/error.h"
#include "solver/blas.h"
#include "solver/gauss-seidel.h"

#include <math.h>

#define BLOCK_ATOMS 256
#define MIN_ROUNDS 10
#define MAX_ROUNDS 500
#define LEAST_SMOOTHING 1e-6F

/* What all solves share. */
typedef struct {
  const gfloat *gram; /* for the second system; NULL for the first */
  /* For the first: with B the @basis, or I if that is NULL, it is solved as
   * (B A D A' B' + lambda B B') z = B y. */
  const gfloat *basis;
  const gfloat *atoms; /* of B A */
  const gfloat *ridge; /* the diagonal of B B', which has nothing else */
} System;

typedef struct {
  const SrcirlsProblem *problem;
  const System *system;
  guint order;
  gfloat *matrix, *unknowns, *right;
  gfloat *block;
  SrcirlsGaussSeidel *sweeps;
  gfloat *x, *previous, *scales; /* by atom; scales is D's diagonal */
} State;

/* Faces vary far more along some axes than others, so that sweeps crawl. In the
 * basis that makes the first round's matrix I, a few serve for every round. */
static void
whiten (const SrcirlsProblem *problem, System *system, gfloat *ridge,
    SrcirlsArena *arena)
{
  const gsize dim = problem->dim, count = problem->count;
  gfloat *basis = srcirls_arena_new (arena, gfloat, dim * dim);
  gfloat *atoms = srcirls_arena_new (arena, gfloat, count * dim);
  g_autofree gfloat *variances = g_new (gfloat, dim);

  srcirls_blas_syrk (SRCIRLS_BLAS_TRANSPOSED, dim, count, 1, problem->atoms,
      dim, 0, basis, dim);
  if (!srcirls_blas_eigen (dim, basis, dim, variances))
    return;
  for (gsize i = 0; i < dim; i++) {
    ridge[i] = 1 / (MAX (variances[i], 0) + problem->params.lambda);
    for (gsize j = 0; j < dim; j++)
      basis[i * dim + j] *= sqrtf (ridge[i]);
  }
  srcirls_blas_gemm (SRCIRLS_BLAS_PLAIN, SRCIRLS_BLAS_TRANSPOSED, count, dim,
      dim, 1, problem->atoms, dim, basis, dim, 0, atoms, dim);
  system->basis = basis;
  system->atoms = atoms;
}

static gconstpointer
prepare (const SrcirlsProblem *problem, SrcirlsArena *arena)
{
  System *system = srcirls_arena_new (arena, System, 1);

  if (problem->count <= problem->dim) {
    system->gram = srcirls_problem_gram (problem, arena);
    return system;
  }

  gfloat *ridge = srcirls_arena_new (arena, gfloat, problem->dim);

  for (guint i = 0; i < problem->dim; i++)
    ridge[i] = 1;
  *system = (System){ .atoms = problem->atoms, .ridge = ridge };
  if (problem->params.kind == SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL)
    whiten (problem, system, ridge, arena);
  return system;
}

static gpointer
new_state (
    const SrcirlsProblem *problem, gconstpointer system, SrcirlsArena *arena)
{
  State *state = srcirls_arena_new (arena, State, 1);
  const gsize order = MIN (problem->count, problem->dim);

  *state = (State){
    .problem = problem,
    .system = system,
    .order = order,
    .matrix = srcirls_arena_new (arena, gfloat, order * order),
    .unknowns = srcirls_arena_new (arena, gfloat, order),
    .right = srcirls_arena_new (arena, gfloat, order),
    .block = srcirls_arena_new (arena, gfloat, BLOCK_ATOMS * problem->dim),
    .sweeps = srcirls_gauss_seidel_new (order, problem->kernels, arena),
    .x = srcirls_arena_new (arena, gfloat, problem->count),
    .previous = srcirls_arena_new (arena, gfloat, problem->count),
    .scales = srcirls_arena_new (arena, gfloat, problem->count),
  };
  return state;
}

/* Fills the lower triangle. */
static void
form_matrix (State *state, gfloat lambda)
{
  const SrcirlsProblem *problem = state->problem;
  const gsize order = state->order;

  if (state->system->gram != NULL) {
    memcpy (
        state->matrix, state->system->gram, order * order * sizeof (gfloat));
    for (gsize j = 0; j < order; j++)
      state->matrix[j * order + j] += lambda / state->scales[j];
    return;
  }
  for (guint first = 0; first < problem->count; first += BLOCK_ATOMS) {
    const guint count = MIN (BLOCK_ATOMS, problem->count - first);

    for (guint j = 0; j < count; j++) {
      const gfloat *atom = state->system->atoms + (first + j) * order;
      const gfloat root = sqrtf (state->scales[first + j]);

      for (gsize i = 0; i < order; i++)
        state->block[j * order + i] = root * atom[i];
    }
    srcirls_blas_syrk (SRCIRLS_BLAS_TRANSPOSED, order, count, 1, state->block,
        order, first == 0 ? 0 : 1, state->matrix, order);
  }
  for (gsize i = 0; i < order; i++)
    state->matrix[i * order + i] += lambda * state->system->ridge[i];
}

static gboolean
solve_by_cholesky (State *state, const gfloat *right)
{
  gfloat lambda = state->problem->params.lambda;

  /* Among many like atoms, rounding can outweigh a small lambda. */
  for (; isfinite (lambda); lambda *= 10) {
    form_matrix (state, lambda);
    if (srcirls_blas_cholesky (state->order, state->matrix, state->order)) {
      memcpy (state->unknowns, right, state->order * sizeof *right);
      srcirls_blas_cholesky_solve (
          state->order, state->matrix, state->order, state->unknowns);
      return TRUE;
    }
  }
  return FALSE;
}

/* Starts from the last round's solution. */
static void
solve_by_sweeps (State *state, const gfloat *right)
{
  form_matrix (state, state->problem->params.lambda);
  srcirls_gauss_seidel_solve (
      state->sweeps, state->matrix, right, state->unknowns);
}

static void
recover_x (State *state)
{
  const SrcirlsProblem *problem = state->problem;

  if (state->system->gram != NULL) {
    memcpy (state->x, state->unknowns, problem->count * sizeof (gfloat));
    return;
  }
  srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, problem->count, problem->dim, 1,
      state->system->atoms, problem->dim, state->unknowns, 0, state->x);
  for (guint j = 0; j < problem->count; j++)
    state->x[j] *= state->scales[j];
}

/* The magnitude in x that @rank others exceed, to a few per cent. */
static gfloat
magnitude_at_rank (const State *state, guint rank)
{
  const SrcirlsProblem *problem = state->problem;
  gfloat low = LEAST_SMOOTHING, high = 1;

  while (high > 1.02F * low) {
    const gfloat middle = sqrtf (low * high);

    if (problem->kernels->count_above (state->x, problem->count, middle) > rank)
      low = middle;
    else
      high = middle;
  }
  return low;
}

/* Returns the greatest change in x since the last call. */
static gfloat
reweight (State *state, gfloat smoothing, gfloat tau)
{
  gfloat change = 0;

  for (guint j = 0; j < state->problem->count; j++) {
    const gfloat x = state->x[j];

    state->scales[j] = powf (x * x + smoothing * smoothing, 1 - tau / 2);
    change = MAX (change, fabsf (x - state->previous[j]));
    state->previous[j] = x;
  }
  return change;
}

static const gfloat *
right_side (State *state, const gfloat *y, const SrcirlsCode *code)
{
  const System *system = state->system;

  if (system->gram != NULL)
    return code->correlations;
  if (system->basis == NULL)
    return y;
  srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, state->order, state->order, 1,
      system->basis, state->order, y, 0, state->right);
  return state->right;
}

static gboolean
solve (const SrcirlsProblem *problem, gpointer data, const gfloat *y,
    SrcirlsCode *code, GError **error)
{
  State *state = data;
  const gfloat *right = right_side (state, y, code);
  const gfloat tau = problem->params.tau;
  const gfloat enough = problem->thorough ? 5e-5F : 5e-3F;
  /* Below 1, the published 1 / N ends the smoothing so soon that x is caught in
   * the first local minimum. */
  const gfloat haste = tau < 1 ? 1 : 1 / (gfloat) problem->count;
  gfloat smoothing = 1;

  memset (state->unknowns, 0, state->order * sizeof (gfloat));
  for (guint j = 0; j < problem->count; j++) {
    state->scales[j] = 1;
    state->previous[j] = 0;
  }
  for (guint round = 1; round <= MAX_ROUNDS; round++) {
    if (problem->params.kind == SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL)
      solve_by_sweeps (state, right);
    else if (!solve_by_cholesky (state, right))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "an enrolled feature holds a value that is not a finite number");
    recover_x (state);
    smoothing = CLAMP (haste * magnitude_at_rank (state, problem->dim / 2),
        LEAST_SMOOTHING, smoothing);
    if (reweight (state, smoothing, tau) <= enough && round >= MIN_ROUNDS)
      break;
  }
  for (guint j = 0; j < problem->count; j++)
    srcirls_code_append (code, j, state->x[j]);
  return TRUE;
}

const SrcirlsMethod srcirls_method_dense = {
  .prepare = prepare,
  .new_state = new_state,
  .solve = solve,
};
