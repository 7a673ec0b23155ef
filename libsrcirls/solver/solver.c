#include "base/error.h"
#include "base/limits.h"
#include "solver/blas.h"
#include "solver/method.h"

#include <math.h>

/* Below it, single precision cannot tell the penalty from rounding. */
#define MIN_LAMBDA 1e-5F

#define LEAST_TOLERANCE 2e-6F
#define GREATEST_TOLERANCE 1e-3F
#define QUICK_TOLERANCE 2e-3F

struct _SrcirlsSolver {
  SrcirlsProblem problem;
  const SrcirlsMethod *method;
  gconstpointer shared;
  SrcirlsArena *arena;
};

struct _SrcirlsSolverWorkspace {
  const SrcirlsSolver *solver;
  gpointer state;
  SrcirlsCode code;
  SrcirlsArena *arena;
};

const GEnumValue srcirls_solver_kinds[SRCIRLS_SOLVER_KINDS + 1] = {
  { SRCIRLS_SOLVER_IRLS, "IRLS on a working set of faces", "irls" },
  { SRCIRLS_SOLVER_IRLS_DENSE, "IRLS on all faces", "irls-dense" },
  { SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL, "IRLS by Gauss-Seidel sweeps",
      "irls-gauss-seidel" },
  { SRCIRLS_SOLVER_GPSR, "Gradient projection", "gpsr" },
  { SRCIRLS_SOLVER_L1_BARRIER, "Log-barrier interior point", "l1-barrier" },
  { SRCIRLS_SOLVER_NEAREST, "The nearest face, with no sparse code",
      "nearest" },
};

static const SrcirlsMethod *const methods[SRCIRLS_SOLVER_KINDS] = {
  [SRCIRLS_SOLVER_IRLS] = &srcirls_method_working_set,
  [SRCIRLS_SOLVER_IRLS_DENSE] = &srcirls_method_dense,
  [SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL] = &srcirls_method_dense,
  [SRCIRLS_SOLVER_GPSR] = &srcirls_method_gpsr,
  [SRCIRLS_SOLVER_L1_BARRIER] = &srcirls_method_barrier,
  [SRCIRLS_SOLVER_NEAREST] = &srcirls_method_nearest,
};

gboolean
srcirls_solver_kind_is_irls (SrcirlsSolverKind kind)
{
  return kind == SRCIRLS_SOLVER_IRLS || kind == SRCIRLS_SOLVER_IRLS_DENSE ||
      kind == SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL;
}

gboolean
srcirls_solver_params_validate (
    const SrcirlsSolverParams *params, GError **error)
{
  if ((guint) params->kind >= SRCIRLS_SOLVER_KINDS)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "there is no solver number %u", (guint) params->kind);
  if (params->lambda != 0 &&
      !(params->lambda >= MIN_LAMBDA && params->lambda < 1))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "lambda must be at least %.5f and below 1, not %g", MIN_LAMBDA,
        params->lambda);
  if (!(params->epsilon >= 0 && params->epsilon < 1))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "epsilon must be above 0 and below 1, not %g", params->epsilon);
  if (!(params->tau >= 0 && params->tau <= 1))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "tau must be above 0 and at most 1, not %g", params->tau);
  if (params->epsilon != 0 && params->kind != SRCIRLS_SOLVER_L1_BARRIER)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "epsilon is for the solver l1-barrier, not for %s",
        srcirls_solver_kinds[params->kind].value_nick);
  if (params->tau != 0 && params->tau != 1 &&
      !srcirls_solver_kind_is_irls (params->kind))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "tau is for the IRLS solvers, not for %s",
        srcirls_solver_kinds[params->kind].value_nick);
  return TRUE;
}

/* In few dimensions a small lambda lets any faces at all fit a probe. GPSR
 * always runs to the optimum, which classifies best at a greater lambda. */
static gfloat
default_lambda (SrcirlsSolverKind kind, guint dim)
{
  const gfloat least =
      kind == SRCIRLS_SOLVER_GPSR ? 0.003F : SRCIRLS_SOLVER_DEFAULT_LAMBDA;
  const gfloat squared = (gfloat) MAX (dim * dim, 1);

  return CLAMP (25 / squared, least, 0.03F);
}

static SrcirlsProblem
pose (const gfloat *atoms, guint count, guint dim,
    const SrcirlsSolverParams *params)
{
  SrcirlsProblem problem = {
    .atoms = atoms,
    .count = count,
    .dim = dim,
    .params = *params,
    .thorough = params->lambda != 0,
    .tolerance =
        CLAMP (params->lambda / 100, LEAST_TOLERANCE, GREATEST_TOLERANCE),
    .kernels = srcirls_kernels_available ()[0],
  };

  if (!problem.thorough) {
    problem.params.lambda = default_lambda (params->kind, dim);
    problem.tolerance = QUICK_TOLERANCE;
  }
  if (params->epsilon == 0)
    problem.params.epsilon = SRCIRLS_SOLVER_DEFAULT_EPSILON;
  if (params->tau == 0)
    problem.params.tau = SRCIRLS_SOLVER_DEFAULT_TAU;
  return problem;
}

SrcirlsSolver *
srcirls_solver_new (const gfloat *atoms, guint count, guint dim,
    const SrcirlsSolverParams *params, GError **error)
{
  SrcirlsSolver *solver;

  g_return_val_if_fail (
      count == 0 || (dim > 0 && dim <= SRCIRLS_MAX_DIM), NULL);
  if (!srcirls_solver_params_validate (params, error))
    return NULL;
  solver = g_new0 (SrcirlsSolver, 1);
  solver->problem = pose (atoms, count, dim, params);
  solver->method = methods[params->kind];
  solver->arena = g_ptr_array_new_with_free_func (g_free);
  if (count > 0 && solver->method->prepare != NULL)
    solver->shared = solver->method->prepare (&solver->problem, solver->arena);
  return solver;
}

void
srcirls_solver_free (SrcirlsSolver *solver)
{
  g_ptr_array_unref (solver->arena);
  g_free (solver);
}

SrcirlsSolverWorkspace *
srcirls_solver_workspace_new (const SrcirlsSolver *solver)
{
  SrcirlsSolverWorkspace *workspace = g_new0 (SrcirlsSolverWorkspace, 1);
  SrcirlsArena *arena = g_ptr_array_new_with_free_func (g_free);
  const guint count = solver->problem.count;

  workspace->solver = solver;
  workspace->arena = arena;
  workspace->code.coefficients =
      srcirls_arena_new (arena, SrcirlsCoefficient, count);
  workspace->code.correlations = srcirls_arena_new (arena, gfloat, count);
  if (count > 0 && solver->method->new_state != NULL)
    workspace->state =
        solver->method->new_state (&solver->problem, solver->shared, arena);
  return workspace;
}

void
srcirls_solver_workspace_free (SrcirlsSolverWorkspace *workspace)
{
  g_ptr_array_unref (workspace->arena);
  g_free (workspace);
}

const SrcirlsCode *
srcirls_solver_solve (
    SrcirlsSolverWorkspace *workspace, const gfloat *y, GError **error)
{
  const SrcirlsProblem *problem = &workspace->solver->problem;
  const SrcirlsMethod *method = workspace->solver->method;
  SrcirlsCode *code = &workspace->code;
  const gfloat energy = problem->kernels->dot (y, y, problem->dim);

  if (!isfinite (energy)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "a face's feature holds a value that is not a finite number");
    return NULL;
  }

  code->count = 0;
  if (problem->count == 0 || energy == 0) {
    memset (code->correlations, 0, problem->count * sizeof (gfloat));
    return code;
  }
  if (!method->has_own_correlations)
    srcirls_blas_gemv (SRCIRLS_BLAS_PLAIN, problem->count, problem->dim, 1,
        problem->atoms, problem->dim, y, 0, code->correlations);
  return method->solve (problem, workspace->state, y, code, error) ? code
                                                                   : NULL;
}
