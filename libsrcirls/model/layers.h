/* The layers of the detector's network, on one row of pixels at a time.
 *
 * A row holds its channels in planes. A plane has `lanes` channels of each
 * pixel side by side, and room for srcirls_layer_pitch() pixels. Rows and
 * weights start on a cache line, and channels come in multiples of 16. */
#pragma once

#include <glib.h>

#define SRCIRLS_LAYER_GROUP 16 /* channels */
#define SRCIRLS_LAYER_TILE 6   /* pixels */
#define SRCIRLS_LAYER_TAPS 9   /* of a filter of 3x3 */

/* Weights are ordered by group of outputs, input or tap, and output. */
typedef struct {
  gsize n_inputs, n_outputs;
  const gfloat *weights, *biases;
} SrcirlsLayer;

typedef struct {
  gsize lanes;

  /* A filter of 3x3 at every second pixel of @grey, which is three rows of
   * plain values. Each has srcirls_layer_grey_pitch() of them, and starts one
   * to the left of the picture. Negative results become 0. */
  void (*enter) (
      const SrcirlsLayer *layer, const gfloat *grey, gfloat *out, gsize width);

  /* Each output is a weighted sum of the same pixel's inputs. */
  void (*mix) (
      const SrcirlsLayer *layer, const gfloat *in, gfloat *out, gsize width);

  /* A filter of 3x3 on each channel of the rows @in, with zeros to their left
   * and right. Results below @least are raised to it. */
  void (*filter) (const SrcirlsLayer *layer, const gfloat *const in[3],
      gfloat least, gfloat *out, gsize width);

  /* The greatest of each 2x2 pixels of two rows that are twice as wide. */
  void (*pool) (const gfloat *upper, const gfloat *lower, gsize n_channels,
      gfloat *out, gsize width);

  /* @fine plus @coarse, a row that is half as wide. */
  void (*merge) (const gfloat *fine, const gfloat *coarse, gsize n_channels,
      gfloat *out, gsize width);
} SrcirlsLayerKernels;

extern const SrcirlsLayerKernels srcirls_layers_portable, srcirls_layers_avx2,
    srcirls_layers_avx512;

static inline gsize
srcirls_layer_pitch (gsize width)
{
  return (width + SRCIRLS_LAYER_TILE - 1) / SRCIRLS_LAYER_TILE *
      SRCIRLS_LAYER_TILE;
}

/* For an output of @width. */
static inline gsize
srcirls_layer_grey_pitch (gsize width)
{
  return 2 * srcirls_layer_pitch (width) + 1;
}
