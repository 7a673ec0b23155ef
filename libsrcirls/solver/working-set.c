/* IRLS on a working set. Each pass screens every atom against the residual,
 * admits those that most break the lasso's condition |a'r| <= lambda, and
 * reweights. It ends when none breaks it and the set has settled. */
#include "solver/blas.h"
#include "solver/screen.h"
#include "solver/subproblem.h"

#include <math.h>

#define INTAKE 40
#define MAX_PASSES 100
#define MAX_ROUNDS 32
#define MAX_TAU_ROUNDS 100

/* Long steps can cycle, and only plain IRLS is sure to descend. So the damping
 * grows towards 1 whenever a pass fails to lower the objective. */
#define FIRST_DAMPING 0.05F
#define DAMPING_GROWTH 2

#define MAX_POURING_PASSES 16

/* In a large gallery, the passes between those over all the atoms look only at
 * the best eighth. */
#define SHORTLIST_FROM 4096
#define SHORTLIST_SHARE 8

typedef struct {
  const SrcirlsScreen *screen;
  const gfloat *gram;
} Shared;

typedef struct {
  const SrcirlsScreen *screen;
  SrcirlsSubproblem *set;
  const gfloat *correlations; /* with y */
  gfloat *scores;             /* correlations with the residual */
  guint32 *shortlist;
  guint shortlisted;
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
  state->scores = srcirls_arena_new (arena, gfloat, problem->count);
  state->shortlist =
      srcirls_arena_new (arena, guint32, problem->count / SHORTLIST_SHARE);
  return state;
}

static void
correlate (const SrcirlsProblem *problem, State *state, const gfloat *y,
    gfloat *correlations)
{
  /* With the Gram matrix, their errors would be in every later score. */
  if (state->set->whole_gram != NULL &&
      problem->tolerance < SRCIRLS_SCREEN_ERROR)
    srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, problem->count, problem->dim, 1,
        problem->atoms, problem->dim, y, 0, correlations);
  else
    srcirls_screen_score (state->screen, y, NULL, 0, correlations);
  state->correlations = correlations;
  memcpy (state->scores, correlations, problem->count * sizeof (gfloat));
}

static void
renew_shortlist (const SrcirlsProblem *problem, State *state)
{
  if (problem->count >= SHORTLIST_FROM)
    state->shortlisted = srcirls_screen_select (state->screen, state->scores, 0,
        problem->count / SHORTLIST_SHARE, state->shortlist);
}

/* Scores atoms against the residual, and returns whether it took them all. */
static gboolean
rescore (
    const SrcirlsProblem *problem, State *state, gboolean shortlist_will_do)
{
  const gfloat *residual = state->set->residual;

  if (state->set->whole_gram != NULL) {
    memcpy (
        state->scores, state->correlations, problem->count * sizeof (gfloat));
    problem->kernels->axpy (1, residual, state->scores, problem->count);
    return TRUE;
  }
  if (shortlist_will_do && state->shortlisted > 0) {
    srcirls_screen_score (state->screen, residual, state->shortlist,
        state->shortlisted, state->scores);
    return FALSE;
  }
  srcirls_screen_score (state->screen, residual, NULL, 0, state->scores);
  renew_shortlist (problem, state);
  return TRUE;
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
  gfloat damping = FIRST_DAMPING, lowest = INFINITY;
  gboolean settled = TRUE, scored_all = TRUE;

  for (guint pass = 0; pass < MAX_PASSES; pass++) {
    const guint admitted = admit_violators (problem, state);
    const gboolean trickling = admitted < INTAKE / 4;
    /* While atoms pour in, it does not pay to settle the set. */
    const gboolean pouring = admitted > INTAKE / 2 && pass < MAX_POURING_PASSES;
    gfloat objective;

    if (admitted == 0 && settled && scored_all)
      break;
    if (admitted > 0 || !settled) {
      settled = reweight (set, damping, pouring ? 1 : MAX_ROUNDS);
      if (!problem->thorough && settled && scored_all && trickling && pass > 0)
        break;
      objective = srcirls_subproblem_update_residual (set);
      if (objective < lowest)
        lowest = objective;
      else if (!pouring)
        damping = MIN (DAMPING_GROWTH * damping, 1);
    }
    scored_all = rescore (problem, state, !trickling);
    /* Spent atoms still have their share in the scores, which therefore do not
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
  correlate (problem, state, y, code->correlations);
  renew_shortlist (problem, state);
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
