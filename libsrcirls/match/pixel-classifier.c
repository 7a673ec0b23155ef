#include "match/pixel-classifier.h"

#include <math.h>
#include <stdlib.h>

#include "base/pool.h"
#include "match/mixture.h"

#define START_ROUNDS 25
#define SCREENING_ROUNDS 5
#define FINAL_ROUNDS 12
#define SHORTLIST 12

/* The gaps between wrong people's evidence, times their ranks, are usually near
 * this: nats for each pixel of face, and a floor for when those are few. The
 * usual size counts for so many gaps beside those seen. */
#define USUAL_GAP_A_PIXEL 0.1
#define USUAL_GAP_FLOOR 5.0
#define USUAL_GAPS 12

/* Their tail is nearer a Gaussian's than an exponential's, so the first gap is
 * shorter than the others by this factor or more. */
#define LIGHTER_TAIL 1.5

struct _SrcirlsPixelClassifier {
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
} Ranked;

SrcirlsPixelClassifier *
srcirls_pixel_classifier_new (const SrcirlsProjectionParams *params,
    const guint8 *const *crops, const GPtrArray *people)
{
  if (people->len < 2 ||
      MIN (params->crop_width, params->crop_height) < SRCIRLS_TILE_SIDE)
    return NULL;

  SrcirlsPixelClassifier *self = g_new (SrcirlsPixelClassifier, 1);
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
srcirls_pixel_classifier_free (SrcirlsPixelClassifier *classifier)
{
  srcirls_pool_clear (&classifier->mixtures);
  for (guint i = 0; i < classifier->people->len; i++)
    g_free (classifier->subspaces[i]);
  g_free (classifier->subspaces);
  g_free (classifier->anyone);
  srcirls_tiling_clear (&classifier->tiling);
  g_free (classifier);
}

static const gint8 *
subspace_of (SrcirlsPixelClassifier *self, guint person)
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
  gfloat left = ((const Ranked *) a)->fit->evidence;
  gfloat right = ((const Ranked *) b)->fit->evidence;

  return (left < right) - (left > right);
}

/* For a stranger, the shortlisted people's evidence comes from one
 * distribution. If its tail is exponential, the gaps times their ranks are
 * independent and alike (Renyi, 1953). So the later gaps give the scale on
 * which to judge the first, for this very picture, whatever has spoilt it. */
static gdouble
chance_of_lead (const Ranked *shortlist, guint count, gsize n_pixels)
{
  const SrcirlsMixtureFit *best = shortlist[0].fit;
  gdouble lead = best->evidence - shortlist[1].fit->evidence;
  gdouble gaps = USUAL_GAPS *
      (USUAL_GAP_A_PIXEL * best->face_share * (gdouble) n_pixels +
          USUAL_GAP_FLOOR);

  for (guint rank = 2; rank < count; rank++)
    gaps += (gdouble) rank *
        (shortlist[rank - 1].fit->evidence - shortlist[rank].fit->evidence);
  return pow (1 + LIGHTER_TAIL * lead / gaps, 2.0 - count - USUAL_GAPS);
}

SrcirlsPixelMatch
srcirls_pixel_classifier_match (SrcirlsPixelClassifier *classifier,
    const guint8 *crop, const guint *candidates, guint n_candidates)
{
  g_autofree SrcirlsMixtureFit *fits = g_new (SrcirlsMixtureFit, n_candidates);
  g_autofree Ranked *ranking = g_new (Ranked, n_candidates);
  guint n_shortlisted = MIN (n_candidates, SHORTLIST);
  SrcirlsMixture *mixture = srcirls_pool_take (&classifier->mixtures);

  if (!mixture)
    mixture = srcirls_mixture_new (&classifier->tiling);
  srcirls_mixture_set_picture (mixture, crop);
  srcirls_mixture_start (mixture, classifier->anyone, START_ROUNDS);

  for (guint i = 0; i < n_candidates; i++) {
    ranking[i] = (Ranked){ candidates[i], &fits[i] };
    srcirls_mixture_fit (mixture, subspace_of (classifier, candidates[i]),
        SCREENING_ROUNDS, &fits[i]);
  }
  qsort (ranking, n_candidates, sizeof *ranking, by_falling_evidence);

  for (guint i = 0; i < n_shortlisted; i++)
    srcirls_mixture_refine (mixture,
        subspace_of (classifier, ranking[i].person), FINAL_ROUNDS,
        ranking[i].fit);
  qsort (ranking, n_shortlisted, sizeof *ranking, by_falling_evidence);
  srcirls_pool_give (&classifier->mixtures, mixture);

  return (SrcirlsPixelMatch){
    .winner = ranking[0].person,
    .runner_up = ranking[1].person,
    .chance =
        chance_of_lead (ranking, n_shortlisted, classifier->tiling.n_pixels),
    .face_share = ranking[0].fit->face_share,
  };
}
