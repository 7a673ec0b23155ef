/* Sparse coding: finds a sparse x with A x close to y. */
#pragma once

#include <glib.h>

typedef enum {
  SRCIRLS_SOLVER_IRLS, /* on a working set of columns */
  SRCIRLS_SOLVER_IRLS_DENSE,
  SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL,
  SRCIRLS_SOLVER_GPSR,
  SRCIRLS_SOLVER_L1_BARRIER,
  SRCIRLS_SOLVER_NEAREST,
} SrcirlsSolverKind;

/* All zero is the default solver with its defaults. */
typedef struct {
  SrcirlsSolverKind kind;
  gfloat lambda;  /* the penalty in |y - A x|^2 / 2 + lambda |x|_1 */
  gfloat epsilon; /* l1-barrier's bound on |y - A x| */
  gfloat tau;     /* IRLS's exponent, above 0 and at most 1 */
} SrcirlsSolverParams;
