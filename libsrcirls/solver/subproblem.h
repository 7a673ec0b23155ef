/* IRLS on a few chosen atoms, through their Gram matrix. */
#pragma once

#include "solver/method.h"

typedef struct {
  const SrcirlsProblem *problem;
  const gfloat *whole_gram; /* or NULL */
  guint capacity;
  const gfloat *y;
  /* Without the whole Gram matrix, y - A x. With it, -A'A x, which is quicker
   * to form and lacks only A'y to be every correlation with the residual. */
  gfloat *residual;

  /* These go by an atom's place in the set, as system.x does. */
  SrcirlsWeightedSystem system;
  guint32 *indices;
  const gfloat **rows; /* the atoms, or their rows of the whole Gram matrix */
  gfloat *targets;     /* A'y */
  gfloat *guesses; /* the x that sets the next weights; 0 marks an atom spent */
} SrcirlsSubproblem;

SrcirlsSubproblem *srcirls_subproblem_new (const SrcirlsProblem *problem,
    const gfloat *whole_gram, SrcirlsArena *arena);

/* Empties the set, and borrows @y. */
void srcirls_subproblem_start (SrcirlsSubproblem *set, const gfloat *y);

/* Drops the atoms that are spent. */
void srcirls_subproblem_prune (SrcirlsSubproblem *set);

/* Adds those of the @candidates whose correlation with the residual is above
 * @least, and returns how many. They must fit, and not be in the set. */
guint srcirls_subproblem_admit (SrcirlsSubproblem *set,
    const guint32 *candidates, guint count, gfloat least);

/* One round for l1: prunes, reweights and solves. A @damping of 1 is plain
 * IRLS. Returns how far x is from the optimum on the set: the greatest change
 * that it needs in a coefficient or in a correlation. */
gfloat srcirls_subproblem_reweight (SrcirlsSubproblem *set, gfloat damping);

/* The same, plain, for l_tau. Returns the greatest change that it made. */
gfloat srcirls_subproblem_reweight_tau (SrcirlsSubproblem *set);

/* Sets the residual from x, and returns the lasso's objective, give or take
 * a constant. */
gfloat srcirls_subproblem_update_residual (SrcirlsSubproblem *set);
