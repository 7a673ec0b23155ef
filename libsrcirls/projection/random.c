/* A random projection of the pixels: the subsampled randomised Hadamard
 * transform (Ailon and Chazelle). Each pixel gets a random sign, and random
 * outputs of the Walsh-Hadamard transform are kept. It preserves distances as a
 * Gaussian matrix does, in n log n additions and with nothing to store. Every
 * sum is a whole number below 2^24, so it is exact on any machine.
 *
 * Unlike the papers, it takes the square root of each pixel first, so that the
 * shaded side of a face counts too. */
#include <math.h>
#include <string.h>

#include "base/vectorised.h"
#include "projection/kind.h"

#define DEFAULT_DIM 504

/* The butterflies work on whole blocks, which vectorise. The stages within a
 * block are done only for the outputs that are kept. */
#define BLOCK 16

typedef struct {
  guint n_pixels;
  guint length; /* of the transform: a power of two */
  guint dim;
  gfloat *signs;
  guint *outputs;
  gfloat hadamard[BLOCK][BLOCK];
} Random;

/* SplitMix64. GRand's sequence changes with an environment variable. */
static guint32
next_random (guint64 *state)
{
  guint64 z = *state += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return (z ^ (z >> 31)) >> 32;
}

static GBytes *
random_fit (SrcirlsProjectionParams *params, const SrcirlsCropSet *faces,
    const gchar *device, GError **error)
{
  if (!srcirls_projection_settle_dim (
          params, DEFAULT_DIM, params->crop_width * params->crop_height, error))
    return NULL;
  return g_bytes_new (NULL, 0);
}

static gpointer
random_open (const SrcirlsProjectionParams *params, GBytes *state,
    const gchar *device, gsize *n_scratch, GError **error)
{
  guint n_pixels = params->crop_width * params->crop_height;

  if (params->dim > n_pixels || g_bytes_get_size (state) > 0)
    return srcirls_projection_refuse (params, error);

  Random *self = g_new (Random, 1);
  guint64 generator = params->seed;

  self->n_pixels = n_pixels;
  self->length = MAX (BLOCK, 1U << g_bit_storage (n_pixels - 1));
  self->dim = params->dim;

  self->signs = g_new (gfloat, n_pixels);
  for (guint i = 0; i < n_pixels; i++)
    self->signs[i] = next_random (&generator) & 1 ? -1 : 1;

  /* Selection sampling leaves the outputs distinct and in order. */
  self->outputs = g_new (guint, self->dim);
  for (guint i = 0, kept = 0; kept < self->dim; i++) {
    if (next_random (&generator) % (self->length - i) < self->dim - kept)
      self->outputs[kept++] = i;
  }

  for (guint i = 0; i < BLOCK; i++) {
    for (guint j = 0; j < BLOCK; j++)
      self->hadamard[i][j] = __builtin_parity (i & j) ? -1 : 1;
  }

  *n_scratch = self->length;
  return self;
}

static void
random_close (gpointer object)
{
  Random *self = object;

  g_free (self->signs);
  g_free (self->outputs);
  g_free (self);
}

static inline void
butterfly (gfloat *restrict low, gfloat *restrict high)
{
  for (guint i = 0; i < BLOCK; i++) {
    gfloat sum = low[i] + high[i];

    high[i] = low[i] - high[i];
    low[i] = sum;
  }
}

SRCIRLS_VECTORISED static void
transform (const Random *self, const guint8 *restrict crop,
    gfloat *restrict values, gfloat *restrict feature)
{
  gsize length = self->length;

  for (gsize i = 0; i < self->n_pixels; i++)
    values[i] = self->signs[i] * (gfloat) (gint) sqrtf (256 * (gfloat) crop[i]);
  memset (
      values + self->n_pixels, 0, (length - self->n_pixels) * sizeof *values);

  for (gsize span = BLOCK; span < length; span *= 2) {
    for (gsize start = 0; start < length; start += 2 * span) {
      for (gsize i = start; i < start + span; i += BLOCK)
        butterfly (values + i, values + i + span);
    }
  }

  for (guint k = 0; k < self->dim; k++) {
    guint within = self->outputs[k] % BLOCK;
    const gfloat *block = values + (self->outputs[k] - within);
    gfloat sum = 0;

    for (guint i = 0; i < BLOCK; i++)
      sum += self->hadamard[within][i] * block[i];
    feature[k] = sum;
  }
}

static gboolean
random_apply (gpointer object, SrcirlsProjectionCall *call, GError **error)
{
  transform (object, call->crop, call->scratch, call->feature);
  return TRUE;
}

const SrcirlsProjectionKind srcirls_random_projection = {
  .name = "random",
  .fit = random_fit,
  .open = random_open,
  .close = random_close,
  .apply = random_apply,
};
