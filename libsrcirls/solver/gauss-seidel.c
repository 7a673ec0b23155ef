#include "solver/gauss-seidel.h"

#define MAX_STEPS 500

/* Of the residual's length, against that of b. */
#define TOLERANCE 1e-5F

struct _SrcirlsGaussSeidel {
  gsize order;
  const SrcirlsKernels *kernels;
  gfloat *residual, *swept, *direction, *product;
};

SrcirlsGaussSeidel *
srcirls_gauss_seidel_new (
    guint order, const SrcirlsKernels *kernels, SrcirlsArena *arena)
{
  SrcirlsGaussSeidel *self = srcirls_arena_new (arena, SrcirlsGaussSeidel, 1);

  *self = (SrcirlsGaussSeidel){
    .order = order,
    .kernels = kernels,
    .residual = srcirls_arena_new (arena, gfloat, order),
    .swept = srcirls_arena_new (arena, gfloat, order),
    .direction = srcirls_arena_new (arena, gfloat, order),
    .product = srcirls_arena_new (arena, gfloat, order),
  };
  return self;
}

/* product = M x */
static void
multiply (SrcirlsGaussSeidel *self, const gfloat *matrix, const gfloat *x)
{
  for (gsize i = 0; i < self->order; i++) {
    const gfloat *row = matrix + i * self->order;

    self->product[i] = self->kernels->dot (row, x, i + 1);
    self->kernels->axpy (x[i], row, self->product, i);
  }
}

/* What a sweep down and a sweep up, from zero, make of M swept = residual. */
static void
sweep (SrcirlsGaussSeidel *self, const gfloat *matrix)
{
  gfloat *swept = self->swept;

  for (gsize i = 0; i < self->order; i++) {
    const gfloat *row = matrix + i * self->order;

    swept[i] =
        (self->residual[i] - self->kernels->dot (row, swept, i)) / row[i];
  }
  for (gsize i = 0; i < self->order; i++)
    swept[i] *= matrix[i * self->order + i];
  for (gsize i = self->order; i-- > 0;) {
    const gfloat *row = matrix + i * self->order;

    swept[i] /= row[i];
    self->kernels->axpy (-swept[i], row, swept, i);
  }
}

void
srcirls_gauss_seidel_solve (
    SrcirlsGaussSeidel *self, const gfloat *matrix, const gfloat *b, gfloat *x)
{
  const SrcirlsKernels *kernels = self->kernels;
  const gsize order = self->order;
  const gfloat enough = TOLERANCE * TOLERANCE * kernels->dot (b, b, order);
  gfloat last_gain = G_MAXFLOAT;

  multiply (self, matrix, x);
  for (gsize i = 0; i < order; i++) {
    self->residual[i] = b[i] - self->product[i];
    self->direction[i] = 0;
  }
  for (guint step = 0; step < MAX_STEPS &&
       kernels->dot (self->residual, self->residual, order) > enough;
       step++) {
    sweep (self, matrix);

    const gfloat gain = kernels->dot (self->residual, self->swept, order);

    for (gsize i = 0; i < order; i++)
      self->direction[i] =
          self->swept[i] + gain / last_gain * self->direction[i];
    last_gain = gain;
    multiply (self, matrix, self->direction);

    const gfloat curvature =
        kernels->dot (self->direction, self->product, order);

    /* Among many like atoms, rounding can outweigh a small lambda. */
    if (!(curvature > 0))
      break;
    kernels->axpy (gain / curvature, self->direction, x, order);
    kernels->axpy (-gain / curvature, self->product, self->residual, order);
  }
}
