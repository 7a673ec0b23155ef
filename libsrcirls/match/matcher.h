/* Sparse representation classification: codes a feature over the enrolled ones
 * and ranks people by what their own faces leave unexplained. A matcher is
 * immutable; any number of threads may call it at once. */
#pragma once

#include "projection/projection.h"
#include "solver/solver.h"

/* With no such person, the label is SRCIRLS_LABEL_STRANGER and the residual 1.
 * Faces enrolled as strangers rank together, under that label. People who
 * explain nothing of y, or whose coefficients sum to 0 or less, have the
 * residual 1 and rank by similarity. */
typedef struct {
  guint32 label;
  gfloat residual;   /* |y - A x_label| */
  gfloat similarity; /* the greatest cosine between y and one of their faces */
} SrcirlsCandidate;

typedef struct {
  SrcirlsCandidate best;  /* the enrolled person with the least residual */
  SrcirlsCandidate rival; /* the next: a person, or the enrolled strangers */
} SrcirlsMatch;

typedef struct _SrcirlsMatcher SrcirlsMatcher;

/* @features holds @count rows of @dim values, each of unit length; @count may
 * be 0. It and @labels are borrowed, and must outlive the matcher. */
SrcirlsMatcher *srcirls_matcher_new (const gfloat *features,
    const guint32 *labels, guint count, guint dim,
    const SrcirlsSolverParams *params, GError **error);
void srcirls_matcher_free (SrcirlsMatcher *matcher);

/* Classifies @count probes, stored as rows, each of unit length or all zero.
 * A probe's result is the same, to the bit, in any batch and on any thread.
 * Fails as srcirls_solver_solve () does. */
gboolean srcirls_matcher_match (SrcirlsMatcher *matcher, const gfloat *probes,
    guint count, SrcirlsMatch *matches, GError **error);

/* Classifies one @probe, and sets @parts, an array of SrcirlsCoefficient, to
 * the best person's faces that reconstruct it. Their values are above 0. If the
 * code has none of that person's faces, the nearest one stands in. */
gboolean srcirls_matcher_reconstruct (SrcirlsMatcher *matcher,
    const gfloat *probe, SrcirlsMatch *match, GArray *parts, GError **error);

/* The enrolled faces that explain @probe: an array of SrcirlsCoefficient, the
 * greatest magnitude first, with none that is 0. */
GArray *srcirls_matcher_explain (
    SrcirlsMatcher *matcher, const gfloat *probe, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsMatcher, srcirls_matcher_free)
