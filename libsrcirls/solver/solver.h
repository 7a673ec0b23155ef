/* Sparse coding: finds a sparse x with A x close to y. The columns of A are
 * called atoms. docs/solvers.md describes the methods. */
#pragma once

#include <glib-object.h>

typedef enum {
  SRCIRLS_SOLVER_IRLS, /* on a working set of columns */
  SRCIRLS_SOLVER_IRLS_DENSE,
  SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL,
  SRCIRLS_SOLVER_GPSR,
  SRCIRLS_SOLVER_L1_BARRIER,
  SRCIRLS_SOLVER_NEAREST,
} SrcirlsSolverKind;

#define SRCIRLS_SOLVER_KINDS (SRCIRLS_SOLVER_NEAREST + 1)

/* What a zero in the params stands for. Lambda is greater for GPSR, and below
 * 160 dimensions. */
#define SRCIRLS_SOLVER_DEFAULT_LAMBDA 0.001F
#define SRCIRLS_SOLVER_DEFAULT_EPSILON 0.05F
#define SRCIRLS_SOLVER_DEFAULT_TAU 1.0F

/* All zero is the default solver with its defaults. The default lambda suits
 * pixel features, and with it IRLS stops short of the optimum, which is quicker
 * and classifies as well. Given any lambda, it converges. */
typedef struct {
  SrcirlsSolverKind kind;
  gfloat lambda;  /* the penalty in |y - A x|^2 / 2 + lambda |x|_1 */
  gfloat epsilon; /* l1-barrier's bound on |y - A x| */
  gfloat tau;     /* IRLS's exponent, above 0 and at most 1 */
} SrcirlsSolverParams;

/* By kind, and ending in zeros. A nick is the name that users give. */
extern const GEnumValue srcirls_solver_kinds[SRCIRLS_SOLVER_KINDS + 1];

gboolean srcirls_solver_kind_is_irls (SrcirlsSolverKind kind);

/* Fails with SRCIRLS_ERROR_INVALID on a value out of range, and on an epsilon
 * or a tau that the chosen solver would ignore. */
gboolean srcirls_solver_params_validate (
    const SrcirlsSolverParams *params, GError **error);

typedef struct {
  guint32 index; /* of an atom: in a gallery, of a face */
  gfloat value;
} SrcirlsCoefficient;

typedef struct {
  guint count;
  SrcirlsCoefficient *coefficients; /* those of x that are not 0, in no order */
  gfloat *correlations;             /* all of A'y, to about two decimals */
} SrcirlsCode;

/* Immutable: threads share a solver, and each brings its own workspace. */
typedef struct _SrcirlsSolver SrcirlsSolver;
typedef struct _SrcirlsSolverWorkspace SrcirlsSolverWorkspace;

/* @atoms holds @count rows of @dim values, each of unit length or all zero;
 * @count may be 0. It is borrowed, and must outlive the solver. */
SrcirlsSolver *srcirls_solver_new (const gfloat *atoms, guint count, guint dim,
    const SrcirlsSolverParams *params, GError **error);
void srcirls_solver_free (SrcirlsSolver *solver);

/* @solver must outlive the workspace. */
SrcirlsSolverWorkspace *srcirls_solver_workspace_new (
    const SrcirlsSolver *solver);
void srcirls_solver_workspace_free (SrcirlsSolverWorkspace *workspace);

/* Codes @y, of unit length or all zero, without allocating. The result belongs
 * to @workspace and lasts until its next solve. Fails if @y is not finite, or
 * if l1-barrier's bound cannot be met. */
const SrcirlsCode *srcirls_solver_solve (
    SrcirlsSolverWorkspace *workspace, const gfloat *y, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsSolver, srcirls_solver_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (
    SrcirlsSolverWorkspace, srcirls_solver_workspace_free)
