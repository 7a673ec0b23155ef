#include "model/likeness.h"

#include <math.h>
#include <string.h>

#include "solver/kernels.h"

/* The cosine that one pair in a thousand reaches, and the step to ten times
 * fewer. */
#define COSINE_OF_THOUSANDTH 0.42
#define DECADE 0.09

/* The share of newcomers who may be taken for someone seen before. */
#define JOINED_WRONGLY 0.001

SrcirlsLikeness
srcirls_likeness_of (const SrcirlsModel *model, const gfloat *feature)
{
  SrcirlsLikeness likeness = { 0 };

  if (!model || srcirls_dot (feature, feature, model->dim) == 0)
    return likeness;
  likeness.model = model;
  likeness.weight = likeness.length = 1;
  memcpy (likeness.direction, feature, model->dim * sizeof *feature);
  return likeness;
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
  for (guint i = 0; likeness->length > 0 && i < dim; i++)
    sum[i] /= likeness->length;
}

void
srcirls_likeness_limit (SrcirlsLikeness *likeness, gfloat weight)
{
  if (likeness->weight <= weight)
    return;
  likeness->length *= weight / likeness->weight;
  likeness->weight = weight;
}

gdouble
srcirls_likeness_chance (const SrcirlsLikeness *a, const SrcirlsLikeness *b)
{
  if (!a->model || a->model != b->model)
    return 1;

  gdouble cosine = srcirls_dot (a->direction, b->direction, a->model->dim);

  return fmin (0.001 * pow (10, (COSINE_OF_THOUSANDTH - cosine) / DECADE), 1);
}

gdouble
srcirls_chance_to_join (guint count)
{
  return fmin (JOINED_WRONGLY / MAX (count, 1), SRCIRLS_CHANCE_SAME_PERSON);
}
