#include "model/cohort-fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "solver/blas.h"
#include "solver/kernels.h"

/* Only axes with more than this many times the mean variance are shrunk: those
 * tell kinds of face apart, and the rest tell people apart. */
#define KIND_VARIANCE 1.5

#define SAMPLES_PER_KIND 40
#define LEAST_KIND_MEMBERS 10
#define CLUSTERING_ROUNDS 8

/* The share of the faces in each band, the most crowded first. */
static const gdouble band_shares[SRCIRLS_MAX_BANDS] = { 0.025, 0.025, 0.05,
  0.08, 0.12, 0.2, 0.25, 0.25 };

#define LEAST_BAND_FACES 150
#define MOST_BAND_FACES 1000

/* A band's normal curve goes through these two quantiles of its cosines. Higher
 * ones would be set by people who are in the cohort twice. */
#define LOW_QUANTILE 0.8
#define LOW_DEVIATIONS 0.8416
#define HIGH_QUANTILE 0.998
#define HIGH_DEVIATIONS 2.8782

/* Fewer faces than this blur the rare kinds with the common ones, so the bands
 * are widened: by 9% for 1,000 faces, and by 2% for 3,000. */
#define AMPLE_FACES 7000.0
#define WIDENING 100

/* The share of the faces that are no more crowded than usual. */
#define USUAL_SHARE 0.6

/* Two faces so alike are taken for one person, whom only the first stands for.
 * Otherwise someone who is shown often would pass for a crowded kind. A network
 * with fewer dimensions brings strangers nearer, hence the second bound. */
#define REPEAT_COSINE 0.5
#define REPEAT_DEVIATIONS 7

/* The share of the faces whose output is short enough to show a poor picture.
 */
#define POOR_SHARE 0.25

#define RIDGE 1e-4

typedef struct {
  const SrcirlsSample *samples;
  guint count, dim;
  SrcirlsCohort cohort;
  gfloat *directions; /* a row a sample */
  gfloat *crowdings;  /* of each sample, as if it were not in the cohort */

  /* A network's output shrinks as the picture gets worse. */
  gdouble fidelity_per_length; /* the slope, against the logarithm */
  gfloat least_sound_length;
} Fit;

static void
feature_of (const gfloat *output, guint dim, gfloat *feature)
{
  memcpy (feature, output, dim * sizeof *feature);
  srcirls_scale_to_unit (feature, dim);
}

/* Writes the @mean of the features that are no copies, and returns their
 * number. */
static guint
find_mean (const SrcirlsSample *samples, guint count, guint dim, gfloat *mean)
{
  gfloat feature[SRCIRLS_MAX_MODEL_DIM];
  guint n_faces = 0;

  for (guint i = 0; i < count; i++) {
    if (samples[i].original)
      continue;
    feature_of (samples[i].output, dim, feature);
    n_faces++;
    for (guint d = 0; d < dim; d++)
      mean[d] += (feature[d] - mean[d]) / (gfloat) n_faces;
  }
  return n_faces;
}

static void
find_directions (Fit *self)
{
  for (gsize i = 0; i < self->count; i++) {
    gfloat feature[SRCIRLS_MAX_MODEL_DIM];

    feature_of (self->samples[i].output, self->dim, feature);
    srcirls_cohort_whiten (
        &self->cohort, feature, self->directions + i * self->dim);
  }
}

static gboolean
fit_whitening (Fit *self)
{
  guint dim = self->dim;
  guint n_faces =
      find_mean (self->samples, self->count, dim, self->cohort.mean);
  gfloat *axes = self->cohort.whitening, *row = self->directions;
  g_autofree gfloat *variances = g_new (gfloat, dim);
  gdouble total = 0;

  for (guint i = 0; i < self->count; i++) {
    if (self->samples[i].original)
      continue;
    feature_of (self->samples[i].output, dim, row);
    for (guint d = 0; d < dim; d++)
      *row++ -= self->cohort.mean[d];
  }
  srcirls_blas_syrk (SRCIRLS_BLAS_TRANSPOSED, dim, n_faces, 1, self->directions,
      dim, 0, axes, dim);
  if (!srcirls_blas_eigen (dim, axes, dim, variances))
    return FALSE;
  for (guint d = 0; d < dim; d++)
    total += variances[d];

  /* Among few faces, chance alone gives an axis up to this variance. */
  gdouble least = fmax (KIND_VARIANCE, pow (1 + sqrt (1.0 * dim / n_faces), 2));

  for (gsize i = 0; i < (gsize) dim * dim; i++)
    axes[i] /=
        (gfloat) sqrt (1 + fmax (variances[i / dim] * dim / total, least));
  find_directions (self);
  return total > 0;
}

static void
multiply_by_kinds (const Fit *self, gfloat *products)
{
  guint n_kinds = self->cohort.header->n_kinds;

  srcirls_blas_gemm (SRCIRLS_BLAS_PLAIN, SRCIRLS_BLAS_TRANSPOSED, self->count,
      n_kinds, self->dim, 1, self->directions, self->dim, self->cohort.kinds,
      self->dim, 0, products, n_kinds);
}

/* One round of spherical k-means, which leaves each kind as its members' sum.
 */
static void
regroup (Fit *self, gfloat *products, guint *kind_of, guint *sizes)
{
  gsize dim = self->dim, n_kinds = self->cohort.header->n_kinds;
  gfloat *kinds = self->cohort.kinds;

  for (gsize kind = 0; kind < n_kinds; kind++)
    srcirls_scale_to_unit (kinds + kind * dim, self->dim);
  multiply_by_kinds (self, products);
  memset (kinds, 0, n_kinds * dim * sizeof *kinds);
  memset (sizes, 0, n_kinds * sizeof *sizes);
  for (gsize i = 0; i < self->count; i++) {
    const gfloat *row = products + i * n_kinds;
    guint nearest = 0;

    for (guint kind = 1; kind < n_kinds; kind++)
      nearest = row[kind] > row[nearest] ? kind : nearest;
    kind_of[i] = nearest;
    sizes[nearest]++;
    for (gsize d = 0; d < dim; d++)
      kinds[nearest * dim + d] += self->directions[i * dim + d];
  }
}

static void
fit_kinds (Fit *self)
{
  gsize dim = self->dim;
  guint n_kinds = self->cohort.header->n_kinds;
  gfloat *kinds = self->cohort.kinds;
  g_autofree gfloat *products = g_new (gfloat, (gsize) self->count * n_kinds);
  g_autofree guint *kind_of = g_new0 (guint, self->count);
  guint sizes[SRCIRLS_MAX_KINDS] = { 0 };

  for (gsize kind = 0; kind < n_kinds; kind++)
    memcpy (kinds + kind * dim,
        self->directions + kind * self->count / n_kinds * dim,
        dim * sizeof *kinds);
  for (guint round = 0; round < CLUSTERING_ROUNDS; round++)
    regroup (self, products, kind_of, sizes);

  /* A smaller kind would be too near to someone's face to ship. */
  for (gsize i = 0; i < n_kinds * dim; i++) {
    guint size = sizes[i / dim];

    kinds[i] = size < LEAST_KIND_MEMBERS ? 0 : kinds[i] / (gfloat) size;
  }

  multiply_by_kinds (self, products);
  for (gsize i = 0; i < self->count; i++) {
    gfloat *row = products + i * n_kinds, size = (gfloat) sizes[kind_of[i]];

    if (size >= LEAST_KIND_MEMBERS)
      row[kind_of[i]] = (size * row[kind_of[i]] - 1) / (size - 1);
    self->crowdings[i] = srcirls_cohort_crowding_of (row, n_kinds);
  }
}

static int
compare_floats (const void *a, const void *b)
{
  gfloat left = *(const gfloat *) a, right = *(const gfloat *) b;

  return (left > right) - (left < right);
}

static gint
by_crowding (gconstpointer a, gconstpointer b, gpointer data)
{
  const gfloat *crowdings = data;

  return compare_floats (
      &crowdings[*(const guint *) a], &crowdings[*(const guint *) b]);
}

static SrcirlsBand
fit_band (const Fit *self, const guint *faces, guint count)
{
  gsize step = count / MOST_BAND_FACES + 1, dim = self->dim;
  g_autoptr (GArray) cosines = g_array_new (FALSE, FALSE, sizeof (gfloat));

  for (gsize i = 0; i < count; i += step) {
    for (gsize j = 0; j < i; j += step) {
      gfloat cosine = srcirls_dot (self->directions + faces[i] * dim,
          self->directions + faces[j] * dim, self->dim);

      g_array_append_val (cosines, cosine);
    }
  }
  g_array_sort (cosines, compare_floats);

  gdouble low = srcirls_fisher (
      g_array_index (cosines, gfloat, (guint) (LOW_QUANTILE * cosines->len)));
  gdouble high = srcirls_fisher (
      g_array_index (cosines, gfloat, (guint) (HIGH_QUANTILE * cosines->len)));
  gdouble deviation = (high - low) / (HIGH_DEVIATIONS - LOW_DEVIATIONS);

  return (SrcirlsBand){ self->crowdings[faces[count / 2]],
    (gfloat) (low - LOW_DEVIATIONS * deviation), (gfloat) deviation };
}

static void
fit_bands (Fit *self)
{
  SrcirlsCohortHeader *header = self->cohort.header;
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->count; i++)
    if (!self->samples[i].original)
      g_array_append_val (order, i);
  g_array_sort_with_data (order, by_crowding, self->crowdings);

  const guint *faces = (gpointer) order->data;

  header->usual_crowding =
      self->crowdings[faces[(guint) (USUAL_SHARE * order->len)]];
  for (guint left = order->len; left > 0; header->n_bands++) {
    guint size = (guint) (band_shares[header->n_bands] * order->len);

    size = MAX (size, LEAST_BAND_FACES);
    if (left < size + LEAST_BAND_FACES)
      size = left;
    left -= size;
    header->bands[header->n_bands] = fit_band (self, faces + left, size);
    header->bands[header->n_bands].deviation *=
        (gfloat) (1 + WIDENING * fmax (1.0 / order->len - 1 / AMPLE_FACES, 0));
  }
  qsort (header->bands, header->n_bands, sizeof *header->bands, compare_floats);
}

/* The cosine between a sample and the face that it is a copy of. */
static gdouble
kept_by (const Fit *self, gsize index)
{
  gfloat feature[SRCIRLS_MAX_MODEL_DIM], clean[SRCIRLS_MAX_MODEL_DIM];

  if (!self->samples[index].original)
    return 1;
  feature_of (self->samples[index].original, self->dim, feature);
  srcirls_cohort_whiten (&self->cohort, feature, clean);
  return srcirls_dot (clean, self->directions + index * self->dim, self->dim);
}

static gfloat
length_of (const Fit *self, const gfloat *output)
{
  return sqrtf (srcirls_dot (output, output, self->dim));
}

/* The copies show what a shorter output says of fidelity. */
static void
fit_lengths (Fit *self)
{
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (gfloat));
  gdouble n = 0, x = 0, y = 0, xx = 0, xy = 0;

  for (guint i = 0; i < self->count; i++) {
    const SrcirlsSample *sample = &self->samples[i];
    gfloat length = length_of (self, sample->output);

    if (!sample->original) {
      g_array_append_val (lengths, length);
      continue;
    }

    gdouble shrunk = logf (length / length_of (self, sample->original));
    gdouble kept = kept_by (self, i);

    n++;
    x += shrunk;
    y += kept;
    xx += shrunk * shrunk;
    xy += shrunk * kept;
  }
  g_array_sort (lengths, compare_floats);
  self->least_sound_length =
      g_array_index (lengths, gfloat, (guint) (POOR_SHARE * lengths->len));
  self->fidelity_per_length =
      n * xx > x * x ? fmax ((n * xy - x * y) / (n * xx - x * x), 0) : 0;
}

/* The cosine between a sample and a clean view of its person. Some of the
 * cohort's own pictures are poor, which only their outputs' lengths tell. */
static gdouble
fidelity_of (const Fit *self, gsize index)
{
  const SrcirlsSample *sample = &self->samples[index];
  gfloat length =
      length_of (self, sample->original ? sample->original : sample->output);
  gdouble soundness =
      1 + self->fidelity_per_length * logf (length / self->least_sound_length);

  return kept_by (self, index) * CLAMP (soundness, 0, 1);
}

static gdouble
cover_of (const Fit *self, gsize index)
{
  return self->samples[index].original &&
      self->samples[index].spoil == SRCIRLS_SPOIL_MASK;
}

/* Ridge regression of @truth on the @traits, whose last is the constant. */
static gboolean
fit_weights (const Fit *self, const gdouble *traits,
    gdouble (*truth) (const Fit *, gsize), gfloat *weights)
{
  guint width = SRCIRLS_N_TRAITS (self->dim);
  g_autofree gdouble *squares = g_new0 (gdouble, (gsize) width * width);
  g_autofree gdouble *truths = g_new (gdouble, self->count);
  g_autofree gdouble *solution = g_new0 (gdouble, width);

  for (guint i = 0; i < self->count; i++)
    truths[i] = truth (self, i);
  srcirls_blas_double_add_squares (self->count, width, traits, squares);
  for (gsize i = 0; i + 1 < width; i++)
    squares[i * width + i] += RIDGE * self->count;
  srcirls_blas_double_gemv (
      SRCIRLS_BLAS_TRANSPOSED, self->count, width, traits, truths, solution);
  if (!srcirls_blas_double_solve (width, squares, solution))
    return FALSE;
  for (guint i = 0; i < width; i++)
    weights[i] = (gfloat) solution[i];
  return TRUE;
}

static gboolean
fit_quality (Fit *self)
{
  gsize width = SRCIRLS_N_TRAITS (self->dim);
  g_autofree gdouble *traits = g_new (gdouble, self->count * width);

  fit_lengths (self);
  for (gsize i = 0; i < self->count; i++) {
    gfloat row[SRCIRLS_N_TRAITS (SRCIRLS_MAX_MODEL_DIM)];

    srcirls_cohort_traits (
        &self->cohort, self->samples[i].output, self->samples[i].cues, row);
    for (gsize j = 0; j < width; j++)
      traits[i * width + j] = row[j];
  }
  return fit_weights (self, traits, fidelity_of, self->cohort.fidelity) &&
      fit_weights (self, traits, cover_of, self->cohort.cover);
}

/* Of the faces before the one at @index, whether any shows the same person. */
static gboolean
is_repeat (const Fit *self, gsize index, const gfloat *cosines)
{
  gdouble least = fmax (REPEAT_COSINE, REPEAT_DEVIATIONS / sqrt (self->dim));

  for (gsize i = 0; i < index; i++)
    if (cosines[i] > least && !self->samples[i].original)
      return TRUE;
  return FALSE;
}

/* The samples, without the repeats and their copies. Faces come before their
 * copies. */
static GArray *
drop_repeats (const Fit *self)
{
  enum {
    BLOCK = 256
  };
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (SrcirlsSample));
  g_autoptr (GHashTable) repeats = g_hash_table_new (NULL, NULL);
  g_autofree gfloat *cosines = g_new (gfloat, (gsize) BLOCK * self->count);

  for (gsize i = 0; i < self->count; i++) {
    const SrcirlsSample *sample = &self->samples[i];

    if (i % BLOCK == 0) {
      guint rows = MIN (BLOCK, self->count - i);

      srcirls_blas_gemm (SRCIRLS_BLAS_PLAIN, SRCIRLS_BLAS_TRANSPOSED, rows,
          i + rows, self->dim, 1, self->directions + i * self->dim, self->dim,
          self->directions, self->dim, 0, cosines, self->count);
    }
    if (!sample->original &&
        is_repeat (self, i, cosines + i % BLOCK * self->count))
      g_hash_table_add (repeats, (gfloat *) sample->output);
    else if (!g_hash_table_contains (repeats, sample->original))
      g_array_append_val (kept, *sample);
  }
  return kept;
}

/* Whitens with all the samples, to tell the repeats, and goes on without them.
 */
static gboolean
fit_all (Fit *self, GBytes *stored)
{
  if (!fit_whitening (self))
    return FALSE;

  g_autoptr (GArray) distinct = drop_repeats (self);

  if (2 * distinct->len < self->count)
    return FALSE;
  self->samples = (gpointer) distinct->data;
  self->count = distinct->len;
  find_directions (self);
  fit_kinds (self);
  fit_bands (self);
  return fit_quality (self) && srcirls_cohort_read (&self->cohort, stored);
}

GBytes *
srcirls_cohort_fit (
    const SrcirlsSample *samples, guint count, guint dim, GError **error)
{
  guint n_kinds = MIN (count / SAMPLES_PER_KIND, SRCIRLS_MAX_KINDS);
  gsize size = srcirls_cohort_size (dim, n_kinds);
  SrcirlsCohortHeader *header = g_malloc0 (size);
  g_autoptr (GBytes) stored = g_bytes_new_take (header, size);
  g_autofree gfloat *directions = g_new0 (gfloat, (gsize) count * dim);
  g_autofree gfloat *crowdings = g_new0 (gfloat, count);

  *header = (SrcirlsCohortHeader){
    .saw_margin = TRUE, .dim = dim, .n_kinds = n_kinds
  };
  memcpy (header->magic, SRCIRLS_COHORT_MAGIC, sizeof header->magic);

  Fit self = { .samples = samples,
    .count = count,
    .dim = dim,
    .cohort = srcirls_cohort_lay_out (header),
    .directions = directions,
    .crowdings = crowdings };

  if (fit_all (&self, stored))
    return g_steal_pointer (&stored);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
      "the faces are too alike to learn from: they must be of different "
      "people");
  return NULL;
}

SrcirlsTrial
srcirls_score_trial (const SrcirlsSample *samples, guint count, guint dim)
{
  g_autofree gfloat *mean = g_new0 (gfloat, dim);
  g_autofree gfloat *rows = g_new0 (gfloat, (gsize) count * dim);
  guint n_copies = count - find_mean (samples, count, dim, mean);
  SrcirlsTrial trial = { 0 };

  for (gsize i = 0; i < count; i++) {
    feature_of (samples[i].output, dim, rows + i * dim);
    for (gsize d = 0; d < dim; d++)
      rows[i * dim + d] -= mean[d];
    srcirls_scale_to_unit (rows + i * dim, dim);
  }
  for (gsize i = 0; i < count; i++) {
    gfloat own = 0, other = 0;

    if (!samples[i].original)
      continue;
    for (gsize j = 0; j < count; j++) {
      gfloat cosine = srcirls_dot (rows + i * dim, rows + j * dim, dim);

      if (samples[j].output == samples[i].original)
        own = cosine;
      else if (!samples[j].original)
        other = fmaxf (other, cosine);
    }
    trial.recognised += (gdouble) (own > other) / n_copies;
    trial.margin += (own - other) / (gdouble) n_copies;
  }
  return trial;
}
