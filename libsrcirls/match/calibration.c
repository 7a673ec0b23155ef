#include "match/calibration.h"

#include <math.h>
#include <string.h>

#include "match/cross-validation.h"
#include "match/tail.h"
#include "projection/by-person.h"

#define LEAST_PEOPLE 4
#define LEAST_FACES 16

/* Real strangers are more varied than the people of one gallery, so the chance
 * is raised as if it were this many times larger. Unwhitened pixels have the
 * longest tail, and cosines shift when a projection is refitted. */
#define WHITENED_CAUTION 2.0
#define PIXEL_CAUTION 6.0
#define SIMILARITY_CAUTION 3.0

/* What a gallery keeps, as little-endian floats. */
typedef struct {
  gfloat lambda; /* with which the residuals came about */
  SrcirlsTail by_residual;
  SrcirlsTail by_similarity;
} Stored;

G_STATIC_ASSERT (sizeof (Stored) == 5 * sizeof (gfloat));

static gdouble
explained (const SrcirlsCandidate *candidate)
{
  gdouble residual = candidate->residual;

  return srcirls_fisher (sqrt (fmax (1 - residual * residual, 0)));
}

/* A clear picture matches everyone better than a poor one does, which the rival
 * shows. */
static gdouble
residual_score (const SrcirlsMatch *match)
{
  return explained (&match->best) - explained (&match->rival) / 2;
}

static gdouble
similarity_score (const SrcirlsMatch *match)
{
  return srcirls_fisher (match->best.similarity);
}

static SrcirlsTail
fit_tail (const SrcirlsHeldOutMatches *held_out,
    gdouble (*score) (const SrcirlsMatch *), gdouble caution)
{
  const GArray *matches = held_out->matches;
  g_autofree gdouble *scores = g_new (gdouble, matches->len);

  for (guint i = 0; i < matches->len; i++)
    scores[i] = score (&g_array_index (matches, SrcirlsMatch, i));
  return srcirls_tail_fit (scores,
      &g_array_index (held_out->labels, guint32, 0), matches->len,
      held_out->n_people, caution * held_out->growth);
}

static gfloat
lambda_in_effect (gfloat lambda)
{
  return lambda > 0 ? lambda : SRCIRLS_SOLVER_DEFAULT_LAMBDA;
}

GBytes *
srcirls_calibration_fit (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, gchar **shortfall, GError **error)
{
  if (!srcirls_projection_needs_calibration (params->name))
    return g_bytes_new (NULL, 0);

  g_autoptr (GPtrArray) people =
      srcirls_faces_by_person (faces->labels, faces->count);
  guint n_faces = 0;

  for (guint i = 0; i < people->len; i++)
    n_faces += ((GArray *) people->pdata[i])->len;
  if (people->len < LEAST_PEOPLE || n_faces < LEAST_FACES) {
    *shortfall = g_strdup_printf (
        "too few faces to learn how well a stranger matches, so nobody will be "
        "named: the %s projection needs %d people and %d faces, and the "
        "gallery has %u and %u",
        params->name, LEAST_PEOPLE, LEAST_FACES, people->len, n_faces);
    return g_bytes_new (NULL, 0);
  }

  g_auto (SrcirlsHeldOutMatches) held_out = { 0 };
  if (!srcirls_cross_validate (params, faces, people, &held_out, error))
    return NULL;

  gdouble caution = srcirls_projection_learns_from_faces (params->name)
      ? WHITENED_CAUTION
      : PIXEL_CAUTION;
  Stored stored = {
    .lambda = lambda_in_effect (srcirls_projection_lambda (params->name)),
    .by_residual = fit_tail (&held_out, residual_score, caution),
    .by_similarity = fit_tail (&held_out, similarity_score, SIMILARITY_CAUTION),
  };
  return g_bytes_new (&stored, sizeof stored);
}

/* Whether @solver converges to the code that cross-validation found. */
static gboolean
solves_calibrated_problem (
    const SrcirlsSolverParams *solver, const Stored *stored)
{
  return srcirls_solver_kind_is_irls (solver->kind) &&
      lambda_in_effect (solver->lambda) == stored->lambda &&
      (solver->tau == 0 || solver->tau == 1);
}

gdouble
srcirls_calibration_chance (GBytes *calibration,
    const SrcirlsSolverParams *solver, const SrcirlsMatch *match)
{
  Stored stored;

  if (g_bytes_get_size (calibration) != sizeof stored)
    return 1;
  memcpy (&stored, g_bytes_get_data (calibration, NULL), sizeof stored);

  if (solves_calibrated_problem (solver, &stored))
    return srcirls_tail_chance (stored.by_residual, residual_score (match));

  /* Weaker, but no solver changes it. */
  return srcirls_tail_chance (stored.by_similarity, similarity_score (match));
}
