/* The layers, written once for vectors of any width. The file that includes
 * this defines KERNELS, LANES and TARGET, as for solver/kernels-template.h. */
#ifdef __clang__
#pragma STDC FP_CONTRACT ON
#else
#pragma GCC optimize("fp-contract=fast", "finite-math-only", "no-signed-zeros")
#endif

#include "base/vectorised.h"
#include "model/layers.h"

#define GROUP SRCIRLS_LAYER_GROUP
#define TILE SRCIRLS_LAYER_TILE
#define UNROLL _Pragma ("GCC unroll 16")

#define KERNEL TARGET SRCIRLS_UNCHECKED static
#define INLINE KERNEL inline __attribute__ ((always_inline))

typedef gfloat Vector __attribute__ ((vector_size (4 * LANES), may_alias));

/* Where the inputs of a weighted sum lie: in runs of neighbouring values. */
typedef struct {
  gsize n_runs, run_length, run_step, pixel_step;
} Inputs;

INLINE Vector
greater (Vector a, Vector b)
{
  Vector result;

  for (gsize i = 0; i < LANES; i++)
    result[i] = a[i] > b[i] ? a[i] : b[i];
  return result;
}

/* The weights of the outputs from @channel on, for the first of @n_inputs.
 * Those for the next input are GROUP values further. */
INLINE const gfloat *
weights_of (const SrcirlsLayer *layer, gsize channel, gsize n_inputs)
{
  return layer->weights + channel / GROUP * GROUP * n_inputs + channel % GROUP;
}

/* The sums of TILE pixels and @n_planes planes stay in registers. */
INLINE void
sum_planes (const SrcirlsLayer *layer, const gfloat *in, Inputs inputs,
    gsize n_planes, gboolean rectify, gfloat *out, gsize width)
{
  const gsize pitch = srcirls_layer_pitch (width);
  const gsize n_inputs = inputs.n_runs * inputs.run_length;
  const gsize next_plane = LANES == GROUP ? GROUP * n_inputs : LANES;

  for (gsize channel = 0; channel < layer->n_outputs;
       channel += n_planes * LANES) {
    const Vector *biases = (const Vector *) (layer->biases + channel);
    Vector *planes = (Vector *) (out + channel * pitch);

    for (gsize x = 0; x < width; x += TILE) {
      const gfloat *weights = weights_of (layer, channel, n_inputs);
      const gfloat *run = in + x * inputs.pixel_step;
      Vector sums[2][TILE];

      UNROLL for (gsize p = 0; p < n_planes; p++)
          UNROLL for (gsize t = 0; t < TILE; t++) sums[p][t] = biases[p];
      for (gsize r = 0; r < inputs.n_runs; r++, run += inputs.run_step) {
        UNROLL for (gsize i = 0; i < inputs.run_length; i++, weights += GROUP)
        {
          /* Or the compiler keeps too many inputs in registers. */
          __asm__("" : "+r"(run));
          UNROLL for (gsize t = 0; t < TILE; t++)
              UNROLL for (gsize p = 0; p < n_planes; p++) sums[p][t] +=
              run[t * inputs.pixel_step + i] *
              *(const Vector *) (weights + p * next_plane);
        }
      }
      UNROLL for (gsize p = 0; p < n_planes; p++)
          UNROLL for (gsize t = 0; t < TILE; t++) planes[p * pitch + x + t] =
              rectify ? greater (sums[p][t], (Vector){ 0 }) : sums[p][t];
    }
  }
}

INLINE void
sum (const SrcirlsLayer *layer, const gfloat *in, Inputs inputs,
    gboolean rectify, gfloat *out, gsize width)
{
  if (LANES == GROUP && layer->n_outputs == GROUP)
    sum_planes (layer, in, inputs, 1, rectify, out, width);
  else
    sum_planes (layer, in, inputs, 2, rectify, out, width);
}

KERNEL void
enter (const SrcirlsLayer *layer, const gfloat *grey, gfloat *out, gsize width)
{
  sum (layer, grey, (Inputs){ 3, 3, srcirls_layer_grey_pitch (width), 2 }, TRUE,
      out, width);
}

KERNEL void
mix (const SrcirlsLayer *layer, const gfloat *in, gfloat *out, gsize width)
{
  Inputs inputs = { layer->n_inputs / LANES, LANES,
    srcirls_layer_pitch (width) * LANES, LANES };

  sum (layer, in, inputs, FALSE, out, width);
}

/* Each column is read once, and adds to the three results that it touches. */
KERNEL void
filter (const SrcirlsLayer *layer, const gfloat *const in[3], gfloat least,
    gfloat *out, gsize width)
{
  const gsize pitch = srcirls_layer_pitch (width);
  const Vector floor = least + (Vector){ 0 };

  for (gsize channel = 0; channel < layer->n_outputs; channel += LANES) {
    const gfloat *weights = weights_of (layer, channel, SRCIRLS_LAYER_TAPS);
    const Vector bias = *(const Vector *) (layer->biases + channel);
    Vector *plane = (Vector *) (out + channel * pitch);
    const Vector *rows[3];
    Vector taps[3][3], here = bias, right = bias;

    UNROLL for (gsize y = 0; y < 3; y++)
    {
      rows[y] = (const Vector *) (in[y] + channel * pitch);
      UNROLL for (gsize x = 0; x < 3; x++) taps[y][x] =
          *(const Vector *) (weights + (3 * y + x) * GROUP);
      here += taps[y][1] * rows[y][0];
      right += taps[y][0] * rows[y][0];
    }
    _Pragma ("GCC unroll 2") for (gsize x = 1; x < width; x++)
    {
      Vector left = here;

      here = right;
      right = bias;
      UNROLL for (gsize y = 0; y < 3; y++)
      {
        left += taps[y][2] * rows[y][x];
        here += taps[y][1] * rows[y][x];
        right += taps[y][0] * rows[y][x];
      }
      plane[x - 1] = greater (left, floor);
    }
    plane[width - 1] = greater (here, floor);
  }
}

KERNEL void
pool (const gfloat *upper, const gfloat *lower, gsize n_channels, gfloat *out,
    gsize width)
{
  const gsize pitch = srcirls_layer_pitch (width);
  const gsize wide_pitch = srcirls_layer_pitch (2 * width);

  for (gsize channel = 0; channel < n_channels; channel += LANES) {
    const Vector *a = (const Vector *) (upper + channel * wide_pitch);
    const Vector *b = (const Vector *) (lower + channel * wide_pitch);
    Vector *plane = (Vector *) (out + channel * pitch);

    for (gsize x = 0; x < width; x++)
      plane[x] = greater (
          greater (a[2 * x], a[2 * x + 1]), greater (b[2 * x], b[2 * x + 1]));
  }
}

KERNEL void
merge (const gfloat *fine, const gfloat *coarse, gsize n_channels, gfloat *out,
    gsize width)
{
  const gsize pitch = srcirls_layer_pitch (width);
  const gsize narrow_pitch = srcirls_layer_pitch (width / 2);

  for (gsize channel = 0; channel < n_channels; channel += LANES) {
    const Vector *a = (const Vector *) (fine + channel * pitch);
    const Vector *b = (const Vector *) (coarse + channel * narrow_pitch);
    Vector *plane = (Vector *) (out + channel * pitch);

    for (gsize x = 0; x < width; x++)
      plane[x] = a[x] + b[x / 2];
  }
}

const SrcirlsLayerKernels KERNELS = { LANES, enter, mix, filter, pool, merge };
