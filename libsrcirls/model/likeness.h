/* What someone looks like over one view or many, and the one answer to "are
 * these the same person?": the chance that a stranger of their kind would be as
 * alike. */
#pragma once

#include "model/model.h"

/* A plain value. All zero is empty, and resembles nothing. */
typedef struct {
  gfloat weight; /* how many views it counts as */

  /*< private >*/
  const SrcirlsModel *model;
  gfloat direction[SRCIRLS_MAX_MODEL_DIM]; /* of unit length */
  gfloat length;                           /* of the views' sum */
  gfloat crowding;
} SrcirlsLikeness;

/* Other people whom the same camera, archive or gallery has shown: one likeness
 * each, in any order. A few of them may be the very people compared. */
typedef struct {
  const SrcirlsLikeness *const *people;
  guint count;
} SrcirlsOthers;

/* Adds a view's @feature. @model is srcirls_projection_get_model (): the
 * features of a model-free projection say nothing of strangers, so with NULL
 * the likeness stays empty. */
void srcirls_likeness_add (SrcirlsLikeness *likeness, const SrcirlsModel *model,
    const gfloat *feature);

/* That of one view. */
SrcirlsLikeness srcirls_likeness_of (
    const SrcirlsModel *model, const gfloat *feature);

/* That of @count views, from the @sum of their features. */
SrcirlsLikeness srcirls_likeness_of_sum (
    const SrcirlsModel *model, const gfloat *sum, guint count);

/* Adds the views of @other, unless they are of another model. */
void srcirls_likeness_merge (
    SrcirlsLikeness *likeness, const SrcirlsLikeness *other);

/* Makes it count as at most @weight views, so that later ones can move it. */
void srcirls_likeness_limit (SrcirlsLikeness *likeness, gfloat weight);

/* The share of pairs of different people, of the kind of these two, who are as
 * alike: above 0, and 1 if either is empty or their models differ. It costs
 * little more than a dot product. */
gdouble srcirls_likeness_chance (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);

/* How much of a cosine of @likeness is owed to a condition and not to identity:
 * infrared, sunglasses, an angle or one webcam. It is what @likeness shares
 * with the @others, and 0 if there are none. */
gdouble srcirls_likeness_shared (
    const SrcirlsLikeness *likeness, SrcirlsOthers others);

/* srcirls_likeness_chance () without what both share with the @others. It is
 * never less than that. */
gdouble srcirls_likeness_chance_among (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b, SrcirlsOthers others);

/* What is known of two likenesses beside their directions. */
typedef struct {
  gdouble shared; /* as from srcirls_likeness_shared () */
  gdouble spread; /* of strangers' cosines, as a multiple of the usual */
} SrcirlsCircumstances;

typedef struct {
  gdouble chance;
  gdouble if_usual; /* were their kind no more crowded than usual */
} SrcirlsChances;

SrcirlsChances srcirls_likeness_chances (const SrcirlsLikeness *a,
    const SrcirlsLikeness *b, SrcirlsCircumstances circumstances);

/* The plain chance, if their kind were no more crowded than usual. */
gdouble srcirls_likeness_usual_chance (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);

/* Whether two views are of one photo; and of one moment, or nearer. */
gboolean srcirls_likeness_is_copy (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);
gboolean srcirls_likeness_is_burst (
    const SrcirlsLikeness *a, const SrcirlsLikeness *b);

/* A likeness that is not empty as this many values, for the cache. */
#define SRCIRLS_LIKENESS_VALUES(dim) ((gsize) (dim) + 3)
void srcirls_likeness_pack (const SrcirlsLikeness *likeness, gfloat *values);
void srcirls_likeness_unpack (
    SrcirlsLikeness *likeness, const SrcirlsModel *model, const gfloat *values);
