/* Gradient projection for sparse reconstruction (Figueiredo, Nowak and Wright),
 * with Barzilai-Borwein steps and continuation. It writes x as u - v, with
 * neither below 0, which makes the lasso a quadratic programme. */
#include "solver/blas.h"
#include "solver/method.h"

#include <math.h>

#define MAX_ITERATIONS 20000 /* for each lambda on the way down */
#define CONTINUATION 0.25F
#define MEMORY 10
#define MAX_STEP 1e6F

/* How far, as a share of lambda, a correlation may be from its optimum. */
#define STAGE_TOLERANCE 0.2F
#define FINAL_TOLERANCE 0.001F
#define LEAST_TOLERANCE 2e-6F

typedef struct {
  const SrcirlsProblem *problem;
  const gfloat *gram;          /* or NULL */
  gfloat *parts;               /* u, then v */
  gfloat *move;                /* of the parts */
  gfloat *direction;           /* of x */
  gfloat *correlations, *bend; /* A'(y - A x) and A'A direction */
  gfloat *violations;
  gfloat *image; /* A direction */
} State;

static gconstpointer
prepare (const SrcirlsProblem *problem, SrcirlsArena *arena)
{
  return srcirls_problem_small_gram (problem, arena);
}

static gpointer
new_state (
    const SrcirlsProblem *problem, gconstpointer gram, SrcirlsArena *arena)
{
  State *state = srcirls_arena_new (arena, State, 1);
  const gsize count = problem->count;

  *state = (State){
    .problem = problem,
    .gram = gram,
    .parts = srcirls_arena_new (arena, gfloat, 2 * count),
    .move = srcirls_arena_new (arena, gfloat, 2 * count),
    .direction = srcirls_arena_new (arena, gfloat, count),
    .correlations = srcirls_arena_new (arena, gfloat, count),
    .bend = srcirls_arena_new (arena, gfloat, count),
    .violations = srcirls_arena_new (arena, gfloat, 2 * count),
    .image = srcirls_arena_new (arena, gfloat, problem->dim),
  };
  return state;
}

/* Sets the move to the projection of a gradient step of length @step. Returns
 * the objective's slope along it. */
static gfloat
project (State *state, gfloat lambda, gfloat step)
{
  const gsize count = state->problem->count;
  gfloat *gradient = state->violations;

  for (gsize j = 0; j < count; j++) {
    gradient[j] = lambda - state->correlations[j];
    gradient[count + j] = lambda + state->correlations[j];
  }
  for (gsize j = 0; j < 2 * count; j++)
    state->move[j] = -MIN (step * gradient[j], state->parts[j]);
  for (gsize j = 0; j < count; j++)
    state->direction[j] = state->move[j] - state->move[count + j];
  return state->problem->kernels->dot (gradient, state->move, 2 * count);
}

/* At the optimum, each part or its gradient is 0, and neither is negative. */
static gfloat
violation (State *state)
{
  const gsize count = 2 * (gsize) state->problem->count;

  for (gsize j = 0; j < count; j++)
    state->violations[j] = MIN (state->violations[j], state->parts[j]);
  return state->problem->kernels->greatest_magnitude (state->violations, count);
}

static void
compute_bend (State *state)
{
  const SrcirlsProblem *problem = state->problem;
  const gboolean by_gram = state->gram != NULL;
  const gfloat *rows = by_gram ? state->gram : problem->atoms;
  const gsize length = by_gram ? problem->count : problem->dim;
  gfloat *sum = by_gram ? state->bend : state->image;

  memset (sum, 0, length * sizeof *sum);
  for (gsize j = 0; j < problem->count; j++)
    if (state->direction[j] != 0)
      problem->kernels->axpy (
          state->direction[j], rows + j * length, sum, length);
  if (!by_gram)
    srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, problem->count, problem->dim, 1,
        problem->atoms, problem->dim, state->image, 0, state->bend);
}

/* How far the objective may rise and stay under its worst of late. */
static gdouble
allowance (const gdouble *recent, guint iteration)
{
  gdouble worst = recent[0];

  for (guint i = 1; i < MEMORY; i++)
    worst = MAX (worst, recent[i]);
  return worst - recent[iteration % MEMORY];
}

/* Whole steps converge sooner although some go uphill; one that would rise too
 * far is cut to its lowest point. */
static void
descend (State *state, gfloat lambda, gfloat tolerance)
{
  const SrcirlsKernels *kernels = state->problem->kernels;
  const guint count = state->problem->count;
  gdouble recent[MEMORY] = { 0 }; /* objectives, less the first */
  gfloat step = 1;

  for (guint iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const gfloat slope = project (state, lambda, step);
    gfloat curvature, share, squared;

    if (violation (state) <= tolerance || !(slope < 0))
      break;
    compute_bend (state);
    curvature = kernels->dot (state->direction, state->bend, count);
    share = slope + curvature / 2 < allowance (recent, iteration) ||
            curvature <= -slope
        ? 1
        : -slope / curvature;
    recent[(iteration + 1) % MEMORY] =
        recent[iteration % MEMORY] + share * (slope + share * curvature / 2);
    kernels->axpy (share, state->move, state->parts, 2 * count);
    kernels->axpy (-share, state->bend, state->correlations, count);
    squared = kernels->dot (state->move, state->move, 2 * count);
    step = curvature * MAX_STEP > squared ? squared / curvature : MAX_STEP;

    /* What u and v share only adds to the penalty. */
    for (gsize j = 0; j < count; j++) {
      const gfloat x = state->parts[j] - state->parts[count + j];

      state->parts[j] = x > 1e-10F ? x : 0;
      state->parts[count + j] = x < -1e-10F ? -x : 0;
    }
  }
}

static gboolean
solve (const SrcirlsProblem *problem, gpointer data, const gfloat *y,
    SrcirlsCode *code, GError **error)
{
  State *state = data;
  const gsize count = problem->count;
  const gfloat lambda = problem->params.lambda;
  gfloat stage = CONTINUATION *
      fminf (
          problem->kernels->greatest_magnitude (code->correlations, count), 1);

  memset (state->parts, 0, 2 * count * sizeof (gfloat));
  memcpy (state->correlations, code->correlations, count * sizeof (gfloat));
  for (; stage > lambda; stage *= CONTINUATION)
    descend (state, stage, STAGE_TOLERANCE * stage);
  descend (state, lambda, MAX (FINAL_TOLERANCE * lambda, LEAST_TOLERANCE));

  for (gsize j = 0; j < count; j++)
    srcirls_code_append (code, j, state->parts[j] - state->parts[count + j]);
  return TRUE;
}

const SrcirlsMethod srcirls_method_gpsr = {
  .prepare = prepare,
  .new_state = new_state,
  .solve = solve,
};
