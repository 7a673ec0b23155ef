/* The layers of mbf.c, for x86-64 processors with AVX2.
 *
 * They work on planes, which hold 16 channels of each pixel side by side. A
 * plane of bytes has 128 added to each value. A kernel may touch
 * SRCIRLS_MBF_SLACK pixels past the end of a plane. */
#pragma once

#include <glib.h>

#define SRCIRLS_MBF_GROUP 16 /* channels in a plane */
#define SRCIRLS_MBF_SLACK 16
#define SRCIRLS_MBF_MAX_SIDE 56

/* The planes of input that AVX2 adds up in 16 bits, which is twice as fast. */
#define SRCIRLS_MBF_SPAN 4

/* What follows a weighted sum: a scale, a bias, and a slope below zero. */
typedef struct {
  gfloat scale;
  gfloat biases[SRCIRLS_MBF_GROUP], slopes[SRCIRLS_MBF_GROUP];
} SrcirlsMbfFinish;

/* The weights of one plane of output, for up to SRCIRLS_MBF_SPAN planes of
 * input. AVX2 multiplies inputs in pairs, and saturates unless the two weights
 * add up to no more than 128 either way. */
typedef struct {
  _Alignas(64) gint8 weights[SRCIRLS_MBF_SPAN * 4][SRCIRLS_MBF_GROUP][4];
  /* These undo the 128, modulo 2^16: for the first pair of every four inputs,
   * and for the second. */
  guint16 starts[SRCIRLS_MBF_GROUP][2];
  gsize first_plane, n_planes;
} SrcirlsMbfSpan;

/* One plane of output, of which each value is a weighted sum of its pixel. */
typedef struct {
  SrcirlsMbfSpan *spans;
  gsize n_spans;
  gint32 starts[SRCIRLS_MBF_GROUP]; /* undo the 128 of all inputs */
  SrcirlsMbfFinish finish;
} SrcirlsMbfMix;

/* A filter of 3x3 on each channel of a plane. */
typedef struct {
  gfloat taps[3][3][SRCIRLS_MBF_GROUP];
  SrcirlsMbfFinish finish;
} SrcirlsMbfFilter;

typedef void SrcirlsMbfMixer (
    const SrcirlsMbfMix *mix, const guint8 *in, gsize n_pixels, gfloat *out);

SrcirlsMbfMixer srcirls_mbf_mix_avx2, srcirls_mbf_mix_avx512;

/* At every @stride pixels of the square @in, with zeros around it. */
void srcirls_mbf_filter (const SrcirlsMbfFilter *filter, const gfloat *in,
    gsize side, gsize stride, gfloat *out);

/* Scales a plane, and rounds it to bytes. */
void srcirls_mbf_quantise (
    const gfloat *in, gsize n_pixels, gfloat scale, guint8 *out);
