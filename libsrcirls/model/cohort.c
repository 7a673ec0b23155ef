/* docs/decision.md gives the method, and where the constants were fitted. */
#include "model/cohort.h"

#include <math.h>
#include <string.h>

#include "solver/kernels.h"

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* A band mixes all kinds of one crowding. Within one age, group or source of
 * photos, the tail of strangers' cosines is this much wider. */
#define OWN_KIND_SPREAD 1.09

/* Past so many deviations, at about one pair in 100,000, it is wider again. */
#define FAR_TAIL 4.3

#define LEAST_CHANCE 1e-30

/* A face's fidelity is the expected cosine to a clean view of it. Under this,
 * more than one view in twenty fails to match its own person. */
#define ENROLLABLE_FIDELITY 0.78F

/* The cover is 1 for the cohort's masked copies and 0 for the others. */
#define COVERED 0.27F

gsize
srcirls_cohort_size (guint dim, guint n_kinds)
{
  return sizeof (SrcirlsCohortHeader) +
      sizeof (gfloat) *
      ((gsize) dim * (1 + dim + n_kinds) + 2 * (gsize) SRCIRLS_N_TRAITS (dim));
}

SrcirlsCohort
srcirls_cohort_lay_out (SrcirlsCohortHeader *header)
{
  SrcirlsCohort cohort = { .header = header, .mean = (gpointer) (header + 1) };
  gsize dim = header->dim;

  cohort.whitening = cohort.mean + dim;
  cohort.kinds = cohort.whitening + dim * dim;
  cohort.fidelity = cohort.kinds + header->n_kinds * dim;
  cohort.cover = cohort.fidelity + SRCIRLS_N_TRAITS (dim);
  return cohort;
}

static gboolean
is_sound (const SrcirlsCohortHeader *header, gsize size)
{
  if (size < sizeof *header ||
      memcmp (header->magic, SRCIRLS_COHORT_MAGIC, sizeof header->magic) != 0 ||
      header->dim < 1 || header->dim > SRCIRLS_MAX_MODEL_DIM ||
      header->n_kinds < SRCIRLS_NEAREST_KINDS ||
      header->n_kinds > SRCIRLS_MAX_KINDS || header->n_bands < 1 ||
      header->n_bands > SRCIRLS_MAX_BANDS ||
      size != srcirls_cohort_size (header->dim, header->n_kinds))
    return FALSE;
  for (guint i = 0; i < header->n_bands; i++)
    if (!(header->bands[i].deviation > 0))
      return FALSE;
  return TRUE;
}

gboolean
srcirls_cohort_read (SrcirlsCohort *cohort, GBytes *bytes)
{
  gsize size;
  SrcirlsCohortHeader *header = (gpointer) g_bytes_get_data (bytes, &size);

  if (!is_sound (header, size))
    return FALSE;
  *cohort = srcirls_cohort_lay_out (header);
  return TRUE;
}

static void
multiply (const gfloat *rows, guint count, const gfloat *vector, guint dim,
    gfloat *products)
{
  const SrcirlsKernels *kernels = srcirls_kernels_available ()[0];

  for (gsize i = 0; i < count; i++)
    products[i] = kernels->dot (rows + i * dim, vector, dim);
}

void
srcirls_cohort_whiten (
    const SrcirlsCohort *cohort, const gfloat *feature, gfloat *direction)
{
  guint dim = cohort->header->dim;
  gfloat centred[SRCIRLS_MAX_MODEL_DIM];

  for (guint i = 0; i < dim; i++)
    centred[i] = feature[i] - cohort->mean[i];
  multiply (cohort->whitening, dim, centred, dim, direction);
  srcirls_scale_to_unit (direction, dim);
}

gfloat
srcirls_cohort_crowding_of (const gfloat *products, guint n_kinds)
{
  gfloat top[SRCIRLS_NEAREST_KINDS] = { 0 }, sum = 0;

  for (guint i = 0; i < n_kinds; i++) {
    gfloat value = products[i];

    for (guint rank = 0; rank < SRCIRLS_NEAREST_KINDS; rank++) {
      gfloat greater = MAX (top[rank], value);

      value = MIN (top[rank], value);
      top[rank] = greater;
    }
  }
  for (guint rank = 0; rank < SRCIRLS_NEAREST_KINDS; rank++)
    sum += top[rank];
  return sum / SRCIRLS_NEAREST_KINDS;
}

gfloat
srcirls_cohort_crowding (const SrcirlsCohort *cohort, const gfloat *direction)
{
  const SrcirlsCohortHeader *header = cohort->header;
  gfloat products[SRCIRLS_MAX_KINDS];

  multiply (cohort->kinds, header->n_kinds, direction, header->dim, products);
  return srcirls_cohort_crowding_of (products, header->n_kinds);
}

/* Past the last band, strangers' cosines rise as the crowding does. */
static SrcirlsBand
band_at (const SrcirlsCohortHeader *header, gfloat crowding)
{
  const SrcirlsBand *low = header->bands, *last = low + header->n_bands - 1;

  if (crowding >= last->crowding)
    return (SrcirlsBand){ crowding, last->mean + crowding - last->crowding,
      last->deviation };
  if (!(crowding > low->crowding))
    return *low;
  while (low + 1 < last && low[1].crowding < crowding)
    low++;

  gfloat share = (crowding - low->crowding) / (low[1].crowding - low->crowding);

  return (SrcirlsBand){ crowding, low->mean + share * (low[1].mean - low->mean),
    low->deviation + share * (low[1].deviation - low->deviation) };
}

gdouble
srcirls_fisher (gdouble cosine)
{
  return atanh (CLAMP (cosine, -0.9999, 0.9999));
}

gdouble
srcirls_cohort_chance (const SrcirlsCohort *cohort, gfloat cosine,
    gfloat crowding, gdouble spread, gdouble far_spread)
{
  SrcirlsBand band = band_at (cohort->header, crowding);
  gdouble z = (srcirls_fisher (cosine) - band.mean) / (band.deviation * spread);

  z /= OWN_KIND_SPREAD;
  if (z > FAR_TAIL)
    z = FAR_TAIL + (z - FAR_TAIL) / far_spread;

  gdouble chance = erfc (z / G_SQRT2) / 2;

  return isnan (chance) ? 1 : fmax (chance, LEAST_CHANCE);
}

void
srcirls_cohort_traits (const SrcirlsCohort *cohort, const gfloat *output,
    const gfloat *cues, gfloat *traits)
{
  guint dim = cohort->header->dim;
  gfloat feature[SRCIRLS_MAX_MODEL_DIM], *rest = traits + dim + SRCIRLS_N_CUES;

  memcpy (feature, output, dim * sizeof *feature);
  srcirls_scale_to_unit (feature, dim);
  srcirls_cohort_whiten (cohort, feature, traits);
  memcpy (traits + dim, cues, SRCIRLS_N_CUES * sizeof *cues);
  rest[0] = srcirls_cohort_crowding (cohort, traits);
  rest[1] = logf (srcirls_dot (output, feature, dim));
  rest[2] = 1;
}

SrcirlsQuality
srcirls_cohort_quality (
    const SrcirlsCohort *cohort, const SrcirlsImage *crop, const gfloat *output)
{
  guint count = SRCIRLS_N_TRAITS (cohort->header->dim);
  gfloat cues[SRCIRLS_N_CUES], traits[SRCIRLS_N_TRAITS (SRCIRLS_MAX_MODEL_DIM)];

  srcirls_measure_cues (crop, cues);
  srcirls_cohort_traits (cohort, output, cues, traits);

  gfloat fidelity = srcirls_dot (traits, cohort->fidelity, count);

  /* A strength of 0 is kept for a crop that shows nothing. */
  return (SrcirlsQuality){ fmaxf (fidelity / ENROLLABLE_FIDELITY, 0.01F),
    srcirls_dot (traits, cohort->cover, count) > COVERED };
}
