#include "calibration/calibration.h"

#include <math.h>
#include <string.h>

#include "calibration/rehearsal.h"
#include "projection/people.h"

#define LEAST_PEOPLE 5
#define LEAST_FACES 20

typedef struct {
  gfloat location, scale;
} Tail;

typedef struct {
  Tail by_residual, by_similarity;
} Stored;

static gdouble
residual_score (const SrcirlsCandidate *best)
{
  return 1 - best->residual;
}

static gdouble
similarity_score (const SrcirlsCandidate *best)
{
  return atanh (CLAMP (best->similarity, -0.9999, 0.9999));
}

/* A Gumbel distribution, by its moments. */
static Tail
fit_tail (const SrcirlsRehearsal *rehearsal,
    gdouble (*score) (const SrcirlsCandidate *))
{
  guint n = rehearsal->bests->len;
  gdouble sum = 0, squares = 0;

  for (guint i = 0; i < n; i++) {
    gdouble value =
        score (&g_array_index (rehearsal->bests, SrcirlsCandidate, i));

    sum += value;
    squares += value * value;
  }

  gdouble scale = sqrt (6 * (squares - sum * sum / n) / (n - 1)) / G_PI;
  return (
      Tail){ (gfloat) (sum / n + scale * (log (rehearsal->growth) - 0.5772)),
    (gfloat) scale };
}

GBytes *
srcirls_calibration_fit (const SrcirlsProjectionParams *params,
    const SrcirlsCropSet *faces, gchar **shortfall, GError **error)
{
  if (srcirls_projection_uses_model (params->name))
    return g_bytes_new (NULL, 0);

  g_autoptr (GPtrArray) people =
      srcirls_faces_by_person (faces->labels, faces->count);
  if (people->len < LEAST_PEOPLE || faces->count < LEAST_FACES) {
    *shortfall = g_strdup_printf (
        "too few faces to calibrate on: nobody will be named until the gallery "
        "has %d people and %d faces",
        LEAST_PEOPLE, LEAST_FACES);
    return g_bytes_new (NULL, 0);
  }

  SrcirlsRehearsal rehearsal;
  if (!srcirls_rehearse (params, faces, people, &rehearsal, error))
    return NULL;

  Stored stored = { fit_tail (&rehearsal, residual_score),
    fit_tail (&rehearsal, similarity_score) };
  g_array_unref (rehearsal.bests);
  return g_bytes_new (&stored, sizeof stored);
}

gdouble
srcirls_calibration_chance (GBytes *calibration,
    const SrcirlsSolverParams *solver, const SrcirlsMatch *match)
{
  Stored stored;

  if (g_bytes_get_size (calibration) != sizeof stored)
    return 1;
  memcpy (&stored, g_bytes_get_data (calibration, NULL), sizeof stored);

  gboolean rehearsed = solver->kind == SRCIRLS_SOLVER_IRLS && solver->tau == 0;
  Tail tail = rehearsed ? stored.by_residual : stored.by_similarity;
  gdouble score = rehearsed ? residual_score (&match->best)
                            : similarity_score (&match->best);

  if (!(tail.scale > 0))
    return 1;
  return fmax (fmin (exp ((tail.location - score) / tail.scale), 1), 1e-12);
}
