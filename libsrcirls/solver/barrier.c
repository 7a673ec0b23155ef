/* The least |x|_1 with |y - A x| <= epsilon, by the log-barrier interior-point
 * method of L1-Magic (Candès and Romberg). For a rising t it minimises
 *
 *   t sum (u) - sum (log (u^2 - x^2)) - N log (room),
 *   where room = (epsilon^2 - |y - A x|^2) / 2,
 *
 * by Newton's method. Without the weight N, the bound is one term against
 * thousands, and the steps jam against it. The systems grow too
 * ill-conditioned for single precision. */
#include "base/error.h"
#include "solver/blas.h"
#include "solver/method.h"

#include <math.h>

#define BLOCK_ATOMS 256
#define GROWTH 10
#define GAP 1e-3 /* the duality gap at the end, as a share of |x|_1 */
#define MAX_STAGES 8
#define MAX_NEWTON_STEPS 50
#define MAX_RETREATS 100
#define RETREAT 0.8
#define CENTRED 0.5 /* the decrease that Newton's step promises, at most */
#define START_RIDGE 1e-9

typedef struct {
  guint count, dim;
  const gdouble *atoms;
  gdouble epsilon;
  /* By atom. */
  gdouble *x, *step, *u, *u_step, *descent, *scales, *back;
  /* By dimension. */
  gdouble *residual, *image, *z;
  gdouble *matrix, *block;
} State;

static gconstpointer
prepare (const SrcirlsProblem *problem, SrcirlsArena *arena)
{
  const gsize size = (gsize) problem->count * problem->dim;
  gdouble *atoms = srcirls_arena_new (arena, gdouble, size);

  for (gsize i = 0; i < size; i++)
    atoms[i] = problem->atoms[i];
  return atoms;
}

static gpointer
new_state (
    const SrcirlsProblem *problem, gconstpointer atoms, SrcirlsArena *arena)
{
  State *state = srcirls_arena_new (arena, State, 1);
  const gsize count = problem->count, dim = problem->dim;

  *state = (State){
    .count = count,
    .dim = dim,
    .atoms = atoms,
    .epsilon = problem->params.epsilon,
    .x = srcirls_arena_new (arena, gdouble, count),
    .step = srcirls_arena_new (arena, gdouble, count),
    .u = srcirls_arena_new (arena, gdouble, count),
    .u_step = srcirls_arena_new (arena, gdouble, count),
    .descent = srcirls_arena_new (arena, gdouble, count),
    .scales = srcirls_arena_new (arena, gdouble, count),
    .back = srcirls_arena_new (arena, gdouble, count),
    .residual = srcirls_arena_new (arena, gdouble, dim),
    .image = srcirls_arena_new (arena, gdouble, dim),
    .z = srcirls_arena_new (arena, gdouble, dim),
    .matrix = srcirls_arena_new (arena, gdouble, dim * dim),
    .block = srcirls_arena_new (arena, gdouble, BLOCK_ATOMS * dim),
  };
  return state;
}

static gdouble
dot (const gdouble *a, const gdouble *b, guint length)
{
  gdouble sum = 0;

  for (guint i = 0; i < length; i++)
    sum += a[i] * b[i];
  return sum;
}

/* With S = diag (scales) and r the residual, solves
 *
 *   (A S A' + ridge I - bend r r') z = pull r - A S descent
 *
 * and sets step = S (descent + A'z) and image = A step. */
static gboolean
find_step (State *state, gdouble ridge, gdouble bend, gdouble pull)
{
  const gsize count = state->count, dim = state->dim;

  for (gsize i = 0; i < dim; i++) {
    for (gsize k = 0; k <= i; k++)
      state->matrix[i * dim + k] =
          -bend * state->residual[i] * state->residual[k];
    state->matrix[i * dim + i] += ridge;
  }
  for (gsize first = 0; first < count; first += BLOCK_ATOMS) {
    const gsize rows = MIN (BLOCK_ATOMS, count - first);

    for (gsize j = 0; j < rows; j++) {
      const gdouble root = sqrt (state->scales[first + j]);

      for (gsize i = 0; i < dim; i++)
        state->block[j * dim + i] = root * state->atoms[(first + j) * dim + i];
    }
    srcirls_blas_double_add_squares (rows, dim, state->block, state->matrix);
  }

  for (gsize j = 0; j < count; j++)
    state->step[j] = state->scales[j] * state->descent[j];
  srcirls_blas_double_gemv (
      SRCIRLS_BLAS_TRANSPOSED, count, dim, state->atoms, state->step, state->z);
  for (gsize i = 0; i < dim; i++)
    state->z[i] = pull * state->residual[i] - state->z[i];
  if (!srcirls_blas_double_solve (dim, state->matrix, state->z))
    return FALSE;

  srcirls_blas_double_gemv (
      SRCIRLS_BLAS_PLAIN, count, dim, state->atoms, state->z, state->back);
  for (gsize j = 0; j < count; j++)
    state->step[j] += state->scales[j] * state->back[j];
  srcirls_blas_double_gemv (SRCIRLS_BLAS_TRANSPOSED, count, dim, state->atoms,
      state->step, state->image);
  return TRUE;
}

static void
take_step (State *state, gdouble share)
{
  for (guint j = 0; j < state->count; j++) {
    state->x[j] += share * state->step[j];
    state->u[j] += share * state->u_step[j];
  }
  for (guint i = 0; i < state->dim; i++)
    state->residual[i] -= share * state->image[i];
}

static gdouble
room_after (const State *state, gdouble share)
{
  gdouble squared = 0;

  for (guint i = 0; i < state->dim; i++) {
    const gdouble rest = state->residual[i] - share * state->image[i];

    squared += rest * rest;
  }
  return (state->epsilon * state->epsilon - squared) / 2;
}

static gdouble
objective_after (const State *state, gdouble t, gdouble share)
{
  const gdouble room = room_after (state, share);
  gdouble sum = 0;

  if (!(room > 0))
    return INFINITY;
  for (guint j = 0; j < state->count; j++) {
    const gdouble x = state->x[j] + share * state->step[j];
    const gdouble u = state->u[j] + share * state->u_step[j];

    if (!(u > fabs (x)))
      return INFINITY;
    sum += t * u - log ((u - x) * (u + x));
  }
  return sum - state->count * log (room);
}

/* Sets both steps, and returns the objective's rate of fall along them, or 0.
 */
static gdouble
find_newton_step (State *state, gdouble t)
{
  const gdouble room = room_after (state, 0), ridge = room / state->count;
  const gdouble squared = dot (state->residual, state->residual, state->dim);
  gdouble fall = 0;

  /* Each u meets only its own x, and is eliminated. */
  for (guint j = 0; j < state->count; j++) {
    const gdouble x = state->x[j], u = state->u[j];
    const gdouble slack = (u - x) * (u + x), u_slope = t - 2 * u / slack;

    state->scales[j] = (u * u + x * x) / 2;
    state->descent[j] = -2 * x / slack - u_slope * u * x / state->scales[j];
    state->u_step[j] = -u_slope * slack * slack / (4 * state->scales[j]);
    fall -= u_slope * state->u_step[j];
  }
  /* That leaves the Hessian inverse (S) + N A'(I / room + r r' / room^2) A,
   * which Woodbury's identity turns into a system the size of one atom. */
  if (!find_step (
          state, ridge, ridge / (room + squared), room / (room + squared)))
    return 0;
  for (guint j = 0; j < state->count; j++)
    state->u_step[j] +=
        state->step[j] * state->u[j] * state->x[j] / state->scales[j];
  return fall + dot (state->descent, state->step, state->count) +
      dot (state->residual, state->image, state->dim) / ridge;
}

/* Returns whether another step is worth taking. */
static gboolean
newton_step (State *state, gdouble t)
{
  const gdouble fall = find_newton_step (state, t);
  const gdouble before = objective_after (state, t, 0);
  gdouble share = 1;

  for (guint i = 0; i < MAX_RETREATS && fall > 0; i++, share *= RETREAT) {
    if (objective_after (state, t, share) <= before - share * fall / 100) {
      take_step (state, share);
      return fall / 2 > CENTRED;
    }
  }
  return FALSE;
}

/* The least-squares x of least length: inside the bound, if any x is. */
static void
start (State *state, const gfloat *y)
{
  gdouble greatest = 0;

  for (guint j = 0; j < state->count; j++) {
    state->x[j] = state->u_step[j] = state->descent[j] = 0;
    state->scales[j] = 1;
  }
  for (guint i = 0; i < state->dim; i++) {
    state->residual[i] = y[i];
    state->image[i] = 0;
  }
  if (find_step (state, START_RIDGE, 0, 1))
    take_step (state, 1);
  for (guint j = 0; j < state->count; j++)
    greatest = fmax (greatest, fabs (state->x[j]));
  for (guint j = 0; j < state->count; j++)
    state->u[j] = 0.95 * fabs (state->x[j]) + 0.1 * greatest;
}

static gdouble
l1_norm (const State *state)
{
  gdouble sum = 0;

  for (guint j = 0; j < state->count; j++)
    sum += fabs (state->x[j]);
  return sum;
}

static gboolean
solve (const SrcirlsProblem *problem, gpointer data, const gfloat *y,
    SrcirlsCode *code, GError **error)
{
  State *state = data;
  const gdouble constraints = 3.0 * state->count;
  gdouble t;

  start (state, y);
  if (!(room_after (state, 0) > 0))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "l1-barrier cannot meet the bound epsilon = %g: no combination of the "
        "enrolled faces comes closer to this face than %.3g",
        state->epsilon,
        sqrt (dot (state->residual, state->residual, state->dim)));

  t = constraints / l1_norm (state);
  for (guint stage = 0; stage < MAX_STAGES; stage++) {
    const gdouble last = constraints / (GAP * l1_norm (state));

    t = 2 * GROWTH * t < last ? GROWTH * t : last;
    for (guint i = 0; i < MAX_NEWTON_STEPS && newton_step (state, t); i++)
      continue;
    if (t == last)
      break;
  }
  for (guint j = 0; j < state->count; j++)
    srcirls_code_append (code, j, (gfloat) state->x[j]);
  return TRUE;
}

const SrcirlsMethod srcirls_method_barrier = {
  .prepare = prepare,
  .new_state = new_state,
  .solve = solve,
};
