/* Solves M x = b by Gauss-Seidel sweeps, for a symmetric positive definite M.
 *
 * Each step is a sweep down and a sweep up. Conjugate gradients choose its
 * length, and keep it from undoing the earlier ones. */
#pragma once

#include "solver/method.h"

typedef struct _SrcirlsGaussSeidel SrcirlsGaussSeidel;

SrcirlsGaussSeidel *srcirls_gauss_seidel_new (
    guint order, const SrcirlsKernels *kernels, SrcirlsArena *arena);

/* Reads the lower triangle of @matrix, and improves @x from what it holds. */
void srcirls_gauss_seidel_solve (
    SrcirlsGaussSeidel *self, const gfloat *matrix, const gfloat *b, gfloat *x);
