#include "robust/contest.h"

#include <math.h>
#include <stdlib.h>

#include "base/pool.h"
#include "robust/mixture.h"

#define START_ROUNDS 25
#define HEAT_ROUNDS 5
#define FINAL_ROUNDS 12
#define FINALISTS 12

/* The gaps between wrong people's evidence, times their ranks, are usually near
 * this: nats for each pixel of face, and a floor for when those are few. The
 * usual size counts for so many gaps beside those seen. */
#define USUAL_GAP_A_PIXEL 0.1
#define USUAL_GAP_FLOOR 5.0
#define USUAL_GAPS 12

/* Their tail is nearer a Gaussian's than an exponential's, so the first gap is
 * shorter than the others by this factor or more. */
#define LIGHTER_TAIL 1.5

struct _SrcirlsContest {
  SrcirlsTiling tiling;
  const guint8 *const *crops;
  const GPtrArray *people;
  gint8 *anyone;     /* a subspace of everyone's faces */
  gint8 **subspaces; /* by person, each made when first needed */
  SrcirlsPool mixtures;
};

typedef struct {
  guint person;
  SrcirlsMixtureFit *fit;
} Standing;

SrcirlsContest *
srcirls_contest_new (const SrcirlsProjectionParams *params,
    const guint8 *const *crops, const GPtrArray *people)
{
  if (people->len < 2 ||
      MIN (params->crop_width, params->crop_height) < SRCIRLS_TILE_SIDE)
    return NULL;

  SrcirlsContest *self = g_new (SrcirlsContest, 1);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < people->len; i++) {
    const GArray *faces = people->pdata[i];

    g_array_append_vals (all, faces->data, faces->len);
  }
  srcirls_tiling_init (&self->tiling, params->crop_width, params->crop_height);
  self->crops = crops;
  self->people = people;
  self->anyone = srcirls_subspace_new (&self->tiling, crops, all);
  self->subspaces = g_new0 (gint8 *, people->len);
  srcirls_pool_init (&self->mixtures, (GDestroyNotify) srcirls_mixture_free);
  return self;
}

void
srcirls_contest_free (SrcirlsContest *contest)
{
  srcirls_pool_clear (&contest->mixtures);
  for (guint i = 0; i < contest->people->len; i++)
    g_free (contest->subspaces[i]);
  g_free (contest->subspaces);
  g_free (contest->anyone);
  srcirls_tiling_clear (&contest->tiling);
  g_free (contest);
}

static const gint8 *
subspace_of (SrcirlsContest *self, guint person)
{
  gint8 **subspace = &self->subspaces[person];

  if (g_once_init_enter (subspace))
    g_once_init_leave (subspace,
        srcirls_subspace_new (
            &self->tiling, self->crops, self->people->pdata[person]));
  return *subspace;
}

static int
by_falling_evidence (const void *a, const void *b)
{
  gfloat left = ((const Standing *) a)->fit->evidence;
  gfloat right = ((const Standing *) b)->fit->evidence;

  return (left < right) - (left > right);
}

/* For a stranger, the finalists' evidence comes from one distribution. If its
 * tail is exponential, the gaps times their ranks are independent and alike
 * (Renyi, 1953). So the later gaps give the scale on which to judge the first,
 * for this very picture, whatever has spoilt it. */
static gdouble
chance_of_lead (const Standing *finalists, guint count, gsize n_pixels)
{
  const SrcirlsMixtureFit *best = finalists[0].fit;
  gdouble lead = best->evidence - finalists[1].fit->evidence;
  gdouble gaps = USUAL_GAPS *
      (USUAL_GAP_A_PIXEL * best->face_share * (gdouble) n_pixels +
          USUAL_GAP_FLOOR);

  for (guint rank = 2; rank < count; rank++)
    gaps += (gdouble) rank *
        (finalists[rank - 1].fit->evidence - finalists[rank].fit->evidence);
  return pow (1 + LIGHTER_TAIL * lead / gaps, 2.0 - count - USUAL_GAPS);
}

SrcirlsContestResult
srcirls_contest_run (SrcirlsContest *contest, const guint8 *crop,
    const guint *entrants, guint n_entrants)
{
  g_autofree SrcirlsMixtureFit *fits = g_new (SrcirlsMixtureFit, n_entrants);
  g_autofree Standing *standings = g_new (Standing, n_entrants);
  guint n_finalists = MIN (n_entrants, FINALISTS);
  SrcirlsMixture *mixture = srcirls_pool_take (&contest->mixtures);

  if (!mixture)
    mixture = srcirls_mixture_new (&contest->tiling);
  srcirls_mixture_set_picture (mixture, crop);
  srcirls_mixture_start (mixture, contest->anyone, START_ROUNDS);

  for (guint i = 0; i < n_entrants; i++) {
    standings[i] = (Standing){ entrants[i], &fits[i] };
    srcirls_mixture_fit (
        mixture, subspace_of (contest, entrants[i]), HEAT_ROUNDS, &fits[i]);
  }
  qsort (standings, n_entrants, sizeof *standings, by_falling_evidence);

  for (guint i = 0; i < n_finalists; i++)
    srcirls_mixture_refine (mixture, subspace_of (contest, standings[i].person),
        FINAL_ROUNDS, standings[i].fit);
  qsort (standings, n_finalists, sizeof *standings, by_falling_evidence);
  srcirls_pool_give (&contest->mixtures, mixture);

  return (SrcirlsContestResult){
    .winner = standings[0].person,
    .runner_up = standings[1].person,
    .chance = chance_of_lead (standings, n_finalists, contest->tiling.n_pixels),
    .face_share = standings[0].fit->face_share,
  };
}
