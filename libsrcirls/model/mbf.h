/* The default embedding's network, Espressif's MobileFaceNet, on our own
 * layers.
 *
 * It is the network of graphs/mbf.xml, which OpenVINO runs on other processors
 * and devices. With AVX2 this is faster and smaller: see
 * docs/benchmarks/networks.md. Any number of threads may call at once. */
#pragma once

#include "image/image.h"

typedef struct _SrcirlsMbf SrcirlsMbf;

/* The network in the file @path, which lives as long as the process. NULL if
 * that is not the file in the catalog, or the processor has no AVX2. */
const SrcirlsMbf *srcirls_mbf_get (const gchar *path);

/* Writes the 512 values for an @input of 112x112. @lanes is 8, or
 * srcirls_vector_lanes(); the result is the same. */
void srcirls_mbf_run (const SrcirlsMbf *mbf, guint lanes,
    const SrcirlsImage *input, gfloat *output);
