/* IRLS on a working set. Each pass screens every atom against the residual,
 * admits those that most break the lasso's condition |a'r| <= lambda, and
 * reweights. It ends when none breaks it and the set has settled. */
#include "solver/screen.h"
#include "solver/subproblem.h"

#include <math.h>

#define INTAKE 48
#define MAX_PASSES 100
#define MAX_ROUNDS 32
#define MAX_TAU_ROUNDS 100

/* Long steps can cycle, and only plain IRLS is sure to descend. So the damping
 * grows towards 1 whenever a pass fails to lower the objective. */
#define FIRST_DAMPING 0.05F
#define DAMPING_GROWTH 2

#define MAX_POURING_PASSES 16

typedef struct {
  const SrcirlsScreen *screen;
  const gfloat *gram;
} Shared;

typedef struct {
  const SrcirlsScreen *screen;
  SrcirlsSubproblem *set;
  gfloat *scores;
} State;

static gconstpointer
prepare (const SrcirlsProblem *problem, SrcirlsArena *arena)
{
  Shared *shared = srcirls_arena_new (arena, Shared, 1);

  shared->screen = srcirls_screen_new (problem, arena);
  shared->gram = srcirls_problem_small_gram (problem, arena);
  return shared;
}

static gpointer
new_state (
    const SrcirlsProblem *problem, gconstpointer data, SrcirlsArena *arena)
{
  State *state = srcirls_arena_new (arena, State, 1);
  const Shared *shared = data;

  state->screen = shared->screen;
  state->set = srcirls_subproblem_new (problem, shared->gram, arena);
  state->scores =
      srcirls_arena_new (arena, gfloat, srcirls_padded (problem->count));
  return state;
}

/* Goes by the scores, and spoils them. Returns how many atoms joined. */
static guint
admit_violators (const SrcirlsProblem *problem, State *state)
{
  SrcirlsSubproblem *set = state->set;
  const gfloat lambda = problem->params.lambda;
  guint32 candidates[INTAKE];
  guint count;

  for (guint i = 0; i < set->system.size; i++)
    state->scores[set->indices[i]] = 0;
  count = srcirls_screen_select (state->screen, state->scores,
      lambda + problem->tolerance,
      MIN (INTAKE, set->capacity - set->system.size), candidates);
  return srcirls_subproblem_admit (
      set, candidates, count, lambda + problem->tolerance / 2);
}

/* Returns whether the set settled. */
static gboolean
reweight (SrcirlsSubproblem *set, gfloat damping, guint max_rounds)
{
  for (guint round = 0; round < max_rounds; round++)
    if (srcirls_subproblem_reweight (set, damping) <= set->problem->tolerance)
      return TRUE;
  return FALSE;
}

static void
solve_lasso (const SrcirlsProblem *problem, State *state)
{
  SrcirlsSubproblem *set = state->set;
  gfloat damping = FIRST_DAMPING, lowest = INFINITY, objective;
  gboolean settled = TRUE;

  for (guint pass = 0; pass < MAX_PASSES; pass++) {
    const guint admitted = admit_violators (problem, state);
    /* While atoms pour in, it does not pay to settle the set. */
    const gboolean pouring = admitted > INTAKE / 2 && pass < MAX_POURING_PASSES;

    if (admitted == 0 && settled)
      break;
    settled = reweight (set, damping, pouring ? 1 : MAX_ROUNDS);
    if (settled && !problem->thorough && admitted < INTAKE / 4 && pass > 0)
      break;
    objective = srcirls_subproblem_update_residual (set);
    if (objective < lowest)
      lowest = objective;
    else if (!pouring)
      damping = MIN (DAMPING_GROWTH * damping, 1);
    srcirls_screen_score (state->screen, set->residual, state->scores);
    /* Spent atoms still have their share in the residual, so the scores do not
     * call them straight back. */
    if (!settled)
      srcirls_subproblem_prune (set);
  }
}

static gboolean
solve (const SrcirlsProblem *problem, gpointer data, const gfloat *y,
    SrcirlsCode *code, GError **error)
{
  State *state = data;
  SrcirlsSubproblem *set = state->set;

  srcirls_subproblem_start (set, y);
  srcirls_screen_score (state->screen, y, state->scores);
  memcpy (code->correlations, state->scores, problem->count * sizeof (gfloat));
  solve_lasso (problem, state);

  /* l_tau is not convex: this finds the minimum next to that of l1. */
  if (problem->params.tau < 1)
    for (guint round = 0; round < MAX_TAU_ROUNDS; round++)
      if (srcirls_subproblem_reweight_tau (set) <= problem->tolerance / 4)
        break;

  for (guint i = 0; i < set->system.size; i++)
    srcirls_code_append (code, set->indices[i], set->system.x[i]);
  return TRUE;
}

const SrcirlsMethod srcirls_method_working_set = {
  .prepare = prepare,
  .new_state = new_state,
  .solve = solve,
  .has_own_correlations = TRUE,
};
