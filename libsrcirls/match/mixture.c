#include "match/mixture.h"

#include <math.h>
#include <string.h>

#include "base/vectorised.h"
#include "solver/blas.h"

#define RANK SRCIRLS_SUBSPACE_RANK
#define SIDE SRCIRLS_TILE_SIDE
#define LEVELS 256

/* Student's t with three degrees of freedom, and its density at 0. */
#define FREEDOM 3.0F
#define PEAK 0.3676F

/* A cold fit must find the rough shading before any detail, so a floor under
 * its spread falls from the first value to the last. */
#define FIRST_SPREAD 40.0F
#define LAST_SPREAD 12.0F

/* A closer fit would be to a camera's noise, as in nearly black pictures. */
#define LEAST_SPREAD 3.0F

#define FIRST_SHARE 0.5F
#define LEAST_SHARE 0.05F
#define MOST_SHARE 0.98F

/* A tile's share of face leans to the whole picture's, as if it had this many
 * more pixels. */
#define SHARE_PRIOR 4.0F

/* Where few pixels are face the steps are short, so each is lengthened. Below 2
 * this still converges. */
#define OVER_RELAXATION 1.8F

/* One line of a tile. */
typedef gfloat Line __attribute__ ((vector_size (SIDE * sizeof (gfloat))));

/* A subspace for anyone cannot always tell which start is right, so each person
 * tries two: the plain one, and the best at another brightness. */
#define N_STARTS 2

typedef struct {
  SrcirlsMixtureFit fit;
  Line *weights;
} Start;

struct _SrcirlsMixture {
  const SrcirlsTiling *tiling;
  gsize n_lines;
  Line *levels;
  Line *rarities; /* 1 / the picture's own density at each pixel's level */
  Line *weights;
  Start starts[N_STARTS];
  Line (*basis)[RANK];
};

static Line *
lines_new (gsize count)
{
  return g_aligned_alloc (count, sizeof (Line), 64);
}

SrcirlsMixture *
srcirls_mixture_new (const SrcirlsTiling *tiling)
{
  SrcirlsMixture *self = g_new (SrcirlsMixture, 1);

  self->tiling = tiling;
  self->n_lines = tiling->n_pixels / SIDE;
  self->levels = lines_new (self->n_lines);
  self->rarities = lines_new (self->n_lines);
  self->weights = lines_new (self->n_lines);
  for (guint i = 0; i < N_STARTS; i++)
    self->starts[i].weights = lines_new (self->n_lines);
  self->basis = (gpointer) lines_new (self->n_lines * RANK);
  return self;
}

void
srcirls_mixture_free (SrcirlsMixture *mixture)
{
  g_aligned_free (mixture->levels);
  g_aligned_free (mixture->rarities);
  g_aligned_free (mixture->weights);
  for (guint i = 0; i < N_STARTS; i++)
    g_aligned_free (mixture->starts[i].weights);
  g_aligned_free (mixture->basis);
  g_free (mixture);
}

void
srcirls_mixture_set_picture (SrcirlsMixture *mixture, const guint8 *crop)
{
  const SrcirlsTiling *tiling = mixture->tiling;
  gfloat counts[LEVELS] = { 0 }, rarities[LEVELS];

  for (gsize i = 0; i < tiling->n_pixels; i++)
    counts[crop[tiling->offsets[i]]]++;

  /* Smoothed, since stretched contrast leaves gaps between the levels. */
  for (gint level = 0; level < LEVELS; level++) {
    gint from = MAX (level - 2, 0), to = MIN (level + 3, LEVELS);
    gfloat sum = 0;

    for (gint near = from; near < to; near++)
      sum += counts[near];
    rarities[level] = 1 /
        (sum / (gfloat) (to - from) / (gfloat) tiling->n_pixels +
            0.1F / LEVELS);
  }

  for (gsize i = 0; i < tiling->n_pixels; i++) {
    guint8 level = crop[tiling->offsets[i]];

    mixture->levels[i / SIDE][i % SIDE] = level;
    mixture->rarities[i / SIDE][i % SIDE] = rarities[level];
  }
}

static inline gfloat
sum_line (const Line *line)
{
  gfloat sum = 0;

  for (guint i = 0; i < SIDE; i++)
    sum += (*line)[i];
  return sum;
}

SRCIRLS_VECTORISED static void
load_subspace (SrcirlsMixture *self, const gint8 *subspace)
{
  typedef gint8 Bytes __attribute__ ((vector_size (SIDE)));
  gsize n_lines = self->n_lines;
  Line (*basis)[RANK] = self->basis;

  for (gsize line = 0; line < n_lines; line++) {
    for (gsize k = 0; k < RANK; k++) {
      Bytes bytes;

      memcpy (&bytes, subspace + (k * n_lines + line) * SIDE, SIDE);
      basis[line][k] = __builtin_convertvector(bytes, Line);
    }
  }
}

/* Weighted least squares for the coefficients. */
SRCIRLS_VECTORISED static void
regress (const SrcirlsMixture *self, const Line *weights, gfloat *coefficients)
{
  Line products[RANK][RANK] = { 0 }, targets[RANK] = { 0 };
  gfloat gram[RANK][RANK];

  for (gsize line = 0; line < self->n_lines; line++) {
#pragma GCC unroll 8
    for (guint j = 0; j < RANK; j++) {
      Line weighted = weights[line] * self->basis[line][j];

      targets[j] += weighted * self->levels[line];
#pragma GCC unroll 8
      for (guint k = 0; k <= j; k++)
        products[j][k] += weighted * self->basis[line][k];
    }
  }

  for (guint j = 0; j < RANK; j++) {
    coefficients[j] = sum_line (&targets[j]);
    for (guint k = 0; k <= j; k++)
      gram[j][k] = sum_line (&products[j][k]);
    /* Keeps a subspace of lower rank solvable. */
    gram[j][j] = gram[j][j] * 1.0001F + 1;
  }
  if (srcirls_blas_cholesky (RANK, gram[0], RANK))
    srcirls_blas_cholesky_solve (RANK, gram[0], RANK, coefficients);
  else
    memset (coefficients, 0, RANK * sizeof *coefficients);
}

static inline void
square_errors (const SrcirlsMixture *self, const gfloat *coefficients,
    gsize line, Line *squares)
{
  Line error = self->levels[line];

  for (guint k = 0; k < RANK; k++)
    error -= coefficients[k] * self->basis[line][k];
  *squares = error * error;
}

/* Sets the weights from the errors of @fit, and updates its spread and shares.
 */
SRCIRLS_VECTORISED static void
reweight (const SrcirlsMixture *self, SrcirlsMixtureFit *fit, Line *weights)
{
  guint n_tiles = self->tiling->n_tiles;
  gfloat steepness = 1 / (FREEDOM * fit->spread * fit->spread);
  gfloat peak = PEAK / fit->spread;
  gfloat n_face = G_MINFLOAT;
  Line weighted_squares = { 0 };

  for (gsize tile = 0; tile < n_tiles; tile++) {
    gfloat share = fit->face_shares[tile];
    Line on_face = { 0 };

    for (gsize line = tile * SIDE; line < (tile + 1) * SIDE; line++) {
      Line squares;

      square_errors (self, fit->coefficients, line, &squares);
      Line fall = 1 + steepness * squares;
      Line face = share * peak * self->rarities[line];
      Line weight = face / (fall * (face + (1 - share) * fall * fall));

      weights[line] = weight;
      on_face += weight * fall;
      weighted_squares += weight * squares;
    }
    fit->face_shares[tile] = sum_line (&on_face);
    n_face += fit->face_shares[tile];
  }

  gfloat overall = n_face / (gfloat) self->tiling->n_pixels;
  for (gsize tile = 0; tile < n_tiles; tile++) {
    gfloat share = (fit->face_shares[tile] + SHARE_PRIOR * overall) /
        (SRCIRLS_TILE_PIXELS + SHARE_PRIOR);

    fit->face_shares[tile] = CLAMP (share, LEAST_SHARE, MOST_SHARE);
  }
  fit->face_share = overall;
  fit->spread = fmaxf (LEAST_SPREAD,
      sqrtf ((FREEDOM + 1) / FREEDOM * sum_line (&weighted_squares) / n_face));
}

SRCIRLS_VECTORISED static gfloat
weigh_evidence (const SrcirlsMixture *self, const SrcirlsMixtureFit *fit)
{
  gfloat steepness = 1 / (FREEDOM * fit->spread * fit->spread);
  gfloat peak = PEAK / fit->spread;
  gdouble evidence = 0;

  for (gsize tile = 0; tile < self->tiling->n_tiles; tile++) {
    gfloat share = fit->face_shares[tile];
    Line ratios = 1 + (Line){ 0 };
    gdouble ratio = 1;

    /* The bounds on shares, spread and rarities keep these products finite. */
    for (gsize line = tile * SIDE; line < (tile + 1) * SIDE; line++) {
      Line squares;

      square_errors (self, fit->coefficients, line, &squares);
      Line fall = 1 + steepness * squares;
      ratios *= share * peak * self->rarities[line] / (fall * fall) + 1 - share;
    }
    for (guint i = 0; i < SIDE; i++)
      ratio *= ratios[i];
    evidence += log (ratio);
  }
  return (gfloat) evidence;
}

static void
step (SrcirlsMixture *self, SrcirlsMixtureFit *fit)
{
  gfloat next[RANK];

  reweight (self, fit, self->weights);
  regress (self, self->weights, next);
  for (guint k = 0; k < RANK; k++)
    fit->coefficients[k] += OVER_RELAXATION * (next[k] - fit->coefficients[k]);
}

static void
iterate (SrcirlsMixture *self, guint rounds, SrcirlsMixtureFit *fit)
{
  for (guint round = 0; round < rounds; round++)
    step (self, fit);
  fit->evidence = weigh_evidence (self, fit);
}

/* Begins at @gain times the least-squares fit. */
static void
anneal (SrcirlsMixture *self, gfloat gain, guint rounds, SrcirlsMixtureFit *fit)
{
  gfloat cooling = powf (LAST_SPREAD / FIRST_SPREAD, 1 / (gfloat) rounds);
  gfloat least_spread = fit->spread = sqrtf (gain) * FIRST_SPREAD;

  for (gsize line = 0; line < self->n_lines; line++)
    self->weights[line] = 1 + (Line){ 0 };
  regress (self, self->weights, fit->coefficients);
  for (guint k = 0; k < RANK; k++)
    fit->coefficients[k] *= gain;
  for (guint tile = 0; tile < self->tiling->n_tiles; tile++)
    fit->face_shares[tile] = FIRST_SHARE;

  for (guint round = 0; round < rounds; round++) {
    step (self, fit);
    least_spread *= cooling;
    fit->spread = fmaxf (fit->spread, least_spread);
  }
  fit->evidence = weigh_evidence (self, fit);
}

void
srcirls_mixture_start (
    SrcirlsMixture *mixture, const gint8 *subspace, guint rounds)
{
  /* What hides a face may be far brighter or darker than it, and draws a
   * least-squares fit to itself. */
  static const gfloat gains[] = { 0.2F, 0.5F, 1.6F };
  Start *plain = &mixture->starts[0], *other = &mixture->starts[1];

  load_subspace (mixture, subspace);
  anneal (mixture, 1, rounds, &plain->fit);
  for (gsize i = 0; i < G_N_ELEMENTS (gains); i++) {
    SrcirlsMixtureFit fit;

    anneal (mixture, gains[i], rounds, &fit);
    if (i == 0 || fit.evidence > other->fit.evidence)
      other->fit = fit;
  }
  reweight (mixture, &plain->fit, plain->weights);
  reweight (mixture, &other->fit, other->weights);
}

void
srcirls_mixture_fit (SrcirlsMixture *mixture, const gint8 *subspace,
    guint rounds, SrcirlsMixtureFit *fit)
{
  load_subspace (mixture, subspace);
  for (guint i = 0; i < N_STARTS; i++) {
    SrcirlsMixtureFit tried = mixture->starts[i].fit;

    regress (mixture, mixture->starts[i].weights, tried.coefficients);
    iterate (mixture, rounds, &tried);
    if (i == 0 || tried.evidence > fit->evidence)
      *fit = tried;
  }
}

void
srcirls_mixture_refine (SrcirlsMixture *mixture, const gint8 *subspace,
    guint rounds, SrcirlsMixtureFit *fit)
{
  load_subspace (mixture, subspace);
  iterate (mixture, rounds, fit);
}
