/* Reads a network in Espressif's format. It checks nothing, so it is only for a
 * file whose checksum is known. */
#pragma once

#include <glib.h>

/* A value is its integer times @step. Weights of the shape (H, W, C, N) are
 * stored as [N/16][H][W][C][16], and those of (H, W, C, 1) as [C/16][H][W][16].
 */
typedef struct {
  gsize shape[4];
  gconstpointer values; /* 32 bits for biases, else 8 */
  gfloat step;
} SrcirlsEspdlTensor;

typedef struct {
  const gchar *kind; /* as in ONNX, such as "Conv" */
  gfloat input_step;
  gsize stride;
  SrcirlsEspdlTensor weights, biases; /* zeros if it has none */
} SrcirlsEspdlNode;

/* The SrcirlsEspdlNode of each layer, in order. They point into @file. */
GArray *srcirls_espdl_read (const guint8 *file);
