#include "model/likeness.h"

#include <math.h>

#include "solver/kernels.h"

/* A mean of views has less noise to hide a look-alike: the tail of strangers'
 * cosines is wider by up to this share for each side. */
#define SPREAD_OF_MEANS 0.06

/* Every model's tail is so much wider at its far end. */
#define FAR_TAIL_SPREAD 1.15

/* A condition marks some people more than others, and they are the ones who get
 * mistaken. So the mean that is shared counts for this much more. */
#define SHARED_WEIGHT 1.45
#define MOST_SHARED 0.8

/* One of the others who is so alike is taken to be the same person. */
#define OWN_COSINE 0.5F

/* Cosines of a photo to its copy, resized or compressed again, and to another
 * shot of the same moment. So near to 1, the kind of face hardly matters. */
#define COPY_COSINE 0.94F
#define BURST_COSINE 0.84F

SrcirlsLikeness
srcirls_likeness_of_sum (
    const SrcirlsModel *model, const gfloat *sum, guint count)
{
  SrcirlsLikeness likeness = { 0 };
  gfloat mean[SRCIRLS_MAX_MODEL_DIM];

  if (!model || count == 0 || srcirls_dot (sum, sum, model->dim) == 0)
    return likeness;
  for (guint i = 0; i < model->dim; i++)
    mean[i] = sum[i] / (gfloat) count;
  likeness.model = model;
  likeness.weight = likeness.length = (gfloat) count;
  srcirls_cohort_whiten (&model->cohort, mean, likeness.direction);
  likeness.crowding =
      srcirls_cohort_crowding (&model->cohort, likeness.direction);
  return likeness;
}

SrcirlsLikeness
srcirls_likeness_of (const SrcirlsModel *model, const gfloat *feature)
{
  return srcirls_likeness_of_sum (model, feature, 1);
}

void
srcirls_likeness_add (
    SrcirlsLikeness *likeness, const SrcirlsModel *model, const gfloat *feature)
{
  SrcirlsLikeness view = srcirls_likeness_of (model, feature);

  srcirls_likeness_merge (likeness, &view);
}

void
srcirls_likeness_merge (SrcirlsLikeness *likeness, const SrcirlsLikeness *other)
{
  if (!likeness->model) {
    *likeness = *other;
    return;
  }
  if (likeness->model != other->model)
    return;

  gfloat *sum = likeness->direction;
  guint dim = likeness->model->dim;

  for (guint i = 0; i < dim; i++)
    sum[i] = likeness->length * sum[i] + other->length * other->direction[i];
  likeness->length = sqrtf (srcirls_dot (sum, sum, dim));
  likeness->weight += other->weight;
  srcirls_scale_to_unit (sum, dim);
  likeness->crowding = srcirls_cohort_crowding (&likeness->model->cohort, sum);
}

void
srcirls_likeness_limit (SrcirlsLikeness *likeness, gfloat weight)
{
  if (likeness->weight <= weight)
    return;
  likeness->length *= weight / likeness->weight;
  likeness->weight = weight;
}

static gfloat
cosine (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return srcirls_dot (a->direction, b->direction, a->model->dim);
}

/* From 0 for a usual @crowding to 1 for that of the cohort's last band. */
static gdouble
how_crowded (const SrcirlsCohort *cohort, gfloat crowding)
{
  const SrcirlsCohortHeader *header = cohort->header;
  gfloat range =
      header->bands[header->n_bands - 1].crowding - header->usual_crowding;

  return fmin (fmax ((crowding - header->usual_crowding) / range, 0), 1);
}

SrcirlsChances
srcirls_likeness_chances (const SrcirlsLikeness *a, const SrcirlsLikeness *b,
    SrcirlsCircumstances circumstances)
{
  if (!a->model || a->model != b->model)
    return (SrcirlsChances){ 1, 1 };

  const SrcirlsCohort *cohort = &a->model->cohort;
  /* From 0 for two single views to 2 for two means of many. */
  gfloat averaging = 2 - 1 / fmaxf (a->weight, 1) - 1 / fmaxf (b->weight, 1);
  gdouble spread = circumstances.spread * (1 + SPREAD_OF_MEANS * averaging);
  /* Halfway between the two. A mean lies nearer its kind's centre than its
   * views do, so then the lesser counts for more. */
  gfloat crowding = fminf (a->crowding, b->crowding) +
      fabsf (a->crowding - b->crowding) / (2 + averaging);

  /* Among babies, a pose or an expression alone can make two photos match. */
  gdouble if_lone = a->model->tail.crowded * how_crowded (cohort, crowding) *
      fmaxf (1 - averaging, 0);

  /* A crowded kind and a shared condition may be one and the same, as among
   * toddlers. So each is allowed for alone, and the greater chance holds. */
  gfloat alike = cosine (a, b);
  gdouble shared = fmin (circumstances.shared, MOST_SHARED);
  gdouble if_usual =
      srcirls_cohort_chance (cohort, (gfloat) ((alike - shared) / (1 - shared)),
          fminf (crowding, cohort->header->usual_crowding),
          spread * (1 + a->model->tail.adults),
          FAR_TAIL_SPREAD + a->model->tail.far);

  return (SrcirlsChances){ fmax (if_usual,
                               srcirls_cohort_chance (cohort, alike, crowding,
                                   spread * (1 + if_lone), FAR_TAIL_SPREAD)),
    if_usual };
}

gdouble
srcirls_likeness_shared (const SrcirlsLikeness *likeness, SrcirlsOthers others)
{
  /* Integers add up to the same in any order. */
  const gfloat unit = 1 << 20;
  gint64 sum = 0, count = 0;

  for (guint i = 0; likeness->model && i < others.count; i++) {
    if (others.people[i]->model != likeness->model)
      continue;

    gfloat alike = cosine (likeness, others.people[i]);

    if (alike < OWN_COSINE) {
      sum += lrintf (alike * unit);
      count++;
    }
  }
  /* One more is counted, since a few people may be alike by chance. */
  return SHARED_WEIGHT * (gdouble) MAX (sum, 0) / unit / (gdouble) (count + 1);
}

gdouble
srcirls_likeness_chance_among (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b, SrcirlsOthers others)
{
  gdouble shared = fmin (
      srcirls_likeness_shared (a, others), srcirls_likeness_shared (b, others));

  return srcirls_likeness_chances (a, b, (SrcirlsCircumstances){ shared, 1 })
      .chance;
}

gdouble
srcirls_likeness_chance (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return srcirls_likeness_chance_among (a, b, (SrcirlsOthers){ 0 });
}

gdouble
srcirls_likeness_usual_chance (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return srcirls_likeness_chances (a, b, (SrcirlsCircumstances){ 0, 1 })
      .if_usual;
}

gboolean
srcirls_likeness_is_copy (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return a->model && a->model == b->model && cosine (a, b) >= COPY_COSINE;
}

gboolean
srcirls_likeness_is_burst (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return a->model && a->model == b->model && cosine (a, b) >= BURST_COSINE;
}

void
srcirls_likeness_pack (const SrcirlsLikeness *likeness, gfloat *values)
{
  *values++ = likeness->weight;
  *values++ = likeness->length;
  *values++ = likeness->crowding;
  for (guint i = 0; i < likeness->model->dim; i++)
    values[i] = likeness->direction[i];
}

void
srcirls_likeness_unpack (
    SrcirlsLikeness *likeness, const SrcirlsModel *model, const gfloat *values)
{
  likeness->model = model;
  likeness->weight = *values++;
  likeness->length = *values++;
  likeness->crowding = *values++;
  for (guint i = 0; i < model->dim; i++)
    likeness->direction[i] = values[i];
}
