#include "model/likeness.h"

#include <math.h>

#include "solver/kernels.h"

/* A mean of views has less noise to hide a look-alike: the tail of strangers'
 * cosines is wider by up to this share for each side. */
#define SPREAD_OF_MEANS 0.06

/* Cosines of a photo to its copy, resized or compressed again, and to another
 * shot of the same moment. So near to 1, the kind of face hardly matters. */
#define COPY_COSINE 0.94F
#define BURST_COSINE 0.84F

/* The share of newcomers who may be taken for someone seen before. */
#define JOINED_WRONGLY 0.0001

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

static gdouble
chance (const SrcirlsLikeness *a, const SrcirlsLikeness *b, gboolean as_usual)
{
  if (!a->model || a->model != b->model)
    return 1;

  const SrcirlsCohort *cohort = &a->model->cohort;
  /* From 0 for two single views to 2 for two means of many. */
  gfloat averaging = 2 - 1 / fmaxf (a->weight, 1) - 1 / fmaxf (b->weight, 1);
  gdouble spread = 1 + SPREAD_OF_MEANS * averaging;
  /* Halfway between the two. A mean lies nearer its kind's centre than its
   * views do, so then the lesser counts for more. */
  gfloat crowding = fminf (a->crowding, b->crowding) +
      fabsf (a->crowding - b->crowding) / (2 + averaging);

  gfloat alike = cosine (a, b);
  gdouble usual = srcirls_cohort_chance (cohort, alike,
      fminf (crowding, cohort->header->usual_crowding),
      spread * (1 + a->model->extra_spread));

  return as_usual
      ? usual
      : fmax (usual, srcirls_cohort_chance (cohort, alike, crowding, spread));
}

gdouble
srcirls_likeness_chance (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return chance (a, b, FALSE);
}

gdouble
srcirls_likeness_chance_among (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b, SrcirlsOthers others)
{
  return chance (a, b, FALSE);
}

gdouble
srcirls_likeness_usual_chance (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  return chance (a, b, TRUE);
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

gdouble
srcirls_chance_to_join (guint count)
{
  return fmin (JOINED_WRONGLY / MAX (count, 1), SRCIRLS_CHANCE_SAME_PERSON);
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
