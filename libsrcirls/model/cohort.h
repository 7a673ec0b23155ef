/* What a model's numbers mean, learned from a cohort: thousands of faces of
 * nobody in particular. A network packs the kinds of face that it saw little
 * of, such as toddlers', into a small region, where any two look alike. The
 * cohort tells how crowded each region is, and how alike strangers are there.
 * It holds no face, and no mean of fewer than ten people. Immutable. */
#pragma once

#include "base/limits.h"
#include "model/cues.h"

#define SRCIRLS_COHORT_MAGIC "SRCCOH1"
#define SRCIRLS_MAX_KINDS 256
#define SRCIRLS_MAX_BANDS 8

/* A face's crowding is its mean cosine to the members of so many kinds. */
#define SRCIRLS_NEAREST_KINDS 3

/* Beside its direction, a face is described by its cues, its crowding and the
 * logarithm of the network's output's length; and a 1 follows. */
#define SRCIRLS_N_TRAITS(dim) ((dim) + SRCIRLS_N_CUES + 3)

/* The cosines between strangers of about this crowding, after
 * srcirls_fisher (). */
typedef struct {
  gfloat crowding, mean, deviation;
} SrcirlsBand;

/* The start of the stored form, which is little-endian. The arrays of
 * SrcirlsCohort follow in their order. */
typedef struct {
  gchar magic[7];
  guint8 saw_margin; /* whether it was fitted to wide crops */
  guint32 dim, n_kinds, n_bands;
  gfloat usual_crowding;
  SrcirlsBand bands[SRCIRLS_MAX_BANDS]; /* by rising crowding */
} SrcirlsCohortHeader;

/* It points into the stored form, and owns nothing. */
typedef struct {
  SrcirlsCohortHeader *header;
  gfloat *mean;      /* of the features */
  gfloat *whitening; /* dim x dim; it shrinks what tells only kinds apart */
  gfloat *kinds;     /* n_kinds rows: the mean direction of each */
  gfloat *fidelity, *cover; /* weights of the traits: see SrcirlsQuality */
} SrcirlsCohort;

typedef struct {
  /* How recognisable the face is: 1 is just good enough to enrol. */
  gfloat strength;
  gboolean covered; /* as by a mask */
} SrcirlsQuality;

/* The bytes of the stored form. */
gsize srcirls_cohort_size (guint dim, guint n_kinds);

/* Points into the stored form that starts with @header. */
SrcirlsCohort srcirls_cohort_lay_out (SrcirlsCohortHeader *header);

/* The same for untrusted @bytes, which must outlive @cohort. */
gboolean srcirls_cohort_read (SrcirlsCohort *cohort, GBytes *bytes);

/* The unit @direction in which a @feature, or a mean of features, departs from
 * the cohort's mean. */
void srcirls_cohort_whiten (
    const SrcirlsCohort *cohort, const gfloat *feature, gfloat *direction);

gfloat srcirls_cohort_crowding (
    const SrcirlsCohort *cohort, const gfloat *direction);

/* The same, from the direction's products with the kinds. */
gfloat srcirls_cohort_crowding_of (const gfloat *products, guint n_kinds);

/* Fisher's transformation, which gives cosines an even spread. */
gdouble srcirls_fisher (gdouble cosine);

/* The share of pairs of strangers of that @crowding who reach @cosine. @spread
 * widens their deviation, and @far_spread does so again past one pair in
 * 100,000. */
gdouble srcirls_cohort_chance (const SrcirlsCohort *cohort, gfloat cosine,
    gfloat crowding, gdouble spread, gdouble far_spread);

/* Writes SRCIRLS_N_TRAITS () values for the network's raw @output. */
void srcirls_cohort_traits (const SrcirlsCohort *cohort, const gfloat *output,
    const gfloat *cues, gfloat *traits);

/* Of an aligned @crop, for which the network gave @output. */
SrcirlsQuality srcirls_cohort_quality (const SrcirlsCohort *cohort,
    const SrcirlsImage *crop, const gfloat *output);
