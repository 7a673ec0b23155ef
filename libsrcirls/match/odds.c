/* docs/decision.md explains the constants, and where they were fitted. */
#include "match/odds.h"

#include <math.h>

#include "model/likeness.h"
#include "solver/kernels.h"

/* Each enrolled person is a chance of a look-alike. A small gallery counts as a
 * little larger, since the cohort knows no one person's rate exactly. */
#define SPARE_PEOPLE 3

/* Relatives, and strangers before the camera that took the enrolment, are more
 * alike than a cohort's. No gallery is taken to be safer from them than one of
 * so many people of a usual kind. A weak view shows less of a family's
 * likeness, as of a person's own. */
#define LEAST_USUAL_PEOPLE 80.0
#define LEAST_USUAL_PEOPLE_IF_WEAK 15.0
#define FULL_STRENGTH 1.28
#define WEAK_STRENGTH 1.08

/* Among babies above all, a pose or an expression alone can match a lone photo.
 * A small gallery then counts as so many times larger, up to this size. */
#define LONE_PHOTO_CAUTION 5.0
#define LONE_PHOTO_PEOPLE 100

/* A view may match one of a person's faces and not their mean, as after a new
 * photo joins many old ones. Each face then counts as so many people. */
#define PEOPLE_PER_FACE 20

/* Real masks make people more alike than the cohort's drawn ones do, and one
 * may have slipped into the gallery. */
#define MASK_CAUTION 30

/* A rival fits too if the logarithm of their chance is this share of the best
 * person's, within these bounds. */
#define RIVAL_SHARE 0.64
#define WEAKEST_RIVAL 1e-4
#define SURE_RIVAL 1e-9

/* Of one person, for srcirls_share_unsupported (). */
#define MOST_TRIED_FACES 20

/* Rows of a gallery's features. */
typedef struct {
  const gfloat *features;
  guint count;
} Faces;

/* The labels never fall. */
static guint
count_below (const SrcirlsGallery *gallery, guint64 label)
{
  guint low = 0, high = gallery->n_faces;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (gallery->labels[middle] < label)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static Faces
faces_of (const SrcirlsGallery *gallery, guint32 label)
{
  guint first = count_below (gallery, label);

  return (Faces){ gallery->features + (gsize) first * gallery->projection.dim,
    count_below (gallery, (guint64) label + 1) - first };
}

static SrcirlsLikeness
nearest_of (Faces faces, const SrcirlsModel *model, const gfloat *feature)
{
  const gfloat *nearest = NULL;
  gfloat greatest = 0;

  for (gsize i = 0; i < faces.count; i++) {
    const gfloat *face = faces.features + i * model->dim;
    gfloat cosine = srcirls_dot (face, feature, model->dim);

    if (!nearest || cosine > greatest) {
      greatest = cosine;
      nearest = face;
    }
  }
  return srcirls_likeness_of (nearest ? model : NULL, nearest);
}

/* Of all but the face @left_out, which may be NULL. A feature of zeros is no
 * face. */
static SrcirlsLikeness
mean_of (Faces faces, const SrcirlsModel *model, const gfloat *left_out)
{
  gfloat sum[SRCIRLS_MAX_MODEL_DIM] = { 0 };
  guint count = 0;

  for (gsize i = 0; i < faces.count; i++) {
    const gfloat *face = faces.features + i * model->dim;

    if (face == left_out || srcirls_dot (face, face, model->dim) == 0)
      continue;
    count++;
    for (guint d = 0; d < model->dim; d++)
      sum[d] += face[d];
  }
  return srcirls_likeness_of_sum (model, sum, count);
}

static SrcirlsOdds
odds_among (guint n_people, gdouble strength, const SrcirlsLikeness *view,
    const SrcirlsLikeness *person, gdouble tries)
{
  gdouble own = tries * srcirls_likeness_chance (view, person);
  gdouble usual = tries * srcirls_likeness_usual_chance (view, person);
  gdouble least = LEAST_USUAL_PEOPLE_IF_WEAK *
      pow (LEAST_USUAL_PEOPLE / LEAST_USUAL_PEOPLE_IF_WEAK,
          CLAMP ((strength - WEAK_STRENGTH) / (FULL_STRENGTH - WEAK_STRENGTH),
              0, 1));
  gdouble as_if = person->weight > 1
      ? 0
      : fmin (LONE_PHOTO_CAUTION * n_people, LONE_PHOTO_PEOPLE);
  SrcirlsOdds odds = {
    .chance = fmin (fmax (n_people + SPARE_PEOPLE, as_if) * own, 1),
    .if_usual = fmin (fmax (n_people, least) * usual, 1),
  };

  odds.chance = fmax (odds.chance, odds.if_usual);
  return odds;
}

SrcirlsOdds
srcirls_odds_plain (gdouble chance)
{
  return (SrcirlsOdds){ chance, chance, FALSE };
}

SrcirlsOdds
srcirls_odds_by_cohort (const SrcirlsGallery *gallery,
    const SrcirlsModel *model, const SrcirlsView *seen,
    const SrcirlsMatch *match)
{
  const gfloat *feature = seen->feature;
  gdouble caution =
      srcirls_view_weakness (seen) == SRCIRLS_REASON_COVERED ? MASK_CAUTION : 1;
  Faces own = faces_of (gallery, match->best.label);
  SrcirlsLikeness view = srcirls_likeness_of (model, feature);
  SrcirlsLikeness mean = mean_of (own, model, NULL);
  SrcirlsLikeness nearest = nearest_of (own, model, feature);
  SrcirlsLikeness rival =
      nearest_of (faces_of (gallery, match->rival.label), model, feature);
  SrcirlsOdds odds =
      odds_among (gallery->n_people, seen->strength, &view, &mean, caution);
  SrcirlsOdds by_face = odds_among (gallery->n_people, seen->strength, &view,
      &nearest, caution * PEOPLE_PER_FACE * own.count);
  gdouble rival_bar =
      pow (srcirls_likeness_chance (&view, &nearest), RIVAL_SHARE);

  if (by_face.chance < odds.chance)
    odds = by_face;

  /* Sparse coding gives most of the credit to one of two people who look alike,
   * so its residuals alone would miss this. */
  odds.rivalled = srcirls_likeness_chance (&view, &rival) <=
      CLAMP (rival_bar, SURE_RIVAL, WEAKEST_RIVAL);
  return odds;
}

gdouble
srcirls_share_unsupported (const SrcirlsGallery *gallery,
    const SrcirlsModel *model, guint32 label, gdouble rate)
{
  Faces own = faces_of (gallery, label);
  guint n_tried = MIN (own.count, MOST_TRIED_FACES), n_unsupported = 0;

  for (gsize i = 0; i < n_tried; i++) {
    const gfloat *face = own.features + i * own.count / n_tried * model->dim;
    SrcirlsLikeness view = srcirls_likeness_of (model, face);
    SrcirlsLikeness others = mean_of (own, model, face);

    n_unsupported +=
        odds_among (gallery->n_people, FULL_STRENGTH, &view, &others, 1)
            .chance > rate;
  }
  return (gdouble) n_unsupported / MAX (n_tried, 1);
}
