#include "solver/subproblem.h"

#include <math.h>

/* With the column for b, rows are 33 cache lines apart: an odd number spreads a
 * column over the whole cache. */
#define MAX_ATOMS 527

/* A new atom's guess, for each unit that its correlation exceeds lambda. It is
 * generous, so that the first round holds the atom back only a little. */
#define ENTRY_GUESS 5

SrcirlsSubproblem *
srcirls_subproblem_new (const SrcirlsProblem *problem, const gfloat *whole_gram,
    SrcirlsArena *arena)
{
  SrcirlsSubproblem *set = srcirls_arena_new (arena, SrcirlsSubproblem, 1);
  const guint capacity = MIN (problem->count, MAX_ATOMS);
  const gsize stride = srcirls_padded (capacity + 1);

  *set = (SrcirlsSubproblem){
    .problem = problem,
    .whole_gram = whole_gram,
    .capacity = capacity,
    .residual = srcirls_arena_new (
        arena, gfloat, whole_gram ? problem->count : problem->dim),
    .system.stride = stride,
    .system.gram = srcirls_arena_new (arena, gfloat, stride * stride),
    .system.factor = srcirls_arena_new (arena, gfloat, stride * stride),
    .system.weights = srcirls_arena_new (arena, gfloat, stride),
    .system.x = srcirls_arena_new (arena, gfloat, stride),
    .system.inverse_pivots = srcirls_arena_new (arena, gfloat, stride),
    .indices = srcirls_arena_new (arena, guint32, capacity),
    .rows = srcirls_arena_new (arena, const gfloat *, capacity),
    .targets = srcirls_arena_new (arena, gfloat, capacity),
    .guesses = srcirls_arena_new (arena, gfloat, capacity),
  };
  return set;
}

void
srcirls_subproblem_start (SrcirlsSubproblem *set, const gfloat *y)
{
  set->system.size = 0;
  set->y = y;
  srcirls_subproblem_update_residual (set);
}

/* The last atom takes its place. */
static void
drop (SrcirlsSubproblem *set, gsize place)
{
  const gsize last = --set->system.size, stride = set->system.stride;
  gfloat *gram = set->system.gram;

  for (gsize i = 0; i < place; i++)
    gram[i * stride + place] = gram[i * stride + last];
  for (gsize j = place + 1; j < last; j++)
    gram[place * stride + j] = gram[j * stride + last];
  gram[place * stride + place] = gram[last * stride + last];
  set->rows[place] = set->rows[last];
  set->indices[place] = set->indices[last];
  set->targets[place] = set->targets[last];
  set->guesses[place] = set->guesses[last];
  set->system.x[place] = set->system.x[last];
}

void
srcirls_subproblem_prune (SrcirlsSubproblem *set)
{
  for (guint i = set->system.size; i-- > 0;)
    if (set->guesses[i] == 0)
      drop (set, i);
}

static void
extend_gram (SrcirlsSubproblem *set, guint from)
{
  const SrcirlsProblem *problem = set->problem;
  const gsize size = set->system.size, stride = set->system.stride;
  gfloat *gram = set->system.gram;

  if (set->whole_gram == NULL) {
    problem->kernels->products (set->rows, size, set->rows + from, size - from,
        problem->dim, gram + from, stride);
    return;
  }
  for (gsize j = from; j < size; j++) {
    const gfloat *row = set->rows[j], *next = set->rows[MIN (j + 1, size - 1)];

    /* All of it will be wanted, and it streams faster in order. */
    for (gsize k = 0; k < problem->count; k += 16)
      __builtin_prefetch (next + k);
    for (gsize i = 0; i <= j; i++)
      gram[i * stride + j] = row[set->indices[i]];
  }
}

guint
srcirls_subproblem_admit (SrcirlsSubproblem *set, const guint32 *candidates,
    guint count, gfloat least)
{
  const SrcirlsProblem *problem = set->problem;
  const guint dim = problem->dim, before = set->system.size;

  for (guint i = 0; i < count; i++) {
    const guint place = set->system.size;
    const gfloat *atom = srcirls_problem_atom (problem, candidates[i]);
    const gfloat target = problem->kernels->dot (atom, set->y, dim);
    const gfloat correlation = set->whole_gram != NULL
        ? target + set->residual[candidates[i]]
        : problem->kernels->dot (atom, set->residual, dim);

    if (fabsf (correlation) <= least)
      continue;
    set->rows[place] = set->whole_gram != NULL
        ? set->whole_gram + (gsize) candidates[i] * problem->count
        : atom;
    set->indices[place] = candidates[i];
    set->targets[place] = target;
    set->guesses[place] = ENTRY_GUESS *
        (correlation - copysignf (problem->params.lambda, correlation));
    set->system.size++;
  }
  extend_gram (set, before);
  return set->system.size - before;
}

static gfloat *
right_side (SrcirlsSubproblem *set, gsize place)
{
  return set->system.gram + place * set->system.stride + set->system.size;
}

/* Plain IRLS replaces |x| by a parabola that touches it at the guess. Here the
 * parabola keeps that slope, but has @damping times the curvature. The fixed
 * points are the same, and the steps longer. A coefficient on its way to 0 then
 * overshoots, where it would have crept, and the change of sign drops it. */
gfloat
srcirls_subproblem_reweight (SrcirlsSubproblem *set, gfloat damping)
{
  const gfloat lambda = set->problem->params.lambda;
  const gfloat slope = (1 - damping) * lambda;
  const gfloat negligible = set->problem->tolerance / 16;
  SrcirlsWeightedSystem *system = &set->system;
  gfloat distance = 0;

  srcirls_subproblem_prune (set);
  for (guint i = 0; i < system->size; i++) {
    system->weights[i] = damping * lambda / fabsf (set->guesses[i]);
    *right_side (set, i) = set->targets[i] - copysignf (slope, set->guesses[i]);
  }
  set->problem->kernels->solve (system);

  for (guint i = 0; i < system->size; i++) {
    const gfloat x = system->x[i], guess = set->guesses[i];
    /* With the residual; it follows from the system just solved. */
    const gfloat correlation =
        copysignf (slope, guess) + system->weights[i] * x;
    const gfloat slack = lambda - correlation * copysignf (1, x);
    const gfloat needed = slack < 0 ? -slack : MIN (slack, fabsf (x));
    const gboolean spent =
        (slack > 0) & ((slope * x * guess < 0) | (fabsf (x) < negligible));

    distance = MAX (distance, needed);
    set->guesses[i] = spent ? 0 : x;
  }
  return distance;
}

gfloat
srcirls_subproblem_reweight_tau (SrcirlsSubproblem *set)
{
  const SrcirlsSolverParams *params = &set->problem->params;
  const gfloat negligible = set->problem->tolerance / 16;
  SrcirlsWeightedSystem *system = &set->system;
  gfloat change = 0;

  srcirls_subproblem_prune (set);
  for (guint i = 0; i < system->size; i++) {
    system->weights[i] =
        params->lambda * powf (fabsf (set->guesses[i]), params->tau - 2);
    *right_side (set, i) = set->targets[i];
  }
  set->problem->kernels->solve (system);

  for (guint i = 0; i < system->size; i++) {
    change = fmaxf (change, fabsf (system->x[i] - set->guesses[i]));
    set->guesses[i] = fabsf (system->x[i]) < negligible ? 0 : system->x[i];
  }
  return change;
}

gfloat
srcirls_subproblem_update_residual (SrcirlsSubproblem *set)
{
  const SrcirlsProblem *problem = set->problem;
  const gfloat *x = set->system.x;
  const guint size = set->system.size;
  gfloat objective = 0;

  if (set->whole_gram != NULL) {
    memset (set->residual, 0, problem->count * sizeof (gfloat));
    problem->kernels->subtract (
        set->rows, x, size, problem->count, set->residual);
    for (guint i = 0; i < size; i++)
      objective -=
          x[i] * (set->targets[i] + set->residual[set->indices[i]] / 2);
  } else {
    memcpy (set->residual, set->y, problem->dim * sizeof (gfloat));
    problem->kernels->subtract (
        set->rows, x, size, problem->dim, set->residual);
    objective =
        problem->kernels->dot (set->residual, set->residual, problem->dim) / 2;
  }
  for (guint i = 0; i < size; i++)
    objective += problem->params.lambda * fabsf (x[i]);
  return objective;
}
